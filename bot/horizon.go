package bot

import "paperio/world"

// The game lengths (the engine's MAX_TICK_COUNT) in the contest's qualifying round and final.
const (
	QualifierTicks = 1500
	FinalTicks     = 2500
)

// Horizon returns the number of ticks from tick to the earliest possible end of the game (CloseDeadline), and to the expected end (End).
// If s.MaxTicks is 0, the game can end at QualifierTicks, and is expected to end at FinalTicks.
func (s Settings) Horizon(tick int) world.Horizon {
	countRemainingTicks := func(maxTicks int) world.Ticks {
		if tick >= maxTicks {
			return world.Never
		}
		return world.Ticks(min(maxTicks-tick, int(world.Never)))
	}
	if s.MaxTicks > 0 {
		return world.Horizon{CloseDeadline: countRemainingTicks(s.MaxTicks), End: countRemainingTicks(s.MaxTicks)}
	}
	return world.Horizon{CloseDeadline: min(countRemainingTicks(QualifierTicks), countRemainingTicks(FinalTicks)), End: countRemainingTicks(FinalTicks)}
}
