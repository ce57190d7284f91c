package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"syscall"

	"github.com/pkg/browser"

	"paperio/internal/files"
	"paperio/internal/lab/parallel"
	"paperio/internal/lab/review"
	"paperio/internal/lab/viewer"
	"paperio/replay"
)

// viewerFlags are the flags of every command that serves the viewer page.
type viewerFlags struct {
	NoOpen bool `help:"Print the page's URL without opening a browser."`
	Port   int  `help:"The port to listen on at 127.0.0.1. The default is any free port."`
	adviserFlag
}

// startServer starts a viewer server with no games. ticksPerSecond is the speed of a game that a human starts with
// the viewer's "Play on from here" action. The caller must close the server.
func (f viewerFlags) startServer(out *resultPrinter, ticksPerSecond int) (*viewer.Server, error) {
	adviser, err := f.loadAdviser()
	if err != nil {
		return nil, err
	}
	// Handle SIGPIPE, so that a write to a closed stdout pipe returns an error instead of killing the process.
	// The server can then still save games and send events to the connected browsers.
	// signal.Ignore is unsuitable, because bot processes would inherit the ignored signal.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	newBranchMatch := func(branch viewer.BranchRequest) (*viewer.Match, error) {
		return newBranchMatch(out, branch, adviser, ticksPerSecond)
	}
	return viewer.StartServer(viewer.Config{Port: f.Port, Adviser: adviser, NewBranchMatch: newBranchMatch})
}

// announceURL prints the server's URL, and opens it in a browser unless --no-open is set.
func (f viewerFlags) announceURL(out *resultPrinter, server *viewer.Server) error {
	if !f.NoOpen {
		browser.Stdout, browser.Stderr = io.Discard, io.Discard
		go func() { _ = browser.OpenURL(server.URL) }() // on failure the user can open the printed URL
	}
	return out.printResult(map[string]string{"url": server.URL}, func() {
		fmt.Printf("Serving %s until Ctrl-C\n", server.URL)
	})
}

// serveLog serves log, which is saved at path, until ctx is canceled.
func (f viewerFlags) serveLog(ctx context.Context, out *resultPrinter, log *replay.Log, path string) error {
	return f.serveGame(ctx, out, newViewerGame(log, path))
}

func newViewerGame(log *replay.Log, path string) viewer.Game {
	return viewer.Game{Title: filepath.Base(path), LogPath: path, Log: log}
}

func (f viewerFlags) serveGame(ctx context.Context, out *resultPrinter, game viewer.Game) error {
	server, err := f.startServer(out, defaultTicksPerSecond)
	if err != nil {
		return err
	}
	server.AddGame(game)
	err = f.announceURL(out, server)
	if err == nil {
		<-ctx.Done()
	}
	return errors.Join(err, server.Close())
}

type viewCommand struct {
	Log    string `arg:"" help:"A game log, a saved tick, or a file of protocol lines."`
	HTML   string `placeholder:"FILE" help:"Write a self-contained HTML page to FILE instead of starting a server. The page has no move analysis."`
	Seat   string `placeholder:"SEAT" help:"The seat to select, by number or bot name."`
	Review bool   `help:"Review --seat, or every seat if --seat is not set, before showing the page. --html includes the reviews."`
	viewerFlags
}

func (viewCommand) Help() string {
	return "Example: paperlab view game.visio.gz\n\nExample: paperlab view game.visio.gz --seat mine --review --html game.html"
}

func (c *viewCommand) Run(ctx context.Context, out *resultPrinter) (err error) {
	var htmlFile *files.Output
	if c.HTML != "" {
		htmlFile, err = files.ReserveOutput(c.HTML, files.Page, c.Log, c.Bot)
		if err != nil {
			return err
		}
		defer htmlFile.Close()
	}
	game, err := c.loadGame(ctx)
	if err != nil {
		return err
	}
	if htmlFile == nil {
		return c.serveGame(ctx, out, game)
	}
	if err := htmlFile.Write(game.Export); err != nil {
		return err
	}
	return out.printResult(map[string]string{"html": c.HTML}, func() { fmt.Println("Wrote", escapeControlCharacters(c.HTML)) })
}

func (c *viewCommand) loadGame(ctx context.Context) (viewer.Game, error) {
	log, err := openLog(c.Log)
	if err != nil {
		return viewer.Game{}, err
	}
	game, seatKeys := newViewerGame(log, c.Log), log.Keys()
	if c.Seat != "" {
		game.SelectedSeatKey, err = log.FindSeat(c.Seat)
		if err != nil {
			return game, fmt.Errorf("%s: %w", c.Log, err)
		}
		seatKeys = []string{game.SelectedSeatKey}
	}
	if c.Review {
		game.Reviews, err = c.reviewSeats(ctx, log, seatKeys)
	}
	return game, err
}

func (c *viewCommand) reviewSeats(ctx context.Context, log *replay.Log, seatKeys []string) (reviews []*review.Seat, err error) {
	adviser, err := c.loadAdviser()
	if err != nil {
		return nil, err
	}
	bar := progressBar{newBar("review", len(seatKeys)*progressStepsPerLog)}
	defer bar.clearBar()
	err = parallel.ForEachInOrder(ctx, runtime.GOMAXPROCS(0), len(seatKeys), func(ctx context.Context, i int) (*review.Seat, error) {
		return review.RateSeat(ctx, log, seatKeys[i], adviser, bar.trackSubtask(progressStepsPerLog))
	}, func(seatReview *review.Seat) error {
		reviews = append(reviews, seatReview)
		return nil
	})
	return reviews, err
}

// openLog reads the log at path, and prints a warning if the file is truncated.
func openLog(path string) (*replay.Log, error) {
	log, err := replay.Open(path)
	if err == nil && log.Truncated {
		fmt.Fprintf(os.Stderr, "paperlab: %s is truncated after tick %d\n", escapeControlCharacters(path), log.Frames[len(log.Frames)-1].Tick)
	}
	return log, err
}
