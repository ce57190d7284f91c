package scoring

import (
	"paperio/analytics"
	"paperio/routes"
	"paperio/world"
)

// routeState is the state of a route after one of its steps.
type routeState struct {
	leftArea   packedArea  // the sum of computeStepArea; see prefix_sums.go
	tailArea   packedArea  // the area of the tail cells that the route has added
	time       world.Ticks // the time at which the step ends
	deadline   world.Ticks // the earliest time at which the tail can be cut
	risk       world.Ticks // the maximum number of ticks by which any step so far is too late to avoid a capture, a saw ray or a collision
	terms      pathTerms
	cell       world.Cell
	steps      int16
	tailLength int16
	component  uint16 // the connected component of the territory from which the tail starts
	heading    world.Direction
	slowed     uint8 // 1 after a slowdown pickup, otherwise 0; used as an index into Scorer.stepTimes
}

// pathTerms holds the scoring terms that depend on the cells that the route visits, and not on the cells that it
// captures.
type pathTerms struct{ bonus, headOn, chase float32 }

// advanceRoute sets next to the state one step after current in direction d, and reports whether that step closes
// the loop.
func (s *Scorer) advanceRoute(next, current *routeState, d world.Direction) (closed bool) {
	*next = *current
	next.cell, next.heading, next.steps = current.cell+d.Offset(), d, current.steps+1
	stepTimes := s.stepTimes[current.slowed&1]
	next.time += stepTimes[current.steps+1] - stepTimes[current.steps]
	from, to := s.getCellInfo(current.cell), s.getCellInfo(next.cell)
	switch {
	case !to.isTerritory:
		if current.tailLength == 0 {
			next.leftArea, next.component = from.potential, from.component
		}
		next.tailLength++
		next.tailArea += to.value
		next.deadline = min(current.deadline, to.cutTime)
		if next.time <= s.horizon.CloseDeadline {
			next.deadline = min(next.deadline, s.horizon.CloseDeadline)
		}
	case current.tailLength > 0:
		closed = true
	}
	next.leftArea += computeStepArea(from, to, current.heading, d)
	if next.time >= min(from.interactionTime, to.interactionTime) {
		s.applyInteractions(next, current)
	}
	return closed
}

func (s *Scorer) getCellInfo(c world.Cell) *cellInfo { return &s.cells[c&(world.MaxCells-1)] }

// applyInteractions updates the risk, terms and slowed fields of next for the step from current to next. It handles
// captures by opponents, saw rays, collisions, cuts of opponents' tails and bonus pickups. During the step, the
// player's square overlaps both current.cell and next.cell.
func (s *Scorer) applyInteractions(next, current *routeState) {
	a := s.Analytics
	lateness := next.time + 1 - a.Capture[next.cell]
	if next.time-1 > current.time { // the step lasts more than one tick
		lateness = max(lateness, next.time-a.Capture[current.cell])
	}
	if int(next.steps) <= s.config.SawSteps {
		lateness = max(lateness, next.time+1-a.Saw[next.cell], next.time-a.Saw[current.cell])
	}
	for i := range a.Opponents {
		o := &a.Opponents[i]
		lateness = max(lateness, computeCollisionLateness(o, current.cell, current, next.time-1), computeCollisionLateness(o, next.cell, current, next.time))
		s.addAttackTerms(o, next, current)
	}
	next.risk = max(next.risk, lateness)
	for _, bonus := range s.view.Bonuses {
		if bonus.Cell == next.cell && bonus.Kind == world.Slowdown {
			next.slowed = 1
		}
	}
	if s.cells[next.cell].isTerritory && len(s.view.Bonuses) > 0 {
		next.terms.bonus += float32(s.getBonusValue(next.cell))
	}
}

// computeCollisionLateness returns the number of ticks by which the player leaves c too late to avoid a fatal
// collision with the opponent o. The player overlaps c from current.time to endTime. The result is 0 if o cannot overlap c by
// endTime, or if o's tail is longer than the player's at endTime, so that o would lose the collision.
func computeCollisionLateness(o *analytics.Opponent, c world.Cell, current *routeState, endTime world.Ticks) world.Ticks {
	if c != o.Cell && o.TimeAfterSteps(o.Steps[c]) > endTime+o.MaxStepTicks {
		return 0
	}
	enterTime := o.EnterTime(c)
	if c == o.Cell && o.ExitTime(c) <= current.time+1 {
		enterTime = o.ReentryTime(c)
	}
	if enterTime > endTime || o.MinTailLength(c, endTime) > int(current.tailLength) {
		return 0
	}
	return endTime + 1 - enterTime
}

// addAttackTerms updates next.terms.chase if the step enters the tail of the opponent o, or next.terms.headOn if the
// step can cause a head-on collision that o would lose.
func (s *Scorer) addAttackTerms(o *analytics.Opponent, next, current *routeState) {
	if o.Tail.Len() == 0 {
		return
	}
	c, closeTime := next.cell, o.TimeAfterSteps(o.CloseSteps)
	switch {
	case o.Tail.Set.Has(c) && next.time < closeTime:
		next.terms.chase = max(next.terms.chase, float32(s.view.Scores.LineKill))
	case o.Tail.Set.Has(c) && next.time <= closeTime+world.Ticks(s.config.ChaseSteps)*(next.time-current.time):
		next.terms.chase = max(next.terms.chase, float32(s.config.ChaseWeight))
	case current.time < o.ExitTime(c) && o.EnterTime(c) <= next.time && o.MinTailLength(c, next.time) > int(next.tailLength):
		next.terms.headOn = max(next.terms.headOn, float32(s.config.HeadOnWeight)/float32(next.steps))
	}
}

// lateness returns the number of ticks by which the route so far is too late to avoid a tail cut, a capture, a saw
// ray or a collision. It returns 0 if the route avoids all of them.
func (state *routeState) lateness() world.Ticks { return max(state.risk, state.time-state.deadline) }

// computeRisk returns the risk of a route whose final state is on the player's territory. A route that violates
// only s.escapeMargin has a lower risk than any route with a positive lateness.
func (s *Scorer) computeRisk(state *routeState) world.Ticks {
	if lateness := state.lateness(); lateness > 0 {
		return lateness + s.escapeMargin
	}
	return max(state.time-s.getCellInfo(state.cell).escapeTime, 0)
}

// computePoints returns the points of a route whose final state closes its loop.
func (s *Scorer) computePoints(state *routeState) float64 {
	return s.computeClaimedArea(state, s.getCellInfo(state.cell)).points() + float64(state.terms.bonus+state.terms.headOn+state.terms.chase)
}

func (s *Scorer) rateRoute(state *routeState) Rating {
	return Rating{Risk: s.computeRisk(state), Score: s.computePoints(state) / float64(s.elapsed+state.time)}
}

// simulateRoute applies the steps of route to s.start, and stops early if a step closes a loop. The route must stay
// on the board.
func (s *Scorer) simulateRoute(route routes.Route) (finalState routeState, closed bool) {
	finalState = s.start
	for i := 0; i < len(route) && !closed; i++ {
		current := finalState
		closed = s.advanceRoute(&finalState, &current, route[i])
	}
	return finalState, closed
}
