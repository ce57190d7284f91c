package replay

import (
	"fmt"
	"slices"

	"paperio/world"
)

// Hole records a territory capture in which the contest's engine and package world disagree on whether to fill a hole:
// an area that the player's territory already encloses but does not include.
// Both outcomes are valid, because the engine's result depends on the iteration order of a Python set.
type Hole struct {
	Tick      int    `json:"tick"`
	Seat      string `json:"seat"`
	CellCount int    `json:"cells"` // the number of cells that differ
}

func (h Hole) String() string {
	return fmt.Sprintf("tick %d: seat %s has a hole in its territory, which the engine may or may not fill; the ownership in the log is accepted for %d of the hole's cells",
		h.Tick, h.Seat, h.CellCount)
}

// reconcileHoles checks the captures of the most recently simulated tick. If the simulation and the log disagree on
// which cells of a hole are filled, it records a Hole and simulates the tick again with the log's outcome.
// getTerritory returns a player's logged territory after that tick, or nil if the log has none.
func (v *verifier) reconcileHoles(getTerritory func(key string) []uint64) {
	unfilledBySeat := map[int]*world.Set{}
	for seat := range v.state.Players {
		before, after := &v.before.Players[seat], &v.state.Players[seat]
		if !after.Alive || before.Tail.Len() == 0 || after.Tail.Len() > 0 {
			continue
		}
		territory := getTerritory(after.Key)
		if territory == nil {
			continue
		}
		filled, unfilled := splitHoles(before, territory, v.log.Board)
		differingCellCount := filled.Count() - filled.IntersectionCount(&after.Territory) + unfilled.IntersectionCount(&after.Territory)
		if differingCellCount == 0 {
			continue
		}
		v.holes = append(v.holes, Hole{Tick: v.before.Tick, Seat: after.Key, CellCount: differingCellCount})
		// Step always captures a tail cell, and never captures a cell that is already in the player's territory.
		// Adding the filled cells to the tail and the unfilled cells to the territory therefore makes Step reproduce
		// the logged capture, and compute the resulting points, bonus pickups and deaths.
		before.Tail.Cells = append(slices.Collect(filled.All()), before.Tail.Cells...)
		before.Territory.Union(&unfilled)
		unfilledBySeat[seat] = &unfilled
	}
	if len(unfilledBySeat) == 0 {
		return
	}
	v.state.CopyFrom(v.before)
	v.state.Step()
	for seat, unfilled := range unfilledBySeat {
		v.state.Players[seat].Territory.Subtract(unfilled)
	}
}

// splitHoles finds the cells that p's territory encloses, excluding its tail, and splits them into those inside
// and those outside loggedTerritory.
func splitHoles(p *world.Player, loggedTerritory []uint64, b world.Board) (inside, outside world.Set) {
	inside, outside = world.NewSet(b), world.NewSet(b)
	outside.CopyFrom(&p.Territory)
	world.FindEnclosedCells(outside.Rows())
	outside.Subtract(&p.Tail.Set)
	for y, holeRow := range outside.Rows() {
		inside.Rows()[y] = holeRow & loggedTerritory[y]
	}
	outside.Subtract(&inside)
	return inside, outside
}
