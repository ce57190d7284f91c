package eval

import (
	"fmt"
	"math"

	"paperio/internal/features"
	"paperio/internal/nn"
	"paperio/world"
)

// The indexes of a network's outputs. The first MoveCount outputs are the moves' logits.
const (
	// OutputCount is the width of a network's last layer. The outputs after CommonRiskOutput are unused.
	OutputCount = nn.Tile
	// ValueOutput is the value, in units of ValueScale points.
	ValueOutput = MoveCount
	// FirstRiskOutput is the first of MoveCount risk outputs, one for each move.
	FirstRiskOutput = ValueOutput + 1
	// CommonRiskOutput is added to each move's risk output. The sum determines the logit of that move's probability of death.
	CommonRiskOutput = FirstRiskOutput + MoveCount
)

const (
	// ValueScale is the factor that converts the value output to points.
	ValueScale = 60
	// riskLogitScale is the factor that converts a risk output to a logit.
	riskLogitScale = 5
	// minRelativeLogit is the lower bound on (logit - largest logit), so that an allowed move's probability is above 0.
	minRelativeLogit = -30
)

// ValidateNetwork returns an error if network's inputs or outputs do not match those of a NetworkEvaluator.
func ValidateNetwork(network *nn.Network) error {
	if outputs := network.Layers[len(network.Layers)-1].Cols; outputs != OutputCount {
		return fmt.Errorf("the network has %d outputs, expected %d", outputs, OutputCount)
	}
	return features.CheckInputVersion(network)
}

// NetworkEvaluator is the Evaluator that runs a network.
type NetworkEvaluator struct {
	// Activations holds every layer's values, with one row for each position.
	Activations nn.Activations

	network        *nn.Network
	runner         *nn.Runner
	window         nn.Activations // a view of the rows of Activations that Run evaluates
	evaluations    []Evaluation
	evaluatedCount int
}

// NewNetworkEvaluator allocates buffers for batchSize positions.
func NewNetworkEvaluator(network *nn.Network, batchSize int) *NetworkEvaluator {
	return &NetworkEvaluator{
		Activations: network.NewActivations(batchSize),
		network:     network,
		runner:      nn.NewRunner(network),
		window:      make(nn.Activations, len(network.Layers)+1),
		evaluations: make([]Evaluation, 0, batchSize),
	}
}

// Reset implements Evaluator.
func (e *NetworkEvaluator) Reset() { e.evaluations, e.evaluatedCount = e.evaluations[:0], 0 }

// Add implements Evaluator.
func (e *NetworkEvaluator) Add(position *Position, seat int, horizon world.Horizon) int {
	index := len(e.evaluations)
	choices := position.Encode(seat, horizon, e.network.InputVersion, e.Activations[0].Row(index))
	e.evaluations = append(e.evaluations, Evaluation{Choices: choices})
	return index
}

// Run implements Evaluator.
func (e *NetworkEvaluator) Run() {
	if e.evaluatedCount == len(e.evaluations) {
		return
	}
	e.window.SetView(e.Activations, e.evaluatedCount, len(e.evaluations)-e.evaluatedCount)
	e.runner.Forward(e.network, e.window)
	for ; e.evaluatedCount < len(e.evaluations); e.evaluatedCount++ {
		e.evaluations[e.evaluatedCount].decodeOutput(e.Activations.Output().Row(e.evaluatedCount))
	}
}

// Output implements Evaluator.
func (e *NetworkEvaluator) Output(index int) *Evaluation { return &e.evaluations[index] }

// decodeOutput sets the probabilities (a softmax over the allowed moves), the value and the risks from a network's output.
func (e *Evaluation) decodeOutput(output []float32) {
	maxLogit := float32(-math.MaxFloat32)
	for move, allowed := range e.Allowed {
		if allowed {
			maxLogit = max(maxLogit, output[move])
		}
	}
	for move, allowed := range e.Allowed {
		if allowed {
			e.Probabilities[move] = float32(math.Exp(max(float64(output[move]-maxLogit), minRelativeLogit)))
		}
	}
	e.Normalize()
	e.Value = ValueScale * output[ValueOutput]
	for move := range e.riskLogits {
		e.riskLogits[move] = riskLogitScale * (output[FirstRiskOutput+move] + output[CommonRiskOutput])
	}
}
