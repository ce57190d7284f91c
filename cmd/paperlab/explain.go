package main

import (
	"errors"
	"fmt"
	"slices"

	"paperio/internal/files"
	"paperio/internal/lab/explain"
	"paperio/replay"
)

// adviserFlag is the --bot flag, which selects the adviser: the built-in bot that rates moves.
type adviserFlag struct {
	Bot string `default:"${preset}" help:"Preset or parameter file of the adviser, the bot that rates moves."`
}

func (f adviserFlag) loadAdviser() (explain.Adviser, error) {
	params, err := loadBuiltInParams(f.Bot)
	return explain.Adviser{Name: f.Bot, Params: params}, err
}

type explainCommand struct {
	File   string `arg:"" help:"Game log, single tick, or protocol lines to read."`
	Tick   *int   `placeholder:"N" help:"Tick of the move to explain. The default is the seat's last move."`
	Seat   string `placeholder:"SEAT" help:"Seat number or bot name. Optional if the file has a player \"i\"."`
	Matrix string `placeholder:"NAME" help:"Also print an analytics matrix: arrive, enter, exit, capture, capture-target or saw."`
	PNG    string `placeholder:"FILE" help:"Also save the board as a PNG image."`
	adviserFlag
}

func (explainCommand) Help() string {
	return "Example: paperlab explain game.visio.gz --tick 601 --seat 2"
}

func (c *explainCommand) Run(out *resultPrinter) error {
	adviser, err := c.loadAdviser()
	if err != nil {
		return err
	}
	var pngOutput *files.Output
	if c.PNG != "" {
		pngOutput, err = files.ReserveOutput(c.PNG, files.Image, c.File, c.Bot)
		if err != nil {
			return err
		}
		defer pngOutput.Close()
	}
	analysis, err := c.analyzeMove(adviser)
	if err != nil {
		return err
	}
	matrixIndex := slices.IndexFunc(analysis.Matrices, func(m explain.Matrix) bool { return m.Name == c.Matrix })
	if matrixIndex < 0 && c.Matrix != "" {
		return fmt.Errorf("--matrix is %q, expected arrive, enter, exit, capture, capture-target or saw", c.Matrix)
	}
	err = out.printResult(analysis, func() {
		printAnalysis(analysis)
		if matrixIndex >= 0 {
			printMatrix(analysis.Matrices[matrixIndex])
		}
	})
	if pngOutput != nil {
		err = errors.Join(err, pngOutput.Write(analysis.WritePNG))
	}
	return err
}

func (c *explainCommand) analyzeMove(adviser explain.Adviser) (*explain.Analysis, error) {
	log, err := openLog(c.File)
	if err != nil {
		return nil, err
	}
	key, err := chooseSeat(log, c.Seat)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.File, err)
	}
	tick := log.LastTick(key)
	if c.Tick != nil {
		tick = *c.Tick
	}
	analysis, err := explain.AnalyzeMove(log, tick, key, adviser)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.File, err)
	}
	return analysis, nil
}

// chooseSeat returns the player key for seat, which is the value of --seat: a seat number or a bot name.
func chooseSeat(log *replay.Log, seat string) (string, error) {
	key, err := log.FindSeat(seat)
	if errors.Is(err, replay.ErrNeedSeat) {
		return "", fmt.Errorf("%w: choose one of %q with --seat", err, log.Keys())
	}
	return key, err
}
