package scoring

import (
	"slices"

	"paperio/analytics"
	"paperio/routes"
	"paperio/world"
)

// maxDetourSteps is the maximum number of steps by which a return path (a path to the player's own territory) may
// exceed the shortest return path.
const maxDetourSteps = 8

// returnSearch holds the buffers of a breadth-first search from the player's head.
type returnSearch struct {
	queue    []world.Cell
	steps    []int16           // the length of the shortest path to the cell, or 0 if the cell is unvisited
	deadline []world.Ticks     // the earliest time at which an opponent can cut the path to the cell
	heading  []world.Direction // the direction of the last step of the path to the cell
	route    routes.Route

	toFrontier    analytics.Steps // each cell's distance to the frontier; see frontierLeadSteps
	frontierValid bool            // toFrontier is valid for the current position
}

func newReturnSearch(b world.Board) returnSearch {
	return returnSearch{
		queue: make([]world.Cell, 0, b.CellIndexCount()), steps: make([]int16, b.CellIndexCount()),
		deadline: make([]world.Ticks, b.CellIndexCount()), heading: make([]world.Direction, b.CellIndexCount()),
		route: make(routes.Route, 0, b.CellIndexCount()), toFrontier: make(analytics.Steps, b.CellIndexCount()),
	}
}

// findReturnPath searches for paths to the player's territory that start with firstStep, with no limit on length or
// turns. It stores a path in best if the path ranks above best. It rates one shortest path to each territory cell that
// is at most maxDetourSteps steps farther than the nearest territory cell. Among the shortest paths to a cell, it
// selects the one that opponents need the longest time to cut.
func (s *Scorer) findReturnPath(best *Plan, firstStep world.Direction) {
	search := &s.returnSearch
	clear(search.steps)
	start := s.me.Cell + firstStep.Offset()
	search.queue = append(search.queue[:0], start)
	search.steps[start], search.heading[start], search.deadline[start] = 1, firstStep, world.Never
	maxSteps := int16(len(search.steps))
	for i := 0; i < len(search.queue) && search.steps[search.queue[i]] <= maxSteps; i++ {
		c := search.queue[i]
		if s.cells[c].isTerritory {
			maxSteps = min(maxSteps, search.steps[c]+maxDetourSteps)
			s.rateReturnPath(best, c)
			continue
		}
		deadline := min(search.deadline[c], s.cells[c].cutTime)
		for d := range world.Directions {
			next := s.board.Neighbor(c, d)
			switch {
			case !s.isPassable(next) || next == s.me.Cell && c == start:
			case search.steps[next] == 0:
				search.queue = append(search.queue, next)
				search.steps[next], search.heading[next], search.deadline[next] = search.steps[c]+1, d, deadline
			case search.steps[next] == search.steps[c]+1 && deadline > search.deadline[next]:
				search.heading[next], search.deadline[next] = d, deadline
			}
		}
	}
}

func (s *Scorer) rateReturnPath(best *Plan, end world.Cell) {
	search := &s.returnSearch
	search.route = search.route[:0]
	for c, stepsLeft := end, search.steps[end]; stepsLeft > 0; c, stepsLeft = c-search.heading[c].Offset(), stepsLeft-1 {
		search.route = append(search.route, search.heading[c])
	}
	slices.Reverse(search.route)
	finalState, _ := s.simulateRoute(search.route)
	if rating := s.rateRoute(&finalState); rating.IsBetterThan(best.Rating) {
		best.Route, best.Rating = append(best.Route[:0], search.route...), rating
	}
}
