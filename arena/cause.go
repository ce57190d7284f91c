package arena

import (
	"paperio/replay"
	"paperio/world"
)

// DescribeCause returns the cause of a death event for display. The result is the contest engine's text, unless
// the player crossed its own tail. The engine's text attributes that death to an "other player".
func DescribeCause(event replay.Event) string {
	return describeCause(event.Cause, event.Other != nil && event.Other.Seat == event.Player.Seat)
}

func describeCause(engineText string, isSelfInflicted bool) string {
	if isSelfInflicted && engineText == world.TailCut.String() {
		return "crossed its own tail"
	}
	return engineText
}
