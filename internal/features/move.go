package features

import (
	"paperio/internal/returnpath"
	"paperio/world"
)

// maxDetourSteps is the maximum number of steps by which a safe return path may exceed the shortest one.
const maxDetourSteps = 4

// move is one step, with the return path to the player's territory after it.
type move struct {
	direction world.Direction
	cell      world.Cell
	legal     bool
	// safe is true if, by a fast estimate, no opponent can kill the player on path. The bot's safety check in package scoring is exact, and far slower.
	safe  bool
	path  returnpath.Path
	slack world.Ticks // the time from the end of path to the earliest possible cut of the tail
}

// analyzeMove fills m for a step of the encoded player in direction d.
func (e *encoder) analyzeMove(m *move, d world.Direction) {
	me, finder := e.me, &e.finder
	m.direction, m.cell, m.safe, m.slack = d, e.state.Neighbor(me.Cell, d), false, 0
	m.path.Cells = m.path.Cells[:0]
	m.legal = e.state.Open(me.Player, d)
	if !m.legal {
		return
	}
	finder.SearchState = me.searchStart
	finder.Find(&m.path, me.Territory.Rows(), m.cell, d, returnpath.MaxSteps, returnpath.NoSafetyConstraint)
	if m.path.Found() {
		m.safe = e.isSafe(m) || e.findDetour(m)
	}
	e.computeClaim(&m.path, me)
}

// getDeadline returns the time by which the current tail must be closed.
func (e *encoder) getDeadline() world.Ticks { return min(e.me.cutTime, e.horizon.CloseDeadline) }

// isSafe reports whether no opponent can kill the player on m.path, and sets m.slack. It approximates the safety check of
// package scoring, which is too slow to run at every step of a playout. TestSafetyEstimateAgreesWithGuard compares the two checks.
func (e *encoder) isSafe(m *move) bool {
	cells := m.path.Cells
	endTime, tailCells := e.me.computeTimeAfterSteps(len(cells)), cells[:len(cells)-1]
	cutTime, safe := e.me.cutTime, true
	for _, o := range e.opponents {
		cutTime = o.computeArrivalTime(tailCells, cutTime)
		if e.canWinCollision(o, len(cells), endTime) {
			lastCells := cells[max(len(cells)-2, 0):]
			safe = safe && o.computeArrivalTime(lastCells, endTime+o.stepTicks) == endTime+o.stepTicks && (len(cells) > 1 || o.computeTimeAfterSteps(o.countStepsTo(e.me.Cell)) >= endTime+o.stepTicks-1)
		}
		if o.closeTime <= endTime && o.closeTime < e.me.computeTimeAfterSteps(returnpath.MaxSteps) {
			for _, c := range cells[max(int(o.closeTime/e.me.stepTicks)-1, 0):] {
				safe = safe && !o.path.Claim.Has(c)
			}
		}
	}
	m.slack = cutTime - endTime
	staysInTerritory := len(cells) == 1 && e.me.Tail.Len() == 0
	return safe && cutTime >= endTime && (staysInTerritory || endTime <= e.horizon.CloseDeadline || e.me.Tail.Len() == 0 && e.horizon.CloseDeadline < e.me.stepTicks)
}

// canWinCollision reports whether a collision with opponent o at endTime can kill the player, that is, whether o's tail
// can then be as short as the player's. endTime is the time at which the player has moved the given number of steps.
func (e *encoder) canWinCollision(o *player, steps int, endTime world.Ticks) bool {
	ownTailLength := e.me.Tail.Len() + steps - 1
	switch {
	case ownTailLength == 0:
		return o.Tail.Len() == 0 && o.Territory.Has(o.nextCell) || o.closeTime < endTime
	case o.Tail.Len() == 0 || o.closeTime < endTime:
		return true
	}
	return o.Tail.Len() <= e.me.Tail.Len()+1
}

// findDetour searches for a safe return path to replace m.path, the unsafe shortest one.
// If it finds a safe path, it stores that path in m and returns true.
func (e *encoder) findDetour(m *move) bool {
	me, finder, shortestLength := e.me, &e.finder, len(m.path.Cells)
	originalSlack := m.slack
	for steps := max(shortestLength, 2); shortestLength > 1 && steps <= shortestLength+maxDetourSteps && me.computeTimeAfterSteps(steps) <= e.getDeadline(); steps++ {
		endTime := me.computeTimeAfterSteps(steps)
		finder.SearchState = me.searchStart
		for _, o := range e.opponents {
			o.removeReachableCells(&finder.Passable, endTime)
		}
		if !finder.Passable.Has(m.cell) {
			break
		}
		finder.SafeCells = finder.Passable
		for _, o := range e.opponents {
			if e.canWinCollision(o, steps, endTime) {
				o.removeReachableCells(&finder.SafeCells, endTime+o.stepTicks)
			}
			if o.closeTime <= endTime {
				for y, claimed := range o.path.Claim.Rows() {
					finder.SafeCells.Remove(y, claimed)
				}
			}
		}
		e.detour.Cells = e.detour.Cells[:0]
		finder.Find(&e.detour, me.Territory.Rows(), m.cell, m.direction, steps-1, steps-2)
		if !e.detour.Found() {
			continue
		}
		m.path, e.detour = e.detour, m.path
		if e.isSafe(m) {
			return true
		}
		m.path, e.detour, m.slack = e.detour, m.path, originalSlack
	}
	return false
}
