package features

import (
	"math/bits"

	"paperio/world"
)

// The side length of each kind of map, in map entries.
const (
	territoryMapSide = 9
	blockMapSide     = 7
	coarseMapSide    = 5
	headMapSide      = 7

	blockSide       = 3 // in cells
	coarseBlockSide = 9

	blockMapSize      = blockMapSide * blockMapSide
	territoryMapsSize = territoryMapSide*territoryMapSide + blockMapSize + coarseMapSide*coarseMapSide
)

// drawTerritory writes three square maps of territory around the head: of single cells, of 3×3 blocks and of 9×9 blocks.
func (e *encoder) drawTerritory(territory *world.Set) {
	e.drawCells(territory, territoryMapSide)
	e.drawBlocks(territory)
	e.drawCoarseBlocks(territory)
}

func (e *encoder) drawNearestOpponentTerritory() {
	if len(e.opponents) > 0 {
		e.drawBlocks(&e.opponents[0].Territory)
	}
}

// mapLayout holds the inputs of one map, a square grid centered on the player's head. The entry at column x
// and row y, in the board's orientation, is values[origin + x*strideX + y*strideY].
type mapLayout struct {
	values                   []float32
	origin, strideX, strideY int
}

func (e *encoder) reserveMap(side int) mapLayout {
	return e.newMapLayout(e.reserveInputs(side*side), side)
}

func (e *encoder) newMapLayout(values []float32, side int) mapLayout {
	strideX, strideY := e.rightX+side*e.aheadX, e.rightY+side*e.aheadY
	return mapLayout{values, side*side/2 - side/2*(strideX+strideY), strideX, strideY}
}

// maxCropSide is the side length, in cells, of the area that the coarsest map covers.
const maxCropSide = coarseMapSide * coarseBlockSide

// cropRows returns the rows of set in a square of the given side length around the head.
// In each row, the bits at indexes >= side are undefined.
func (e *encoder) cropRows(set *world.Set, side int) []uint64 {
	left, bottom := e.me.Cell.X()-side/2, e.me.Cell.Y()-side/2
	rightShift, leftShift := uint(max(left, 0))&63, uint(max(-left, 0))&63
	rows, square := set.Rows(), e.cropped[:side]
	clear(square)
	destination := square[max(-bottom, 0):]
	for y, row := range rows[max(bottom, 0):min(bottom+side, len(rows))] {
		destination[y] = row >> rightShift << leftShift
	}
	return square
}

func (e *encoder) drawCells(set *world.Set, side int) { e.fillCells(e.reserveMap(side), set, side) }

func (e *encoder) fillCells(layout mapLayout, set *world.Set, side int) {
	for y, row := range e.cropRows(set, side) {
		rowOffset := layout.origin + y*layout.strideY
		for row &= 1<<side - 1; row != 0; row &= row - 1 {
			layout.values[rowOffset+bits.TrailingZeros64(row)*layout.strideX] = 1
		}
	}
}

// blockInputs maps the number of set cells in a block to the block's input value.
var blockInputs = func() (inputs [16]float32) {
	const fullBlockValue = 1.5
	for count := range inputs {
		inputs[count] = fullBlockValue * (float32(count) / (blockSide * blockSide))
	}
	return inputs
}()

// countBitsPerTriple replaces each group of three bits in row with the number of bits set in it.
func countBitsPerTriple(row uint64) uint64 {
	const lowBitMask = 0o111_111_111_111_111
	return row&lowBitMask + row>>1&lowBitMask + row>>2&lowBitMask
}

// drawBlocks writes a map of set around the head, with one input for each block of 3×3 cells.
func (e *encoder) drawBlocks(set *world.Set) {
	const width = blockMapSide * blockSide
	layout, rows := e.reserveMap(blockMapSide), e.cropRows(set, width)
	for y := range blockMapSide {
		blockRows := rows[blockSide*y:][:blockSide]
		if (blockRows[0]|blockRows[1]|blockRows[2])&(1<<width-1) == 0 {
			continue
		}
		// The sum of two rows' counts fits in three bits, but that of three rows may not.
		twoRowCounts, thirdRowCounts := countBitsPerTriple(blockRows[0])+countBitsPerTriple(blockRows[1]), countBitsPerTriple(blockRows[2])
		for x, index := 0, layout.origin+y*layout.strideY; x < blockMapSide; x, index = x+1, index+layout.strideX {
			layout.values[index] = blockInputs[twoRowCounts&7+thirdRowCounts&7]
			twoRowCounts, thirdRowCounts = twoRowCounts>>blockSide, thirdRowCounts>>blockSide
		}
	}
}

// drawCoarseBlocks is like drawBlocks for blocks of 9×9 cells. Each block's cell count is accumulated in a 9-bit field of one word.
func (e *encoder) drawCoarseBlocks(set *world.Set) {
	const lowTripleMask, fullBlockValue = 0o007_007_007_007_007, 2.0
	layout, rows := e.reserveMap(coarseMapSide), e.cropRows(set, maxCropSide)
	for y := range coarseMapSide {
		var counts uint64
		for _, row := range rows[coarseBlockSide*y:][:coarseBlockSide] {
			if row != 0 {
				triples := countBitsPerTriple(row)
				counts += triples&lowTripleMask + triples>>3&lowTripleMask + triples>>6&lowTripleMask
			}
		}
		for index := layout.origin + y*layout.strideY; counts != 0; index += layout.strideX {
			layout.values[index] = float32(counts&(1<<coarseBlockSide-1)) * (fullBlockValue / (coarseBlockSide * coarseBlockSide))
			counts >>= coarseBlockSide
		}
	}
}

// drawHeads interpolates each opponent's head bilinearly onto a grid whose points are four cells apart.
func (e *encoder) drawHeads() {
	const side, spacing, radius = headMapSide, 4, 12
	values := e.reserveInputs(side * side)
	for _, o := range e.opponents {
		right, ahead := e.getRelativeOffset(o.nextCell)
		x, y := min(max(right+radius, 0), 2*radius), min(max(ahead+radius, 0), 2*radius)
		if abs(right) > radius+spacing || abs(ahead) > radius+spacing {
			continue
		}
		col, row := min(x/spacing, side-2), min(y/spacing, side-2)
		xFraction, yFraction := float32(x-col*spacing)/spacing, float32(y-row*spacing)/spacing
		corners := values[row*side+col:]
		corners[0] += 3 * (1 - xFraction) * (1 - yFraction)
		corners[1] += 3 * xFraction * (1 - yFraction)
		corners[side] += 3 * (1 - xFraction) * yFraction
		corners[side+1] += 3 * xFraction * yFraction
	}
}
