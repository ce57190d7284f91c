package routes

import (
	"strconv"

	"paperio/world"
)

// Route is a sequence of one-cell moves.
type Route []world.Direction

// Cells returns the cells that the route visits after start.
func (r Route) Cells(start world.Cell) []world.Cell {
	cells := make([]world.Cell, len(r))
	for i, d := range r {
		start += d.Offset()
		cells[i] = start
	}
	return cells
}

// String returns the route in run-length encoding, as in "U3 R2 D3" for 3 steps up, 2 right and 3 down.
func (r Route) String() string {
	var text []byte
	for start, end := 0, 0; start < len(r); start = end {
		for end < len(r) && r[end] == r[start] {
			end++
		}
		if start > 0 {
			text = append(text, ' ')
		}
		text = strconv.AppendInt(append(text, "RULD"[r[start]]), int64(end-start), 10)
	}
	return string(text)
}
