package search

import (
	"slices"
	"testing"

	"paperio/world"
)

// searchThreeSteps searches from cell (4, 4) of a board that the bot owns entirely. Lambda is 1, so only the value after three steps affects the gain.
func searchThreeSteps(t *testing.T, config Config, policy *cellPolicy) *Results {
	view := parseBoard(t, `
		a a a a a a a a a
		a a a a a a a a a
		a a a a a a a a a
		a a a a a a a a a
		a a a a A^a a a a
		a a a a a a a a a
		a a a a a a a a a
		a a a a a a a a a
		a a a a a a a a a`)
	config.Steps, config.Lambda = 3, 1
	return newTestSearcher(view, config, policy.evaluate, evaluateStraight).Search(view, distantHorizon, allMoves)
}

func findBestMove(results *Results) world.Direction {
	best := slices.MaxFunc(results[:], func(a, b Result) int { return a.Compare(&b) })
	return best.Route[0]
}

func TestSearchFindsImprovingDeviationFromPolicy(t *testing.T) {
	policy := &cellPolicy{values: map[world.Cell]float32{world.CellAt(4, 7): 3, world.CellAt(5, 2): 50}}
	config := DefaultConfig()
	if results := searchThreeSteps(t, config, policy); results[world.Right].Route.String() != "R1 D2" || findBestMove(results) != world.Right {
		t.Errorf("with deviations from the policy, the results are %+v, expected the route R1 D2 to be best", results)
	}
	config.Deviations = 0
	if results := searchThreeSteps(t, config, policy); findBestMove(results) != world.Up {
		t.Errorf("without deviations from the policy, the results are %+v, expected world.Up to be the best move", results)
	}
}

func TestPlanAccumulatesTwoDeviations(t *testing.T) {
	policy := &cellPolicy{values: map[world.Cell]float32{world.CellAt(5, 2): 50, world.CellAt(3, 2): 50, world.CellAt(2, 3): 1, world.CellAt(6, 3): 90}}
	results := searchThreeSteps(t, DefaultConfig(), policy)
	if findBestMove(results) != world.Right || results[world.Right].Gain < 80 {
		t.Errorf("the results are %+v, expected world.Right to be the best move, with a gain of at least 80", results)
	}
}

func TestSearchEvaluatesEachPositionOnce(t *testing.T) {
	config, policy := DefaultConfig(), &cellPolicy{}
	config.Deviations, config.PriorWeight = 0, 0
	const expectedCallCount = 1 + 3*3 // the root, and three steps for each of three moves
	if playoutCount := searchThreeSteps(t, config, policy)[world.Up].Playouts; playoutCount != config.Playouts || policy.callCount != expectedCallCount {
		t.Errorf("the search ran %d playouts and %d evaluations, expected %d and %d", playoutCount, policy.callCount, config.Playouts, expectedCallCount)
	}
}
