package opponent

import (
	"math"

	"paperio/eval"
	"paperio/scoring"
	"paperio/world"
)

// These constants were fitted to recorded moves of the contest's second-place bot.
const (
	// classicMoveOdds multiplies the unnormalized probability of the move that the classic method (the route search of package scoring) chooses.
	classicMoveOdds = 8
	// minClassicMoveProbability is the lower bound to which the opponent model's probability of the classic method's move is clamped.
	minClassicMoveProbability = 0.005
)

// analyticsCacheSize is about the number of distinct player states in one batch of playouts.
const analyticsCacheSize = 512

// newClassicConfig returns the settings with which the classic method best predicts the moves of the contest's second-place bot.
func newClassicConfig() scoring.Config {
	c := scoring.Classic()
	c.Depth, c.EscapeSteps = 8, 0
	c.HeadOnWeight, c.SawWeight, c.SlowdownCost, c.RemoteDiscount = 0, 15, 30, 0.7
	return c
}

// classicEvaluator runs the classic method for an opponent, and biases the opponent model's probabilities toward the chosen move.
type classicEvaluator struct {
	eval.Evaluator // the opponent model

	scorer         *scoring.Scorer
	view           *world.State
	classicMoves   []world.Direction // by position index
	evaluatedCount int
}

// NewClassicEvaluator returns the evaluator of ByClassic, with buffers for batchSize positions.
// The caller must not use model afterward.
func NewClassicEvaluator(board world.Board, model eval.Evaluator, batchSize int) eval.Evaluator {
	scorer := scoring.NewScorer(board, newClassicConfig())
	scorer.Analytics.EnableCache(analyticsCacheSize)
	return &classicEvaluator{
		Evaluator: model, scorer: scorer,
		view: world.NewState(board), classicMoves: make([]world.Direction, 0, batchSize),
	}
}

// Reset implements eval.Evaluator.
func (e *classicEvaluator) Reset() {
	e.Evaluator.Reset()
	e.classicMoves, e.evaluatedCount = e.classicMoves[:0], 0
}

// Add implements eval.Evaluator.
func (e *classicEvaluator) Add(position *eval.Position, seat int, horizon world.Horizon) int {
	e.view.ViewFrom(position.State(), seat)
	classicMove := world.NoDirection
	if best := e.scorer.Choose(e.view, horizon); best != nil {
		classicMove = best.Direction
	}
	e.classicMoves = append(e.classicMoves, classicMove)
	return e.Evaluator.Add(position, seat, horizon)
}

// Run implements eval.Evaluator.
func (e *classicEvaluator) Run() {
	e.Evaluator.Run()
	for ; e.evaluatedCount < len(e.classicMoves); e.evaluatedCount++ {
		biasTowardMove(e.Output(e.evaluatedCount), e.classicMoves[e.evaluatedCount])
	}
}

// biasTowardMove raises the probability of classicMove in evaluation, an output of the opponent model. It first takes the square root of
// each probability, which halves the log-odds, because the model's predictions and the classic method's are strongly correlated.
func biasTowardMove(evaluation *eval.Evaluation, classicMove world.Direction) {
	for move, probability := range evaluation.Probabilities {
		weight := math.Sqrt(float64(probability))
		if evaluation.Directions[move] == classicMove {
			weight = classicMoveOdds * math.Sqrt(max(float64(probability), minClassicMoveProbability))
		}
		evaluation.Probabilities[move] = float32(weight)
	}
	evaluation.Normalize()
}
