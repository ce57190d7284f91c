// Package returnpath finds a player's shortest return path in under a microsecond. A return path leads from the player
// to its own territory.
//
// Package scoring has a separate search, which compares all nearby end cells to find the path that is safe from
// opponents for the longest time. That search is too slow to run several times in each step of a simulated game.
package returnpath

import (
	"math/bits"

	"paperio/world"
)

const (
	// NoSafetyConstraint is the safeFromStep argument of Find that disables the SafeCells constraint.
	NoSafetyConstraint = MaxSteps + 1
	// MaxSteps is the maximum path length. A player farther from its territory has no return path.
	MaxSteps    = 40
	paddingRows = 2 // empty rows below and above the board, which eliminate range checks
)

// Rows is a set of cells, with row y of the board at index y+paddingRows.
type Rows [world.MaxSide + 2*paddingRows]uint64

// Remove removes from row y the cells whose bits are set in mask.
func (r *Rows) Remove(y int, mask uint64) { r[y+paddingRows] &^= mask }

// Has reports whether c is in the set.
func (r *Rows) Has(c world.Cell) bool { return r[c.Y()+paddingRows]>>c.X()&1 != 0 }

// Finder is a bit-parallel breadth-first search for return paths.
type Finder struct {
	Board world.Board
	SearchState
	// SafeCells holds the only cells that Find lets a path enter at step safeFromStep and later.
	SafeCells Rows
	frontiers [MaxSteps + 1]Rows
}

// SearchState is the initial state of a search. Callers copy it to run several searches for one player.
type SearchState struct {
	// Passable holds the cells that a path may enter. A search removes the cells that it visits.
	Passable Rows
	// The loop is the player's tail and head, plus the cells added by ExtendLoop. Its centroid is
	// (loopSumX, loopSumY) / loopCellCount.
	loopSumX, loopSumY, loopCellCount int
}

// Reset makes every cell passable except p's tail, and sets the loop to p's tail and head.
func (s *SearchState) Reset(b world.Board, p *world.Player) {
	mask := b.RowMask()
	for y, tail := range p.Tail.Set.Rows() {
		s.Passable[y+paddingRows] = mask &^ tail
	}
	x, y := p.Cell.X(), p.Cell.Y()
	for _, c := range p.Tail.Cells {
		x, y = x+c.X(), y+c.Y()
	}
	s.loopSumX, s.loopSumY, s.loopCellCount = x, y, p.Tail.Len()+1
}

// ExtendLoop adds c to the loop and makes it impassable.
func (f *Finder) ExtendLoop(c world.Cell) {
	f.Passable[c.Y()+paddingRows] &^= 1 << c.X()
	f.loopSumX, f.loopSumY, f.loopCellCount = f.loopSumX+c.X(), f.loopSumY+c.Y(), f.loopCellCount+1
}

// Find appends to path.Cells a shortest path from start to territory, of at most maxSteps steps, for a player that
// entered start in direction heading. It empties path.Cells if there is no such path. At step safeFromStep and later,
// the path stays within f.SafeCells.
func (f *Finder) Find(path *Path, territory []uint64, start world.Cell, heading world.Direction, maxSteps, safeFromStep int) {
	if territory[start.Y()]>>start.X()&1 != 0 {
		path.Cells = append(path.Cells, start)
		return
	}
	row := start.Y() + paddingRows
	clear(f.frontiers[0][row-paddingRows : row+paddingRows+1])
	f.frontiers[0][row] = 1 << start.X()
	f.Passable[row] &^= 1 << start.X()
	// The cell behind start is impassable for the first step only, since a player cannot reverse.
	behind := f.Board.Neighbor(start, heading.Opposite())
	mustRestoreBehind := behind != world.NoCell && f.Passable.Has(behind)
	if mustRestoreBehind {
		f.Passable.Remove(behind.Y(), 1<<behind.X())
	}
	for step := 1; step <= min(maxSteps, MaxSteps); step++ {
		low, high := max(row-step, paddingRows), min(row+step, f.Board.Rows-1+paddingRows)
		previous, frontier := &f.frontiers[step-1], &f.frontiers[step]
		frontier[low-2], frontier[low-1], frontier[high+1], frontier[high+2] = 0, 0, 0, 0
		var reached, reachedTerritory uint64
		below, current := previous[low-1], previous[low]
		for y := low; y <= high; y++ {
			above := previous[y+1]
			next := (current<<1 | current>>1 | below | above) & f.Passable[y]
			if step >= safeFromStep {
				next &= f.SafeCells[y]
			}
			frontier[y] = next
			f.Passable[y] &^= next
			reached, reachedTerritory = reached|next, reachedTerritory|next&territory[y-paddingRows]
			below, current = current, above
		}
		if reachedTerritory != 0 {
			f.tracePath(path, territory, step, low, high)
			return
		}
		if reached == 0 {
			break
		}
		if step == 1 && mustRestoreBehind {
			f.Passable[behind.Y()+paddingRows] |= 1 << behind.X()
		}
	}
	path.Cells = path.Cells[:0]
}

// tracePath backtracks through the frontiers. Among shortest paths it prefers cells far from the loop's centroid,
// which almost always maximizes the enclosed area.
func (f *Finder) tracePath(path *Path, territory []uint64, steps, low, high int) {
	var bestCell world.Cell
	var maxSquaredDistance int
	updateBestCell := func(x, y int) {
		if dx, dy := x*f.loopCellCount-f.loopSumX, y*f.loopCellCount-f.loopSumY; dx*dx+dy*dy > maxSquaredDistance {
			bestCell, maxSquaredDistance = world.CellAt(x, y), dx*dx+dy*dy
		}
	}
	path.Cells, maxSquaredDistance = path.Cells[:len(path.Cells)+steps+1], -1
	cells := path.Cells[len(path.Cells)-steps-1:]
	for y := low; y <= high; y++ {
		for reachedTerritory := f.frontiers[steps][y] & territory[y-paddingRows]; reachedTerritory != 0; reachedTerritory &= reachedTerritory - 1 {
			updateBestCell(bits.TrailingZeros64(reachedTerritory), y-paddingRows)
		}
	}
	for step := steps; step > 0; step-- {
		cells[step], maxSquaredDistance = bestCell, -1
		x, y, frontier := bestCell.X(), bestCell.Y(), &f.frontiers[step-1]
		bit := uint64(1) << x
		if frontier[y+paddingRows]&(bit<<1) != 0 {
			updateBestCell(x+1, y)
		}
		if frontier[y+paddingRows]&(bit>>1) != 0 {
			updateBestCell(x-1, y)
		}
		if frontier[y+paddingRows+1]&bit != 0 {
			updateBestCell(x, y+1)
		}
		if frontier[y+paddingRows-1]&bit != 0 {
			updateBestCell(x, y-1)
		}
	}
	cells[0] = bestCell
}
