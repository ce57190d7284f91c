package scoring

import (
	"paperio/world"
)

// computeThreats sets cutTime, interactionTime, escapeTime, isTerritory and visited in every cellInfo.
func (s *Scorer) computeThreats() {
	a, maxStepTicks := s.Analytics, world.Ticks(0)
	for i := range a.Opponents {
		maxStepTicks = max(maxStepTicks, a.Opponents[i].MaxStepTicks)
	}
	for y, territoryRow := range s.me.Territory.Rows() {
		rowStart := world.CellAt(0, y)
		row := s.cells[rowStart:][:s.board.Cols]
		arrive, capture, saw := a.Arrive[rowStart:][:len(row)], a.Capture[rowStart:][:len(row)], a.Saw[rowStart:][:len(row)]
		for x := range row {
			info := &row[x]
			info.cutTime, info.isTerritory, info.visited = arrive[x], territoryRow>>x&1 != 0, false
			info.interactionTime = min(arrive[x]-maxStepTicks+1, capture[x], saw[x])
		}
	}
	for i := range a.Opponents {
		s.cells[a.Opponents[i].Cell].interactionTime = 0
		for _, c := range a.Opponents[i].Tail.Cells {
			s.cells[c].interactionTime = 0
		}
	}
	for _, bonus := range s.view.Bonuses {
		s.cells[bonus.Cell].interactionTime = 0
	}
	if s.config.SawGuard {
		s.applySawGuard()
	}
	s.computeEscapeTimes()
}

// stepsToTicks returns the duration of stepCount one-cell moves at the base speed.
func (s *Scorer) stepsToTicks(stepCount float64) world.Ticks {
	return world.Ticks(stepCount * float64(s.board.StepTicks(s.board.Speed)))
}

// computeEscapeTimes sets the latest time at which a route may end on each territory cell. A player on a captured
// cell dies, so a route must end at least escapeMargin ticks before its last cell can be captured. The route may end
// later if the player can leave that cell before the capture, and reach another territory cell that satisfies the margin.
func (s *Scorer) computeEscapeTimes() {
	s.escapeMargin = s.stepsToTicks(s.config.EscapeSteps)
	capture, margin, stepTicks := s.Analytics.Capture, s.escapeMargin, s.stepTimes[0][1]
	queue := s.returnSearch.queue[:0]
	for c := range s.me.Territory.All() {
		s.cells[c].escapeTime = capture[c] - margin
		if capture[c] != world.Never {
			queue = append(queue, c)
		}
	}
	for changed := margin > 0; changed; {
		changed = false
		for _, c := range queue {
			for d := range world.Directions {
				if next := s.board.Neighbor(c, d); next != world.NoCell && s.cells[next].isTerritory {
					if escapeTime := min(s.cells[next].escapeTime, capture[c]) - stepTicks; escapeTime > s.cells[c].escapeTime {
						s.cells[c].escapeTime, changed = escapeTime, true
					}
				}
			}
		}
	}
}
