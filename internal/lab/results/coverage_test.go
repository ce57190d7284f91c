package results

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"paperio/internal/lab/stats"
)

// simulatedBot is a score distribution: a normal variate that an early death reduces and a kill increases.
type simulatedBot struct{ mean, coefficientOfVariation, deathProbability, killProbability float64 }

func (s simulatedBot) sampleScore(random *rand.Rand) int {
	points := s.mean * (1 + s.coefficientOfVariation*random.NormFloat64())
	if random.Float64() < s.deathProbability {
		points *= random.Float64()
	}
	if random.Float64() < s.killProbability {
		points += 150
	}
	return int(max(points, 0))
}

// simulateLeague returns the report of gameCount games. Each game duplicates the previous one with probability duplicateProbability.
func simulateLeague(bots []simulatedBot, gameCount int, duplicateProbability float64, random *rand.Rand) *Report {
	var c collection
	var seats []Bot
	for i := range bots {
		seats = append(seats, Bot{Name: strconv.Itoa(i), Version: "1"})
	}
	seating, _ := c.getSeating(seats)
	for seed := range gameCount {
		game := Game{MovesHash: strconv.Itoa(seed), seating: seating, seats: make([]seatStats, len(bots))}
		for _, b := range bots {
			game.Scores = append(game.Scores, b.sampleScore(random))
		}
		if seed > 0 && random.Float64() < duplicateProbability {
			game = *c.games[seed-1]
		}
		game.Seed = int64(seed)
		c.games = append(c.games, &game)
	}
	return c.buildReport()
}

// coverage counts the confidence intervals that reports gave for one statistic, and how many of them contained the true value.
type coverage struct{ reportedCount, coveredCount int }

func countCoverage(report *Report, trueValues map[string]*BotReport, counts map[string]coverage) {
	countInterval := func(statistic string, actual stats.Interval, expected float64) {
		const epsilon = 1e-9
		count := counts[statistic]
		if actual.Low != nil {
			count.reportedCount++
			if *actual.Low-epsilon <= expected && expected <= *actual.High+epsilon {
				count.coveredCount++
			}
		}
		counts[statistic] = count
	}
	for _, b := range report.Bots {
		expected := trueValues[b.Name]
		countInterval("win share of "+b.Name, b.WinShare, expected.WinShare.Value)
		countInterval("rank of "+b.Name, b.Rank, expected.Rank.Value)
		countInterval("score of "+b.Name, b.Score, expected.Score.Value)
		if b.Margin != nil {
			countInterval("margin of "+b.Name, *b.Margin, expected.Margin.Value)
		}
		countInterval("rating of "+b.Name, b.Rating, expected.Rating.Value)
	}
	if lead := report.Lead; lead != nil {
		countInterval("ratio", lead.Ratio, trueValues[lead.Bot].Score.Value/trueValues[lead.RunnerUp].Score.Value)
	}
}

func TestIntervalCoverage(t *testing.T) {
	const runCount, minCoverage, minReportedCount = 1000, 0.93, 50
	averageBot := simulatedBot{mean: 2500, coefficientOfVariation: 0.12, deathProbability: 0.1}
	for name, c := range map[string]struct {
		seed                 uint64
		bots                 []simulatedBot
		duplicateProbability float64
	}{
		"two equal bots":         {seed: 10, bots: []simulatedBot{averageBot, averageBot}},
		"duplicate games":        {seed: 10, bots: []simulatedBot{averageBot, averageBot}, duplicateProbability: 0.6},
		"75% win rate":           {seed: 12, bots: []simulatedBot{{2900, 0.12, 0.1, 0}, averageBot}},
		"rare deaths":            {seed: 11, bots: []simulatedBot{{3300, 0.03, 0.03, 0}, {2500, 0.03, 0.01, 0}}},
		"large score difference": {seed: 9, bots: []simulatedBot{{1400, 0.2, 0.05, 0}, {3, 1, 0.5, 0.03}}},
		"six equal bots":         {seed: 10, bots: slices.Repeat([]simulatedBot{averageBot}, 6)},
		"six mixed bots":         {seed: 7, bots: []simulatedBot{{3400, 0.12, 0.03, 0}, averageBot, averageBot, {2200, 0.15, 0.2, 0}, {1800, 0.2, 0.3, 0}, {900, 0.3, 0.7, 0.1}}},
	} {
		random, trueValues := rand.New(rand.NewPCG(1, c.seed)), map[string]*BotReport{}
		for _, b := range simulateLeague(c.bots, 50_000, 0, random).Bots {
			trueValues[b.Name] = b
		}
		for _, gameCount := range []int{2, 3, 10, 100} {
			counts := map[string]coverage{}
			for range runCount {
				countCoverage(simulateLeague(c.bots, gameCount, c.duplicateProbability, random), trueValues, counts)
			}
			lowestCoverage, summary := 1.0, "no interval was reported"
			for _, statistic := range slices.Sorted(maps.Keys(counts)) {
				count := counts[statistic]
				fraction := float64(count.coveredCount) / float64(count.reportedCount)
				if count.reportedCount < minReportedCount {
					// This interval is reported only for rare samples, such as one in which a far weaker bot wins a game.
					// The number of intervals that exclude the true value is therefore divided by runCount instead of count.reportedCount.
					fraction = 1 - float64(count.reportedCount-count.coveredCount)/runCount
				}
				if count.reportedCount > 0 && fraction <= lowestCoverage {
					lowestCoverage, summary = fraction, fmt.Sprintf("the %s has the lowest coverage, %d of %d intervals", statistic, count.coveredCount, count.reportedCount)
				}
			}
			t.Logf("%s, %d games: %s", name, gameCount, summary)
			if lowestCoverage < minCoverage {
				t.Errorf("%s, %d games: %s, expected a coverage of at least %v", name, gameCount, summary, minCoverage)
			}
		}
	}
}
