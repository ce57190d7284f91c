package compare

import (
	"cmp"
	"fmt"
	"slices"

	"paperio/internal/lab/results"
	"paperio/internal/lab/stats"
)

const (
	maxWorstPairs = 5
	// maxEstimatedPairs is the upper limit of the estimated number of pairs that remain until a verdict.
	maxEstimatedPairs = 1_000_000
)

// Result is the outcome of a comparison. Its confidence intervals are widened to account for early stopping.
type Result struct {
	Verdict stats.Verdict `json:"verdict"`
	// Reason explains why Verdict is stats.Undecided. It is empty for any other verdict.
	Reason string `json:"reason,omitempty"`
	// RemainingGames estimates the number of additional games until a verdict, assuming that the sample means do not change.
	// It is 0 if there is no estimate.
	RemainingGames     int             `json:"remaining_games,omitempty"`
	By                 Measure         `json:"by"`
	Pairs              int             `json:"pairs"`
	Duplicates         int             `json:"duplicates"` // game pairs excluded from Pairs because they repeat another pair's moves
	NewGames           int             `json:"new_games"`  // games played in this run
	New                stats.Interval  `json:"new_score"`
	Old                stats.Interval  `json:"old_score"`
	NewWins            stats.Interval  `json:"new_win_share"`
	OldWins            stats.Interval  `json:"old_win_share"`
	Difference         stats.Interval  `json:"difference"`  // the new bot's score minus the old bot's, in points; if Comparison.Measure is Lead, the difference between their leads
	LogLikelihoodRatio float64         `json:"evidence"`    // log-likelihood ratio in favor of the target gain
	StoppingThreshold  float64         `json:"bound"`       // absolute value of LogLikelihoodRatio at which the test stops
	Worst              []RegressedPair `json:"worst_seeds"` // worst first
	Faults
}

// RegressedPair describes a game pair in which the new bot did not win, and had a lower value of the Measure than the old bot.
type RegressedPair struct {
	Seed int64      `json:"seed"`
	Seat int        `json:"seat"` // 1-based
	New  SeatResult `json:"new"`
	Old  SeatResult `json:"old"`

	difference float64
}

// SeatResult is the compared seat's result in one game.
type SeatResult struct {
	Score int     `json:"score"`
	Rank  float64 `json:"place"`
	Line  int     `json:"line,omitempty"` // line number in the results file
	Log   string  `json:"log,omitempty"`
}

// Evaluator accumulates pairs of games, and runs the sequential test on them.
type Evaluator struct {
	measure    Measure
	targetGain float64
	test       stats.PairedTest

	scores, wins    [2]stats.Mean // index 0 is the new bot, and index 1 is the old bot
	pointDifference stats.Mean
	maxScore        float64
	worstPairs      []RegressedPair

	seenPairs                             map[pairKey]bool
	duplicateCount, consecutiveDuplicates int
}

type pairKey struct {
	newMoves, oldMoves string
	seat               int
}

// NewEvaluator returns an empty Evaluator. An empty measure defaults to Wins. If playerCount is 1, it uses Score instead of Wins.
func NewEvaluator(measure Measure, targetGain float64, playerCount int) *Evaluator {
	measure = cmp.Or(measure, Wins)
	if measure == Wins && playerCount == 1 {
		measure = Score
	}
	return &Evaluator{measure: measure, targetGain: targetGain, seenPairs: map[pairKey]bool{}, worstPairs: []RegressedPair{}}
}

// Add adds a pair of games, in which the new bot and the old bot each played as the player with index seat.
func (e *Evaluator) Add(newGame, oldGame *results.Game, seat int) {
	key := pairKey{newGame.MovesHash, oldGame.MovesHash, seat}
	if e.seenPairs[key] {
		e.duplicateCount++
		e.consecutiveDuplicates++
		return
	}
	e.seenPairs[key], e.consecutiveDuplicates = true, 0

	for i, game := range [...]*results.Game{newGame, oldGame} {
		e.scores[i].Add(float64(game.Scores[seat]))
		e.wins[i].Add(game.Scores.WinShare(seat))
		e.maxScore = max(e.maxScore, float64(slices.Max(game.Scores)))
	}
	newScore, newOpponentScore := float64(newGame.Scores[seat]), float64(newGame.Scores.BestOpponent(seat))
	oldScore, oldOpponentScore := float64(oldGame.Scores[seat]), float64(oldGame.Scores.BestOpponent(seat))
	oldValue := e.measure.evaluate(oldScore, oldOpponentScore)
	difference := e.measure.evaluate(newScore, newOpponentScore) - oldValue
	e.test.Difference.Add(difference)
	e.test.TargetGain.Add(e.measure.evaluate(oldScore*(1+e.targetGain), oldOpponentScore) - oldValue)
	if e.measure == Wins {
		e.test.Wins.Add(newGame.Scores.WinShare(seat) - oldGame.Scores.WinShare(seat))
		e.pointDifference.Add(newScore - oldScore)
	} else {
		e.pointDifference.Add(difference)
	}
	if hasWon := len(newGame.Scores) > 1 && newScore > newOpponentScore; difference < 0 && !hasWon {
		e.updateWorstPairs(RegressedPair{newGame.Seed, seat + 1, getSeatResult(newGame, seat), getSeatResult(oldGame, seat), difference})
	}
}

func getSeatResult(game *results.Game, seat int) SeatResult {
	return SeatResult{game.Scores[seat], game.Scores.Rank(seat), game.Line, game.Log}
}

func (e *Evaluator) updateWorstPairs(pair RegressedPair) {
	e.worstPairs = append(e.worstPairs, pair)
	slices.SortStableFunc(e.worstPairs, func(a, b RegressedPair) int { return cmp.Compare(a.difference, b.difference) })
	e.worstPairs = e.worstPairs[:min(len(e.worstPairs), maxWorstPairs)]
}

func (e *Evaluator) hasReachedDuplicateLimit() bool {
	return e.consecutiveDuplicates >= maxConsecutiveDuplicates
}

// Verdict returns the verdict for the pairs added so far.
func (e *Evaluator) Verdict() stats.Verdict { return e.test.Verdict() }

// Result summarizes the pairs added so far.
func (e *Evaluator) Result() Result {
	maxDeviation := max(e.scores[0].Value, e.scores[1].Value) // a death can cost either bot its whole score
	meanDifference := e.pointDifference.Value
	result := Result{
		Verdict: e.Verdict(), By: e.measure, Pairs: e.pointDifference.N, Duplicates: e.duplicateCount,
		New:                e.scores[0].EstimateInAssumedRange(0, e.maxScore, stats.SequentialTail),
		Old:                e.scores[1].EstimateInAssumedRange(0, e.maxScore, stats.SequentialTail),
		NewWins:            e.wins[0].EstimateInRange(0, 1, stats.SequentialTail),
		OldWins:            e.wins[1].EstimateInRange(0, 1, stats.SequentialTail),
		Difference:         e.pointDifference.EstimateInAssumedRange(meanDifference-maxDeviation, meanDifference+maxDeviation, stats.SequentialTail),
		LogLikelihoodRatio: e.test.LogLikelihoodRatio(), StoppingThreshold: stats.GetStoppingThreshold(), Worst: e.worstPairs,
	}
	if result.Verdict == stats.Undecided {
		result.Reason = e.explainUndecided(result)
		if pairCount, isEstimated := e.test.EstimateRemainingPairs(maxEstimatedPairs); isEstimated && !e.hasReachedDuplicateLimit() {
			result.RemainingGames = 2 * pairCount
		}
	}
	return result
}

func (e *Evaluator) explainUndecided(r Result) string {
	switch {
	case e.hasReachedDuplicateLimit():
		return fmt.Sprintf("The last %d pairs were duplicates of earlier pairs, so more games cannot change the verdict: add a built-in opponent, or use --opening 4.", e.consecutiveDuplicates)
	case r.Pairs < stats.MinPairs:
		return fmt.Sprintf("A verdict needs at least %d pairs.", stats.MinPairs)
	case r.LogLikelihoodRatio >= r.StoppingThreshold:
		return fmt.Sprintf("The measure %q favors NEW, but NEW has won fewer games than OLD.", r.By)
	case r.LogLikelihoodRatio <= -r.StoppingThreshold:
		return fmt.Sprintf("The measure %q shows no gain, but NEW has won more games than OLD.", r.By)
	}
	reason := fmt.Sprintf("The log-likelihood ratio, %.2f, has not reached ±%.2f: the games do not yet distinguish a gain of 0%% from a gain of %.4g%%.",
		r.LogLikelihoodRatio, r.StoppingThreshold, 100*e.targetGain)
	if excludesZero := r.Difference.Low != nil && (*r.Difference.Low > 0 || *r.Difference.High < 0); excludesZero && r.By == Wins {
		reason += " The mean scores differ, but the verdict is based on wins; use --by score to test the scores."
	} else if excludesZero {
		reason += " The interval excludes 0, but the test has a stricter threshold, because it is repeated after every pair of games."
	}
	return reason
}
