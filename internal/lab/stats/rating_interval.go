package stats

import (
	"math"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distuv"
)

// skewFactor scales the skewness correction of a rating's confidence interval. The correction raises the upper bound of a
// positive rating, or lowers the lower bound of a negative rating, by up to skewFactor times the variance. An extreme
// rating depends on a few rare outcomes, and the correction approximates the exact confidence bound for that case.
const skewFactor = 6

// computeRatingInterval converts value and variance from logits to an interval in Elo points.
func computeRatingInterval(value, variance, sampleSize float64) Interval {
	halfWidth := math.Sqrt(variance) * distuv.StudentsT{Sigma: 1, Nu: sampleSize - 1}.Quantile(1-float64(FixedSampleTail))
	skewExtension := skewFactor * variance * math.Tanh(value)
	low, high := value-halfWidth+min(skewExtension, 0), value+halfWidth+max(skewExtension, 0)
	return Interval{eloPerLogit * value, new(eloPerLogit * low), new(eloPerLogit * high)}
}

// estimateCovariance returns the cluster-robust (sandwich) covariance of the logits. Each game is one cluster,
// because the pairwise outcomes within a game are correlated. The estimate adds the variance of one extra game for each
// pair of bots that have played each other, so that a small sample with identical outcomes does not give a variance of 0.
func (m *model) estimateCovariance(information *mat.Cholesky, games []Game) *mat.Dense {
	botCount := len(m.logits)
	residualCovariance, probabilities := mat.NewDense(botCount, botCount, nil), mat.NewDense(botCount, botCount, nil)
	for a := range botCount {
		for b := range botCount {
			probabilities.Set(a, b, logistic(m.logits[a]-m.logits[b]))
			if m.countPairings(a, b) > 0 {
				residualCovariance.RawRowView(a)[a] += equalStrengthVariance
				residualCovariance.RawRowView(a)[b] -= equalStrengthVariance
			}
		}
	}
	var residuals []float64 // by seat
	for _, game := range games {
		residuals = residuals[:0]
		for _, a := range game.Seats {
			var residual float64
			for _, b := range game.Seats {
				residual += getOutcome(a, b) - probabilities.At(a.Bot, b.Bot) // the terms of two seats of the same bot sum to 0
			}
			residuals = append(residuals, float64(game.CopyCount)*residual)
		}
		for i, a := range game.Seats {
			for j, b := range game.Seats {
				residualCovariance.RawRowView(a.Bot)[b.Bot] += residuals[i] * residuals[j]
			}
		}
	}
	var leftProduct, covariance mat.Dense
	_ = information.SolveTo(&leftProduct, residualCovariance) // SolveTo returns an error only for an ill-conditioned matrix
	_ = information.SolveTo(&covariance, leftProduct.T())
	return &covariance
}

// computeCenteredLogit returns the logit of bot minus the mean logit of group, and the variance of that difference.
func (m *model) computeCenteredLogit(bot int, group []int, covariance *mat.Dense) (value, variance float64) {
	contrast := mat.NewVecDense(len(m.logits), nil)
	for _, member := range group {
		contrast.SetVec(member, -1/float64(len(group)))
	}
	contrast.SetVec(bot, contrast.AtVec(bot)+1)
	value = mat.Dot(contrast, mat.NewVecDense(len(m.logits), m.logits))
	return value, max(mat.Inner(contrast, covariance, contrast), 0)
}

// findGroup returns the connected component of startBot, and whether the component's win graph is strongly connected.
// The win graph has an edge from a to b if a has won or tied against b.
func (m *model) findGroup(startBot int) (group []int, isBounded bool) {
	group = m.findReachable(startBot, m.countPairings)
	descendants := m.findReachable(startBot, m.wins.At)
	ancestors := m.findReachable(startBot, m.wins.T().At)
	return group, len(group) > 1 && len(descendants) == len(group) && len(ancestors) == len(group)
}

// findReachable returns the bots reachable from startBot over edges of positive weight.
func (m *model) findReachable(startBot int, edgeWeight func(from, to int) float64) []int {
	reached, isVisited := []int{startBot}, make([]bool, len(m.logits))
	isVisited[startBot] = true
	for i := 0; i < len(reached); i++ {
		for neighbor := range m.logits {
			if !isVisited[neighbor] && edgeWeight(reached[i], neighbor) > 0 {
				reached, isVisited[neighbor] = append(reached, neighbor), true
			}
		}
	}
	return reached
}
