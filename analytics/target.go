package analytics

import (
	"math/bits"
	"slices"

	"paperio/world"
)

// CaptureTargets returns, for each cell of the opponents' territories, the earliest time at which the cell's owner
// can close a loop on that cell. Package scoring does not use this matrix, so Update does not compute it. Each call
// allocates and computes a new matrix.
func (a *Analytics) CaptureTargets() Matrix {
	targets := slices.Clone(a.allNever)
	for i := range a.Opponents {
		o := &a.Opponents[i]
		a.wavefront.expand(o, a.board, a.depth)
		minY, maxY := getRowRange(a.board, o.Cell, a.depth)
		for y := minY; y <= maxY; y++ {
			a.recordTargets(targets, o, y)
		}
	}
	return targets
}

func (a *Analytics) recordTargets(targets Matrix, o *Opponent, y int) {
	entryCells := findEntryCells(o, y)
	unvisited := entryCells[0] | entryCells[1] | entryCells[2] | entryCells[3]
	for step := max(y-o.Cell.Y(), o.Cell.Y()-y, 1); step <= a.depth && unvisited != 0; step++ {
		heads := &a.wavefront.frontiers[step][y+1]
		newCells := unvisited & (heads[0]&entryCells[0] | heads[1]&entryCells[1] | heads[2]&entryCells[2] | heads[3]&entryCells[3])
		unvisited &^= newCells
		for ; newCells != 0; newCells &= newCells - 1 {
			c := world.CellAt(bits.TrailingZeros64(newCells), y)
			targets[c] = min(targets[c], o.TimeAfterSteps(uint8(step)))
		}
	}
}

// findEntryCells returns, for each direction, a bitmask of the cells in row y at which a step in that direction
// enters o's territory from outside.
func findEntryCells(o *Opponent, y int) (entryCells [world.Directions]uint64) {
	territory := o.Territory.Rows()
	row := territory[y]
	entryCells = [...]uint64{world.Right: row &^ (row << 1), world.Left: row &^ (row >> 1), world.Up: row, world.Down: row}
	if y > 0 {
		entryCells[world.Up] &^= territory[y-1]
	}
	if y+1 < len(territory) {
		entryCells[world.Down] &^= territory[y+1]
	}
	return entryCells
}
