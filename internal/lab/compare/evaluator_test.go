package compare_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"paperio/internal/lab/compare"
	"paperio/internal/lab/results"
	"paperio/internal/lab/stats"
)

// scoreSampler samples the scores of one game. The compared bot's score has index 0.
type scoreSampler func(*rand.Rand) results.Scores

// scoreDistribution is the probability distribution of one player's score.
type scoreDistribution struct{ mean, relativeStandardDeviation, deathProbability float64 }

func newSampler(seats ...scoreDistribution) scoreSampler {
	return func(random *rand.Rand) (scores results.Scores) {
		for _, s := range seats {
			points := s.mean * (1 + s.relativeStandardDeviation*random.NormFloat64())
			if random.Float64() < s.deathProbability {
				points *= random.Float64()
			}
			scores = append(scores, int(max(points, 0)))
		}
		return scores
	}
}

func runSequentialTest(measure compare.Measure, sampleNew, sampleOld scoreSampler, maxPairs int, random *rand.Rand) compare.Result {
	evaluator := compare.NewEvaluator(measure, compare.DefaultGain, len(sampleNew(random)))
	for pair := 0; pair < maxPairs && evaluator.Verdict() == stats.Undecided; pair++ {
		moves := strconv.Itoa(pair)
		evaluator.Add(&results.Game{MovesHash: moves, Scores: sampleNew(random)}, &results.Game{MovesHash: moves, Scores: sampleOld(random)}, 0)
	}
	return evaluator.Result()
}

var (
	averageBot    = scoreDistribution{2500, 0.12, 0.1}
	improvedBot   = scoreDistribution{2500 * (1 + compare.DefaultGain), 0.12, 0.1}
	veryWeakBot   = scoreDistribution{3, 1, 0.5}
	veryStrongBot = scoreDistribution{9000, 0.05, 0}
)

func TestDefaultMeasureFavorsBotThatWinsMore(t *testing.T) {
	for name, c := range map[string]struct {
		winner, loser scoreSampler
		maxPairs      int
	}{
		"scores less, but reduces its opponent's score more":             {newSampler(scoreDistribution{2000, 0.1, 0}, scoreDistribution{1300, 0.1, 0}), newSampler(averageBot, averageBot), 100},
		"wins by a small margin, loses by a large one":                   {newSampler(scoreDistribution{2600, 0.01, 0.2}, scoreDistribution{2500, 0.01, 0}), newSampler(scoreDistribution{2500, 0.01, 0}, scoreDistribution{2500, 0.01, 0}), 1000},
		"always wins; the other bot wins less often, by a larger margin": {newSampler(scoreDistribution{2600, 0.01, 0}, scoreDistribution{2400, 0.01, 0}), newSampler(scoreDistribution{4000, 0.1, 0.35}, scoreDistribution{2000, 0.1, 0}), 1000},
		"large difference, old bot scores 3":                             {newSampler(scoreDistribution{1402, 0.3, 0.1}, veryWeakBot, veryWeakBot), newSampler(veryWeakBot, veryWeakBot, veryWeakBot), stats.MinPairs},
		"large difference, old bot scores 0":                             {newSampler(averageBot, scoreDistribution{}), newSampler(scoreDistribution{}, scoreDistribution{}), stats.MinPairs},
		"large difference, neither bot wins":                             {newSampler(scoreDistribution{1402, 0.3, 0.1}, veryStrongBot), newSampler(veryWeakBot, veryStrongBot), stats.MinPairs},
		"large difference, one player":                                   {newSampler(scoreDistribution{1402, 0.3, 0.1}), newSampler(veryWeakBot), stats.MinPairs},
	} {
		const runCount = 100
		random, correctCount := rand.New(rand.NewPCG(1, 1)), 0
		for range runCount {
			winnerAsNew, loserAsNew := runSequentialTest("", c.winner, c.loser, c.maxPairs, random), runSequentialTest("", c.loser, c.winner, c.maxPairs, random)
			if winnerAsNew.Verdict == stats.Better && loserAsNew.Verdict == stats.NotBetter {
				correctCount++
			}
		}
		t.Logf("%s: both verdicts are correct in %d of %d runs", name, correctCount, runCount)
		if correctCount < 90 { // each of the two verdicts may be wrong 5% of the time
			t.Errorf("%s: both verdicts are correct within %d pairs in %d of %d runs, expected at least 90", name, c.maxPairs, correctCount, runCount)
		}
	}
}

func TestComparisonStopsAtMinPairsForLargeScoreDifference(t *testing.T) {
	for _, measure := range []compare.Measure{compare.Score, compare.Lead} {
		result := runSequentialTest(measure, newSampler(scoreDistribution{1402, 0.3, 0.1}, veryWeakBot), newSampler(veryWeakBot, veryWeakBot), 2000, rand.New(rand.NewPCG(1, 1)))
		if result.Verdict != stats.Better || result.Pairs != stats.MinPairs {
			t.Errorf("measure %s: got %q after %d pairs, expected %q after %d", measure, result.Verdict, result.Pairs, stats.Better, stats.MinPairs)
		}
	}
}

func TestEqualScoresGiveVerdictNotBetter(t *testing.T) {
	for _, sampler := range []scoreSampler{newSampler(scoreDistribution{}, scoreDistribution{}), newSampler(scoreDistribution{mean: 2500}, scoreDistribution{mean: 100}), newSampler(scoreDistribution{})} {
		result := runSequentialTest("", sampler, sampler, 2000, rand.New(rand.NewPCG(1, 1)))
		if result.Verdict != stats.NotBetter || result.Pairs != stats.MinPairs {
			t.Errorf("got %q after %d pairs, expected %q after %d", result.Verdict, result.Pairs, stats.NotBetter, stats.MinPairs)
		}
	}
}

func TestVerdictErrorRates(t *testing.T) {
	const runCount = 1000
	for name, opponents := range map[string][]scoreDistribution{"two players": {averageBot}, "six players": {averageBot, averageBot, averageBot, averageBot, averageBot}} {
		sampleOld := newSampler(append([]scoreDistribution{averageBot}, opponents...)...)
		for wrongVerdict, sampleNew := range map[stats.Verdict]scoreSampler{stats.Better: sampleOld, stats.NotBetter: newSampler(append([]scoreDistribution{improvedBot}, opponents...)...)} {
			random, errorCount, pairCount := rand.New(rand.NewPCG(2, 2)), 0, 0
			for range runCount {
				result := runSequentialTest(compare.Wins, sampleNew, sampleOld, 2000, random)
				pairCount += result.Pairs
				if result.Verdict == wrongVerdict {
					errorCount++
				}
			}
			t.Logf("%s: the wrong verdict %q occurs in %.1f%% of runs, after %d pairs on average", name, wrongVerdict, 100*float64(errorCount)/runCount, pairCount/runCount)
			if float64(errorCount)/runCount > stats.ErrorRate {
				t.Errorf("%s: the wrong verdict %q occurs in %d of %d runs, expected a rate of at most %v", name, wrongVerdict, errorCount, runCount, stats.ErrorRate)
			}
		}
	}
}

func TestIntervalCoverageWithEarlyStopping(t *testing.T) {
	const runCount, referenceGameCount, minCoverage = 400, 100_000, 0.93
	for name, samplers := range map[string][2]scoreSampler{
		"half the target gain":     {newSampler(scoreDistribution{2540, 0.12, 0.1}, averageBot), newSampler(averageBot, averageBot)},
		"a gain of 16%":            {newSampler(scoreDistribution{2900, 0.12, 0.03}, averageBot), newSampler(averageBot, averageBot)},
		"a large score difference": {newSampler(scoreDistribution{1402, 0.3, 0.1}, veryWeakBot), newSampler(veryWeakBot, veryWeakBot)},
	} {
		random := rand.New(rand.NewPCG(3, 3))
		var scores, wins [2]stats.Mean
		for i := range 2 * referenceGameCount {
			gameScores := samplers[i%2](random)
			scores[i%2].Add(float64(gameScores[0]))
			wins[i%2].Add(gameScores.WinShare(0))
		}
		trueValues := [...]float64{scores[0].Value, scores[1].Value, wins[0].Value, wins[1].Value, scores[0].Value - scores[1].Value}
		for _, maxPairs := range []int{2, 3, 10, 100, 2000} {
			var missCounts [len(trueValues)]int
			for range runCount {
				result := runSequentialTest(compare.Wins, samplers[0], samplers[1], maxPairs, random)
				for i, actual := range [...]stats.Interval{result.New, result.Old, result.NewWins, result.OldWins, result.Difference} {
					if actual.Low != nil && (trueValues[i] < *actual.Low || trueValues[i] > *actual.High) {
						missCounts[i]++
					}
				}
			}
			coverage := 1 - float64(slices.Max(missCounts[:]))/runCount
			t.Logf("%s, at most %d pairs: the lowest coverage is %.1f%%", name, maxPairs, 100*coverage)
			if coverage < minCoverage {
				t.Errorf("%s, at most %d pairs: in %d runs, the number of intervals that excluded the true value is %v for each statistic, expected a coverage of at least %v",
					name, maxPairs, runCount, missCounts, minCoverage)
			}
		}
	}
}

func TestDuplicatePairsAreExcluded(t *testing.T) {
	evaluator := compare.NewEvaluator(compare.Wins, compare.DefaultGain, 2)
	for range 100 {
		evaluator.Add(&results.Game{MovesHash: "a", Scores: results.Scores{9, 1}}, &results.Game{MovesHash: "b", Scores: results.Scores{1, 9}}, 0)
	}
	if result := evaluator.Result(); result.Verdict != stats.Undecided || result.Pairs != 1 || result.Duplicates != 99 {
		t.Errorf("got %+v, expected an undecided verdict, 1 pair and 99 duplicates", result)
	}
}

func TestWorstSeedsExcludeWonGames(t *testing.T) {
	evaluator := compare.NewEvaluator(compare.Wins, compare.DefaultGain, 2)
	for seed, newScores := range []results.Scores{{60, 50}, {40, 50}, {95, 5}} {
		newGame := &results.Game{Seed: int64(seed), MovesHash: strconv.Itoa(seed), Scores: newScores}
		evaluator.Add(newGame, &results.Game{Scores: results.Scores{90, 10}}, 0)
	}
	if worstSeeds := evaluator.Result().Worst; len(worstSeeds) != 1 || worstSeeds[0].Seed != 1 {
		t.Errorf("the worst seeds are %+v, expected only the lost game with seed 1", worstSeeds)
	}
}

func TestUndecidedResultSuggestsScoreMeasureIfScoresDiffer(t *testing.T) {
	// Both seats score more in the new bot's games, so the win rate changes little.
	sampleNew := newSampler(scoreDistribution{2600, 0.05, 0}, scoreDistribution{2560, 0.05, 0})
	sampleOld := newSampler(scoreDistribution{2200, 0.05, 0}, scoreDistribution{2200, 0.05, 0})
	result := runSequentialTest(compare.Wins, sampleNew, sampleOld, 40, rand.New(rand.NewPCG(1, 2)))
	if result.Verdict != stats.Undecided || *result.Difference.Low <= 0 || !strings.Contains(result.Reason, "--by score") || result.RemainingGames == 0 {
		t.Errorf("got verdict %q, lower bound %v, reason %q and %d remaining games; expected undecided, a positive bound, a reason with --by score and a nonzero game count",
			result.Verdict, *result.Difference.Low, result.Reason, result.RemainingGames)
	}
}

func TestRemainingGamesEstimateIsCalibrated(t *testing.T) {
	const runCount, firstPairCount = 200, 100
	sampleNew, sampleOld := newSampler(improvedBot, averageBot), newSampler(averageBot, averageBot)
	var ratios []float64
	for seed := range uint64(runCount) {
		earlyResult := runSequentialTest(compare.Wins, sampleNew, sampleOld, firstPairCount, rand.New(rand.NewPCG(4, seed)))
		finalResult := runSequentialTest(compare.Wins, sampleNew, sampleOld, 100_000, rand.New(rand.NewPCG(4, seed)))
		if earlyResult.RemainingGames > 0 {
			ratios = append(ratios, float64(earlyResult.RemainingGames)/float64(2*(finalResult.Pairs-earlyResult.Pairs)))
		}
	}
	slices.Sort(ratios)
	median := ratios[len(ratios)/2]
	t.Logf("estimated / actual games: quartiles %.2f, %.2f, %.2f", ratios[len(ratios)/4], median, ratios[3*len(ratios)/4])
	if median < 0.5 || median > 2 {
		t.Errorf("the median of estimated / actual remaining games is %.2f, expected 0.5 to 2", median)
	}
}
