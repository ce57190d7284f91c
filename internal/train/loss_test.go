package train

import (
	"math"
	"math/rand/v2"
	"testing"

	"paperio/eval"
	"paperio/internal/features"
	"paperio/internal/fixture"
	"paperio/internal/nn"
	"paperio/world"
)

func newSmallNetwork(random *rand.Rand) *nn.Network {
	network := nn.New(features.Width(features.BasicVersion), 32, eval.OutputCount)
	network.InputVersion = features.BasicVersion
	network.Randomize(random)
	return network
}

// evaluateStartPosition fills the evaluator of b with copies of a game's initial position, and runs it. It adds no samples.
func evaluateStartPosition(b *batch) {
	state := fixture.Must(world.NewGame(world.StandardBoard(), 2))
	position := features.NewPosition(state.Board)
	position.Update(state)
	b.reset()
	for range cap(b.samples) {
		b.evaluator.Add(position, 0, world.Horizon{CloseDeadline: world.Never, End: world.Never})
	}
	b.evaluator.Run()
}

func TestAdvantageIncludesLaterValueErrors(t *testing.T) {
	b, loss := newBatch(newSmallNetwork(rand.New(rand.NewPCG(1, 1))), 3), NewPolicyConfig().Loss
	evaluateStartPosition(b)
	b.samples = []sample{{reward: 2, nextIndex: 2}, {nextIndex: truncated}, {reward: 30, nextIndex: terminal}}
	for i, value := range []float32{5, 7, 10} {
		b.evaluator.Output(i).Value = value
	}
	loss.estimateAdvantages(b, 0)
	for i, expected := range []float32{2 + loss.Discount*(10+loss.TraceDecay*20) - 5, 0, 20} {
		if actual := b.samples[i].advantage; math.Abs(float64(actual-expected)) > 1e-4 {
			t.Errorf("sample %d has advantage %v, expected %v", i, actual, expected)
		}
	}
}

func TestExploratoryMoveDoesNotReduceValueTarget(t *testing.T) {
	const temperature, cost = 2, 6
	b, loss := newBatch(newSmallNetwork(rand.New(rand.NewPCG(1, 1))), 2), NewPolicyConfig().Loss
	evaluateStartPosition(b)
	b.samples = []sample{{nextIndex: 1}, {playedMove: 1, reward: -cost, nextIndex: terminal}}
	b.evaluator.Output(1).Probabilities = [...]float32{0.9, 0.9 * float32(math.Exp(-cost/temperature)), 0.05}
	loss.estimateAdvantages(b, temperature)
	previous, exploratory := b.samples[0], b.samples[1]
	if exploratory.advantage != -cost || math.Abs(float64(exploratory.valueError)) > 1e-4 || math.Abs(float64(previous.advantage)) > 1e-4 {
		t.Errorf("the sample with the exploratory move is %+v (expected advantage %d and value error 0), and the previous sample is %+v (expected advantage 0)", exploratory, -cost, previous)
	}
}

func TestActorCriticLearnsRewardedMoveAndItsValue(t *testing.T) {
	const rewardedMove, reward = 2, 40
	random, config := rand.New(rand.NewPCG(1, 1)), NewPolicyConfig()
	network := newSmallNetwork(random)
	b, transposed, optimizer := newBatch(network, 50), nn.NewTransposedWeights(network), newOptimizer(wrapNetwork(network, false), config.Optimizer)
	gradient := nn.New(network.Widths()...)
	for range 200 {
		evaluateStartPosition(b)
		for i := range cap(b.samples) {
			s := sample{playedMove: b.evaluator.Output(i).SampleMove(random.Float32()), nextIndex: terminal}
			if s.playedMove == rewardedMove {
				s.reward = reward
			}
			b.samples = append(b.samples, s)
		}
		config.Loss.estimateAdvantages(b, 1)
		transposed.Update(network)
		b.backpropagate(gradient, transposed, func(s *sample, e *eval.Evaluation, gradients []float32) {
			config.Loss.writeActorCriticGradients(s, e, gradients, Stage{Temperature: 1})
		})
		for layer := range network.Layers {
			optimizer.updateLayer(layer, gradient.Layers[layer].Data, 0.005)
		}
	}
	if e := b.evaluator.Output(0); e.Probabilities[rewardedMove] < 0.9 || math.Abs(float64(e.Value-reward)) > reward/4 {
		t.Errorf("the evaluation is %+v, expected move %d with a value near %d", e, rewardedMove, reward)
	}
}
