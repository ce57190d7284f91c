package features

import "paperio/world"

const (
	// An opponent's relevance is max(1 - deficit/maxRelevantDeficit, minRelevance),
	// where deficit is the leading opponent's points minus this opponent's points.
	// computeOpponentWeights gives each opponent a weight that is proportional to the square of its relevance.
	maxRelevantDeficit = 1200
	minRelevance       = 0.2
)

// SeatValues holds a number for each seat.
type SeatValues [world.MaxPlayers]float32

// Scores returns each seat's score, without the points of unclosed loops.
func Scores(s *world.State) (scores SeatValues) {
	for seat := range s.Players {
		scores[seat] = float32(s.Players[seat].Score)
	}
	return scores
}

// Points returns each seat's score plus the points for the cells that its shortest return path would capture.
// A reward based on Points accrues while a loop grows, not only when the loop closes.
func (p *Position) Points() SeatValues {
	points := Scores(p.state)
	for _, livingPlayer := range p.living {
		points[livingPlayer.seat] = float32(livingPlayer.points())
	}
	return points
}

// computeOpponentWeights returns a weight for each living opponent of seat. The weights sum to 1,
// and an opponent's weight increases as its points approach those of the leading opponent.
func (p *Position) computeOpponentWeights(seat int) (weights SeatValues) {
	var maxPoints int
	for _, livingPlayer := range p.living {
		if livingPlayer.seat != seat {
			maxPoints = max(maxPoints, livingPlayer.points())
		}
	}
	var total float32
	for _, livingPlayer := range p.living {
		if livingPlayer.seat != seat {
			relevance := max(1-float32(maxPoints-livingPlayer.points())/maxRelevantDeficit, minRelevance)
			weights[livingPlayer.seat] = float32(relevance * relevance)
			total += weights[livingPlayer.seat]
		}
	}
	for i := range weights {
		weights[i] /= max(total, 1)
	}
	return weights
}

// rankInputCount is the number of inputs that describe one opponent's rank.
const rankInputCount = 4

// encodeRanks writes, for each opponent, its points relative to the player's and to the leading opponent's, and its points per step.
func (e *encoder) encodeRanks() {
	const smoothingSteps = 20 // added to the elapsed steps, because the points per step are noisy early in a game
	var maxPoints int
	for _, opponent := range e.opponents {
		maxPoints = max(maxPoints, opponent.points())
	}
	elapsedSteps := e.state.Tick/int(e.state.StepTicks(e.state.Speed)) + smoothingSteps
	for _, opponent := range e.opponents {
		deficit := maxPoints - opponent.points()
		e.writeScaled(opponent.points()-e.me.points(), 500, 1000)
		e.writeScaled(deficit, 400, 800)
		e.writeFloat(200 / float32(100+deficit))
		e.writeScaled(opponent.points(), 6*elapsedSteps, 12*elapsedSteps)
	}
}
