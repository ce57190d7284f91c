package features

import (
	"math/bits"
	"slices"

	"paperio/world"
)

const (
	navigationInputCount = 2 * (1 + MoveCount)
	// A player without a tail is in the interior of its territory if it owns every cell within interiorSteps of its head.
	interiorSteps = 8
)

// maskInteriorMoves restricts c.Allowed to the moves that end nearest to a cell that the player does not own.
// It applies only if the player has no tail, and either is in the interior of its territory or has no opponents.
// In those cases the moves' values differ by less than a network's prediction error, so the network cannot rank the moves.
func (e *encoder) maskInteriorMoves(c *Choices) {
	if e.me.Tail.Len() > 0 {
		return
	}
	var rows [world.MaxSide]uint64
	unowned := e.writeUnownedRows(&rows)
	if len(e.opponents) > 0 && computeDistanceToRows(e.me.Cell, unowned) <= interiorSteps {
		return
	}
	var distances [MoveCount]int
	for i, isAllowed := range c.Allowed {
		distances[i] = world.MaxCells + 1
		if isAllowed {
			distances[i] = computeDistanceToRows(e.moves[i].cell, unowned)
		}
	}
	for i, distance := range distances {
		c.Allowed[i] = distance == slices.Min(distances[:])
	}
}

// writeUnownedRows writes the cells that the player does not own to buffer, and returns buffer sliced to the board's height.
func (e *encoder) writeUnownedRows(buffer *[world.MaxSide]uint64) []uint64 {
	for y, owned := range e.me.Territory.Rows() {
		buffer[y] = e.state.RowMask() &^ owned
	}
	return buffer[:e.state.Rows]
}

// encodeNavigation writes the distance to the nearest cell that the player does not own and to the
// nearest enemy cell, and how each move changes both distances. The map inputs are too coarse to show these distances inside a large territory.
func (e *encoder) encodeNavigation() {
	var rows [world.MaxSide]uint64
	for _, target := range [...][]uint64{e.writeUnownedRows(&rows), e.enemyTerritory.Rows()} {
		distance := computeDistanceToRows(e.me.Cell, target)
		e.writeScaled(distance, 8, 32)
		for i := range e.moves {
			e.writeOptional(1, e.moves[i].legal, func() { e.writeScaled(distance-computeDistanceToRows(e.moves[i].cell, target), 1, 1) })
		}
	}
}

// computeDistanceToRows returns the Manhattan distance from c to the nearest set bit of rows, or world.MaxCells if there is none.
func computeDistanceToRows(c world.Cell, rows []uint64) int {
	distance := world.MaxCells
	for dy := 0; dy < min(distance, len(rows)); dy++ {
		var row uint64
		if y := c.Y() + dy; y < len(rows) {
			row = rows[y]
		}
		if y := c.Y() - dy; y >= 0 {
			row |= rows[y]
		}
		if row != 0 {
			dx := min(bits.TrailingZeros64(row>>c.X()), bits.LeadingZeros64(row<<(world.MaxSide-1-c.X())))
			distance = min(distance, dy+dx)
		}
	}
	return distance
}
