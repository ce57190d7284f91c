// Package spsa maximizes a noisy objective by simultaneous perturbation stochastic approximation (SPSA).
//
// The caller evaluates the objective at the two points of a random Perturbation and passes the
// results to Update. The package plays no games and reads no files.
package spsa

import (
	"maps"
	"math"
	"math/rand/v2"
)

const (
	// initialGain is the initial learning rate. In the first round, a Sample whose two scores differ by the score scale
	// (see computeScoreScale) changes each parameter by initialGain * Parameter.Step.
	initialGain = 0.2
	// maxRelativeRMS bounds the root mean square of a round's score differences, relative to the score scale.
	maxRelativeRMS = 0.5
	// gainHalvingGames is the number of games after which the gain has halved. The gain, or learning rate, decays as 1/games.
	gainHalvingGames = 700
	// averagingFraction is the approximate fraction of all games so far that State.Mean averages over.
	averagingFraction = 0.25
)

// Parameter is one dimension of the search space.
type Parameter struct {
	Name     string
	Min, Max float64
	// Step is the size of a perturbation. It is at least 0.5 if Integer is set.
	Step float64
	// Integer restricts the evaluated values and the result to integers.
	Integer bool
	// Decimals is the number of decimal places in an evaluated value or a result. It is 0 if Integer is set.
	Decimals int
}

// Values maps parameter names to values.
type Values map[string]float64

// State is the part of an Optimizer that is saved so that the optimization can resume.
type State struct {
	// Point is the current iterate.
	Point Values `json:"point"`
	// Mean is a running average of Point, and has less noise than Point.
	Mean Values `json:"mean"`
}

// IsValid reports whether a decoded State is complete.
func (s State) IsValid() bool { return len(s.Point) > 0 && len(s.Mean) == len(s.Point) }

// Optimizer updates a State in place.
type Optimizer struct {
	Parameters []Parameter
	State
}

// NewOptimizer resumes from state, which may be the zero State. A parameter that is not in state is initialized from start.
func NewOptimizer(parameters []Parameter, start Values, state State) *Optimizer {
	o := &Optimizer{parameters, State{Point: maps.Clone(start), Mean: maps.Clone(start)}}
	maps.Copy(o.Point, state.Point)
	maps.Copy(o.Mean, state.Mean)
	return o
}

// Perturbation is two points on opposite sides of State.Point.
type Perturbation struct {
	Plus, Minus Values

	signs []float64 // +1 or -1 for each parameter: the direction from Minus to Plus
}

// Perturb draws a random Perturbation around the current point.
func (o *Optimizer) Perturb(random *rand.Rand) Perturbation {
	perturbation := Perturbation{Plus: Values{}, Minus: Values{}}
	for _, p := range o.Parameters {
		sign, center := float64(2*random.IntN(2)-1), o.Point[p.Name]
		if p.Integer {
			center += random.Float64() - 0.5 // stochastic rounding, so that the fractional part of the iterate affects the evaluated values
		}
		perturbation.signs = append(perturbation.signs, sign)
		perturbation.Plus[p.Name] = p.round(center + sign*p.Step)
		perturbation.Minus[p.Name] = p.round(center - sign*p.Step)
	}
	return perturbation
}

// Sample is the objective's values at Perturbation.Plus and Perturbation.Minus. The values are game scores, which are typically at least 1.
type Sample struct {
	Perturbation
	PlusScore, MinusScore float64
}

// Update applies one round's gradient estimates to State.Point.
// gameCount is the number of games played before the round. It determines the gain (learning rate).
func (o *Optimizer) Update(samples []Sample, gameCount int) {
	gain := initialGain / (1 + float64(gameCount)/gainHalvingGames) / computeScoreScale(samples)
	for _, sample := range samples {
		for i, p := range o.Parameters {
			o.Point[p.Name] = p.clamp(o.Point[p.Name] + gain*(sample.PlusScore-sample.MinusScore)*sample.signs[i]*p.Step)
		}
	}
}

// computeScoreScale returns the divisor that normalizes score differences. It is normally the mean score, so that a weak bot converges
// as fast as a strong one. It is larger if noise or a steep gradient makes the differences large, so that the update does not overshoot.
func computeScoreScale(samples []Sample) float64 {
	var meanScore, meanSquare float64
	for _, sample := range samples {
		difference := sample.PlusScore - sample.MinusScore
		meanScore += (sample.PlusScore + sample.MinusScore) / float64(2*len(samples))
		meanSquare += difference * difference / float64(len(samples))
	}
	return max(meanScore, math.Sqrt(meanSquare)/maxRelativeRMS, 1)
}

// UpdateMean adds State.Point to the running average State.Mean after a round of roundGameCount games.
// gameCount is the total number of games played, including that round.
func (o *Optimizer) UpdateMean(roundGameCount, gameCount int) {
	weight := min(float64(roundGameCount)/(averagingFraction*float64(gameCount)), 1)
	for _, p := range o.Parameters {
		o.Mean[p.Name] += weight * (o.Point[p.Name] - o.Mean[p.Name])
	}
}

// Estimate returns the best estimate of the optimum: the running average, rounded to each parameter's precision.
func (o *Optimizer) Estimate() Values {
	estimate := Values{}
	for _, p := range o.Parameters {
		estimate[p.Name] = p.round(o.Mean[p.Name])
	}
	return estimate
}

func (p Parameter) clamp(value float64) float64 { return min(max(value, p.Min), p.Max) }

// round returns the nearest value that has p.Decimals decimal places, clamped to [p.Min, p.Max].
func (p Parameter) round(value float64) float64 {
	scale := math.Pow10(p.Decimals)
	return p.clamp(math.Round(value*scale)/scale) + 0 // adding 0 turns -0 into 0
}
