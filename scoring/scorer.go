// Package scoring implements the strategy of the "classic" preset: it rates routes by risk and by points per tick, and
// finds the best route.
package scoring

import (
	"paperio/analytics"
	"paperio/routes"
	"paperio/world"
)

// Rating is the sort key of a route. A lower Risk ranks higher. At equal Risk, a higher Score ranks higher.
type Rating struct {
	Risk  world.Ticks // ticks by which the route is too late to avoid death under worst-case opponent moves; 0 is safe
	Score float64     // points per tick since the loop began
}

// IsBetterThan reports whether r ranks strictly above other.
func (r Rating) IsBetterThan(other Rating) bool {
	return r.Risk < other.Risk || r.Risk == other.Risk && r.Score > other.Score
}

// Plan is a rated route. Route is empty if no route was found.
type Plan struct {
	Route routes.Route
	Rating
}

// Found reports whether the plan has a route.
func (p *Plan) Found() bool { return len(p.Route) > 0 }

func (p *Plan) reset() { p.Route, p.Rating = p.Route[:0], Rating{Risk: world.Never} }

// cellInfo holds the data that the search reads for one cell.
type cellInfo struct {
	value           packedArea  // a cell count of 1, and the points for capturing the cell
	prefixSum       packedArea  // the sum of the value fields of the cells to the left in the same row
	potential       packedArea  // see prefix_sums.go; set only on the player's territory and tail
	cutTime         world.Ticks // the earliest time at which a tail on the cell can be cut
	interactionTime world.Ticks // the earliest time at which applyInteractions can have an effect
	escapeTime      world.Ticks // for a territory cell, the latest time at which a route may end on it
	component       uint16      // the label of the cell's connected component of the player's territory and tail
	isTerritory     bool
	visited         bool // the cell is on the tail or on the current route
}

// Scorer rates the routes of the first player of a world.State. It does not allocate after NewScorer, except in Explain.
type Scorer struct {
	Analytics *analytics.Analytics
	// IsTimedOut, if not nil, is polled during a search. The search stops when it returns true.
	IsTimedOut func() bool
	// StopsAtSafeRoute makes Choose use the first zero-risk loop that it finds in each direction, instead of the best one.
	// Each option's Risk is unaffected. FindPlan always finds the best loop.
	StopsAtSafeRoute bool
	// RouteStepCount is the number of route steps evaluated since Prepare.
	RouteStepCount int

	config      Config
	board       world.Board
	tree        *routes.Tree
	returnTable *routes.ReturnTable

	view         *world.State
	me           *world.Player
	cellValues   cellValues
	cells        [world.MaxCells]cellInfo
	baseArea     packedArea       // the current tail and the cells that it already encloses
	stepTimes    [2][]world.Ticks // the end time of each step: [0] with the current effects, [1] after a slowdown pickup
	elapsed      world.Ticks      // the time since the current loop began, plus Config.OverheadSteps
	horizon      world.Horizon
	escapeMargin world.Ticks // Config.EscapeSteps converted to ticks
	start        routeState

	search       treeSearch
	returnSearch returnSearch
	claim        world.Set

	byDirection [world.Directions]Option
	options     []*Option
}

// NewScorer allocates a scorer for games on b.
func NewScorer(b world.Board, config Config) *Scorer {
	tree := routes.NewTree(config.Length, config.Turns)
	stepCapacity := max(b.Cols*b.Rows, routes.MaxLength) + 2
	s := &Scorer{
		Analytics: analytics.New(b, config.Depth),
		config:    config, board: b, tree: tree, returnTable: routes.NewReturnTable(b, tree),
		cellValues: newCellValues(b), claim: world.NewSet(b),
		stepTimes:    [2][]world.Ticks{make([]world.Ticks, stepCapacity), make([]world.Ticks, stepCapacity)},
		returnSearch: newReturnSearch(b), options: make([]*Option, 0, world.Directions),
	}
	for d := range world.Directions {
		s.byDirection[d] = s.NewOption(d)
	}
	return s
}

// Prepare computes the analytics and cell values for view, whose first player must be on a cell center.
func (s *Scorer) Prepare(view *world.State, horizon world.Horizon) {
	s.view, s.me, s.horizon, s.RouteStepCount, s.returnSearch.frontierValid = view, &view.Players[0], horizon, 0, false
	s.Analytics.Update(view)
	s.computeCellValues()
	s.computeAreaPrefixSums()

	// The times in s.stepTimes are upper bounds: they ignore nitro pickups, and assume that a slowdown pickup never expires.
	nitroSteps := s.me.RemainingSteps(world.Nitro)
	s.board.FillArrivalTimes(s.stepTimes[0], s.me, nitroSteps, s.me.RemainingSteps(world.Slowdown))
	s.board.FillArrivalTimes(s.stepTimes[1], s.me, nitroSteps, len(s.stepTimes[1]))
	s.elapsed = world.Ticks(s.me.Tail.Len())*s.stepTimes[0][1] + s.stepsToTicks(s.config.OverheadSteps)
	s.computeThreats()

	head := &s.cells[s.me.Cell]
	s.start = routeState{
		cell: s.me.Cell, heading: s.me.Direction, tailLength: int16(s.me.Tail.Len()),
		deadline: world.Never, leftArea: head.potential, component: head.component,
	}
	for _, c := range s.me.Tail.Cells {
		s.cells[c].visited = true
		s.start.deadline = min(s.start.deadline, s.cells[c].cutTime, horizon.CloseDeadline)
	}
	s.search.cachedLength = -1
}

func (s *Scorer) isPassable(c world.Cell) bool { return c != world.NoCell && !s.cells[c].visited }
