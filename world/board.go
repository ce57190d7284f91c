// Package world holds the board, the players and the rules of Mini AI Cup 4:
// Paper IO. State.Step is the only implementation of a tick in this module.
package world

import "fmt"

// Limits of a game.
const (
	MaxSide    = 64 // cells per row or column; a row of the board fits in one uint64
	MaxCells   = MaxSide * MaxSide
	MaxPlayers = 6
	MaxWidth   = 10_000 // the largest Board.Width
	minSide    = 3      // the side length of a starting territory, in cells
)

// Cell is the index of a board cell: row*MaxSide + column.
type Cell int16

// NoCell represents any cell outside the board.
const NoCell Cell = -1

// CellAt returns the cell in column x and row y, counted from the bottom left.
func CellAt(x, y int) Cell { return Cell(y*MaxSide + x) }

// X returns the cell's column.
func (c Cell) X() int { return int(c) & (MaxSide - 1) }

// Y returns the cell's row.
func (c Cell) Y() int { return int(c) >> 6 } // MaxSide is 1<<6

// Distance returns the Manhattan distance between two cells.
func (c Cell) Distance(to Cell) int { return abs(c.X()-to.X()) + abs(c.Y()-to.Y()) }

func (c Cell) String() string { return fmt.Sprintf("(%d,%d)", c.X(), c.Y()) }

// Point is a position in engine units. A cell is Board.Width units wide.
type Point struct{ X, Y int }

// Board holds the parameters of the start_game message.
type Board struct {
	Cols, Rows int
	Width      int // units per cell
	Speed      int // units per tick, without bonuses
}

// StandardBoard returns the board that the contest was played on.
func StandardBoard() Board { return Board{Cols: 31, Rows: 31, Width: 30, Speed: 5} }

// Validate returns an error if the size, cell width or speed is invalid.
func (b Board) Validate() error {
	switch {
	case min(b.Cols, b.Rows) < minSide || max(b.Cols, b.Rows) > MaxSide:
		return fmt.Errorf("the board has %dx%d cells, expected sides of %d to %d cells", b.Cols, b.Rows, minSide, MaxSide)
	case b.Width < 2 || b.Width > MaxWidth || b.Width%2 != 0:
		return fmt.Errorf("width is %d, expected an even number from 2 to %d", b.Width, MaxWidth)
	case b.Speed < 1 || b.Width%b.Speed != 0:
		return fmt.Errorf("speed is %d, expected a positive divisor of the width %d", b.Speed, b.Width)
	}
	return nil
}

// CellIndexCount returns the length of a slice that is indexed by Cell. It includes the padding of each row to MaxSide.
func (b Board) CellIndexCount() int { return b.Rows * MaxSide }

// RowMask returns a bit mask with one set bit for each column.
func (b Board) RowMask() uint64 { return ^uint64(0) >> (MaxSide - b.Cols) }

// At returns the cell in column x and row y, or NoCell if that is outside the board.
func (b Board) At(x, y int) Cell {
	if uint(x) >= uint(b.Cols) || uint(y) >= uint(b.Rows) {
		return NoCell
	}
	return CellAt(x, y)
}

// Neighbor returns the neighbor of c in direction d, or NoCell if that is outside the board.
func (b Board) Neighbor(c Cell, d Direction) Cell { return b.At(c.X()+d.DX(), c.Y()+d.DY()) }

// Center returns the position of the center of c.
func (b Board) Center(c Cell) Point {
	return Point{c.X()*b.Width + b.Width/2, c.Y()*b.Width + b.Width/2}
}

// Contains reports whether p lies within the bounding box of all cell centers.
func (b Board) Contains(p Point) bool {
	half := b.Width / 2
	return p.X >= half && p.Y >= half && p.X <= b.Cols*b.Width-half && p.Y <= b.Rows*b.Width-half
}

// CellCenteredAt returns the cell whose center is p, and whether such a cell exists.
func (b Board) CellCenteredAt(p Point) (Cell, bool) {
	if !b.Contains(p) {
		return NoCell, false
	}
	c := CellAt(p.X/b.Width, p.Y/b.Width)
	return c, b.Center(c) == p
}

// SquaresOverlap reports whether two cell-sized squares centered on p and q overlap. A player occupies such a square.
func (b Board) SquaresOverlap(p, q Point) bool {
	return abs(p.X-q.X) < b.Width && abs(p.Y-q.Y) < b.Width
}

// FasterSpeed returns the smallest divisor of b.Width that is greater than speed, or speed if there is none.
func (b Board) FasterSpeed(speed int) int {
	for speed < b.Width {
		speed++
		if b.Width%speed == 0 {
			break
		}
	}
	return speed
}

// SlowerSpeed returns the largest divisor of b.Width that is less than speed, or speed if there is none.
func (b Board) SlowerSpeed(speed int) int {
	for speed > 1 {
		speed--
		if b.Width%speed == 0 {
			break
		}
	}
	return speed
}

func abs(n int) int { return max(n, -n) }
