package spsa

import (
	"math"
	"math/rand/v2"
	"testing"
)

// optimize runs 10 rounds of 16 games with two samples each, and returns the estimate of the parameter x.
func optimize(parameter Parameter, start float64, random *rand.Rand, sampleObjective func(x float64) float64) float64 {
	const roundGameCount = 16
	optimizer := NewOptimizer([]Parameter{parameter}, Values{"x": start}, State{})
	for gameCount := 0; gameCount < 10*roundGameCount; gameCount += roundGameCount {
		var samples []Sample
		for range 2 * roundGameCount {
			perturbation := optimizer.Perturb(random)
			samples = append(samples, Sample{perturbation, sampleObjective(perturbation.Plus["x"]), sampleObjective(perturbation.Minus["x"])})
		}
		optimizer.Update(samples, gameCount)
		optimizer.UpdateMean(roundGameCount, gameCount+roundGameCount)
	}
	return optimizer.Estimate()["x"]
}

func TestOptimizerConvergesOnNoisySteepObjective(t *testing.T) {
	const optimum, runCount = 0.7, 50
	random := rand.New(rand.NewPCG(1, 1))
	meanError := 0.0
	for range runCount {
		estimate := optimize(Parameter{Name: "x", Max: 1, Step: 0.125, Decimals: 3}, 0.3, random, func(x float64) float64 {
			return 1000 * math.Exp(-15*(x-optimum)*(x-optimum)) * random.ExpFloat64()
		})
		meanError += math.Abs(estimate-optimum) / runCount
	}
	if meanError > 0.04 {
		t.Errorf("the mean absolute error of the estimate is %.3f, expected at most 0.04", meanError)
	}
}

func TestIntegerParameterIsEvaluatedAtIntegersInRange(t *testing.T) {
	parameter := Parameter{Name: "x", Min: -2, Max: 2, Step: 0.5, Integer: true}
	estimate := optimize(parameter, 2, rand.New(rand.NewPCG(1, 1)), func(x float64) float64 {
		if x != math.Trunc(x) || math.Abs(x) > 2 || math.Signbit(x) != (x < 0) {
			t.Fatalf("x is %v, expected an integer from -2 to 2 other than -0", x)
		}
		return 100 - 20*math.Abs(x+1)
	})
	if estimate != -1 {
		t.Errorf("the estimate is %v, expected -1", estimate)
	}
}
