// Package analytics computes, for each cell, the earliest time at which an opponent can reach it, capture it or
// hit it with a saw.
//
// It enumerates all moves of each opponent up to a fixed depth, counted in steps (one-cell moves), using the
// opponent's tail, direction and speed. Within that depth, every computed time is a lower bound on the true time.
// Beyond that depth, it estimates arrival times from the Manhattan distance, and records no captures or saw rays.
package analytics

import (
	"slices"

	"paperio/world"
)

// MaxDepth is the maximum search depth, in steps.
const MaxDepth = 60

// Matrix holds, for each cell, a time in ticks from the current state, or world.Never.
type Matrix []world.Ticks

// Analytics describes the opponents of view.Players[0], for the view passed to Update. Update reuses its buffers.
type Analytics struct {
	Arrive    Matrix // earliest time at which an opponent can be centered on the cell, which cuts any tail on that cell
	Capture   Matrix // earliest time at which an opponent can capture the cell with a loop
	Saw       Matrix // earliest time at which a saw ray can cross the cell
	Opponents []Opponent

	board      world.Board
	depth      int
	allNever   Matrix                        // filled with world.Never; copied to reset a matrix
	sawLines   [2][world.MaxSide]world.Ticks // earliest time of a saw ray in each row ([0]) and each column ([1])
	opponents  [world.MaxPlayers - 1]Opponent
	distances  distanceTable
	cache      cache
	wavefront  wavefront
	capturable [world.MaxSide]uint64               // bitset of the territory and the capturable cells of the opponent being processed
	loopCells  [MaxDepth + 1][world.MaxSide]uint64 // loopCells[k] holds a cell if the earliest loop through that cell closes at step k
}

// New allocates analytics for b. depth is the search depth in steps, at most MaxDepth.
func New(b world.Board, depth int) *Analytics {
	newMatrix := func() Matrix { return make(Matrix, b.CellIndexCount()) }
	a := &Analytics{
		Arrive: newMatrix(), Capture: newMatrix(), Saw: newMatrix(),
		board: b, depth: depth, allNever: newMatrix(), distances: newDistanceTable(depth),
	}
	for c := range a.allNever {
		a.allNever[c] = world.Never
	}
	for i := range a.opponents {
		a.opponents[i] = newOpponent(b)
	}
	return a
}

// Update recomputes the analytics for view.
func (a *Analytics) Update(view *world.State) {
	for _, m := range [...]Matrix{a.Arrive, a.Capture, a.Saw} {
		copy(m, a.allNever)
	}
	for axis := range a.sawLines {
		copy(a.sawLines[axis][:], a.allNever)
	}
	// Saw rays are computed from a.wavefront, which is too large to cache, so a saw on the board disables the cache.
	useCache := len(a.cache.entries) > 0 && !slices.ContainsFunc(view.Bonuses, isSaw)
	a.Opponents = a.opponents[:len(view.Players)-1]
	for i := range a.Opponents {
		o := &a.Opponents[i]
		o.reset(&view.Players[i+1], a.board, a.depth)
		if useCache {
			a.computeStepsCached(o)
		} else {
			a.computeSteps(o)
		}
		o.findNitroPickups(a.board, view.Bonuses)
		a.recordArrivals(o)
		a.recordCaptures(o)
		a.recordSaws(o, view.Bonuses)
	}
}

func isSaw(bonus world.Bonus) bool { return bonus.Kind == world.Saw }

// computeSteps fills o's step matrices, o.CloseSteps, a.wavefront and a.capturable.
func (a *Analytics) computeSteps(o *Opponent) {
	o.initSteps(a.board, &a.distances)
	a.wavefront.expand(o, a.board, a.depth)
	a.computeCaptures(o)
}

func (a *Analytics) recordArrivals(o *Opponent) {
	for y := range a.board.Rows {
		rowStart := world.CellAt(0, y)
		arrive, steps := a.Arrive[rowStart:][:a.board.Cols], o.Steps[rowStart:][:a.board.Cols]
		if len(o.nitroPickups) > 0 {
			for x := range arrive {
				_, time := o.computeReachTimes(rowStart+world.Cell(x), steps[x])
				arrive[x] = min(arrive[x], time)
			}
			continue
		}
		for x := range arrive {
			arrive[x] = min(arrive[x], o.stepTimes[steps[x]])
		}
	}
}

// EnterTime returns the earliest time at which any opponent's bounding box can overlap c, and a lower bound on that
// opponent's tail length at that time. In a tie, tailLength is the minimum over the tied opponents.
func (a *Analytics) EnterTime(c world.Cell) (time world.Ticks, tailLength int) {
	return a.findEarliest(c, (*Opponent).EnterTime)
}

// ExitTime returns the earliest time at which any opponent's bounding box can stop overlapping c after a visit to c,
// and a lower bound on that opponent's tail length while it leaves c.
func (a *Analytics) ExitTime(c world.Cell) (time world.Ticks, tailLength int) {
	return a.findEarliest(c, (*Opponent).ExitTime)
}

func (a *Analytics) findEarliest(c world.Cell, getTime func(*Opponent, world.Cell) world.Ticks) (time world.Ticks, tailLength int) {
	time = world.Never
	for i := range a.Opponents {
		o := &a.Opponents[i]
		eventTime := getTime(o, c)
		if length := o.MinTailLength(c, eventTime); eventTime < time || eventTime == time && length < tailLength {
			time, tailLength = eventTime, length
		}
	}
	return time, tailLength
}
