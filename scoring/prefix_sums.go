package scoring

import (
	"math/bits"

	"paperio/world"
)

// The search computes the value of a loop without a flood fill, by Green's theorem. The value inside a closed
// curve is a signed sum over its vertical steps, where each term is the prefix sum of the row to the left of the
// step. The search accumulates this sum along the route. The rest of the closed curve runs through the player's
// territory, where the sum is path-independent. That part of the sum is therefore the difference between the potentials
// (cellInfo.potential) of the tail's two end cells.
//
// The result includes the tail and the interior of the closed curve. It omits any further region that a route encloses by
// touching another component of the player's territory.

// packedArea holds a cell count in its high bits and a fixed-point value in its low bits, so that one addition
// sums both. Comparing two packedArea values compares their cell counts first.
type packedArea int64

const (
	valueBits                  = 40
	cellUnit        packedArea = 1 << valueBits
	fixedPointScale            = 256
)

func packPoints(points float64) packedArea { return packedArea(points * fixedPointScale) }

func (a packedArea) points() float64 {
	return float64(a<<(64-valueBits)>>(64-valueBits)) / fixedPointScale
}

// rightSideMasks[in][out] has all bits set if a cell lies to the right of a curve that passes through the cell's
// lower left corner, entering in direction in and leaving in direction out.
var rightSideMasks = func() (masks [8][world.Directions]packedArea) {
	for in := range world.Directions {
		for out := range world.Directions {
			if -out&3 >= (in.Opposite()-out)&3 {
				masks[in][out] = -1
			}
		}
	}
	return masks
}()

// computeStepArea returns the amount that a step between two cells adds to the area on the route's left. That area
// includes the route's own cells. The previous step has direction in, and this step has direction out.
func computeStepArea(from, to *cellInfo, in, out world.Direction) packedArea {
	return from.value&rightSideMasks[in&7][out&3] + computeRowArea(from, to, out)
}

// computeRowArea returns the part of computeStepArea that does not depend on the previous step.
func computeRowArea(from, to *cellInfo, d world.Direction) packedArea {
	switch d {
	case world.Up:
		return from.prefixSum
	case world.Down:
		return -to.prefixSum
	}
	return 0
}

// computeAreaPrefixSums sets the value, prefixSum, potential and component of every cellInfo.
func (s *Scorer) computeAreaPrefixSums() {
	for y := range s.board.Rows {
		row := s.cells[world.CellAt(0, y):][:s.board.Cols]
		for x := range row {
			row[x].value = cellUnit
		}
	}
	s.forEachCellValue(func(c world.Cell, _ Term, points float64) { s.cells[c].value += packPoints(points) })

	// Every route captures the current tail and the cells that this tail already encloses.
	s.baseArea = 0
	s.board.Claim(&s.claim, &s.me.Territory, s.me.Tail.Cells)
	for c := range s.claim.All() {
		s.baseArea += s.cells[c].value
	}

	// The prefix sums exclude the territory, the tail, the head and the cells that they enclose.
	var excludedBuffer, enclosedBuffer [world.MaxSide]uint64
	excludedCells, enclosed := excludedBuffer[:s.board.Rows], enclosedBuffer[:s.board.Rows]
	for y := range excludedCells {
		excludedCells[y] = s.me.Territory.Rows()[y] | s.me.Tail.Set.Rows()[y]
	}
	excludedCells[s.me.Cell.Y()] |= 1 << s.me.Cell.X()
	copy(enclosed, excludedCells)
	world.FindEnclosedCells(enclosed)
	for y := range excludedCells {
		excludedCells[y] |= enclosed[y]
		row, prefixSum := s.cells[world.CellAt(0, y):][:s.board.Cols], packedArea(0)
		for x := range row {
			row[x].value &= packedArea(excludedCells[y]>>x&1) - 1
			row[x].prefixSum = prefixSum
			prefixSum += row[x].value
		}
	}
	component := uint16(0)
	for y := range excludedCells {
		for excludedCells[y] != 0 {
			component++
			s.labelComponent(excludedCells, bits.TrailingZeros64(excludedCells[y]), y, 0, component)
		}
	}
}

// labelComponent assigns component and a potential to the horizontal run of excludedCells at (x, y), and
// recursively to every run that is 8-connected to it. It removes those runs from excludedCells.
func (s *Scorer) labelComponent(excludedCells []uint64, x, y int, potential packedArea, component uint16) {
	runStart := x + 1 - bits.LeadingZeros64(^(excludedCells[y] << (63 - x)))
	runEnd := x + bits.TrailingZeros64(^(excludedCells[y] >> x))
	run := ^uint64(0) >> (64 - (runEnd - runStart)) << runStart
	excludedCells[y] &^= run
	for x := runStart; x < runEnd; x++ {
		info := &s.cells[world.CellAt(x, y)]
		info.potential, info.component = potential, component
	}
	neighborMask := run | run<<1 | run>>1
	for y+1 < len(excludedCells) && excludedCells[y+1]&neighborMask != 0 {
		xAbove := bits.TrailingZeros64(excludedCells[y+1] & neighborMask)
		s.labelComponent(excludedCells, xAbove, y+1, potential+s.cells[world.CellAt(runStart, y)].prefixSum, component)
	}
	for y > 0 && excludedCells[y-1]&neighborMask != 0 {
		xBelow := bits.TrailingZeros64(excludedCells[y-1] & neighborMask)
		s.labelComponent(excludedCells, xBelow, y-1, potential-s.cells[world.CellAt(xBelow, y-1)].prefixSum, component)
	}
}

// computeClaimedArea returns the area that a route captures by ending on the territory cell end.
func (s *Scorer) computeClaimedArea(state *routeState, end *cellInfo) packedArea {
	if state.component != end.component {
		return s.baseArea + state.tailArea
	}
	// The enclosed area is leftArea for a counterclockwise loop and tailArea-leftArea for a clockwise loop.
	// The correct value is always the larger one.
	leftArea := state.leftArea - end.potential
	return s.baseArea + max(leftArea, state.tailArea-leftArea)
}
