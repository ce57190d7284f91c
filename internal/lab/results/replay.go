package results

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"paperio/arena"
	"paperio/bot"
	"paperio/internal/lab/identity"
	"paperio/replay"
	"paperio/world"
)

// newGame returns a game with the record's setup, seed and numbers of random opening moves. Its Seats field is empty.
func (r *Record) newGame() *arena.Game {
	return &arena.Game{Setup: r.League.Setup, Seed: r.Seed, OpeningLengths: r.League.RecordedOpeningLengths(r.Players), AllowNoReply: true}
}

// NewRematch returns a game with the record's setup and seed. Each recorded bot is replaced by the element of
// entrants with the same name, or else by the preset of that name. A recorded command line is never run, because a
// results file is untrusted.
func (r *Record) NewRematch(entrants []arena.Entrant) (*arena.Game, error) {
	seats := r.Seats()
	for _, entrant := range entrants {
		if !slices.ContainsFunc(seats, func(b Bot) bool { return entrant.HasName(b.Name) }) {
			return nil, fmt.Errorf("no seat is named %q: expected NAME=BOT with a name from %s", entrant.Name, r.describeSeats())
		}
	}
	game := r.newGame()
	game.Log = &replay.Log{}
	var missingArguments []string
	for _, b := range seats {
		i := slices.IndexFunc(entrants, func(e arena.Entrant) bool { return e.HasName(b.Name) })
		params, presetErr := bot.Preset(b.Name)
		switch {
		case i >= 0:
			entrant := entrants[i]
			entrant.Name = b.Name
			game.Seats = append(game.Seats, entrant)
		case presetErr == nil && !b.IsCommand():
			game.Seats = append(game.Seats, arena.NewBuiltInEntrant(b.Name, params))
		case !slices.Contains(missingArguments, b.formatArgument()):
			missingArguments = append(missingArguments, b.formatArgument())
		}
	}
	if len(missingArguments) > 0 {
		return nil, fmt.Errorf("a rematch requires the bots of the recorded game: add %s to the command", shellquote.Join(missingArguments...))
	}
	// A bot receives no tick messages during its random opening moves, and an external bot may depend on receiving all of them.
	// An external bot's opening length is therefore limited to Setup.Opening, even if the recorded bot in its seat made more opening moves.
	for seat, entrant := range game.Seats {
		game.OpeningLengths[seat] = min(game.OpeningLengths[seat], game.OpeningLengthOf(entrant))
	}
	return game, game.Validate(len(seats))
}

// formatArgument returns the command-line argument for the bot, or a placeholder if the record does not contain that argument.
func (b Bot) formatArgument() string {
	if !b.IsCommand() && strings.HasSuffix(b.Name, ".json") {
		return b.Name
	}
	if !b.IsCommand() {
		return b.Name + "=PRESET_OR_FILE"
	}
	if entrant, err := arena.ParseEntrant(b.ID); err == nil && entrant.HasName(b.Name) {
		return b.ID
	}
	return b.Name + "=" + b.ID
}

// recordedPlayer is a bot.Player that repeats one player's recorded move commands.
type recordedPlayer struct {
	commands      Commands
	decisionIndex *int
}

// Move implements bot.Player.
func (p recordedPlayer) Move(*world.State) world.Direction { return p.commands.get(*p.decisionIndex) }

// HasCommands reports whether Replay can reconstruct the game.
func (r *Record) HasCommands() bool { return len(r.Commands) == len(r.Players) }

// newScriptedGame returns the recorded game with a recordedPlayer in every seat. The game calls onDecision
// after each decision, that is, each time a player could turn.
func (r *Record) newScriptedGame(onDecision func(seat, decisionIndex int, direction world.Direction)) *arena.Game {
	var counter decisionCounter
	game := r.newGame()
	game.OnTick = func(state *world.State) {
		counter.update(state, func(seat, decisionIndex int) { onDecision(seat, decisionIndex, state.Players[seat].Direction) })
	}
	for seat, commands := range r.Commands {
		player := recordedPlayer{commands, &counter.decisionCounts[seat]}
		game.Seats = append(game.Seats, arena.InProcess(r.Players[seat].Name, func(world.Board, bot.Settings) bot.Player { return player }))
	}
	return game
}

// Replay reconstructs the game from r.Commands, without running bots, and returns its log.
func (r *Record) Replay(ctx context.Context) (*replay.Log, error) {
	if err := r.League.Validate(len(r.Players)); err != nil {
		return nil, err
	}
	game := r.newScriptedGame(func(int, int, world.Direction) {})
	game.Log = &replay.Log{}
	outcome, err := game.Play(ctx)
	if err != nil {
		return nil, err
	}
	if !r.MatchesOutcome(outcome) {
		return nil, fmt.Errorf("line %d is corrupt: its commands give scores %v and moves hash %q, expected %v and %q",
			r.Line, GetScores(outcome.Players), outcome.MovesHash, GetScores(r.Players), r.MovesHash)
	}
	game.Log.Faults = nil
	for _, seatResult := range r.Players {
		game.Log.Faults = append(game.Log.Faults, seatResult.FaultDetails...)
	}
	r.setLogVersions(game.Log)
	return game.Log, nil
}

func (r *Record) setLogVersions(log *replay.Log) {
	var versions []string
	for _, b := range r.Seats() {
		versions = append(versions, b.Version)
	}
	identity.SetLogVersions(log, versions)
}

// getRecording returns the moves of the player at index seat. r.HasCommands must be true.
func (r *Record) getRecording(seat int) identity.Recording {
	replayWithEntrant := func(ctx context.Context, entrant arena.Entrant, expected []byte) ([]byte, error) {
		gameContext, cancel := context.WithCancel(ctx)
		defer cancel()
		var commands Commands
		game := r.newScriptedGame(func(decidingSeat, decisionIndex int, direction world.Direction) {
			if decidingSeat != seat {
				return
			}
			commands.set(decisionIndex, direction)
			if expected != nil && direction != Commands(expected).get(decisionIndex) {
				cancel()
			}
		})
		game.Seats[seat] = entrant
		_, err := game.Play(gameContext)
		if gameContext.Err() != nil {
			err = ctx.Err()
		}
		return commands, err
	}
	return identity.Recording{Seed: r.Seed, Commands: r.Commands[seat], Replay: replayWithEntrant}
}

// MatchesOutcome reports whether outcome has the recorded moves and scores.
func (r *Record) MatchesOutcome(outcome arena.Outcome) bool {
	for seat, seatResult := range r.Players {
		if seatResult.Score != outcome.Players[seat].Score {
			return false
		}
	}
	return r.MovesHash == outcome.MovesHash
}
