package world

import (
	"iter"
	"math/bits"

	"github.com/bits-and-blooms/bitset"
)

// Set is a set of cells, stored as one uint64 word for each row of the board. Assigning a
// Set shares the underlying words; use CopyFrom for a copy.
type Set struct{ bits bitset.BitSet }

// NewSet returns a set sized for b that contains cells.
func NewSet(b Board, cells ...Cell) Set {
	s := Set{*bitset.New(uint(b.CellIndexCount()))}
	for _, c := range cells {
		s.Add(c)
	}
	return s
}

// Rows returns the underlying words, not a copy: bit x of word y is the cell (x, y).
func (s *Set) Rows() []uint64 { return s.bits.Words() }

// Has reports whether c is in the set. It is false for NoCell.
func (s *Set) Has(c Cell) bool { return s.bits.Test(uint(c)) }

// Add adds c to the set.
func (s *Set) Add(c Cell) { s.Rows()[c.Y()] |= 1 << c.X() }

// Remove removes c from the set.
func (s *Set) Remove(c Cell) { s.Rows()[c.Y()] &^= 1 << c.X() }

// Clear empties the set.
func (s *Set) Clear() { clear(s.Rows()) }

// Count returns the number of cells.
func (s *Set) Count() int { return int(s.bits.Count()) }

// Empty reports whether the set has no cell.
func (s *Set) Empty() bool { return s.bits.None() }

// CopyFrom makes the set equal to other.
func (s *Set) CopyFrom(other *Set) { copy(s.Rows(), other.Rows()) }

// Union adds the cells of other.
func (s *Set) Union(other *Set) { s.bits.InPlaceUnion(&other.bits) }

// Subtract removes the cells of other.
func (s *Set) Subtract(other *Set) { s.bits.InPlaceDifference(&other.bits) }

// IntersectionCount returns the number of cells that are in both sets.
func (s *Set) IntersectionCount(other *Set) int {
	return int(s.bits.IntersectionCardinality(&other.bits))
}

// All yields the cells, bottom row first.
func (s *Set) All() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for y, row := range s.Rows() {
			for ; row != 0; row &= row - 1 {
				if !yield(CellAt(bits.TrailingZeros64(row), y)) {
					return
				}
			}
		}
	}
}

// ColumnMask returns a bit mask of the columns from x-radius to x+radius.
func ColumnMask(x, radius int) uint64 {
	return ^uint64(0) >> (MaxSide - 1 - min(x+radius, MaxSide-1)) &^ (1<<max(x-radius, 0) - 1)
}

// AdjacentMask returns the cells of row y that are 4-adjacent to a cell of rows. The bit after the last column may
// be set.
func AdjacentMask(rows []uint64, y int) uint64 {
	adjacent := rows[y]<<1 | rows[y]>>1
	if y > 0 {
		adjacent |= rows[y-1]
	}
	if y+1 < len(rows) {
		adjacent |= rows[y+1]
	}
	return adjacent
}
