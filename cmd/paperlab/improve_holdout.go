package main

import (
	"context"
	"fmt"

	"paperio/internal/lab/compare"
	"paperio/internal/lab/holdout"
	"paperio/internal/lab/stats"
)

const untestedMessage = "The result was not tested."

// testSize defines the default number of games in the holdout test of a tune or train run. That number is the run's
// game count divided by divisor and clamped to [minimum, maximum]. It never exceeds the run's game count.
type testSize struct{ divisor, minimum, maximum int }

var (
	comparisonTestSize = testSize{divisor: 4, minimum: 2 * stats.MinPairs, maximum: 500} // a comparison verdict is computed only with at least stats.MinPairs game pairs
	predictionTestSize = testSize{divisor: 20, minimum: 2, maximum: 20}                  // few games suffice, because each has thousands of moves
)

func (f *optimizationFlags) getTestGameCount(size testSize, playedCount int) int {
	if f.TestGames != nil {
		return int(*f.TestGames)
	}
	return min(max(playedCount/size.divisor, size.minimum), size.maximum, playedCount)
}

// beginHoldoutTest announces the holdout test and starts a progress bar of stepCount steps. It returns the function that advances the bar.
func (job *optimizationJob) beginHoldoutTest(label string, stepCount int) func() {
	job.printNotice(fmt.Sprintf("The run is saved. Testing it against %s; Ctrl-C cancels only the test.", job.run.Start.Name))
	job.bar = newCountingProgressBar(label, stepCount)
	return job.bar.addStep
}

// runComparison plays the games of matchup and stores the result in job.Comparison. It does nothing if maxGameCount is 0.
func (job *optimizationJob) runComparison(ctx context.Context, matchup holdout.Matchup, maxGameCount int) error {
	if maxGameCount == 0 {
		return nil
	}
	comparison, err := matchup.Compare(ctx, job.run, maxGameCount, job.beginHoldoutTest("pairs, at most", (maxGameCount+1)/2))
	job.Comparison = &comparison
	return err
}

func describeComparison(c *compare.Result, startName string) string {
	text := fmt.Sprintf("Against %s, in %d pairs of new games: %s. The result wins %.0f%% of its games and the starting bot %.0f%%. They score %.0f and %.0f: a gain of %s points.",
		startName, c.Pairs, c.Verdict, percentScale*c.NewWins.Value, percentScale*c.OldWins.Value,
		c.New.Value, c.Old.Value, formatInterval("%+.0f", 1, c.Difference))
	switch {
	case c.Verdict != stats.Undecided:
	case c.Duplicates > c.Pairs:
		text += fmt.Sprintf(" Another %d pairs were duplicates of earlier pairs: for more varied games, add a preset to --field.", c.Duplicates)
	case c.Pairs < stats.MinPairs:
		text += fmt.Sprintf(" A verdict needs at least %d distinct pairs, which is --test-games %d or more.", stats.MinPairs, 2*stats.MinPairs)
	case c.RemainingGames > 0:
		text += fmt.Sprintf(" At the current means, a verdict needs about --test-games %d.", 2*(c.Pairs+c.Duplicates)+c.RemainingGames)
	}
	return text
}

// describePrediction summarizes an opponent model's accuracy and cross-entropy on held-out moves.
// source describes where those moves come from.
func describePrediction(p holdout.Prediction, source string) string {
	if p.After.MoveCount == 0 {
		return untestedMessage
	}
	text := fmt.Sprintf("The model predicts %.1f%% of %d moves from %s, with a cross-entropy of %.3f",
		percentScale*p.After.CorrectFraction, p.After.MoveCount, source, p.After.CrossEntropy)
	if p.Before == nil {
		return text + ". The starting bot had no network."
	}
	text += fmt.Sprintf("; the starting model predicts %.1f%%, with a cross-entropy of %.3f. The cross-entropy gain is %s: %s",
		percentScale*p.Before.CorrectFraction, p.Before.CrossEntropy, formatInterval("%+.3f", 1, *p.Gain), p.Verdict)
	if p.Gain.Low == nil {
		text += fmt.Sprintf(", because a verdict needs %d held-out moves", holdout.MinMoveCount)
	}
	return text + "."
}
