package search

import (
	"testing"

	"paperio/eval"
	"paperio/routes"
	"paperio/world"
)

// In this position the opponents are so far from the bot that their cache keys do not include the bot's moves.
const distantOpponentsBoard = `
	a a a a a a a . . . . . . . . . . . . . . . . . . c c c c c
	a a a a a a a . . . . . . . . . . . . . . . . . . c c C<c c
	a a a a a a a . . . . . . . . . . . . . . . . . . c c c c c
	a a a a a a a . . . . . . . . . . . . . . . . . . . . . . .
	a a a A^a a a . . . . . . . . . . . . . . . . . . . . . . .
	a a a a a a a . . . . . . . . . . . . . . . . . . b b b b b
	a a a a a a a . . . . . . . . . . . . . . . . . . b b B<b b
	a a a a a a a . . . . . . . . . . . . . . . . . . b b b b b`

// evaluateByHash returns probabilities and a value that depend on every player's cell, however distant.
func evaluateByHash(position *eval.Position, seat int, horizon world.Horizon) eval.Evaluation {
	evaluation := evaluateUniform(position, seat, horizon)
	var hash uint64
	for _, player := range position.State().Players {
		hash = mixHash(hash + uint64(player.Cell))
	}
	for move := range evaluation.Probabilities {
		evaluation.Probabilities[move] *= float32(1 + hash>>(8*move)%16)
	}
	evaluation.Normalize()
	evaluation.Value = float32(hash >> 32 % 100)
	return evaluation
}

func TestRatedGainIsIndependentOfOtherMoves(t *testing.T) {
	// The other plans reuse the evaluations that the reference plan (see startRating) caches. Row 7, the top row,
	// tests the case with none to reuse: the reference plan's first move leaves the board.
	for _, row := range []int{3, 7} {
		view := parseBoard(t, distantOpponentsBoard)
		view.Players[0].Cell = world.CellAt(3, row)
		policy := func(position *eval.Position, seat int, horizon world.Horizon) eval.Evaluation {
			if position.State().Tick == view.Tick {
				return evaluateStraight(position, seat, horizon)
			}
			return evaluateByHash(position, seat, horizon)
		}
		const playoutCount = 8 * BatchSize
		searcher := newTestSearcher(view, DefaultConfig(), policy, evaluateByHash)
		combinedResults := *searcher.RateMoves(view, distantHorizon, allMoves, playoutCount)
		for move := range world.Directions {
			var moves MoveSet
			moves[move] = true
			if singleResult := searcher.RateMoves(view, distantHorizon, moves, playoutCount)[move]; singleResult.Gain != combinedResults[move].Gain {
				t.Errorf("from row %d, %v has the gain %v when rated alone and %v when rated with the other moves, expected equal gains", row, move, singleResult.Gain, combinedResults[move].Gain)
			}
		}
	}
}

func TestExtendRatingMatchesRateMovesWithSamePlayoutCount(t *testing.T) {
	view := parseBoard(t, distantOpponentsBoard)
	searcher := newTestSearcher(view, DefaultConfig(), evaluateByHash, evaluateByHash)
	threeBatchResults := *searcher.RateMoves(view, distantHorizon, allMoves, 3*BatchSize)
	for _, move := range []world.Direction{world.Left, world.Up, world.Right} {
		oneBatchResults := *searcher.RateMoves(view, distantHorizon, allMoves, BatchSize)
		if oneBatchResults[move].Gain == threeBatchResults[move].Gain {
			t.Errorf("%v gains %v in one batch and in three, expected different gains because each batch has its own random numbers", move, oneBatchResults[move].Gain)
		}
		var moves MoveSet
		moves[move] = true
		searcher.ExtendRating(moves, 2*BatchSize)
		// The call above permanently excluded every move except move, so this call must not change their results.
		for resultMove, actual := range searcher.ExtendRating(allMoves, 3*BatchSize) {
			expected := oneBatchResults[resultMove]
			if moves[resultMove] {
				expected = threeBatchResults[resultMove]
			}
			if actual.Gain != expected.Gain || actual.Breakdown != expected.Breakdown || actual.Playouts != expected.Playouts {
				t.Errorf("after extending %v, %v has %+v, expected %+v", move, world.Direction(resultMove), actual, expected)
			}
		}
	}
}

func TestRatePlanPlaysGivenMovesAndThenPolicy(t *testing.T) {
	view := parseBoard(t, distantOpponentsBoard)
	config := DefaultConfig()
	config.Steps, config.Lambda = 4, 1
	policy := &cellPolicy{values: map[world.Cell]float32{world.CellAt(5, 1): 50}}
	searcher := newTestSearcher(view, config, policy.evaluate, evaluateUniform)
	observedCount := 0
	searcher.Observer = func(world.Direction, int, *world.State) { observedCount++ }
	result := searcher.RatePlan(view, distantHorizon, routes.Route{world.Right, world.Right, world.Down}, BatchSize)
	if result.Route.String() != "R2 D2" || observedCount != config.Steps*BatchSize {
		t.Errorf("the route is %v after %d observed steps, expected R2 D2 after %d", result.Route, observedCount, config.Steps*BatchSize)
	}
	expectNear(t, "PositionValue", result.Breakdown.PositionValue, 50-4) // the cell's value minus a baseline of 1 point per move
}
