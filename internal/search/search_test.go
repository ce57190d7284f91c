package search

import (
	"testing"

	"paperio/eval"
	"paperio/world"
)

func TestConfidenceDeterminesPlayoutCount(t *testing.T) {
	view := parseBoard(t, openLoopBoard)
	// The value depends on the opponent's random moves, differently for each of the bot's routes.
	noisyPolicy := func(position *eval.Position, seat int, horizon world.Horizon) eval.Evaluation {
		evaluation, players := evaluateUniform(position, seat, horizon), position.State().Players
		evaluation.Value = float32(mixHash(uint64(players[0].Cell)<<16+uint64(players[1].Cell)) % 1000)
		return evaluation
	}
	config := DefaultConfig()
	config.Steps, config.Deviations = 3, 0
	for confidence, expected := range map[float64]int{0: BatchSize, 100: config.Playouts} {
		config.Confidence = confidence
		playoutCount := 0
		for _, result := range newTestSearcher(view, config, noisyPolicy, evaluateUniform).Search(view, distantHorizon, allMoves) {
			playoutCount = max(playoutCount, result.Playouts)
		}
		if playoutCount != expected {
			t.Errorf("a confidence of %v gives %d playouts, expected %d", confidence, playoutCount, expected)
		}
	}
}

func TestTimeLimitStopsPlayouts(t *testing.T) {
	view := parseBoard(t, openLoopBoard)
	searcher := newTestSearcher(view, DefaultConfig(), evaluateUniform, evaluateUniform)
	callCount := 0
	searcher.IsTimedOut = func() bool { callCount++; return callCount > 2 }
	if playoutCount := searcher.RateMoves(view, distantHorizon, allMoves, 80)[world.Up].Playouts; playoutCount != 2*BatchSize {
		t.Errorf("%d playouts ran, expected %d: the two batches before the timeout", playoutCount, 2*BatchSize)
	}
}

func TestPredictionHasFirstMoveProbabilitiesAndMostProbableRoute(t *testing.T) {
	view := parseBoard(t, `
		a a a a a a . . . . . .
		A>a a a a a . . . . . .
		a a a a a a . . . . . .
		a a a a a a . . . . b B^`)
	config := DefaultConfig()
	config.Steps = 4
	actual := newTestSearcher(view, config, evaluateStraight, evaluateUniform).PredictOpponents(view, distantHorizon, world.Right)[0]
	expected := [world.Directions]float32{world.Up: 0.5, world.Left: 0.5}
	if actual.Probabilities != expected || actual.Route.String() != "U3 L1" || actual.From != world.CellAt(11, 0) {
		t.Errorf("the prediction is %+v, expected the probabilities %v and the route U3 L1 from (11, 0)", actual, expected)
	}
}
