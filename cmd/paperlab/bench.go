package main

import (
	"context"
	"fmt"

	"github.com/jedib0t/go-pretty/v6/table"

	"paperio/internal/lab/bench"
)

// simulationPassMultiplier is the factor applied to --passes for bench.MeasureSimulation, because one pass of that benchmark is short.
const simulationPassMultiplier = 10

type benchCommand struct {
	Bots   []string      `arg:"" optional:"" name:"bot" sep:"none" help:"Presets or parameter files. By default best, quick, classic and simple."`
	Passes positiveCount `default:"3" help:"Number of passes over the positions. The fastest pass is reported."`
}

func (benchCommand) Help() string {
	return "The signature is a hash of the bot's moves, so it changes only when a move changes.\n\nExample: paperlab bench classic"
}

func (c *benchCommand) Run(ctx context.Context, out *resultPrinter) error {
	if len(c.Bots) == 0 {
		c.Bots = []string{"best", "quick", "classic", "simple"}
	}
	views, err := bench.LoadViews()
	if err != nil {
		return err
	}
	var results []bench.Result
	var rows []table.Row
	for _, name := range c.Bots {
		params, err := loadBuiltInParams(name)
		if err != nil {
			return err
		}
		result := bench.MeasureBot(name, params, views, int(c.Passes))
		results = append(results, result)
		rows = append(rows, table.Row{result.Bot, result.Positions, fmt.Sprintf("%.3f", result.MeanMs), result.RouteStepCount, result.MoveHash})
	}
	simulationDuration, err := bench.MeasureSimulation(ctx, simulationPassMultiplier*int(c.Passes))
	if err != nil {
		return err
	}
	return out.printResult(map[string]any{"bots": results, "rules_ms": 1000 * simulationDuration.Seconds()}, func() {
		printTable(table.Row{"Bot", "Positions", "Ms per move", "Steps per move", "Signature"}, rows)
		fmt.Printf("Simulating a six-player game of 2500 ticks takes %.2f ms.\n", 1000*simulationDuration.Seconds())
	})
}
