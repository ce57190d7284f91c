package scoring

import (
	"paperio/routes"
	"paperio/world"
)

// timeoutCheckInterval is the number of route steps between calls of IsTimedOut.
const timeoutCheckInterval = 1 << 13

// treeSearch is the state of one depth-first search of the route tree.
type treeSearch struct {
	stack            [routes.MaxLength + 1]routeState
	best             *Plan
	maxRisk          world.Ticks // a branch is pruned if the lower bound on its risk exceeds maxRisk
	cachedLength     int         // the maximum route length for which Scorer.returnTable is valid
	routeStepLimit   int         // the value of Scorer.RouteStepCount at which the search stops
	stopsAtSafeRoute bool        // the search stops at the first loop with a risk of 0
}

// searchTree searches the loops in s.tree that start with firstStep and have a lateness of at most maxRisk. It stores
// a loop in best if the loop ranks above best.
func (s *Scorer) searchTree(best *Plan, firstStep world.Direction, maxRisk world.Ticks) {
	search := &s.search
	search.best, search.maxRisk, search.stack[0] = best, maxRisk, s.start
	length := s.tree.Length
	for length > 0 && s.stepTimes[0][length]-s.start.deadline > maxRisk {
		length--
	}
	if length > search.cachedLength {
		search.cachedLength = length
		s.returnTable.Update(s.me.Cell, length, &s.me.Territory, &s.me.Tail.Set)
	}
	s.resetBudget()
	s.searchChildren(&search.stack[0], s.tree.Roots[firstStep:firstStep+1])
}

// resetBudget limits the next search to Config.MaxRouteStepCount/8 route steps, because planOptions runs at most two searches for
// each of the four directions.
func (s *Scorer) resetBudget() {
	s.search.routeStepLimit = s.RouteStepCount + s.config.MaxRouteStepCount/int(2*world.Directions)
}

// searchChildren extends the route in current by each of children, depth first.
func (s *Scorer) searchChildren(current *routeState, children []*routes.Node) {
	search := &s.search
	next := &search.stack[current.steps+1]
	for _, node := range children {
		minSteps := s.returnTable.MinSteps(current.cell, node)
		if minSteps > node.Length || s.stepTimes[0][int(current.steps)+int(minSteps)]-current.deadline > search.maxRisk {
			continue
		}
		to := s.getCellInfo(current.cell + node.Direction.Offset())
		if to.visited || s.isBudgetExhausted() {
			continue
		}
		closed := s.advanceRoute(next, current, node.Direction)
		switch {
		case next.lateness() > search.maxRisk:
		case closed:
			s.updateBest(next)
		default:
			to.visited = true
			s.searchChildren(next, node.Children)
			to.visited = false
		}
	}
}

// isBudgetExhausted reports whether the search must stop. If not, it increments s.RouteStepCount.
func (s *Scorer) isBudgetExhausted() bool {
	if s.RouteStepCount >= s.search.routeStepLimit {
		return true
	}
	s.RouteStepCount++
	if s.RouteStepCount%timeoutCheckInterval == 0 && s.IsTimedOut != nil && s.IsTimedOut() {
		s.search.routeStepLimit = 0
	}
	return false
}

func (s *Scorer) updateBest(finalState *routeState) {
	search := &s.search
	if rating := s.rateRoute(finalState); rating.IsBetterThan(search.best.Rating) {
		search.best.Rating, search.maxRisk = rating, rating.Risk
		search.copyRoute(search.best, finalState)
		if search.stopsAtSafeRoute && rating.Risk == 0 {
			search.routeStepLimit = 0
		}
	}
}

// copyRoute copies the current route, which ends in finalState, to plan.
func (search *treeSearch) copyRoute(plan *Plan, finalState *routeState) {
	plan.Route = plan.Route[:finalState.steps]
	for i := range plan.Route {
		plan.Route[i] = search.stack[i+1].heading
	}
}
