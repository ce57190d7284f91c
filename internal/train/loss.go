package train

import (
	"math"

	"paperio/eval"
	"paperio/internal/features"
)

// estimateAdvantages sets each sample's advantage, value error and risk error, by generalized advantage estimation.
func (l *LossConfig) estimateAdvantages(b *batch, temperature float32) {
	for i := len(b.samples) - 1; i >= 0; i-- {
		s, evaluation := &b.samples[i], b.evaluator.Output(i)
		switch s.nextIndex {
		case truncated:
			continue
		case terminal:
			s.advantage, s.riskError = s.reward-evaluation.Value, -evaluation.Risk(s.playedMove)
			if s.died {
				s.riskError++
			}
		default:
			next, nextEvaluation := &b.samples[s.nextIndex], b.evaluator.Output(s.nextIndex)
			s.advantage = s.reward + l.Discount*(nextEvaluation.Value+l.TraceDecay*next.valueError) - evaluation.Value
			s.riskError = l.RiskDiscount*(computeMeanRisk(nextEvaluation)+l.TraceDecay*next.riskError) - evaluation.Risk(s.playedMove)
		}
		s.valueError = s.advantage + computeExplorationCost(evaluation, s.playedMove, temperature)
	}
}

// computeExplorationCost estimates the points lost by playing move instead of the policy's most probable move.
// Adding this cost to the return makes the value output predict the return of the greedy policy, at any exploration rate.
func computeExplorationCost(evaluation *eval.Evaluation, move int, temperature float32) float32 {
	ratio := evaluation.Probabilities[evaluation.BestMove()] / evaluation.Probabilities[move]
	return temperature * float32(math.Log(float64(ratio)))
}

// computeMeanRisk returns the mean of the moves' risks of death, weighted by the policy's probabilities.
func computeMeanRisk(evaluation *eval.Evaluation) (risk float32) {
	for move, probability := range evaluation.Probabilities {
		if probability > 0 {
			risk += probability * evaluation.Risk(move)
		}
	}
	return risk
}

// writeActorCriticGradients writes the policy gradient with an entropy bonus. It also writes the regression gradients
// of the value output and of the played move's risk output. Deaths are rare and costly, so a penalty for observed deaths
// would dominate the variance of the advantages. Each move is therefore penalized mainly by its predicted risk of death.
func (l *LossConfig) writeActorCriticGradients(s *sample, evaluation *eval.Evaluation, gradients []float32, stage Stage) {
	deathCost := stage.DeathCostScale * s.deathCost
	advantage := s.advantage - l.RiskErrorFraction*deathCost*s.riskError
	var moveScores [features.MoveCount]float32
	var meanMoveScore float32
	for move, probability := range evaluation.Probabilities {
		if probability > 0 {
			surprisal := -float32(math.Log(float64(probability)))
			moveScores[move] = stage.Temperature*surprisal - deathCost*evaluation.Risk(move)
			meanMoveScore += probability * moveScores[move]
		}
	}
	for move, probability := range evaluation.Probabilities {
		gradients[move] = probability * (moveScores[move] - meanMoveScore - advantage)
	}
	gradients[s.playedMove] += advantage
	gradients[eval.ValueOutput] = l.ValueWeight * s.valueError
	gradients[eval.FirstRiskOutput+s.playedMove] = l.RiskWeight * s.riskError
	gradients[eval.CommonRiskOutput] = l.RiskWeight * s.riskError
}

// writeImitationGradients writes the gradients of the log-likelihood of the target move, or nothing if that move is not allowed.
func writeImitationGradients(s *sample, evaluation *eval.Evaluation, gradients []float32) {
	if s.targetMove < 0 || evaluation.Probabilities[s.targetMove] == 0 {
		return
	}
	for move, probability := range evaluation.Probabilities {
		gradients[move] = -probability
	}
	gradients[s.targetMove]++
}
