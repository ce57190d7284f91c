package world

import (
	"math/bits"
	"slices"
)

// Claim sets claim to the cells that a player gains by closing tail: the tail cells outside territory, and every
// enclosed region adjacent to such a tail cell. All claimed cells are in the rows [low, high).
func (b Board) Claim(claim, territory *Set, tail []Cell) (low, high int) {
	claim.Clear()
	low, high = b.Rows, 0
	for _, c := range tail {
		claim.Add(c)
		low, high = min(low, c.Y()), max(high, c.Y()+1)
	}
	// An enclosed region cannot extend across a row without territory or tail, because that row is connected to the
	// board's edge. Only the rows between the nearest such rows below and above the tail need to be processed.
	territoryRows, firstRow, endRow := territory.Rows(), low, high
	for firstRow > 0 && territoryRows[firstRow-1] != 0 {
		firstRow--
	}
	for endRow < len(territoryRows) && territoryRows[endRow] != 0 {
		endRow++
	}
	if low >= high {
		return 0, 0
	}
	enclosedLow, enclosedHigh := addEnclosedRegions(claim.Rows()[firstRow:endRow], territoryRows[firstRow:endRow])
	if enclosedLow >= enclosedHigh {
		return low, high
	}
	excludeOpenRingCenters(claim, territory, tail)
	return min(low, firstRow+enclosedLow), max(high, firstRow+enclosedHigh)
}

// addEnclosedRegions receives the tail cells in claimed, as one bit mask for each row. It removes the cells of
// territory from claimed and adds the enclosed regions adjacent to the tail. It returns the range [low, high) of the
// rows that contain enclosed cells.
func addEnclosedRegions(claimed, territory []uint64) (low, high int) {
	var enclosedBuffer, adjacentBuffer [MaxSide]uint64
	enclosed, adjacent := enclosedBuffer[:len(claimed)], adjacentBuffer[:len(claimed)]
	for y, territoryRow := range territory[:len(claimed)] {
		enclosed[y] = claimed[y] | territoryRow
		claimed[y] &^= territoryRow
	}
	low, high = FindEnclosedCells(enclosed)
	if low >= high {
		return low, high
	}
	for y := low; y < high; y++ {
		adjacent[y] = (claimed[y]<<1 | claimed[y]>>1 | claimed[y-1] | claimed[y+1]) & enclosed[y]
	}
	FloodFill(adjacent[low:high], enclosed[low:high])
	for y := low; y < high; y++ {
		claimed[y] |= adjacent[y]
	}
	return low, high
}

// FindEnclosedCells overwrites obstacles, which holds one bit mask for each row, with the cells that the obstacles
// disconnect from the board's edge. All enclosed cells are in the rows [low, high).
func FindEnclosedCells(obstacles []uint64) (low, high int) {
	// A cell can be enclosed only if there is an obstacle to its left, to its right, above it and below it. The cells
	// that satisfy this condition are the candidates, and most of them are enclosed.
	var candidateBuffer [MaxSide]uint64
	candidates := candidateBuffer[:len(obstacles)]
	var obstaclesBelow, obstaclesAbove uint64
	for y, row := range obstacles {
		betweenObstacles := (row ^ -row) & (^uint64(0) >> bits.LeadingZeros64(row|1))
		candidates[y] = betweenObstacles & obstaclesBelow &^ row
		obstaclesBelow |= row
	}
	low = len(obstacles)
	for y := len(obstacles) - 1; y >= 0; y-- {
		row := obstacles[y]
		candidates[y] &= obstaclesAbove
		obstaclesAbove |= row
		obstacles[y] = ^(row | candidates[y]) // cells that are known to be connected to the edge
		if candidates[y] != 0 {
			low, high = y, max(high, y+1)
		}
	}
	if low < high {
		removeExteriorRegions(candidates[low:high], obstacles[low-1:high+1])
	}
	copy(obstacles, candidates)
	return low, high
}

// removeExteriorRegions removes from rows every region that is adjacent to a cell of exterior, the cells known to be
// connected to the board's edge. The slice exterior has one additional row at each end.
func removeExteriorRegions(rows, exterior []uint64) {
	var connectedBuffer [MaxSide]uint64
	var anyConnected uint64
	connected := connectedBuffer[:len(rows)]
	for y, row := range rows {
		connected[y] = row & (exterior[y] | exterior[y+1]<<1 | exterior[y+1]>>1 | exterior[y+2])
		anyConnected |= connected[y]
	}
	if anyConnected == 0 {
		return
	}
	FloodFill(connected, rows)
	for y, connectedRow := range connected {
		rows[y] &^= connectedRow
	}
}

// FloodFill expands region to every cell of passable that is 4-connected to region. Both slices hold one bit mask for
// each row.
func FloodFill(region, passable []uint64) {
	var rowBelow uint64
	for y := range region {
		rowBelow = fillRuns(region[y]|rowBelow&passable[y], passable[y])
		region[y] = rowBelow
	}
	for y, step, changed := len(region)-1, -1, true; changed; step = -step {
		changed = false
		for ; uint(y+step) < uint(len(region)); y += step {
			next := y + step
			if added := region[y] & passable[next] &^ region[next]; added != 0 {
				region[next], changed = fillRuns(region[next]|added, passable[next]), true
			}
		}
	}
}

// fillRuns returns the runs of consecutive set bits in mask that contain a bit of seeds.
func fillRuns(seeds, mask uint64) uint64 {
	seeds |= ((mask + seeds) ^ mask) & mask // the carry propagates to the highest bit of each run
	for shift, run := 1, mask; seeds>>1&mask&^seeds != 0; shift *= 2 {
		seeds |= seeds >> (shift & 63) & run
		run &= run >> (shift & 63)
	}
	return seeds
}

// excludeOpenRingCenters applies the engine's only exception to the enclosure rule: a cell surrounded by seven
// consecutive tail cells is not claimed if its eighth neighbor, a corner, is neither claimed nor in territory.
func excludeOpenRingCenters(claim, territory *Set, tail []Cell) {
	for i := 0; i+7 <= len(tail); i++ {
		ring := tail[i : i+7]
		if ring[0]+ring[4] != ring[2]+ring[6] {
			continue
		}
		center := (ring[0] + ring[4]) / 2
		corner := ring[0] + ring[6] - center
		isRing := center.Distance(ring[0]) == 1 && center.Distance(corner) == 2
		for _, c := range ring {
			isRing = isRing && !territory.Has(c) && c != center &&
				abs(c.X()-center.X()) <= 1 && abs(c.Y()-center.Y()) <= 1
		}
		if isRing && !claim.Has(corner) && !territory.Has(corner) && !slices.Contains(tail, center) {
			claim.Remove(center)
		}
	}
}
