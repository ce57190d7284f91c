// Package curves plots the learning curves and the test results of tuning, training and fitting.
package curves

import (
	"maps"
	"slices"

	"paperio/internal/lab/compare"
	"paperio/internal/lab/holdout"
	"paperio/internal/lab/plots"
	"paperio/internal/lab/runstate"
	"paperio/internal/lab/stats"
	"paperio/internal/lab/training"
)

// percentScale is the factor that converts a fraction to a percentage.
const percentScale = 100

// PlotHistory returns a plot for each metric and each tuned parameter in a run's history.
func PlotHistory(history []runstate.Round) (curves []plots.Plot) {
	addPlot := func(title, caption, yLabel string, series ...plots.Series) {
		series = slices.DeleteFunc(series, func(s plots.Series) bool { return len(s.Points) == 0 })
		if len(series) > 0 {
			curves = append(curves, plots.Lines{Title: title, Caption: caption, X: "games played", Y: yLabel, Series: series})
		}
	}
	addPlot("Score", "The mean score of a seat in each round. The learner, the bot being tuned or trained, explores, so it scores less than the final bot.", "points",
		buildSeries(history, "learner", 1, func(round runstate.Round) *float64 { return round.Score }),
		buildSeries(history, "opponents", 1, func(round runstate.Round) *float64 { return round.OpponentScore }))
	addPlot("Deaths", "The percentage of the learner's seats that died in each round.", "% of seats",
		buildSeries(history, "learner", percentScale, func(round runstate.Round) *float64 { return round.DeathRate }))
	addPlot("Accuracy", "The percentage of the teacher's moves that the model predicted in each round.", "% of moves",
		buildSeries(history, "model", percentScale, func(round runstate.Round) *float64 { return round.Accuracy }))
	if len(history) == 0 {
		return curves
	}
	for _, name := range slices.Sorted(maps.Keys(history[len(history)-1].Params)) {
		getValue := func(round runstate.Round) *float64 {
			if value, isTuned := round.Params[name]; isTuned {
				return &value
			}
			return nil
		}
		curves = append(curves, plots.Lines{
			Title: name, Caption: "The tuned value after each round. If it has not converged, more games may help.",
			X: "games played", Y: "value", Small: true, Series: []plots.Series{buildSeries(history, name, 1, getValue)},
		})
	}
	return curves
}

// buildSeries returns a point with the value scale × getValue(round) for each round. It omits the rounds for which getValue returns nil.
func buildSeries(history []runstate.Round, name string, scale float64, getValue func(runstate.Round) *float64) plots.Series {
	series := plots.Series{Name: name}
	for _, round := range history {
		if value := getValue(round); value != nil {
			series.Points = append(series.Points, plots.Point{X: float64(round.GameCount), Y: scale * *value})
		}
	}
	return series
}

// PlotFit returns the held-out accuracy and cross-entropy as functions of the number of training moves.
func PlotFit(history []training.FitPoint) []plots.Plot {
	var accuracy, crossEntropy []plots.Point
	for _, point := range history {
		if point.MoveCount > 0 {
			accuracy = append(accuracy, plots.Point{X: float64(point.TrainingMoveCount), Y: percentScale * point.CorrectFraction})
			crossEntropy = append(crossEntropy, plots.Point{X: float64(point.TrainingMoveCount), Y: point.CrossEntropy})
		}
	}
	newPlot := func(title, caption, yLabel string, points []plots.Point) plots.Plot {
		return plots.Lines{Title: title, Caption: caption, X: "training moves", Y: yLabel, Series: []plots.Series{{Name: "held-out moves", Points: points}}}
	}
	return []plots.Plot{
		newPlot("Accuracy", "Each point is a separate fit of the starting model. If the curve is still rising, more logs may help.", "% of moves predicted", accuracy),
		newPlot("Cross-entropy", "The mean negative log-probability of the move played. Lower is better.", "nats per move", crossEntropy),
	}
}

// PlotComparison returns the win rates and the scores of a tuned or trained bot and of the same bot before the run.
func PlotComparison(c compare.Result) []plots.Plot {
	const caption = "Both bots played the same seats of held-out games. Bars show 95% intervals."
	return []plots.Plot{
		plots.Intervals{
			Title: "Games won in the test", Axis: "% of games", Caption: caption,
			Rows: []plots.Estimate{newEstimate("after", percentScale, c.NewWins), newEstimate("before", percentScale, c.OldWins)},
		},
		plots.Intervals{
			Title: "Score in the test", Axis: "points", Caption: caption,
			Rows: []plots.Estimate{newEstimate("after", 1, c.New), newEstimate("before", 1, c.Old)},
		},
	}
}

// PlotPrediction returns the accuracy of an opponent model before and after training.
func PlotPrediction(p holdout.Prediction) []plots.Plot {
	rows := []plots.Estimate{{Name: "after", Value: percentScale * p.After.CorrectFraction}}
	if p.Before != nil {
		rows = append(rows, plots.Estimate{Name: "before", Value: percentScale * p.Before.CorrectFraction})
	}
	return []plots.Plot{plots.Intervals{
		Title: "Accuracy in the test", Axis: "% of moves predicted", Caption: "Measured on held-out games of the teacher.", Bars: true, Rows: rows,
	}}
}

func newEstimate(name string, scale float64, interval stats.Interval) plots.Estimate {
	estimate := plots.Estimate{Name: name, Value: scale * interval.Value}
	if interval.Low != nil {
		estimate.Low, estimate.High = scale**interval.Low, scale**interval.High
	}
	return estimate
}
