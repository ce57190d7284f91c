package bot

import "paperio/world"

// If the bot's score has not changed for more than stallSteps steps, the classic method chooses the move instead of the policy.
const stallSteps = 80

// stallDetector detects that the bot has stopped scoring. Against a passive opponent, the policy can avoid capturing
// cells indefinitely, because the opponent could recapture each new cell for 5 points.
type stallDetector struct {
	Score     int `json:"score"`      // the bot's score in the last view
	ScoreTick int `json:"score_tick"` // the tick of the first view with that score
}

func (d *stallDetector) observe(view *world.State) {
	if score := view.Players[0].Score; score != d.Score || d.ScoreTick == 0 {
		d.Score, d.ScoreTick = score, view.Tick
	}
}

func (d *stallDetector) isStalled(view *world.State) bool {
	return world.Ticks(view.Tick-d.ScoreTick) > stallSteps*view.StepTicks(view.Speed)
}
