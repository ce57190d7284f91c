package main

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/alecthomas/kong"

	"paperio/arena"
	"paperio/bot"
	"paperio/internal/lab/explain"
	"paperio/internal/lab/viewer"
	"paperio/world"
)

// defaultTicksPerSecond is the default of --pace.
const defaultTicksPerSecond = 30

type playCommand struct {
	Bots []string      `arg:"" optional:"" name:"bot" sep:"none" help:"Up to five opponents. By default five presets."`
	Pace positiveCount `default:"${pace}" help:"Game speed in ticks per second."`
	Seat string        `placeholder:"SEAT" help:"Your seat: a number, or a name in the log of --from. By default the first living seat."`
	gameFlags
}

func (playCommand) Help() string {
	return `The game starts at your first arrow key, and is paused while its page is closed.

Example: paperlab play simple classic --pace 20

Example: paperlab play --from game.visio.gz --tick 601 --seat mine`
}

func (c *playCommand) Run(ctx context.Context, out *resultPrinter) error {
	human := viewer.NewHumanPlayer(int(c.Pace))
	game, err := c.prepareGame("play", playerSelection{bots: c.Bots, user: new(human.Entrant()), userSeat: c.Seat})
	if err != nil {
		return err
	}
	defer game.file.Close()
	server, err := c.startServer(out, int(c.Pace))
	if err != nil {
		return err
	}
	match := game.newViewerMatch(out, human)
	match.Title = "paperlab play"
	matchResult := server.HostMatch(match)
	if err := c.announceURL(out, server); err != nil {
		return errors.Join(err, server.Close())
	}
	select {
	case err = <-matchResult:
		if err == nil {
			<-ctx.Done()
		}
		return errors.Join(err, server.Close())
	case <-ctx.Done():
		err = server.Close() // stops the game and saves its log
		return errors.Join(<-matchResult, err)
	}
}

// newViewerMatch wraps the game for live display. The log file is closed when the match ends. human may be nil.
func (g *loggedGame) newViewerMatch(out *resultPrinter, human *viewer.HumanPlayer) *viewer.Match {
	return &viewer.Match{Game: g.Game, Human: human, Save: func(outcome *arena.Outcome) (string, error) {
		defer g.file.Close()
		if outcome == nil {
			return "", nil
		}
		return g.saveLog(out, *outcome)
	}}
}

// newBranchMatch returns a match that continues branch.Log from branch.Tick, as --from does. It handles the viewer's
// "Play on from here" request. A human or the adviser plays in branch.Seat.
func newBranchMatch(out *resultPrinter, branch viewer.BranchRequest, adviser explain.Adviser, ticksPerSecond int) (*viewer.Match, error) {
	var flags gameFlags
	if err := kong.ApplyDefaults(&flags, getSetupDefaults(), kong.Vars{"preset": bot.DefaultPreset}); err != nil {
		return nil, err
	}
	flags.history, flags.Tick, flags.isExplicit = branch.Log, branch.Tick, map[string]bool{"tick": true}
	seat := strconv.Itoa(slices.Index(branch.Log.SeatKeys(), branch.Seat) + 1)
	if branch.Move != world.NoDirection {
		flags.Move = []string{seat + "=" + branch.Move.String()}
	}
	var human *viewer.HumanPlayer
	namePrefix, player := "match", arena.NewBuiltInEntrant(filepath.Base(adviser.Name), adviser.Params)
	if branch.IsHuman {
		human = viewer.NewHumanPlayer(ticksPerSecond)
		namePrefix, player = "play", human.Entrant()
	}
	game, err := flags.prepareGame(namePrefix, playerSelection{user: &player, userSeat: seat})
	if err != nil {
		return nil, err
	}
	return game.newViewerMatch(out, human), nil
}
