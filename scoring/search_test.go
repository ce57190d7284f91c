package scoring_test

import (
	"math"
	"slices"
	"testing"

	"paperio/bot"
	"paperio/internal/fixture"
	"paperio/routes"
	"paperio/scoring"
	"paperio/world"
)

var infiniteHorizon = world.Horizon{CloseDeadline: world.Never, End: world.Never}

func newPreparedScorer(view *world.State, params bot.Params) *scoring.Scorer {
	s := scoring.NewScorer(view.Board, params.Classic)
	s.Prepare(view, infiniteHorizon)
	return s
}

func loadRecordedViews(t *testing.T) []*world.State {
	return slices.Concat(fixture.LoadViews(t, "game-100", 29), fixture.LoadViews(t, "game-1100", 61), fixture.LoadViews(t, "game-1201", 37))
}

func TestPruningPreservesBestRoute(t *testing.T) {
	comparedCount := 0
	for _, view := range loadRecordedViews(t) {
		s := newPreparedScorer(view, fixture.NewPreset("classic", nil))
		for d := range world.Directions {
			if !view.Open(&view.Players[0], d) {
				continue
			}
			expected := scoring.Plan{Rating: scoring.Rating{Risk: world.Never}}
			s.ForEachLoop(d, func(route routes.Route, rating scoring.Rating) {
				if rating.IsBetterThan(expected.Rating) && (rating.Risk == 0 || view.Players[0].Tail.Len() > 0) {
					expected = scoring.Plan{Route: slices.Clone(route), Rating: rating}
				}
			})
			actual := s.NewOption(d)
			s.FindPlan(&actual)
			s.FindMinRiskRoute(&actual)
			// If the tree has no safe loop, a return path that is not in the tree can rank higher.
			if expected.IsBetterThan(actual.Rating) || expected.Risk == 0 && !slices.Equal(actual.Route, expected.Route) {
				t.Fatalf("the pruned search found %v %+v, expected the unpruned result %v %+v, in\n%s", actual.Route, actual.Rating, expected.Route, expected.Rating, view.Draw(nil))
			}
			comparedCount++
		}
	}
	if comparedCount < 300 {
		t.Errorf("compared %d searches, expected at least 300", comparedCount)
	}
}

func TestStoppingAtSafeRoutePreservesRisksWithFewerSteps(t *testing.T) {
	var fullStepCount, earlyExitStepCount int
	for _, view := range loadRecordedViews(t) {
		fullScorer, earlyExitScorer := scoring.NewScorer(view.Board, scoring.Classic()), scoring.NewScorer(view.Board, scoring.Classic())
		earlyExitScorer.StopsAtSafeRoute = true
		fullScorer.Choose(view, infiniteHorizon)
		earlyExitScorer.Choose(view, infiniteHorizon)
		fullStepCount, earlyExitStepCount = fullStepCount+fullScorer.RouteStepCount, earlyExitStepCount+earlyExitScorer.RouteStepCount
		for i, expected := range fullScorer.Options() {
			actual := earlyExitScorer.Options()[i]
			if actual.Risk != expected.Risk {
				t.Fatalf("the risk of %v is %d, expected %d, in\n%s", actual.Direction, actual.Risk, expected.Risk, view.Draw(nil))
			}
			if earlyExitScorer.FindPlan(actual); expected.Risk == 0 && !slices.Equal(actual.Route, expected.Route) {
				t.Fatalf("FindPlan found %v, expected the best route %v, in\n%s", actual.Route, expected.Route, view.Draw(nil))
			}
		}
	}
	if earlyExitStepCount >= fullStepCount/2 {
		t.Errorf("the search evaluated %d route steps, expected fewer than half of the full search's %d", earlyExitStepCount, fullStepCount)
	}
}

func TestPrefixSumsMatchExactClaim(t *testing.T) {
	var loopCount, exactCount, overestimatedCount int
	for _, view := range loadRecordedViews(t) {
		view.Bonuses = nil // every cell then has a positive value
		s, visitedCount := newPreparedScorer(view, fixture.NewPreset("classic", map[string]float64{"remote_discount": 0, "length": 18})), 0
		for d := range world.Directions {
			if !view.Open(&view.Players[0], d) {
				continue
			}
			s.ForEachLoop(d, func(route routes.Route, rating scoring.Rating) {
				visitedCount++
				if visitedCount%23 != 0 { // check only a sample of the loops, to keep the test fast
					return
				}
				breakdown := s.Explain(route)
				estimateError := rating.Score * float64(breakdown.Ticks)
				for _, points := range breakdown.Terms {
					estimateError -= points
				}
				loopCount++
				if math.Abs(estimateError) < 0.5 {
					exactCount++
				} else if estimateError > 0 {
					overestimatedCount++
				}
			})
		}
	}
	t.Logf("of %d loops, the prefix-sum estimate of the points is exact for %.2f%% and too high for %.2f%%", loopCount, 100*float64(exactCount)/float64(loopCount), 100*float64(overestimatedCount)/float64(loopCount))
	if loopCount < 1000 || exactCount < loopCount*95/100 || overestimatedCount > loopCount/100 {
		t.Errorf("of %d loops, the prefix-sum estimate of the points is exact for %d and too high for %d; expected at least 1000 loops, at least 95%% exact and at most 1%% too high", loopCount, exactCount, overestimatedCount)
	}
}
