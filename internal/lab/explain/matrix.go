package explain

import (
	"paperio/analytics"
	"paperio/world"
)

// Matrix gives, for each cell, the minimum number of ticks until the event in Description, or -1 if the event cannot
// occur. TailLengths gives the opponent's tail length at that event. Ticks and TailLengths are indexed as [row][column], and
// row 0 is the bottom of the board.
type Matrix struct {
	Name        string  `json:"name"`
	Description string  `json:"about"`
	Ticks       [][]int `json:"ticks"`
	TailLengths [][]int `json:"tails,omitempty"`
}

func describeMatrices(a *analytics.Analytics, b world.Board) []Matrix {
	withoutTails := func(m analytics.Matrix) func(world.Cell) (world.Ticks, int) {
		return func(c world.Cell) (world.Ticks, int) { return m[c], 0 }
	}
	var matrices []Matrix
	for _, source := range []struct {
		name, description string
		lookUp            func(world.Cell) (world.Ticks, int)
		hasTails          bool
	}{
		{"arrive", "an opponent reaches the cell, and so cuts a tail there", withoutTails(a.Arrive), false},
		{"enter", "an opponent's square starts to overlap the cell", a.EnterTime, true},
		{"exit", "an opponent's square has left the cell", a.ExitTime, true},
		{"capture", "an opponent's closing loop captures the cell", withoutTails(a.Capture), false},
		{"capture-target", "an opponent closes a loop by arriving on the cell", withoutTails(a.CaptureTargets()), false},
		{"saw", "a saw's ray crosses the cell", withoutTails(a.Saw), false},
	} {
		m := Matrix{Name: source.name, Description: source.description}
		for y := range b.Rows {
			ticks, tails := make([]int, b.Cols), make([]int, b.Cols)
			for x := range ticks {
				tickCount, tailLength := source.lookUp(world.CellAt(x, y))
				ticks[x], tails[x] = int(tickCount), tailLength
				if tickCount >= world.Never {
					ticks[x] = -1
				}
			}
			m.Ticks = append(m.Ticks, ticks)
			if source.hasTails {
				m.TailLengths = append(m.TailLengths, tails)
			}
		}
		matrices = append(matrices, m)
	}
	return matrices
}
