package stats_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"paperio/internal/lab/stats"
)

func assertIntervalNear(t *testing.T, name string, actual stats.Interval, value, low, high, tolerance float64) {
	t.Helper()
	if max(math.Abs(actual.Value-value), math.Abs(*actual.Low-low), math.Abs(*actual.High-high)) > tolerance {
		t.Errorf("%s is %v [%v, %v], expected %v [%v, %v]", name, actual.Value, *actual.Low, *actual.High, value, low, high)
	}
}

func TestProportionHasClopperPearsonInterval(t *testing.T) {
	var eightOfTen, tenOfTen, duplicatedSample stats.Mean
	for i := range 10 {
		eightOfTen.Add(float64(min(i/2, 1)))
		tenOfTen.Add(1)
		duplicatedSample.AddCopies(float64(min(i/2, 1)), 50)
	}
	assertIntervalNear(t, "8 of 10", eightOfTen.EstimateInRange(0, 1, stats.FixedSampleTail), 0.8, 0.4439, 0.9748, 1e-4)
	assertIntervalNear(t, "10 of 10", tenOfTen.EstimateInRange(0, 1, stats.FixedSampleTail), 1, 0.6915, 1, 1e-4)
	assertIntervalNear(t, "50 copies of 8 of 10", duplicatedSample.EstimateInRange(0, 1, stats.FixedSampleTail), 0.8, 0.4439, 0.9748, 1e-4)
}

func newGame(bots []int, scores ...int) stats.Game {
	game := stats.Game{CopyCount: 1}
	for seat, score := range scores {
		game.Seats = append(game.Seats, stats.SeatScore{Bot: bots[seat], Score: score})
	}
	return game
}

func TestRatingsUseEloScale(t *testing.T) {
	var games []stats.Game
	for i := range 499 {
		games = append(games, newGame([]int{0, 1}, min(i%4, 1)*2, 1))
	}
	// A win rate of 75% is a difference of 191 Elo points, with a standard error of 18 in 499 games.
	// The two ratings have a mean of 0, so bot 0 has half of that difference.
	assertIntervalNear(t, "the rating", stats.FitRatings(2, games)[0].Interval, 95, 77.5, 114, 1)
}

func TestUnbeatenBotHasFiniteRatingAndNoInterval(t *testing.T) {
	var games []stats.Game
	for range 50 {
		games = append(games, newGame([]int{0, 1, 2}, 9, 5, 1))
	}
	ratings := stats.FitRatings(3, games)
	if ratings[0].Value < ratings[1].Value+300 || ratings[1].Value < ratings[2].Value+300 || ratings[0].Value > 3000 || ratings[0].Low != nil {
		t.Errorf("the ratings are %+v, expected differences of at least 300, and a top rating of at most 3000 with no interval", ratings)
	}
}

func TestDisconnectedGroupsAreRatedSeparately(t *testing.T) {
	ratings := stats.FitRatings(5, []stats.Game{newGame([]int{0, 2}, 9, 5), newGame([]int{1, 3}, 9, 5), newGame([]int{3, 4}, 9, 5)})
	if ratings[2].Group != 0 || ratings[4].Group != 1 || math.Abs(ratings[0].Value+ratings[2].Value) > 1e-6 || ratings[1].Value <= ratings[0].Value {
		t.Errorf("the ratings are %+v, expected groups {0, 2} and {1, 3, 4}, a mean of 0 in the first group, and bot 1 above bot 0", ratings)
	}
}

// sampleScore returns a realistic score: about 2500, or less after an early death.
func sampleScore(random *rand.Rand, standardDeviation, deathProbability float64) float64 {
	points := 2500 + standardDeviation*random.NormFloat64()
	if random.Float64() < deathProbability {
		points *= random.Float64()
	}
	return points
}

func TestSequentialTestErrorRates(t *testing.T) {
	const runCount, targetGain = 2000, 0.03
	for _, c := range []struct{ standardDeviation, deathProbability float64 }{{300, 0}, {300, 0.1}, {100, 0.03}, {30, 0}} {
		for trueGain, wrongVerdict := range map[float64]stats.Verdict{0: stats.Better, targetGain: stats.NotBetter} {
			random := rand.New(rand.NewPCG(uint64(c.standardDeviation), uint64(100*trueGain)))
			errorCount, pairCount := 0, 0
			for range runCount {
				var test stats.PairedTest
				for ; test.Verdict() == stats.Undecided; pairCount++ {
					oldScore := sampleScore(random, c.standardDeviation, c.deathProbability)
					test.Difference.Add((1+trueGain)*sampleScore(random, c.standardDeviation, c.deathProbability) - oldScore)
					test.TargetGain.Add(targetGain * oldScore)
				}
				if test.Verdict() == wrongVerdict {
					errorCount++
				}
			}
			t.Logf("%+v, a gain of %.0f%%: %.1f%% of the verdicts are wrong, after %d pairs on average", c, 100*trueGain, 100*float64(errorCount)/runCount, pairCount/runCount)
			if float64(errorCount)/runCount > stats.ErrorRate {
				t.Errorf("%+v, a gain of %v: %d of %d verdicts are %q, expected a rate of at most %v",
					c, trueGain, errorCount, runCount, wrongVerdict, stats.ErrorRate)
			}
		}
	}
}
