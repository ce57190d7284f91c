package train

import (
	"paperio/eval"
	"paperio/internal/nn"
)

// Sentinel values of sample.nextIndex.
const (
	truncated = -1 - iota // the batch ended or the game was truncated before the agent's next decision
	terminal              // the agent's episode ended
)

// sample is one decision of the learner.
type sample struct {
	playedMove int
	targetMove int // in imitation learning, the move to predict, or -1 if that move is a 180-degree turn
	reward     float32
	died       bool
	deathCost  float32
	nextIndex  int // the index of the same agent's next sample, or truncated or terminal

	advantage  float32 // the return of playedMove minus the predicted value, in points
	valueError float32 // advantage plus the exploration cost of playedMove; see computeExplorationCost
	riskError  float32 // the target minus the prediction, for the probability of death after playedMove
}

// batch holds the samples of one gradient computation. Its evaluator retains the
// activations that were computed to choose the moves, which avoids a second forward pass.
type batch struct {
	samples   []sample
	evaluator *eval.NetworkEvaluator // holds one position for each sample

	backpropagator *nn.Backpropagator
	gradients      nn.Activations // the gradient of the objective with respect to each activation
}

func newBatch(network *nn.Network, capacity int) *batch {
	return &batch{
		samples: make([]sample, 0, capacity), evaluator: eval.NewNetworkEvaluator(network, capacity),
		backpropagator: nn.NewBackpropagator(network, capacity), gradients: network.NewActivations(capacity),
	}
}

func (b *batch) reset() {
	b.samples = b.samples[:0]
	b.evaluator.Reset()
}

// copyActivations copies the activations of rowCount evenly spaced samples into destination, starting at firstRow.
func (b *batch) copyActivations(destination nn.Activations, firstRow, rowCount int) {
	for layer, activations := range b.evaluator.Activations {
		for i := range rowCount {
			copy(destination[layer].Row(firstRow+i), activations.Row(i*len(b.samples)/rowCount))
		}
	}
}

// objective writes the gradient of the function being maximized, with respect to the network's outputs for sample s.
type objective func(s *sample, evaluation *eval.Evaluation, gradients []float32)

// backpropagate sets gradient to the objective's gradient with respect to the weights, summed over the samples.
func (b *batch) backpropagate(gradient *nn.Network, transposed nn.TransposedWeights, objective objective) {
	activations, gradients := make(nn.Activations, len(b.gradients)), make(nn.Activations, len(b.gradients))
	activations.SetView(b.evaluator.Activations, 0, len(b.samples))
	gradients.SetView(b.gradients, 0, len(b.samples))
	clear(gradients.Output().Data)
	for i := range b.samples {
		objective(&b.samples[i], b.evaluator.Output(i), gradients.Output().Row(i))
	}
	b.backpropagator.ComputeGradient(gradient, transposed, activations, gradients)
}
