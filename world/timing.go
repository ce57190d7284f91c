package world

// Ticks is a time relative to the current state. The value 1 is the tick that the next Step simulates.
type Ticks int32

// Never is later than any time in a game. Adding a route's duration to it does not overflow.
const Never Ticks = 1 << 29

// StepTicks returns the duration of a one-cell step at speed.
func (b Board) StepTicks(speed int) Ticks { return Ticks(b.Width / speed) }

// TicksToNextCell returns the time at which p finishes its current step, or its next step if it is centered.
func (b Board) TicksToNextCell(p *Player) Ticks {
	return Ticks((b.Width - p.Progress + p.Speed - 1) / p.Speed)
}

// FillArrivalTimes sets arrivals[k] to the time at which p finishes its k-th step, assuming that nitro lasts
// nitroSteps steps and slowdown lasts slowdownSteps steps.
func (b Board) FillArrivalTimes(arrivals []Ticks, p *Player, nitroSteps, slowdownSteps int) {
	arrivals[0], arrivals[1] = 0, b.TicksToNextCell(p)
	var stepTicks Ticks
	arrival := arrivals[1]
	for k := 2; k < len(arrivals); k++ {
		if k == 2 || k == nitroSteps+1 || k == slowdownSteps+1 {
			stepTicks = b.StepTicks(b.SpeedWith(k <= nitroSteps, k <= slowdownSteps))
		}
		arrival += stepTicks
		arrivals[k] = arrival
	}
}

// Horizon is a player's estimate of the time until the game ends.
type Horizon struct {
	CloseDeadline Ticks // the earliest time at which the game can end; a tail that is still open after that time is treated as cut
	End           Ticks // the expected time at which the game ends
}

// After returns the horizon relative to a state that is the given number of ticks later; ticks must be less than
// h.End. If CloseDeadline has passed by then, it is set to End.
func (h Horizon) After(ticks Ticks) Horizon {
	if h.CloseDeadline <= ticks {
		h.CloseDeadline = h.End
	}
	subtractElapsed := func(t Ticks) Ticks {
		if t >= Never {
			return Never
		}
		return t - ticks
	}
	return Horizon{CloseDeadline: subtractElapsed(h.CloseDeadline), End: subtractElapsed(h.End)}
}
