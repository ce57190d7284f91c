package eval

import (
	"math"

	"paperio/internal/features"
	"paperio/world"
)

const (
	// baselineGain is subtracted from every move's reward, which centers the predicted values near 0.
	baselineGain = 1

	// The cost of a death is min(minDeathCost + deathCostPerStep*remainingSteps, maxDeathCost) points.
	// remainingSteps is the number of steps (moves of one cell) until the game ends.
	minDeathCost     = 500
	deathCostPerStep = 8
	maxDeathCost     = 2000

	// A living opponent is projected to score opponentPointsPerStep in each remaining step, for at most maxRemainingSteps steps.
	opponentPointsPerStep = 5.8
	maxRemainingSteps     = 417
	// The temperature of the log-sum-exp (a smooth maximum) of the opponents' scores is maxTemperature when maxRemainingSteps
	// steps remain. The temperature is proportional to the square root of the remaining steps, with a lower bound of minTemperature.
	maxTemperature = 270
	minTemperature = 100
)

// Reward measures the change in one player's expected final lead: its points minus the
// projected final score of its best opponent. Training and playouts both maximize this reward.
type Reward struct {
	seat       int
	endTick    int
	points     features.SeatValues
	isOpponent [world.MaxPlayers]bool // true for each other seat that was alive in the starting position
}

// NewReward returns a Reward that measures the change in seat's lead from position onward, in a game that ends at endTick.
func NewReward(position *features.Position, seat, endTick int) Reward {
	r := Reward{seat: seat, endTick: endTick, points: position.Points()}
	for otherSeat := range position.State().Players {
		r.isOpponent[otherSeat] = otherSeat != seat && position.State().Players[otherSeat].Alive
	}
	return r
}

// Components splits a gain by cause. Each field is in points, positive if it favors the player.
type Components struct {
	// OwnPoints is the change in the player's points. Those points are its score plus the points for closing its current loop.
	OwnPoints float32
	// OpponentPoints is the negated change in each opponent's points, weighted by that opponent's probability of being the best opponent.
	OpponentPoints [world.MaxPlayers]float32
	// Kills is the decrease in the best opponent's projected score that results from opponents' deaths.
	// A death counts only if the player caused it or it was self-inflicted.
	Kills float32
}

// Sum returns the total of the components.
func (c *Components) Sum() float32 {
	sum := c.OwnPoints + c.Kills
	for _, points := range c.OpponentPoints {
		sum += points
	}
	return sum
}

// Gain returns the reward of the moveCount moves that led to position. It excludes the player's own death: see DeathCost.
func (r *Reward) Gain(position *features.Position, moveCount int) float32 {
	components := r.SplitGain(position)
	return components.Gain(moveCount)
}

// SplitGain returns the components of Gain, without subtracting baselineGain for each move.
func (r *Reward) SplitGain(position *features.Position) (c Components) {
	state, points := position.State(), position.Points()
	if state.Tick >= r.endTick {
		points = features.Scores(state)
	}
	c.OwnPoints = points[r.seat] - r.points[r.seat]

	// The projections before and after the change use the same remainingSteps, so elapsed time adds no reward.
	remainingSteps := min(r.countRemainingSteps(state), maxRemainingSteps)
	temperature := max(maxTemperature*float32(math.Sqrt(float64(remainingSteps/maxRemainingSteps))), minTemperature)
	// Replacing the opponents' points one at a time attributes a part of the change to each opponent.
	projected := r.points
	bestScore := r.computeLogSumExp(&projected, temperature)
	updateProjection := func(seat int, points float32) (gain float32) {
		if points == projected[seat] {
			return 0
		}
		previousBestScore := bestScore
		projected[seat] = points
		bestScore = r.computeLogSumExp(&projected, temperature)
		return previousBestScore - bestScore
	}
	for seat := range state.Players {
		if r.isOpponent[seat] {
			c.OpponentPoints[seat] = updateProjection(seat, points[seat])
		}
	}
	for seat := range state.Players {
		// A kill by another opponent is outside the control of r.seat, so counting it would only add noise to the reward.
		if p := &state.Players[seat]; r.isOpponent[seat] && !p.Alive && (p.KilledBy == r.seat || p.KilledBy == seat) {
			c.Kills += updateProjection(seat, points[seat]-float32(opponentPointsPerStep*remainingSteps))
		}
	}
	return c
}

// computeLogSumExp returns the log-sum-exp (a smooth maximum) of the opponents' scores at the given temperature, or 0 if there is no opponent.
func (r *Reward) computeLogSumExp(scores *features.SeatValues, temperature float32) float32 {
	maximum, sum := float32(-math.MaxFloat32), float32(0)
	for seat, isOpponent := range r.isOpponent {
		if isOpponent {
			maximum = max(maximum, scores[seat])
		}
	}
	for seat, isOpponent := range r.isOpponent {
		if isOpponent {
			sum += float32(math.Exp(float64((scores[seat] - maximum) / temperature)))
		}
	}
	if sum == 0 {
		return 0
	}
	return maximum + float32(temperature*float32(math.Log(float64(sum))))
}

// AreOpponentsEliminated reports whether the player had opponents in the starting position, and has none in state.
// Such a state is terminal: it ends a training episode or a playout.
func (r *Reward) AreOpponentsEliminated(state *world.State) (eliminated bool) {
	for seat := range state.Players {
		if r.isOpponent[seat] {
			if state.Players[seat].Alive {
				return false
			}
			eliminated = true
		}
	}
	return eliminated
}

// DeathCost returns the penalty, in points, for the player's death at state.Tick.
func (r *Reward) DeathCost(state *world.State) float32 {
	return min(maxDeathCost, minDeathCost+float32(deathCostPerStep*r.countRemainingSteps(state)))
}

func (r *Reward) countRemainingSteps(state *world.State) float32 {
	return float32(max(r.endTick-state.Tick, 0)) / float32(state.StepTicks(state.Speed))
}
