package eval

import (
	"math"
	"slices"

	"paperio/internal/features"
	"paperio/world"
)

// MoveCount is the number of moves available to a player: straight ahead, and a turn to either side.
const MoveCount = features.MoveCount

// riskLogitBias is added to every risk logit, so that a network whose risk outputs are untrained predicts a small risk.
const riskLogitBias = -7

// Evaluation is an Evaluator's result for one seat in one position. Its arrays are indexed by move, in the order of Directions.
type Evaluation struct {
	Choices
	// Probabilities sum to 1, and are 0 for a move that is not allowed.
	Probabilities [MoveCount]float32
	// Value is the expected future Reward, in points.
	Value float32
	// riskLogits are converted to probabilities lazily, because the risks of opponents are never read.
	riskLogits [MoveCount]float32
}

// NewUniformEvaluation returns an evaluation for seat whose Value is 0 and whose Directions are ahead, left and right.
// The moves that neither leave the board nor enter the player's own tail have equal probabilities.
// If all three moves are fatal, only the move ahead is allowed.
func NewUniformEvaluation(state *world.State, seat int) (e Evaluation) {
	player := &state.Players[seat]
	ahead := player.Direction % world.Directions // NoDirection, before the first move, becomes a valid direction
	e.Directions = [...]world.Direction{ahead, ahead.TurnLeft(), ahead.TurnRight()}
	for move, direction := range e.Directions {
		if state.Open(player, direction) {
			e.Allowed[move], e.Probabilities[move] = true, 1
		}
	}
	if e.Allowed == [MoveCount]bool{} {
		e.Allowed[0], e.Probabilities[0] = true, 1
	}
	e.Normalize()
	return e
}

// Probability returns the probability of the move in direction, or 0 if direction is a 180-degree turn.
func (e *Evaluation) Probability(direction world.Direction) float32 {
	if move := e.MoveIndex(direction); move >= 0 {
		return e.Probabilities[move]
	}
	return 0
}

// Risk returns the probability that the player dies soon after move. Value excludes the cost of that death.
func (e *Evaluation) Risk(move int) float32 {
	return float32(1 / (1 + math.Exp(-riskLogitBias-float64(e.riskLogits[move]))))
}

// SetRisk sets the probability that Risk returns for move. For the zero value of Evaluation, Risk returns about 0.001.
func (e *Evaluation) SetRisk(move int, probability float32) {
	e.riskLogits[move] = float32(math.Log(float64(probability)/float64(1-probability))) - riskLogitBias
}

// BestMove returns the index of the most probable move.
func (e *Evaluation) BestMove() int {
	return slices.Index(e.Probabilities[:], slices.Max(e.Probabilities[:]))
}

// SampleMove samples the index of a move from Probabilities, given a uniform random number in [0, 1).
func (e *Evaluation) SampleMove(random float32) (sampledMove int) {
	for move, probability := range e.Probabilities {
		if probability > 0 && random >= 0 {
			sampledMove, random = move, random-probability
		}
	}
	return sampledMove
}

// Sharpen raises each probability to the given power, and normalizes the results. A power above 1 favors the more probable moves.
func (e *Evaluation) Sharpen(power int) {
	for move, probability := range e.Probabilities {
		for range power - 1 {
			e.Probabilities[move] *= probability
		}
	}
	e.Normalize()
}

// Normalize scales Probabilities so that they sum to 1.
func (e *Evaluation) Normalize() {
	var total float32
	for _, probability := range e.Probabilities {
		total += probability
	}
	for move := range e.Probabilities {
		e.Probabilities[move] /= total
	}
}

// MoveIndex returns the index of the move in direction, or -1 if direction is a 180-degree turn.
func (e *Evaluation) MoveIndex(direction world.Direction) int {
	return slices.Index(e.Directions[:], direction)
}
