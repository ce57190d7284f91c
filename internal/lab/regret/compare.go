package main

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"text/tabwriter"

	"github.com/goccy/go-json"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"paperio/arena"
	"paperio/bot"
	"paperio/eval"
	"paperio/world"
)

// countingEvaluator counts evaluated positions. Unlike wall-clock time, the count is independent of the machine's load.
type countingEvaluator struct {
	eval.Evaluator
	count *int
}

func (e countingEvaluator) Add(position *eval.Position, seat int, horizon world.Horizon) int {
	*e.count++
	return e.Evaluator.Add(position, seat, horizon)
}

// compareVariants prints the mean regret of params and of each variant on the positions in the file at path,
// with the mean paired difference from the regret of params. A variant is a list of overrides (see applyOverrides).
func compareVariants(out io.Writer, path string, params bot.Params, variants []string) error {
	positions, err := readPositions(path)
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintf(table, "Variant\tMean regret in %d positions, points\tDifference\tEvaluations per move\n", len(positions))
	var baseline []float64
	for _, overrides := range append([]string{""}, variants...) {
		variant, err := applyOverrides(params, overrides)
		if err != nil {
			return err
		}
		regrets, evaluationCount, err := measureRegrets(positions, variant)
		if err != nil {
			return fmt.Errorf("variant %q: %w", overrides, err)
		}
		if baseline == nil {
			baseline = regrets
		}
		differences := floats.SubTo(make([]float64, len(regrets)), regrets, baseline)
		_, _ = fmt.Fprintf(table, "%s\t%s\t%s\t%d\n", cmp.Or(overrides, "unchanged"), formatMean(regrets), formatMean(differences), evaluationCount/len(positions))
	}
	return table.Flush() // Flush returns the errors of earlier writes
}

func readPositions(path string) (positions []position, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	for line := range bytes.Lines(data) {
		var p position
		if err := json.Unmarshal(line, &p); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, len(positions)+1, err)
		}
		positions = append(positions, p)
	}
	if len(positions) < 2 {
		return nil, fmt.Errorf("%s has %d positions, expected at least 2", path, len(positions))
	}
	return positions, nil
}

func measureRegrets(positions []position, params bot.Params) (regrets []float64, evaluationCount int, err error) {
	evaluators := bot.Evaluators{
		NewPolicy: func(batchSize int) eval.Evaluator {
			return countingEvaluator{eval.NewNetworkEvaluator(params.Policy, batchSize), &evaluationCount}
		},
		NewModel: func(batchSize int) eval.Evaluator {
			return countingEvaluator{eval.NewNetworkEvaluator(cmp.Or(params.Model, params.Policy), batchSize), &evaluationCount}
		},
	}
	view := world.NewState(arena.Final().Board())
	player := bot.NewWithEvaluators(view.Board, params, bot.DefaultSettings().WithoutTimeLimits(), evaluators)
	for i, p := range positions {
		if err := cmp.Or(p.Tick.LoadView(view), player.RestoreMemory(p.Tick.BotMemory)); err != nil {
			return nil, 0, fmt.Errorf("position %d: %w", i+1, err)
		}
		move := player.Move(view).String()
		gain, isRated := p.Gains[move]
		if !isRated {
			return nil, 0, fmt.Errorf("position %d: the move is %s, expected one that the reference searched: %v", i+1, move, p.Gains)
		}
		regrets = append(regrets, slices.Max(slices.Collect(maps.Values(p.Gains)))-gain)
	}
	return regrets, evaluationCount, nil
}

// formatMean returns the mean of values with its standard error.
func formatMean(values []float64) string {
	mean, standardDeviation := stat.MeanStdDev(values, nil)
	return fmt.Sprintf("%.2f ± %.2f", mean, stat.StdErr(standardDeviation, float64(len(values))))
}
