package results

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
)

// splitConflictingBots handles bots that changed between two results files without getting a new version. If the
// files record different moves for the same game, the external bots in that game are rated separately for each
// file. If the game has no external bot, its bots without a version are rated separately instead.
func (c *collection) splitConflictingBots() error {
	firstGames, isConflicting := map[gameKey]*Game{}, map[int32]bool{}
	for _, game := range c.games {
		firstGame, isKnown := firstGames[game.getKey()]
		if !isKnown {
			firstGames[game.getKey()] = game
		} else if firstGame.path != game.path && firstGame.MovesHash != game.MovesHash {
			for _, bot := range c.findPossiblyChangedBots(game) {
				isConflicting[bot] = true
			}
		}
	}
	c.splitBotCount = len(isConflicting)
	for _, game := range c.games {
		for seat, bot := range game.seating[:len(game.seats)] {
			if !isConflicting[bot] {
				continue
			}
			b := c.bots[bot]
			b.Version = b.getShortVersion() + ":" + game.path
			index, err := c.getOrAddBot(b)
			if err != nil {
				return err
			}
			game.seating[seat] = int32(index)
		}
	}
	return nil
}

// findPossiblyChangedBots returns the external bots of game or, if it has none, its bots without a version.
func (c *collection) findPossiblyChangedBots(game *Game) []int32 {
	bots := game.seating[:len(game.seats)]
	if externalBots := slices.DeleteFunc(slices.Clone(bots), func(bot int32) bool { return !c.bots[bot].IsCommand() }); len(externalBots) > 0 {
		return externalBots
	}
	return slices.DeleteFunc(slices.Clone(bots), func(bot int32) bool { return c.bots[bot].Version != "" })
}

// IsCommand reports whether the bot is an external command, and not a preset or a parameter file.
func (b Bot) IsCommand() bool { return !strings.HasPrefix(b.ID, "params ") }

// getDisplayVersion returns the version, or "old-" and a hash of the ID if the bot was recorded without one.
func (b Bot) getDisplayVersion() string {
	if b.Version == "" {
		return fmt.Sprintf("old-%.3x", sha256.Sum256([]byte(b.ID)))
	}
	return b.Version
}

// getShortVersion returns the first 6 digits of the version if it is a hash, and otherwise the result of getDisplayVersion.
func (b Bot) getShortVersion() string {
	const digitCount = 6
	if b.Version == "" || strings.Contains(b.Version, ":") {
		return b.getDisplayVersion()
	}
	return b.Version[:min(len(b.Version), digitCount)]
}

// Label returns the bot's name and its abbreviated version.
func (b Bot) Label() string { return b.Name + "@" + b.getShortVersion() }
