package review_test

import (
	"flag"
	"maps"
	"slices"
	"testing"

	"paperio/arena"
	"paperio/bot"
	"paperio/internal/fixture"
	"paperio/internal/lab/rating"
	"paperio/internal/lab/review"
	"paperio/internal/lab/stats"
	"paperio/world"
)

var fullGameCount = flag.Int("games", 0, "validate on this number of full games with the preset best, instead of one short game with the preset quick")

type validationConfig struct {
	gameCount, ticks int
	strongPreset     string
}

func getValidationConfig(shortGameTicks int) validationConfig {
	if *fullGameCount > 0 {
		return validationConfig{*fullGameCount, bot.FinalTicks, "best"}
	}
	return validationConfig{1, shortGameTicks, "quick"}
}

func TestReviewFindsInjectedMistakes(t *testing.T) {
	config := getValidationConfig(1200)
	injectedCounts, foundCounts := map[string]int{}, map[string]int{}
	otherMoveCount, otherMistakeCount := 0, 0
	for seed := range config.gameCount {
		var p *blunderingPlayer
		entrant := arena.InProcess("blundering", func(board world.Board, settings bot.Settings) bot.Player {
			p = newBlunderingPlayer(board, settings, config.strongPreset, seed)
			return p
		})
		seats := append([]arena.Entrant{entrant}, newEntrants("classic", "classic", "quick", "hunter", "simple")...)
		seat := mustReview(t, playGame(t, seed, config.ticks, seats...), "blundering")
		otherMoveCount += seat.Moves - len(p.blunderKinds)
		otherMistakeCount += len(seat.Mistakes)
		for tick, kind := range p.blunderKinds {
			injectedCounts[kind]++
			if slices.ContainsFunc(seat.Mistakes, func(m review.Mistake) bool { return m.Tick == tick }) {
				foundCounts[kind]++
				otherMistakeCount--
			} else {
				t.Logf("game %d: missed %s at tick %d", seed, kind, tick)
			}
		}
	}
	injectedCount, foundCount := 0, 0
	for _, kind := range slices.Sorted(maps.Keys(injectedCounts)) {
		t.Logf("%s: found %d of %d", kind, foundCounts[kind], injectedCounts[kind])
		injectedCount += injectedCounts[kind]
		foundCount += foundCounts[kind]
	}
	t.Logf("the review reports %d of %d injected blunders and %d of %d other moves as mistakes", foundCount, injectedCount, otherMistakeCount, otherMoveCount)
	minRecall, maxFalsePositiveRate := 0.9, 0.02
	if *fullGameCount == 0 {
		minRecall, maxFalsePositiveRate = 0.7, 0.15 // the sample is small, and the preset quick makes real mistakes
	}
	if injectedCount == 0 || float64(foundCount) < minRecall*float64(injectedCount) || float64(otherMistakeCount) > maxFalsePositiveRate*float64(otherMoveCount) {
		t.Errorf("the review reports %d of %d injected blunders and %d of %d other moves as mistakes, expected at least %.0f%% and at most %.0f%%",
			foundCount, injectedCount, otherMistakeCount, otherMoveCount, 100*minRecall, 100*maxFalsePositiveRate)
	}
}

// TestMistakesAreConfirmedAndExplained checks the mistakes of the preset simple against referenceRater and explain.AnalyzeMove.
func TestMistakesAreConfirmedAndExplained(t *testing.T) {
	config := getValidationConfig(700)
	var totalLoss, unclassifiedLoss float64
	mistakeCount, falsePositiveCount := 0, 0
	for seed := range config.gameCount {
		log := playGame(t, seed, config.ticks, newEntrants("simple", "classic", "quick", "hunter", "looper", "classic")...)
		seat, rater := mustReview(t, log, "simple"), newReferenceRater(log.Board, arena.RecordedBotSettings(log))
		totalLoss += seat.Loss - seat.SmallLoss
		unclassifiedLoss += seat.LossByReason[review.Other]
		mistakeCount += len(seat.Mistakes)
		for i, m := range seat.Mistakes {
			if i%3 == 0 {
				checkExplainAgrees(t, log, "simple", m)
			}
			// referenceRater runs only playouts, so it cannot check the cost of a death or of an unsafe route.
			isUnsafe := slices.ContainsFunc(m.Breakdown, func(row rating.Row) bool { return row.Name == "no safe return route" })
			view, better, played := fixture.Must(log.View(m.Tick, "simple")), world.ParseDirection(m.Better), world.ParseDirection(m.Played)
			if m.Playouts > 0 && !isUnsafe && rater.measureLoss(view, better, played, referencePlayouts) <= 0 {
				falsePositiveCount++
			}
		}
	}
	t.Logf("%.0f of %.0f lost points are classified as review.Other; referenceRater finds no loss in %d of %d mistakes", unclassifiedLoss, totalLoss, falsePositiveCount, mistakeCount)
	maxFraction := 0.1
	if *fullGameCount == 0 {
		maxFraction = 0.3 // a short game has few mistakes, so each one is a large fraction of the total
	}
	if mistakeCount == 0 || unclassifiedLoss > maxFraction*totalLoss || float64(falsePositiveCount) > maxFraction*float64(mistakeCount) {
		t.Errorf("%.0f of %.0f lost points are classified as review.Other and referenceRater finds no loss in %d of %d mistakes, "+
			"expected at least 1 mistake and both fractions to be at most %.0f%%",
			unclassifiedLoss, totalLoss, falsePositiveCount, mistakeCount, 100*maxFraction)
	}
}

func TestStrongerBotHasLowerLoss(t *testing.T) {
	config := getValidationConfig(600)
	names := []string{"simple", "classic", config.strongPreset}
	var losses, scores [3]stats.Mean
	for seed := range config.gameCount {
		log := playGame(t, seed, config.ticks, newEntrants(append(names, "hunter", "looper", "hunter")...)...)
		for i, name := range names {
			seat := mustReview(t, log, name)
			losses[i].Add(seat.Loss)
			scores[i].Add(float64(seat.Score))
		}
	}
	for i, name := range names {
		t.Logf("%s has a mean Score of %.0f and a mean Loss of %.0f", name, scores[i].Value, losses[i].Value)
	}
	if losses[2].Value >= min(losses[0].Value, losses[1].Value) {
		t.Errorf("%s has a mean Loss of %.0f, expected less than %.0f", config.strongPreset, losses[2].Value, min(losses[0].Value, losses[1].Value))
	}
	// One short game is too small a sample to compare the presets simple and classic.
	if *fullGameCount > 0 && (losses[0].Value > losses[1].Value) != (scores[0].Value < scores[1].Value) {
		t.Errorf("simple and classic have mean scores of %.0f and %.0f and mean losses of %.0f and %.0f, "+
			"expected the bot with the higher score to have the lower loss",
			scores[0].Value, scores[1].Value, losses[0].Value, losses[1].Value)
	}
}
