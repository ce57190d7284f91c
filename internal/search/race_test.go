package search

import (
	"slices"
	"strings"
	"testing"

	"paperio/world"
)

func TestExpandPlanHalvesVariantsInEachRound(t *testing.T) {
	view := parseBoard(t, strings.Repeat("a a a a a a a a\n", 3)+"A>a a a a a a a\n"+strings.Repeat("a a a a a a a a\n", 3))
	// The parent plan, which has no deviations, stays in row 3. Each of the six variants turns once, and reaches cells with higher entries in policy.values.
	policy := &cellPolicy{values: map[world.Cell]float32{}}
	for x := 1; x <= 3; x++ {
		policy.values[world.CellAt(x, 4)], policy.values[world.CellAt(x, 2)] = float32(100*x), float32(100*x+50)
		for _, y := range []int{0, 1, 5, 6} {
			policy.values[world.CellAt(x, y)] = policy.values[world.CellAt(x, 2+y/4*2)]
		}
	}
	searcher := newTestSearcher(view, Config{Playouts: BatchSize, Steps: 4, Lambda: 1, Plans: 6, Deviations: 1}, policy.evaluate, evaluateStraight)
	searcher.startSearch(view, distantHorizon, allMoves)
	r := searcher.race
	parent := r.addCandidate(world.Right, 0)
	r.simulator.addPlayouts(r.candidates, BatchSize)
	r.expandPlan(parent)

	var playoutCounts []int
	for _, variant := range r.planPool[1:r.usedPlanCount] {
		playoutCounts = append(playoutCounts, len(variant.gains))
	}
	if slices.Sort(playoutCounts); !slices.Equal(playoutCounts, []int{2, 2, 2, 4, 4, 8}) {
		t.Errorf("the variants have %v playouts, expected [2 2 2 4 4 8]", playoutCounts)
	}
	if len(r.candidates) != 2 || r.candidates[1].deviations[0].cell != world.CellAt(3, 3) || r.candidates[1].deviations[0].move != world.Down {
		t.Errorf("there are %d candidates, the last with the deviations %v, expected 2, the last with a turn down at (3,3)", len(r.candidates), r.candidates[len(r.candidates)-1].deviations)
	}
}
