package analytics

import (
	"math"
	"slices"

	"paperio/world"
)

// Unreachable is the step count of a cell that is unreachable, or beyond the search depth.
const Unreachable = math.MaxUint8

// Steps holds a step count for each cell, or Unreachable.
type Steps []uint8

// Opponent holds the reachability of one opponent, in steps (one-cell moves).
type Opponent struct {
	*world.Player
	Steps        Steps // steps to reach the cell; beyond the search depth, the Manhattan distance
	AfterClosing Steps // steps to reach the cell on a route that first closes the current loop
	ToTerritory  Steps // distance from the cell to the opponent's territory
	Captures     Steps // steps to capture the cell with a loop
	CloseSteps   uint8 // steps to close the current loop; depth+1 if that exceeds the search depth
	// MaxStepTicks is the maximum duration of one step, assuming that the opponent picks up no new slowdown.
	MaxStepTicks world.Ticks

	toTerritoryOrTail Steps // distance from the cell to the territory or the tail; the tail becomes territory when the loop closes
	matrices          Steps // backing array of the five other fields of type Steps
	nitroPickups      []nitroPickup
	depth             uint8
	// Element k is the time at which step k ends. stepTimes assumes the opponent's active bonus effects, nitroStepTimes
	// assumes a nitro that never expires, and minStepTimes assumes the earliest possible nitro pickup.
	stepTimes, nitroStepTimes, minStepTimes [Unreachable + 1]world.Ticks
}

// nitroPickup is the earliest step at which an opponent can pick up a nitro. If the opponent picks it up by
// enclosing it with a loop, cell is world.NoCell, because the loop can close on any cell.
type nitroPickup struct {
	cell world.Cell
	step uint8
}

var allUnreachable = func() (steps [world.MaxCells]uint8) {
	for c := range steps {
		steps[c] = Unreachable
	}
	return steps
}()

func newOpponent(b world.Board) Opponent {
	const matrixCount = 5
	matrices := make(Steps, matrixCount*b.CellIndexCount())
	steps := slices.Collect(slices.Chunk(matrices, b.CellIndexCount()))
	return Opponent{
		Steps: steps[0], AfterClosing: steps[1], ToTerritory: steps[2], Captures: steps[3], toTerritoryOrTail: steps[4],
		matrices: matrices, nitroPickups: make([]nitroPickup, 0, 8),
	}
}

func (o *Opponent) reset(p *world.Player, b world.Board, depth int) {
	o.Player, o.depth = p, uint8(depth)
	b.FillArrivalTimes(o.stepTimes[:], p, p.RemainingSteps(world.Nitro), p.RemainingSteps(world.Slowdown))
	o.stepTimes[Unreachable], o.MaxStepTicks = world.Never, b.StepTicks(b.SpeedWith(false, p.RemainingSteps(world.Slowdown) > 0))
}

// distanceTable holds precomputed rows of Manhattan distances, clamped to a minimum of the search depth + 1.
// The first index is the vertical distance from the source cell, which can be one row outside the board. The second
// index is world.MaxSide plus the horizontal offset from the source cell.
type distanceTable [world.MaxSide + 2][2 * world.MaxSide]uint8

func newDistanceTable(depth int) (table distanceTable) {
	for rowDistance := range table {
		for x := range table[rowDistance] {
			table[rowDistance][x] = uint8(max(depth+1, rowDistance+max(x-world.MaxSide, world.MaxSide-x)))
		}
	}
	return table
}

// initSteps resets the step matrices. It sets o.Steps to Manhattan distances, which wavefront.expand overwrites
// for the cells that o can reach within the search depth.
func (o *Opponent) initSteps(b world.Board, table *distanceTable) {
	o.CloseSteps = o.depth + 1
	copy(o.AfterClosing, allUnreachable[:])
	copy(o.Captures, allUnreachable[:])
	from, forcedSteps := o.Cell, 0
	if !o.Centered() {
		from, forcedSteps = o.Cell+o.Direction.Offset(), 1
	}
	for y := range b.Rows {
		rowDistance := forcedSteps + max(y-from.Y(), from.Y()-y)
		copy(o.Steps[world.CellAt(0, y):][:b.Cols], table[rowDistance][world.MaxSide-from.X():])
	}
}

func (o *Opponent) findNitroPickups(board world.Board, bonuses []world.Bonus) {
	o.nitroPickups, o.minStepTimes = o.nitroPickups[:0], o.stepTimes
	for _, bonus := range bonuses {
		if bonus.Kind != world.Nitro {
			continue
		}
		o.nitroPickups = append(o.nitroPickups, nitroPickup{bonus.Cell, o.Steps[bonus.Cell]})
		if step := o.Captures[bonus.Cell]; step != Unreachable {
			o.nitroPickups = append(o.nitroPickups, nitroPickup{world.NoCell, step})
		}
	}
	if len(o.nitroPickups) > 0 {
		board.FillArrivalTimes(o.nitroStepTimes[:], o.Player, Unreachable, o.RemainingSteps(world.Slowdown))
	}
	for _, pickup := range o.nitroPickups {
		for k := int(pickup.step) + 1; k < Unreachable; k++ {
			o.minStepTimes[k] = min(o.minStepTimes[k], o.computeTimeWithNitro(pickup, k))
		}
	}
}

// computeTimeWithNitro returns the time at which the opponent finishes the given step, assuming that it picks up a
// nitro at pickup.step. It requires pickup.step <= step.
func (o *Opponent) computeTimeWithNitro(pickup nitroPickup, step int) world.Ticks {
	return o.stepTimes[pickup.step] + o.nitroStepTimes[step] - o.nitroStepTimes[pickup.step]
}

// computeReachTimes returns the time at which the opponent's bounding box first overlaps c, and the time at which
// the opponent is centered on c. stepCount is the number of steps that the opponent needs to reach c.
func (o *Opponent) computeReachTimes(c world.Cell, stepCount uint8) (enter, arrive world.Ticks) {
	if stepCount == 0 || stepCount == Unreachable {
		return o.stepTimes[stepCount], o.stepTimes[stepCount]
	}
	enter, arrive = o.stepTimes[stepCount-1]+1, o.stepTimes[stepCount]
	for _, pickup := range o.nitroPickups {
		stepsViaNitro := int(stepCount)
		if pickup.cell != world.NoCell {
			stepsViaNitro = min(max(stepsViaNitro, int(pickup.step)+pickup.cell.Distance(c)), Unreachable)
		}
		if stepsViaNitro > int(pickup.step) {
			enter, arrive = min(enter, o.computeTimeWithNitro(pickup, stepsViaNitro-1)+1), min(arrive, o.computeTimeWithNitro(pickup, stepsViaNitro))
		}
	}
	return enter, arrive
}

// TimeAfterSteps returns the earliest time at which the opponent can have finished stepCount steps.
func (o *Opponent) TimeAfterSteps(stepCount uint8) world.Ticks { return o.minStepTimes[stepCount] }

// EnterTime returns the earliest time at which the opponent's bounding box can overlap c.
func (o *Opponent) EnterTime(c world.Cell) world.Ticks {
	if c == o.Cell {
		return 0
	}
	return o.ReentryTime(c)
}

// ReentryTime equals EnterTime, except for the cell that the opponent is leaving. For that cell it is the earliest
// time at which the opponent can enter it again.
func (o *Opponent) ReentryTime(c world.Cell) world.Ticks {
	enter, _ := o.computeReachTimes(c, o.Steps[c])
	return enter
}

// ExitTime returns the earliest time at which the opponent's bounding box can stop overlapping c after a visit to c.
func (o *Opponent) ExitTime(c world.Cell) world.Ticks {
	if c == o.Cell {
		return o.stepTimes[1]
	}
	return o.TimeAfterSteps(o.Steps[c] + 1)
}

// MinTailLength returns a lower bound on the opponent's tail length at the time when its bounding box starts to
// overlap c, assuming that the overlap starts no later than deadline.
func (o *Opponent) MinTailLength(c world.Cell, deadline world.Ticks) int {
	switch enterTimeAfterClosing, _ := o.computeReachTimes(c, o.AfterClosing[c]); {
	case o.TimeAfterSteps(o.Captures[c]) <= deadline:
		return 0
	case enterTimeAfterClosing <= deadline:
		return min(max(int(o.toTerritoryOrTail[c])-1, 0), o.Tail.Len()+int(o.Steps[c]))
	case c == o.Cell:
		return o.Tail.Len()
	case o.Steps[c] > o.depth:
		return 0
	}
	return o.Tail.Len() + int(o.Steps[c]) - 1
}
