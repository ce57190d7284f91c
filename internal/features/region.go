package features

import (
	"math/bits"

	"paperio/world"
)

// encodeRegion writes the inputs for the player's Voronoi region: the cells that it can reach before any opponent.
func (e *encoder) encodeRegion() {
	var cellCount, ownCellCount int
	reachableEnemyCells, enemyRows, ownRows := e.reachableEnemyCells.Rows(), e.enemyTerritory.Rows(), e.me.Territory.Rows()
	for y := range reachableEnemyCells {
		row := e.computeRegionRow(y)
		reachableEnemyCells[y] = row & enemyRows[y]
		cellCount += bits.OnesCount64(row)
		ownCellCount += bits.OnesCount64(row & ownRows[y])
	}
	e.writeScaled(cellCount, 150, 600)
	e.writeScaled(ownCellCount, 60, 240)
	e.writeScaled(e.reachableEnemyCells.Count(), 50, 200)
	e.writeScaled(e.me.path.CountClaimedIn(&e.reachableEnemyCells), 15, 60)
	e.writeScaled(e.reachableEnemyCells.IntersectionCount(&e.enemyClaims), 15, 60)
	e.drawBlocks(&e.reachableEnemyCells)
	e.drawCells(&e.reachableEnemyCells, 5)
}

// computeRegionRow returns the cells of the player's Voronoi region in row y, as a bit mask. The result is one contiguous range,
// because each opponent excludes the whole row, no cells, or a range at one end of the row.
func (e *encoder) computeRegionRow(y int) uint64 {
	x, minX, maxX := e.me.Cell.X(), 0, e.state.Cols-1
	ownRowDistance := abs(y - e.me.Cell.Y())
	for _, o := range e.opponents {
		opponentOffsetX, rowDistanceDifference := o.nextCell.X()-x, abs(y-o.nextCell.Y())-ownRowDistance
		switch {
		case rowDistanceDifference > abs(opponentOffsetX):
		case rowDistanceDifference <= -abs(opponentOffsetX):
			return 0
		case opponentOffsetX > 0:
			maxX = min(maxX, x+(opponentOffsetX+rowDistanceDifference-1)/2)
		default:
			minX = max(minX, x-(rowDistanceDifference-opponentOffsetX-1)/2)
		}
	}
	return ^uint64(0) >> (world.MaxSide - 1 - maxX) &^ (1<<minX - 1)
}

// countCellsNear counts the cells of set within radius steps of c.
func countCellsNear(set *world.Set, c world.Cell, radius int) int {
	return countRemainingCellsNear(set, nil, c, radius)
}

// countRemainingCellsNear is countCellsNear without the cells in excludedCells, which may be nil.
func countRemainingCellsNear(set, excludedCells *world.Set, c world.Cell, radius int) (count int) {
	rows := set.Rows()
	for y := max(c.Y()-radius, 0); y <= min(c.Y()+radius, len(rows)-1); y++ {
		row := rows[y] & world.ColumnMask(c.X(), radius-abs(y-c.Y()))
		if excludedCells != nil {
			row &^= excludedCells.Rows()[y]
		}
		count += bits.OnesCount64(row)
	}
	return count
}
