package scoring

import (
	"slices"

	"paperio/analytics"
	"paperio/world"
)

// applySawGuard lowers cutTime on the cells where a saw could leave the player without territory to return to. A saw
// removes its victim's territory on the ray's row or column, and on the side of that line opposite the victim's head.
// The player therefore retains only the territory on the same side as its head. If opponents can capture all of that
// territory, a loop on that side must close before the saw can fire.
func (s *Scorer) applySawGuard() {
	if !slices.ContainsFunc(s.view.Bonuses, func(b world.Bonus) bool { return b.Kind == world.Saw }) {
		return
	}
	for _, rayDirection := range [...]world.Direction{world.Right, world.Up} {
		for line, fireTime := range s.computeSawTimes(rayDirection) {
			if fireTime != world.Never {
				s.limitCutTimes(func(c world.Cell) bool { return analytics.LineIndex(c, rayDirection) < line }, fireTime)
				s.limitCutTimes(func(c world.Cell) bool { return analytics.LineIndex(c, rayDirection) > line }, fireTime)
			}
		}
	}
}

// computeSawTimes returns, for each row or column parallel to rayDirection, the earliest time at which a saw ray on
// that line can cross the player's territory.
func (s *Scorer) computeSawTimes(rayDirection world.Direction) (times [world.MaxSide]world.Ticks) {
	a := s.Analytics
	for line := range times {
		times[line] = world.Never
	}
	for c := range s.me.Territory.All() {
		line := analytics.LineIndex(c, rayDirection)
		times[line] = min(times[line], max(a.Saw[c], a.SawTimeAlong(c, rayDirection)))
		// Package analytics records no rays for a saw bonus beyond Config.Depth steps, so use the earliest time
		// at which an opponent reaches the saw bonus.
		for _, bonus := range s.view.Bonuses {
			if bonus.Kind == world.Saw && analytics.LineIndex(bonus.Cell, rayDirection) == line {
				times[line] = min(times[line], a.Arrive[bonus.Cell])
			}
		}
	}
	return times
}

// hasUncapturableTerritory reports whether the player owns a cell that satisfies isInRegion and that no opponent can capture
// by deadline.
func (s *Scorer) hasUncapturableTerritory(isInRegion func(world.Cell) bool, deadline world.Ticks) bool {
	for c := range s.me.Territory.All() {
		if isInRegion(c) && s.Analytics.Capture[c] > deadline {
			return true
		}
	}
	return false
}

// limitCutTimes lowers the cutTime of every cell that satisfies isInRegion to deadline, unless hasUncapturableTerritory is
// true for that region.
func (s *Scorer) limitCutTimes(isInRegion func(world.Cell) bool, deadline world.Ticks) {
	if s.hasUncapturableTerritory(isInRegion, deadline) {
		return
	}
	for y := range s.board.Rows {
		for c := world.CellAt(0, y); c < world.CellAt(s.board.Cols, y); c++ {
			if isInRegion(c) {
				s.cells[c].cutTime = min(s.cells[c].cutTime, deadline)
			}
		}
	}
}
