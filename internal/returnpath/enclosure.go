package returnpath

import (
	"math/bits"

	"paperio/world"
)

const (
	// MaxEnclosureSteps is the maximum length of a path that encloses a target cell.
	MaxEnclosureSteps = 16
	// Within targetClearance steps of the target, a path must stay on the player's territory,
	// because an opponent on the target could cut a tail there.
	targetClearance = 1

	// The search is limited to a square window centered on the target.
	windowRadius  = 13
	windowSide    = 2*windowRadius + 1
	layerBits     = 32 // bits per layer in a window row; see window
	windowRowMask = 1<<windowSide - 1
	bothLayers    = 1<<layerBits + 1 // multiplying a first-layer mask by this copies it to the second layer
	// rayMask selects the columns to the right of the target, in both layers.
	rayMask = windowRowMask &^ (1<<(windowRadius+1) - 1) * bothLayers
)

// window is a two-layer bitmap of the cells around a target. Each layer takes half of a row's bits, and there is
// an empty padding row at each end. The layers track the parity of ray crossings, as in the even-odd rule. The ray
// starts at the target and extends to the right, along the top edge of the target's row. A path changes layers each
// time it crosses the ray, so a closed path encloses the target if and only if it ends in the other layer.
type window [windowSide + 2]uint64

// targetRow is the index of the target's row in a window.
const targetRow = windowRadius + 1

func swapLayers(row uint64) uint64 { return row<<layerBits | row>>layerBits }

// crossRay returns the cells of row after a vertical step between targetRow and targetRow+1. The cells in rayMask cross
// the ray (see window), so they change layers.
func crossRay(row uint64) uint64 { return row&^rayMask | swapLayers(row&rayMask) }

// computeAdjacentMask returns the cells of row y that are 4-adjacent to a cell of w.
func (w *window) computeAdjacentMask(y int) uint64 {
	below, above := w[y-1], w[y+1]
	switch y {
	case targetRow:
		above = crossRay(above)
	case targetRow + 1:
		below = crossRay(below)
	}
	return w[y]<<1 | w[y]>>1 | below | above
}

// floodFill expands w to every cell of passable that is connected to w. It alternately fills the rows below and above
// the ray (see window).
func (w *window) floodFill(passable *window) {
	const rowAboveRay = targetRow + 1
	for {
		world.FloodFill(w[:rowAboveRay], passable[:rowAboveRay])
		w[rowAboveRay] |= crossRay(w[targetRow]) & passable[rowAboveRay]
		world.FloodFill(w[rowAboveRay:], passable[rowAboveRay:])
		added := crossRay(w[rowAboveRay]) & passable[targetRow] &^ w[targetRow]
		if added == 0 {
			return
		}
		w[targetRow] |= added
	}
}

// Encloser finds a player's shortest path to its territory that encloses a target cell, using that territory as
// part of the boundary. Such a path is short if an opponent is inside a concave part of the territory.
type Encloser struct {
	Board world.Board

	target         world.Cell
	passable, goal window
	frontiers      [MaxEnclosureSteps + 1]window
}

// Find sets path.Cells to the shortest path of p that encloses target, starting at p.NextCenter(). It empties
// path.Cells if there is none. The path may cross p's territory.
func (e *Encloser) Find(path *Path, p *world.Player, target world.Cell) {
	path.Cells, e.target = path.Cells[:0], target
	start := p.NextCenter()
	if start.Distance(target) > windowRadius || start == target || p.Territory.Has(target) {
		return
	}
	e.initSearch(p, start)
	cellBehindStart := start - p.Direction.Offset()
	for step := 1; step <= MaxEnclosureSteps; step++ {
		previous, frontier := &e.frontiers[step-1], &e.frontiers[step]
		var reachedGoals uint64
		for y := 1; y <= windowSide; y++ {
			frontier[y] = previous.computeAdjacentMask(y) & e.passable[y]
		}
		if step == 1 {
			y, bit := e.locateCell(cellBehindStart)
			frontier[y] &^= bit * bothLayers
		}
		for y := 1; y <= windowSide; y++ {
			e.passable[y] &^= frontier[y]
			reachedGoals |= frontier[y] & e.goal[y]
		}
		if reachedGoals != 0 {
			e.tracePath(path, step)
			return
		}
	}
}

// locateCell returns the window row of c and the bit mask of c in the first layer.
func (e *Encloser) locateCell(c world.Cell) (y int, bit uint64) {
	return c.Y() - e.target.Y() + targetRow, 1 << uint(c.X()-e.target.X()+windowRadius) & windowRowMask
}

// initSearch computes the passable cells and the goal cells. It flood-fills from start through the territory and the
// tail. The goal cells are the territory cells that the fill reaches, with their layers swapped.
func (e *Encloser) initSearch(p *world.Player, start world.Cell) {
	var territory, territoryAndTail window
	e.passable = window{}
	leftX, bottomY := e.target.X()-windowRadius, e.target.Y()-targetRow
	cropRow := func(row uint64) uint64 { return row >> max(leftX, 0) << max(-leftX, 0) & windowRowMask * bothLayers }
	for y := max(-bottomY, 1); y <= min(e.Board.Rows-1-bottomY, windowSide); y++ {
		tail := cropRow(p.Tail.Set.Rows()[bottomY+y])
		territory[y] = cropRow(p.Territory.Rows()[bottomY+y])
		territoryAndTail[y], e.passable[y] = territory[y]|tail, cropRow(e.Board.RowMask())&^tail
	}
	for dy := -targetClearance; dy <= targetClearance; dy++ {
		clearanceMask := world.ColumnMask(windowRadius, targetClearance-max(dy, -dy)) * bothLayers
		e.passable[targetRow+dy] &^= clearanceMask &^ territory[targetRow+dy]
	}
	y, bit := e.locateCell(start)
	territoryAndTail[y] |= bit * bothLayers
	e.passable[y] &^= bit * bothLayers
	e.frontiers[0] = window{}
	e.frontiers[0][y] = bit
	e.goal = e.frontiers[0]
	e.goal.floodFill(&territoryAndTail)
	for y, connected := range e.goal {
		e.goal[y] = swapLayers(connected) & territory[y]
	}
}

// tracePath backtracks through the frontiers. Among shortest paths it prefers cells far from the target.
func (e *Encloser) tracePath(path *Path, steps int) {
	path.Cells = path.Cells[:steps+1]
	y, bit := e.findFarthestCell(&e.frontiers[steps], &e.goal, 1, windowSide)
	for step := steps; ; step-- {
		path.Cells[step] = e.toCell(y, bit)
		if step == 0 {
			return
		}
		var current, neighbors window
		current[y] = bit
		low, high := max(y-1, 1), min(y+1, windowSide)
		for row := low; row <= high; row++ {
			neighbors[row] = current.computeAdjacentMask(row)
		}
		y, bit = e.findFarthestCell(&e.frontiers[step-1], &neighbors, low, high)
	}
}

// findFarthestCell returns the cell farthest from the target among the cells that are in both a and b,
// in the rows [low, high].
func (e *Encloser) findFarthestCell(a, b *window, low, high int) (bestY int, bestBit uint64) {
	maxSquaredDistance := -1
	for y := low; y <= high; y++ {
		for row := a[y] & b[y]; row != 0; row &= row - 1 {
			dx, dy := findLowestColumn(row)-windowRadius, y-targetRow
			if dx*dx+dy*dy > maxSquaredDistance {
				bestY, bestBit, maxSquaredDistance = y, row&-row, dx*dx+dy*dy
			}
		}
	}
	return bestY, bestBit
}

// findLowestColumn returns the column of the lowest set bit of row, in either layer.
func findLowestColumn(row uint64) int { return bits.TrailingZeros64(row) % layerBits }

func (e *Encloser) toCell(y int, bit uint64) world.Cell {
	return world.CellAt(e.target.X()+findLowestColumn(bit)-windowRadius, e.target.Y()+y-targetRow)
}
