package analytics

import (
	"math/bits"

	"paperio/world"
)

// computeCaptures fills o.ToTerritory and o.Captures. For each step it computes the region enclosed by the union of
// all loops that the opponent can close by that step. The union slightly overestimates what any single loop captures,
// but needs only one flood fill for each step.
func (a *Analytics) computeCaptures(o *Opponent) {
	var blockedBuffer, enclosedBuffer [world.MaxSide]uint64
	territory, rows := o.Territory.Rows(), a.board.Rows
	blockedCells, capturable, enclosed := blockedBuffer[:rows], a.capturable[:rows], enclosedBuffer[:rows]
	for y, tail := range o.Tail.Set.Rows() {
		blockedCells[y], capturable[y] = territory[y]|tail, territory[y]
	}
	o.ToTerritory.FillDistances(a.board, territory, a.depth)
	firstCloseStep := 1
	if o.Tail.Len() > 0 {
		o.toTerritoryOrTail.FillDistances(a.board, blockedCells, a.depth)
		firstCloseStep = int(o.CloseSteps)
	} else {
		copy(o.toTerritoryOrTail, o.ToTerritory)
	}
	a.bucketLoopCells(o)
	for step := 1; step <= a.depth; step++ {
		var newCells uint64
		for y := range blockedCells {
			blockedCells[y] |= a.loopCells[step][y]
			newCells |= blockedCells[y] &^ capturable[y]
		}
		if step < firstCloseStep || newCells == 0 {
			continue
		}
		copy(enclosed, blockedCells)
		world.FindEnclosedCells(enclosed)
		for y := range capturable {
			o.Captures.setCells(y, (blockedCells[y]|enclosed[y])&^capturable[y], step)
			capturable[y] |= blockedCells[y] | enclosed[y]
		}
	}
}

// bucketLoopCells adds each cell to a.loopCells at the first step at which a loop through that cell can close.
func (a *Analytics) bucketLoopCells(o *Opponent) {
	for step := range a.depth + 1 {
		clear(a.loopCells[step][:a.board.Rows])
	}
	minY, maxY := getRowRange(a.board, o.Cell, a.depth)
	for y := minY; y <= maxY; y++ {
		radius := a.depth - max(y-o.Cell.Y(), o.Cell.Y()-y)
		for x := max(o.Cell.X()-radius, 0); x <= min(o.Cell.X()+radius, a.board.Cols-1); x++ {
			c := world.CellAt(x, y)
			// After the current loop closes, its tail becomes territory, so a second loop can also end on those cells.
			step := min(int(o.Steps[c])+int(o.ToTerritory[c]), int(o.AfterClosing[c])+int(o.toTerritoryOrTail[c]))
			if step <= a.depth {
				a.loopCells[step][y] |= 1 << x
			}
		}
	}
}

func (a *Analytics) recordCaptures(o *Opponent) {
	for y := range a.board.Rows {
		for cells := a.capturable[y] &^ o.Territory.Rows()[y]; cells != 0; cells &= cells - 1 {
			c := world.CellAt(bits.TrailingZeros64(cells), y)
			a.Capture[c] = min(a.Capture[c], o.TimeAfterSteps(o.Captures[c]))
		}
	}
}
