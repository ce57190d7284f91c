package scoring

import (
	"paperio/analytics"
	"paperio/world"
)

const (
	// safeWalkSteps is the search depth for a walk, which is a route that need not close a loop.
	safeWalkSteps = 5
	// frontierLeadSteps defines the frontier: the cells outside the player's territory that the player can reach at least
	// this number of steps before any opponent.
	frontierLeadSteps = 5
)

// findSafeWalk sets best to the safest walk that starts with firstStep. FindPlan calls it when no loop is found.
// Among walks that end inside the territory, those that start toward the frontier (see frontierLeadSteps) rank higher:
// the Score is the negated distance from the walk's first cell to the frontier, plus the value of bonus pickups.
// Among walks that end outside the territory, the one in which the player survives longest ranks highest.
func (s *Scorer) findSafeWalk(best *Plan, firstStep world.Direction) {
	search := &s.search
	search.best, search.stack[0] = best, s.start
	if !s.returnSearch.frontierValid {
		s.computeFrontierDistances()
		s.returnSearch.frontierValid = true
	}
	s.searchWalks(&search.stack[0], firstStep, -float64(s.returnSearch.toFrontier[s.me.Cell+firstStep.Offset()]))
}

// searchWalks extends the walk in current by a step in direction d, and recurses up to safeWalkSteps steps.
func (s *Scorer) searchWalks(current *routeState, d world.Direction, score float64) {
	search := &s.search
	next := &search.stack[current.steps+1]
	closed := s.advanceRoute(next, current, d)
	rating := Rating{Risk: next.lateness(), Score: score + float64(next.terms.bonus)}
	if !rating.IsBetterThan(search.best.Rating) {
		return
	}
	if closed || next.tailLength == 0 && next.steps == safeWalkSteps {
		rating.Risk = s.computeRisk(next)
		if rating.IsBetterThan(search.best.Rating) {
			search.best.Rating = rating
			search.copyRoute(search.best, next)
		}
		return
	}
	// A walk that ends outside the territory has no return path. The earlier it ends, the higher its risk.
	if unclosedRating := (Rating{Risk: world.Never/2 + rating.Risk - next.time*2, Score: score}); unclosedRating.IsBetterThan(search.best.Rating) {
		search.best.Rating = unclosedRating
		search.copyRoute(search.best, next)
	}
	if next.steps == safeWalkSteps {
		return
	}
	info := s.getCellInfo(next.cell)
	info.visited = !info.isTerritory
	for _, nextDirection := range [...]world.Direction{d, d.TurnLeft(), d.TurnRight()} {
		if s.isPassable(s.board.Neighbor(next.cell, nextDirection)) {
			s.searchWalks(next, nextDirection, score)
		}
	}
	info.visited = false
}

// computeFrontierDistances computes each cell's distance to the frontier (see frontierLeadSteps). If the frontier is
// empty, it computes the distance to the nearest cell outside the player's territory instead.
func (s *Scorer) computeFrontierDistances() {
	var outside, uncontested [world.MaxSide]uint64
	for y, territoryRow := range s.me.Territory.Rows() {
		outside[y] = s.board.RowMask() &^ territoryRow
		for x := range s.board.Cols {
			c := world.CellAt(x, y)
			if s.cells[c].cutTime >= s.stepTimes[0][1]*world.Ticks(s.me.Cell.Distance(c)+frontierLeadSteps) {
				uncontested[y] |= outside[y] & (1 << x)
			}
		}
	}
	if uncontested != [world.MaxSide]uint64{} {
		outside = uncontested
	}
	s.returnSearch.toFrontier.FillDistances(s.board, outside[:s.board.Rows], analytics.Unreachable-1)
}
