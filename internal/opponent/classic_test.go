package opponent

import (
	"math"
	"testing"

	"paperio/eval"
	"paperio/world"
)

func TestBiasRaisesOnlyClassicMove(t *testing.T) {
	newBiasedEvaluation := func(classicMove world.Direction) *eval.Evaluation {
		evaluation := &eval.Evaluation{Probabilities: [...]float32{0.9, 0.1, 0}}
		evaluation.Directions = [...]world.Direction{world.Up, world.Right, world.Left}
		biasTowardMove(evaluation, classicMove)
		return evaluation
	}
	if p := newBiasedEvaluation(world.Right).Probabilities; p[1] <= p[0] || p[0] == 0 || p[2] != 0 || math.Abs(float64(p[0]+p[1]-1)) > 0.001 {
		t.Errorf("the probabilities are %v, expected a sum of 1, p[1] > p[0] > 0 and p[2] = 0", p)
	}
	if p := newBiasedEvaluation(world.Left).Probabilities; p[2] < 0.2 {
		t.Errorf("a classic move with a model probability of 0 has the biased probability %v, expected at least 0.2", p[2])
	}
}
