package selfplay

import (
	"fmt"
	"slices"

	"paperio/arena"
	"paperio/world"
)

// Config holds the settings of an Environment. Each field whose name ends in Fraction is a probability from 0 to 1.
type Config struct {
	Setup arena.Setup `json:"-"`
	// Opponents is the pool from which an opponent is sampled for each seat (player index) that the learner does not control.
	// The learner is the policy that is being trained.
	Opponents []Opponent `json:"-"`

	// GameCount is the number of games that are played concurrently.
	GameCount int `json:"game_count"`
	// PlayerCount is the number of players in a game, unless FewerPlayersFraction applies to that game.
	PlayerCount int `json:"player_count"`
	// In a game with opponents, the opponents occupy from MinOpponentCount to MaxOpponentCount of PlayerCount seats.
	MinOpponentCount int `json:"min_opponent_count"`
	MaxOpponentCount int `json:"max_opponent_count"`
	// SelfPlayFraction is the fraction of games in which the learner controls every seat.
	SelfPlayFraction float64 `json:"self_play_fraction"`
	// MixedPoolFraction is the fraction of games in which each opponent is sampled separately.
	// In the other games, one opponent is sampled and used for all opponent seats.
	MixedPoolFraction float64 `json:"mixed_pool_fraction"`
	// HiddenStyleFraction is the fraction of games in which every seat's play style (features.Position.Styles) is features.UnknownStyle.
	HiddenStyleFraction float64 `json:"hidden_style_fraction"`
	// FewerPlayersFraction is the fraction of games with 1 to PlayerCount-1 players.
	FewerPlayersFraction float64 `json:"fewer_players_fraction"`
	// OtherBoardFraction is the fraction of games on a square board of a random size.
	OtherBoardFraction float64 `json:"other_board_fraction"`
	// RestartFraction is the fraction of the GameCount games that replay positions shortly before a kill or a death.
	RestartFraction float64 `json:"restart_fraction"`
	// SoloSteps is the length, in steps (moves of one cell), of the new episode that a learner plays after its last opponent has died.
	// If SoloSteps is 0, the game ends at that death.
	SoloSteps int `json:"solo_steps"`
	// StaggerStart starts each game that Reset creates at a random tick, so that the games do not all end at the same time.
	StaggerStart bool `json:"stagger_start"`
	// RecordLogs records a log of each game, for GameResult.Log.
	RecordLogs bool `json:"record_logs"`
}

// Validate returns an error that names a setting that is out of range.
func (c *Config) Validate() error {
	if err := c.Setup.Validate(c.PlayerCount); err != nil {
		return err
	}
	fractions := map[string]float64{
		"self_play_fraction": c.SelfPlayFraction, "mixed_pool_fraction": c.MixedPoolFraction, "hidden_style_fraction": c.HiddenStyleFraction,
		"fewer_players_fraction": c.FewerPlayersFraction, "other_board_fraction": c.OtherBoardFraction, "restart_fraction": c.RestartFraction,
	}
	for key, fraction := range fractions {
		if !(fraction >= 0 && fraction <= 1) {
			return fmt.Errorf("%s is %v, expected 0 to 1", key, fraction)
		}
	}
	if i := slices.IndexFunc(c.Opponents, func(o Opponent) bool { return !(o.Weight > 0) }); i >= 0 {
		return fmt.Errorf("opponent %q has weight %v, expected a positive number", c.Opponents[i].Name, c.Opponents[i].Weight)
	}
	switch {
	case c.GameCount < 1:
		return fmt.Errorf("game_count is %d, expected at least 1", c.GameCount)
	case c.SoloSteps < 0:
		return fmt.Errorf("solo_steps is %d, expected at least 0", c.SoloSteps)
	case c.MinOpponentCount < 0 || c.MinOpponentCount > c.MaxOpponentCount || c.MaxOpponentCount >= c.PlayerCount:
		return fmt.Errorf("the opponent count is %d to %d, expected a range within 0 to %d", c.MinOpponentCount, c.MaxOpponentCount, c.PlayerCount-1)
	case c.RecordLogs && c.RestartFraction > 0:
		return fmt.Errorf("restart_fraction is %v, expected 0 with record_logs", c.RestartFraction)
	}
	return nil
}

// CountAgents returns the number of agent indexes. The agent index of a seat is game*world.MaxPlayers + seat.
func (c *Config) CountAgents() int { return c.GameCount * world.MaxPlayers }
