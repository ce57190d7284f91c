package analytics

import (
	"math/bits"

	"paperio/world"
)

// minLoopSteps is the length of the shortest loop: one step out of a concave corner of the territory, and one
// step back into the territory.
const minLoopSteps = 2

// recordSaws records the saw rays that o can fire. If o picks up a saw by entering its cell, the ray starts at that
// cell. If o picks up a saw by enclosing it with a loop, the ray starts at the cell on which o closes the loop.
func (a *Analytics) recordSaws(o *Opponent, bonuses []world.Bonus) {
	sawCaptureStep := Unreachable
	for _, bonus := range bonuses {
		if !isSaw(bonus) {
			continue
		}
		sawCaptureStep = min(sawCaptureStep, int(o.Captures[bonus.Cell]))
		for step := max(int(o.Steps[bonus.Cell]), 1); step <= a.depth; step++ {
			for d, heads := range a.wavefront.frontiers[step][bonus.Cell.Y()+1] {
				a.recordRays(bonus.Cell.Y(), heads&(1<<bonus.Cell.X()), world.Direction(d), o.TimeAfterSteps(uint8(step)))
			}
		}
	}
	for step := sawCaptureStep; step <= a.depth; step++ {
		minY, maxY := getRowRange(a.board, o.Cell, step)
		for y := minY; y <= maxY; y++ {
			var capturedCells uint64 // cells captured early enough for a second loop to end on them
			for x, captureStep := range o.Captures[world.CellAt(0, y):][:a.board.Cols] {
				if int(captureStep)+minLoopSteps <= step {
					capturedCells |= 1 << x
				}
			}
			for d, entryCells := range findEntryCells(o, y) {
				a.recordRays(y, a.wavefront.frontiers[step][y+1][d]&(entryCells|capturedCells), world.Direction(d), o.TimeAfterSteps(uint8(step)))
			}
		}
	}
}

func (a *Analytics) recordRays(y int, origins uint64, d world.Direction, time world.Ticks) {
	for ; origins != 0; origins &= origins - 1 {
		origin := world.CellAt(bits.TrailingZeros64(origins), y)
		lineTime := &a.sawLines[d%2][LineIndex(origin, d)]
		*lineTime = min(*lineTime, time)
		for c := a.board.Neighbor(origin, d); c != world.NoCell; c = a.board.Neighbor(c, d) {
			a.Saw[c] = min(a.Saw[c], time)
		}
	}
}

// SawTimeAlong returns the earliest time of a saw ray anywhere in the row of c if d is horizontal, and otherwise
// anywhere in the column of c.
func (a *Analytics) SawTimeAlong(c world.Cell, d world.Direction) world.Ticks {
	return a.sawLines[d%2][LineIndex(c, d)]
}

// LineIndex returns the row of c if d is horizontal, and otherwise its column.
func LineIndex(c world.Cell, d world.Direction) int {
	if d.DX() != 0 {
		return c.Y()
	}
	return c.X()
}
