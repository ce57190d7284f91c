package search

import "paperio/eval"

// estimate is a playout's total gain in points, as predicted at one of the bot's moves or observed at the playout's end.
type estimate struct {
	gain       float32
	components eval.Components
	// deathCost is the penalty for a death in the playout, and deathRisk the expected penalty for a predicted death. Both are
	// at most 0. The value of the position is gain - components.Sum() - deathCost - deathRisk.
	deathCost, deathRisk float32
}

// lambdaReturn is the weighted average of a playout's successive estimates, as in TD(lambda). Later estimates have less
// weight, because the bot searches again at every move, so its actual moves diverge from those of the playout.
type lambdaReturn struct {
	weightedAverage, latest estimate
	weight                  float32 // multiplies the difference between the next estimate and latest
}

func (r *lambdaReturn) addEstimate(next *estimate, lambda float32) {
	weightedAverage, previous := &r.weightedAverage, &r.latest
	weightedAverage.gain += float32(r.weight * (next.gain - previous.gain))
	weightedAverage.deathCost += float32(r.weight * (next.deathCost - previous.deathCost))
	weightedAverage.deathRisk += float32(r.weight * (next.deathRisk - previous.deathRisk))
	weightedAverage.components.AddScaled(&next.components, r.weight)
	weightedAverage.components.AddScaled(&previous.components, -r.weight)
	r.latest = *next
	r.weight *= lambda
}

// writeBreakdown sets the fields of breakdown that are measured in points. It leaves the counts of bonuses and saw hits unchanged.
func (r *lambdaReturn) writeBreakdown(breakdown *eval.Breakdown) {
	weightedAverage := &r.weightedAverage
	breakdown.Components, breakdown.DeathCost, breakdown.DeathRisk = weightedAverage.components, weightedAverage.deathCost, weightedAverage.deathRisk
	breakdown.PositionValue = weightedAverage.gain - weightedAverage.components.Sum() - weightedAverage.deathCost - weightedAverage.deathRisk
}
