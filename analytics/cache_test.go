package analytics_test

import (
	"slices"
	"testing"

	"paperio/analytics"
	"paperio/internal/fixture"
	"paperio/world"
)

func TestCachedResultsEqualUncachedResults(t *testing.T) {
	views := fixture.LoadViews(t, "game-100", 7)
	board := views[0].Board
	uncached, cached := analytics.New(board, 8), analytics.New(board, 8)
	cached.EnableCache(16) // small enough to cause collisions
	view := world.NewState(board)
	for _, state := range views {
		// An opponent appears in several seats' views of the same state, which produces cache hits.
		for seat := range state.Players {
			view.ViewFrom(state, seat)
			uncached.Update(view)
			cached.Update(view)
			if !slices.Equal(flattenResults(uncached), flattenResults(cached)) {
				t.Fatalf("tick %d, seat %d: the cached results differ from the uncached results, expected equal", view.Tick, seat)
			}
		}
	}
}

func flattenResults(a *analytics.Analytics) []world.Ticks {
	results := slices.Concat(a.Arrive, a.Capture, a.Saw)
	for _, o := range a.Opponents {
		results = append(results, o.TimeAfterSteps(o.CloseSteps))
		for _, steps := range slices.Concat(o.Steps, o.AfterClosing, o.ToTerritory, o.Captures) {
			results = append(results, world.Ticks(steps))
		}
	}
	return results
}
