package analytics

import (
	"math/bits"

	"paperio/world"
)

// frontier holds the cells on which an opponent can be after a given number of steps, as one bitmask for each row
// and direction. Row y of the board is at index y+1, so that there is a padding row below and above the board.
type frontier [world.MaxSide + 2][world.Directions]uint64

// advance moves every position in the rows [minY, maxY] by one step, in each direction except backwards.
func (f *frontier) advance(minY, maxY int, passable *[world.MaxSide]uint64) {
	var fromBelow uint64
	for y := minY; y <= maxY; y++ {
		row, above, passableRow := &f[y+1], &f[y+2], passable[y]
		right, up, left, down := row[world.Right], row[world.Up], row[world.Left], row[world.Down]
		row[world.Right] = (right | up | down) << 1 & passableRow
		row[world.Left] = (left | up | down) >> 1 & passableRow
		row[world.Up] = fromBelow & passableRow
		row[world.Down] = (above[world.Right] | above[world.Left] | above[world.Down]) & passableRow
		fromBelow = right | left | up
	}
}

// wavefront is a bit-parallel breadth-first search over all moves of one opponent.
type wavefront struct {
	// A head is a possible position and direction of the opponent. tailOpen holds the heads that have not yet closed
	// the current loop, and so cannot cross its tail. tailClosed holds the heads that have closed that loop.
	tailOpen, tailClosed frontier
	// frontiers[k] is the union of tailOpen and tailClosed after k steps. Saw rays and capture targets are computed
	// from frontiers.
	frontiers [MaxDepth + 1]frontier
}

// expand fills o.Steps, o.AfterClosing and o.CloseSteps.
func (w *wavefront) expand(o *Opponent, b world.Board, depth int) {
	var allCells, nonTailCells, visited, visitedClosed [world.MaxSide]uint64
	territory := o.Territory.Rows()
	for y, tail := range o.Tail.Set.Rows() {
		allCells[y], nonTailCells[y] = b.RowMask(), b.RowMask()&^tail
	}
	if o.Direction == world.NoDirection {
		o.Steps[o.Cell], o.AfterClosing[o.Cell] = 0, 0
		visited[o.Cell.Y()], visitedClosed[o.Cell.Y()] = 1<<o.Cell.X(), 1<<o.Cell.X()
	}
	w.initFrontiers(o, b)
	for step := 1; step <= depth; step++ {
		minY, maxY := getRowRange(b, o.Cell, step)
		if step > 1 {
			w.tailClosed.advance(minY, maxY, &allCells)
			if o.Tail.Len() > 0 {
				w.tailOpen.advance(minY, maxY, &nonTailCells)
			}
		}
		for y := minY; y <= maxY; y++ {
			tailOpen, tailClosed, combined := &w.tailOpen[y+1], &w.tailClosed[y+1], &w.frontiers[step][y+1]
			var closingCells, closedHeadCells, headCells uint64
			for d := range world.Directions {
				closingCells |= tailOpen[d] & territory[y]
				tailClosed[d] |= tailOpen[d] & territory[y]
				tailOpen[d] &^= territory[y]
				combined[d] = tailOpen[d] | tailClosed[d]
				closedHeadCells, headCells = closedHeadCells|tailClosed[d], headCells|combined[d]
			}
			if closingCells != 0 {
				o.CloseSteps = min(o.CloseSteps, uint8(step))
			}
			o.Steps.setCells(y, headCells&^visited[y], step)
			o.AfterClosing.setCells(y, closedHeadCells&^visitedClosed[y], step)
			visited[y] |= headCells
			visitedClosed[y] |= closedHeadCells
		}
	}
}

// initFrontiers sets the heads after the first step. An opponent between two cells cannot turn in that step.
func (w *wavefront) initFrontiers(o *Opponent, b world.Board) {
	clear(w.tailOpen[:b.Rows+2])
	clear(w.tailClosed[:b.Rows+2])
	initialFrontier := &w.tailClosed
	if o.Tail.Len() > 0 {
		initialFrontier = &w.tailOpen
	}
	for d := range world.Directions {
		if c := o.Cell + d.Offset(); (o.Centered() || d == o.Direction) && b.Open(o.Player, d) {
			initialFrontier[c.Y()+1][d] |= 1 << c.X()
		}
	}
}

func getRowRange(b world.Board, c world.Cell, steps int) (minY, maxY int) {
	return max(c.Y()-steps, 0), min(c.Y()+steps, b.Rows-1)
}

func (s Steps) setCells(y int, cells uint64, step int) {
	for ; cells != 0; cells &= cells - 1 {
		s[y*world.MaxSide+bits.TrailingZeros64(cells)] = uint8(step)
	}
}

// FillDistances sets s to each cell's Manhattan distance from the nearest cell of sources, or to Unreachable if
// the distance exceeds limit. sources holds one bitmask for each row.
func (s Steps) FillDistances(b world.Board, sources []uint64, limit int) {
	copy(s, allUnreachable[:])
	var reached [world.MaxSide + 1]uint64
	for y, row := range sources {
		reached[y] = row
		s.setCells(y, row, 0)
	}
	mask := b.RowMask()
	for step, changed := 1, true; step <= limit && changed; step++ {
		var rowBelow uint64
		changed = false
		for y := range b.Rows {
			row := reached[y]
			if newCells := (row<<1 | row>>1 | rowBelow | reached[y+1]) & mask &^ row; newCells != 0 {
				s.setCells(y, newCells, step)
				reached[y], changed = row|newCells, true
			}
			rowBelow = row
		}
	}
}
