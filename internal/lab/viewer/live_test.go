package viewer_test

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"paperio/arena"
	"paperio/internal/files"
	"paperio/internal/fixture"
	"paperio/internal/lab/browsertest"
	"paperio/internal/lab/viewer"
	"paperio/replay"
	"paperio/world"
)

// testMatch is a match between a human player and the simple preset.
type testMatch struct {
	*viewer.Server
	game    *arena.Game
	done    <-chan error
	outcome *arena.Outcome // the argument of Match.Save
}

func startMatch(t *testing.T, ticksPerSecond int, saveErr error) *testMatch {
	human := viewer.NewHumanPlayer(ticksPerSecond)
	seats := []arena.Entrant{human.Entrant(), fixture.Must(arena.ParseEntrant("simple"))}
	match := &testMatch{Server: startServer(t, viewer.Config{}), game: &arena.Game{Setup: arena.Final(), Log: &replay.Log{}, Seats: seats}}
	match.game.Ticks = 301
	match.done = match.HostMatch(&viewer.Match{Title: "play", Game: match.game, Human: human, Save: func(outcome *arena.Outcome) (string, error) {
		match.outcome = outcome
		if outcome == nil || saveErr != nil {
			return "", saveErr
		}
		return "play-1.visio.gz", nil
	}})
	return match
}

func (match *testMatch) stopServer(t *testing.T) error {
	if err := match.Close(); err != nil {
		t.Fatal(err)
	}
	return <-match.done
}

func TestHumanPlaysGameToEnd(t *testing.T) {
	match := startMatch(t, 100, nil)
	tab := browsertest.OpenTab(t, match.URL)
	tab.WaitForText("#status", "/You are seat 1.*starts with your first move/")
	tab.WaitForText("#clock", "/^0:03 left$/")
	tab.Press(kb.ArrowLeft)
	// The player moves nine cells to the left edge, at 6 ticks per cell, and dies on the next tick.
	tab.WaitForText("#status", `/^The game is over. You died at tick 55: faced the border. You finished .+ of 2, with 0 points. The log is saved as play-1.visio.gz.$/`)
	if err := errors.Join(<-match.done, match.game.Log.Verify(world.StandardScores())); err != nil {
		t.Error(err)
	}
	tab.SaveScreenshot("play-over")
	tab.Press(kb.Home)
	tab.WaitForText("#tick", "/^1$/")
}

func TestGamePausesOnDisconnectAndHasNoWinnerIfStopped(t *testing.T) {
	match := startMatch(t, 3, nil)
	tab := browsertest.OpenTab(t, match.URL)
	tab.Press(kb.ArrowRight)
	tab.WaitForText("#status", "/^You are seat 1. Steer.*board.$/")
	tab.Close()

	tab = browsertest.OpenTab(t, match.URL)
	tab.WaitForText("#status", `/^Paused at tick \d+\./`)
	tick := browsertest.Eval[int](tab, `Number($("#status").innerText.match(/\d+/)[0])`)
	tab.SetScreen(browsertest.DarkPhone)
	tab.SaveScreenshot("play-paused")
	if err := match.stopServer(t); !errors.Is(err, context.Canceled) || match.outcome.Ticks != tick-1 {
		t.Errorf("%d ticks played with error %v, expected %d and context.Canceled", match.outcome.Ticks, err, tick-1)
	}
	tab.WaitForText("#status", fmt.Sprintf("/^The game was stopped at tick %d. The log is saved as play-1.visio.gz.$/", tick))
	stoppedResultPattern := fmt.Sprintf("/^This game was stopped at tick %d, so it has no winner.$/", tick)
	tab.WaitForText("#result", stoppedResultPattern)

	path := filepath.Join(t.TempDir(), "play-1.visio.gz")
	if err := files.Write(path, match.game.Log.WriteGzip); err != nil {
		t.Fatal(err)
	}
	tab = browsertest.OpenTab(t, serveGame(t, viewer.Game{Log: fixture.Must(replay.Open(path))}))
	tab.Press(kb.End)
	tab.WaitForText("#result", stoppedResultPattern)
	tab.WaitUntil(`$(".winner") === null`)
}

func TestSpacePausesAndSaveErrorIsShown(t *testing.T) {
	errDiskFull := errors.New("the disk is full")
	match := startMatch(t, 3, errDiskFull)
	tab := browsertest.OpenTab(t, match.URL)
	tab.Press(kb.ArrowRight)
	tab.WaitForText("#pause", "/Pause/")
	tab.Press(" ")
	tab.WaitForText("#status", "/^Paused/")
	tab.Click("#pause")
	tab.WaitForText("#status", "/^You are/")
	if err := match.stopServer(t); !errors.Is(err, errDiskFull) {
		t.Errorf("error is %v, expected %v", err, errDiskFull)
	}
	tab.WaitForText("#status", "/Nothing was saved.*the disk is full/")
}

func TestGameStoppedBeforeFirstKeySavesNothing(t *testing.T) {
	match := startMatch(t, 30, nil)
	tab := browsertest.OpenTab(t, match.URL)
	tab.WaitUntil(`document.body.dataset.connected === "true"`) // only a connected page receives the final status
	tab.WaitForText("#clock", "/left/")
	if err := match.stopServer(t); !errors.Is(err, context.Canceled) || match.outcome != nil {
		t.Errorf("outcome is %+v and error is %v, expected nil and context.Canceled", match.outcome, err)
	}
	tab.WaitForText("#status", "/stopped at tick 1. Nothing was saved.$/")
}

func TestRepeatedKeysDoNotFillTurnQueue(t *testing.T) {
	match := startMatch(t, 6, nil) // one second per cell
	tab := browsertest.OpenTab(t, match.URL)
	tab.Press(kb.ArrowUp + kb.ArrowLeft + kb.ArrowLeft + kb.ArrowLeft + kb.ArrowDown)
	tab.WaitForText("#move", "/: down/")
	_ = match.stopServer(t)
	var moves []world.Direction
	for _, frame := range match.game.Log.Frames {
		moves = append(moves, frame.Players[0].Direction)
	}
	if moves = slices.Compact(moves); !slices.Equal(moves, []world.Direction{world.Up, world.Left, world.Down}) {
		t.Errorf("moves are %v, expected up, left, down", moves)
	}
}

func TestGameFromPositionWaitsForKeyAndListsDeadPlayers(t *testing.T) {
	human, simple := viewer.NewHumanPlayer(30), fixture.Must(arena.ParseEntrant("simple"))
	game := &arena.Game{Setup: arena.Final(), Log: &replay.Log{}, Seats: []arena.Entrant{human.Entrant(), simple}}
	game.Start = fixture.Must(loadGame("cut-from-inside").Log.Position(320))
	server := startServer(t, viewer.Config{})
	server.HostMatch(&viewer.Match{Game: game, Human: human, Save: func(*arena.Outcome) (string, error) { return "", nil }})
	tab := browsertest.OpenTab(t, server.URL)
	tab.WaitForText("#status", "/starts with your first move/")
	tab.WaitForText(formatRowSelector("2"), `/simple\s+78\s+2nd\s+not on the board/`)
}

func TestLostConnectionReportsUnknownSaveStatus(t *testing.T) {
	match := startMatch(t, 30, nil)
	tab := browsertest.OpenTab(t, match.URL)
	tab.WaitUntil(`document.body.dataset.connected === "true"`)
	tab.WaitUntil(`window.stop() ?? true`) // aborts the event stream
	tab.WaitForText("#status", "/^The connection to paperlab was lost at tick 1. See its terminal for whether it saved the log.$/")
}
