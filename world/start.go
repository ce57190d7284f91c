package world

import (
	"fmt"
	"math"
	"strconv"
)

// NewGame returns the state at tick 1, with player keys "1", "2" and so on. Unlike the engine, it returns an error
// if the starting territories overlap or extend outside the board.
func NewGame(b Board, playerCount int) (*State, error) {
	if err := b.Validate(); err != nil {
		return nil, err
	}
	if playerCount < 1 || playerCount > MaxPlayers {
		return nil, fmt.Errorf("the game has %d players, expected 1 to %d", playerCount, MaxPlayers)
	}
	s := NewState(b)
	for seat, start := range computeStartCells(b, playerCount)[:playerCount] {
		x, y := int(math.RoundToEven(start[0]))-1, int(math.RoundToEven(start[1]))-1
		if b.At(x-1, y-1) == NoCell || b.At(x+1, y+1) == NoCell {
			return nil, fmt.Errorf("the starting territories of %d players extend outside a %dx%d board: use a larger board", playerCount, b.Cols, b.Rows)
		}
		p := s.AddPlayer(strconv.Itoa(seat + 1))
		p.Cell = CellAt(x, y)
		for i := range 9 { // the starting territory is the 3x3 square around the player
			p.Territory.Add(CellAt(x-1+i%3, y-1+i/3))
		}
	}
	if s.CheckInvariants() != nil {
		return nil, fmt.Errorf("the starting territories of %d players overlap on a %dx%d board: use a larger board", playerCount, b.Cols, b.Rows)
	}
	return s, nil
}

// computeStartCells returns the engine's start coordinates, 1-based and unrounded.
func computeStartCells(b Board, playerCount int) [][2]float64 {
	cols, rows := float64(b.Cols), float64(b.Rows)
	xUnit, yUnit := math.RoundToEven(cols/6), math.RoundToEven(rows/6)
	switch playerCount {
	case 1:
		return [][2]float64{{3 * xUnit, 3 * yUnit}}
	case 2:
		return [][2]float64{{2 * xUnit, 3 * yUnit}, {4 * xUnit, 3 * yUnit}}
	case 3, 4:
		return [][2]float64{{2 * xUnit, 2 * yUnit}, {2 * xUnit, 4 * yUnit}, {4 * xUnit, 2 * yUnit}, {4 * xUnit, 4 * yUnit}}
	}
	margin := math.RoundToEven(cols / 5)
	gap := (cols + rows - 4*margin) / 3
	lowerY := margin + gap - (cols-2*margin)/2
	upperY, rightX := lowerY+gap+1, cols-margin+1
	return [][2]float64{
		{margin, lowerY}, {margin, upperY}, {cols / 2, rows - margin + 1}, {cols / 2, margin}, {rightX, lowerY}, {rightX, upperY},
	}
}
