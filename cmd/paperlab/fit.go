package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"paperio/internal/files"
	"paperio/internal/lab/curves"
	"paperio/internal/lab/plots"
	"paperio/internal/lab/runstate"
	"paperio/internal/lab/training"
)

type fitCommand struct {
	Logs      []string `arg:"" name:"log" sep:"none" help:"Game logs of the opponents to model. All must have the same board."`
	Bot       string   `default:"${preset}" help:"The preset or parameter file to start from."`
	Out       string   `required:"" placeholder:"FILE.json" help:"The parameter file to write."`
	Seed      int64    `default:"1" help:"The seed for shuffling the training moves."`
	TestEvery uint16   `default:"8" placeholder:"N" help:"Hold out every N-th log to test the result against the starting bot. With fewer than N logs, 1/N of each log is held out. 0 skips the test. The default is 8."`
	curvesFlag
}

func (fitCommand) Help() string { return "Example: paperlab fit games/*.visio.gz --out fitted.json" }

// Validate is called by kong.
func (c *fitCommand) Validate() error {
	if c.TestEvery == 1 {
		return errors.New("--test-every 1 would hold out every move, expected 0 or at least 2")
	}
	return nil
}

func (c *fitCommand) Run(ctx context.Context, out *resultPrinter) error {
	params, err := loadBuiltInParams(c.Bot)
	if err != nil {
		return err
	}
	if params.Model == nil {
		return fmt.Errorf("--bot %q has no opponent model, expected a bot with a model, such as best", c.Bot)
	}
	// An existing --out file is never overwritten, because another run or the user wrote it.
	outputFile, err := files.ReserveNewPath(c.Out)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists: remove the file or choose another --out", c.Out)
	} else if err != nil {
		return err
	}
	defer outputFile.Close()
	pageFile, err := c.lockPageFile(c.Logs...)
	if err != nil {
		return err
	}
	defer pageFile.Close()

	fit := training.Fit{Model: params.Model, LogPaths: c.Logs, Seed: c.Seed, TestEvery: int(c.TestEvery)}
	result, err := fit.Run(ctx)
	if err != nil {
		return err
	}
	params.Model = result.Model
	saveErr := outputFile.Write(runstate.EncodeJSON(params))
	page := plots.Page{Title: "Fit of " + c.Bot, Summary: describeFit(result), Plots: curves.PlotFit(result.History)}
	return errors.Join(saveErr, writePage(pageFile, page), out.printResult(result, func() {
		fmt.Println(page.Summary)
		if saveErr == nil {
			fmt.Printf("Trained on %d moves, and wrote %s.\n", result.TrainingMoveCount, escapeControlCharacters(c.Out))
		}
	}))
}

func describeFit(result training.FitResult) string {
	if result.HeldOutLogCount == 0 {
		return describePrediction(result.Prediction, "held-out segments of the training games")
	}
	return describePrediction(result.Prediction, "the held-out logs")
}
