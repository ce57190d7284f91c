package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"paperio/arena"
	"paperio/bot"
	"paperio/internal/files"
	"paperio/internal/lab/identity"
	"paperio/replay"
)

// gameFlags are shared by the commands that play one game.
type gameFlags struct {
	Seed  int64      `default:"1" help:"Seed of the opening moves and the bonuses."`
	Out   string     `placeholder:"FILE" help:"Path of the log. By default the first unused name like match-1.visio.gz."`
	From  string     `group:"Continuing from a position" placeholder:"LOG" help:"Continue from a log or a saved tick. Its setup and seed are used unless flags override them."`
	Tick  int        `group:"Continuing from a position" placeholder:"N" help:"The tick of --from from which the bots play."`
	Move  []string   `group:"Continuing from a position" placeholder:"SEAT=DIRECTION" sep:"none" help:"Force the first move of a seat, given by number or name."`
	Setup setupFlags `embed:"" group:"Game"`
	viewerFlags

	isExplicit map[string]bool // the set of flag names that appear on the command line
	history    *replay.Log     // the log of --from, once it is loaded
}

// AfterApply is called by kong.
func (f *gameFlags) AfterApply(command *kong.Context) error {
	f.isExplicit = listExplicitFlags(command)
	if f.isExplicit["tick"] && f.From == "" {
		return errors.New("--tick requires --from LOG; the flag for the game length is --ticks")
	}
	return nil
}

// defaultBots is the list of bots to use if the command line specifies none.
var defaultBots = []string{bot.DefaultPreset, "classic", "classic", "classic", "simple", "simple"}

// playerSelection lists the requested players of a game.
type playerSelection struct {
	bots []string
	// user is the entrant that is controlled from the browser viewer: a human, or the adviser (the --bot preset or
	// parameter file). It is nil if the game is not played in the viewer.
	user     *arena.Entrant
	userSeat string // the user's seat number or bot name; if empty, the first seat whose player is alive
}

// loggedGame is a game together with the output file of its log.
type loggedGame struct {
	*arena.Game
	file     *files.Output
	versions *identity.Session
}

// prepareGame validates the flags, builds the game and locks the output file for the game's log.
// The file's default name starts with namePrefix. The caller must close the returned game's file.
func (f *gameFlags) prepareGame(namePrefix string, players playerSelection) (*loggedGame, error) {
	game := &arena.Game{Seed: f.Seed, Log: &replay.Log{}, AllowNoReply: true}
	configure := f.configureNewGame
	if f.From != "" || f.history != nil {
		configure = f.configureBranch
	}
	if err := configure(game, players); err != nil {
		return nil, err
	}
	if err := setForcedMoves(game, f.Move); err != nil {
		return nil, err
	}
	file, err := f.lockLogFile(namePrefix, game.Seats)
	if err != nil {
		return nil, err
	}
	return &loggedGame{game, file, identity.NewSession(game.Seats)}, nil
}

func (f *gameFlags) lockLogFile(namePrefix string, seats []arena.Entrant) (*files.Output, error) {
	if f.Out == "" {
		return files.ReserveNumberedPath(namePrefix, ".visio.gz")
	}
	inputs := []string{f.From}
	for _, entrant := range seats {
		inputs = append(inputs, strings.Fields(entrant.ID)...) // an argument in a bot's command line may be an input file
	}
	return files.ReserveOutput(f.Out, files.Log, inputs...)
}

func (f *gameFlags) configureNewGame(game *arena.Game, players playerSelection) (err error) {
	if len(players.bots) == 0 {
		players.bots = defaultBots
		if players.user != nil {
			players.bots = defaultBots[1:]
		}
	}
	game.Seats, err = arena.ParseEntrants(players.bots)
	if err != nil {
		return err
	}
	if players.user != nil {
		seatNumber, err := strconv.Atoi(cmp.Or(players.userSeat, "1"))
		if err != nil || seatNumber < 1 || seatNumber > len(game.Seats)+1 {
			return fmt.Errorf("--seat is %q, expected a number from 1 to %d", players.userSeat, len(game.Seats)+1)
		}
		game.Seats = slices.Insert(game.Seats, seatNumber-1, *players.user)
	}
	game.Setup, err = f.Setup.buildSetup(len(game.Seats))
	return err
}

// saveLog writes the log and closes g.file. It then prints outcome, even if the write failed.
// It returns the path that the log was written to, or "" if the log could not be saved.
func (g *loggedGame) saveLog(out *resultPrinter, outcome arena.Outcome) (path string, err error) {
	g.versions.LabelLog(g.Log)
	err = g.file.Write(g.Log.WriteGzip)
	g.file.Close()
	if err == nil {
		path = g.file.Path
	} else if fallbackErr, ok := errors.AsType[*files.FallbackFileError](err); ok {
		path = fallbackErr.Path
	}
	result := struct {
		arena.Outcome
		Log     string `json:"log"`
		Stopped bool   `json:"stopped,omitempty"`
	}{outcome, path, g.Log.IsStopped()}
	return path, errors.Join(err, out.printResult(result, func() {
		printOutcome(outcome)
		if result.Stopped {
			fmt.Printf("The game was stopped after tick %d of %d, so it has no winner.\n", outcome.Ticks, g.Ticks-1)
		}
		fmt.Printf("Seed %d, %d ticks. The log is %s\n", outcome.Seed, outcome.Ticks, escapeControlCharacters(cmp.Or(path, "lost")))
	}))
}
