package features

import (
	"paperio/internal/returnpath"
	"paperio/world"
)

// movingHead models the motion of a player's head: it reaches the center of nextCell after waitTicks, and then takes stepTicks for each step.
type movingHead struct {
	nextCell             world.Cell
	waitTicks, stepTicks world.Ticks
	x, y, dx, dy         int // the coordinates of nextCell and the direction vector, cached for the inner loops
}

func newMovingHead(nextCell world.Cell, d world.Direction, waitTicks, stepTicks world.Ticks) movingHead {
	return movingHead{nextCell, waitTicks, stepTicks, nextCell.X(), nextCell.Y(), d.DX(), d.DY()}
}

// countStepsTo returns the number of steps from m.nextCell to c on an empty board. Package analytics also accounts
// for tails and the nitro bonus, but its computation takes ten times as long as encoding all of a seat's inputs.
func (m *movingHead) countStepsTo(c world.Cell) int {
	dx, dy := c.X()-m.x, c.Y()-m.y
	steps := abs(dx) + abs(dy)
	if dx*m.dx+dy*m.dy == -max(steps, 1) {
		steps += 2 // a player cannot reverse
	}
	return steps
}

// computeTimeAfterSteps returns the time at which the head has moved the given number of steps from m.nextCell.
func (m *movingHead) computeTimeAfterSteps(steps int) world.Ticks {
	return m.waitTicks + world.Ticks(steps)*m.stepTicks
}

// computeArrivalTime returns the earliest time at which the head can reach a cell of path, capped at timeLimit.
func (m *movingHead) computeArrivalTime(path []world.Cell, timeLimit world.Ticks) world.Ticks {
	if len(path) == 0 {
		return timeLimit
	}
	// The distance to the middle cell gives a lower bound on the arrival time, which allows an early return for most paths.
	middle := len(path) / 2
	if m.computeTimeAfterSteps(m.nextCell.Distance(path[middle])-middle) >= timeLimit {
		return timeLimit
	}
	steps := world.MaxCells
	for _, c := range path {
		steps = min(steps, m.countStepsTo(c))
	}
	return min(m.computeTimeAfterSteps(steps), timeLimit)
}

// removeReachableCells removes from passable every cell that the head can reach earlier than timeLimit.
func (m *movingHead) removeReachableCells(passable *returnpath.Rows, timeLimit world.Ticks) {
	if timeLimit <= m.waitTicks {
		return
	}
	radius := int((timeLimit - m.waitTicks - 1) / m.stepTicks)
	for row := max(m.y-radius, 0); row <= min(m.y+radius, world.MaxSide-1); row++ {
		passable.Remove(row, world.ColumnMask(m.x, radius-abs(row-m.y)))
	}
}
