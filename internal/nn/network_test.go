package nn

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/goccy/go-json"
)

func newRandomNetwork(random *rand.Rand) *Network {
	n := New(32, 64, 32, 32, 32)
	n.Randomize(random)
	n.Layers = n.Layers[:len(n.Layers)-1]
	return n
}

func TestGradientMatchesFiniteDifferences(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	n := newRandomNetwork(random)
	activations, gradients, gradient, transposed := n.NewActivations(0), n.NewActivations(0), New(n.Widths()...), NewTransposedWeights(n)
	for i := range activations[0].Data {
		activations[0].Data[i], gradients.Output().Data[i] = float32(random.NormFloat64()), float32(random.NormFloat64())
	}
	computeObjective := func() (sum float64) {
		forwardInFloat32(n, activations)
		for i, outputGradient := range gradients.Output().Data {
			sum += float64(outputGradient) * float64(activations.Output().Data[i])
		}
		return sum
	}
	initialObjective := computeObjective()
	transposed.Update(n)
	NewBackpropagator(n, TileRows).ComputeGradient(gradient, transposed, activations, gradients)
	for layer := range n.Layers {
		var actual, expected []float32
		for range 20 {
			const delta = 1e-3
			i := random.IntN(len(n.Layers[layer].Data))
			weight := n.Layers[layer].Data[i]
			n.Layers[layer].Data[i] += delta
			actual, expected = append(actual, gradient.Layers[layer].Data[i]), append(expected, float32((computeObjective()-initialObjective)/delta))
			n.Layers[layer].Data[i] = weight
		}
		if !(computeRelativeError(actual, expected) < 0.03) {
			t.Errorf("layer %d has the gradients %v, expected within 3%% of the finite differences %v", layer, actual, expected)
		}
	}
}

func TestJSONPreservesNetworkAndRejectsInfiniteWeights(t *testing.T) {
	expected := newRandomNetwork(rand.New(rand.NewPCG(3, 4)))
	var actual Network
	if text, _ := json.Marshal(expected); json.Unmarshal(text, &actual) != nil || !reflect.DeepEqual(&actual, expected) {
		t.Error("the decoded network differs from the encoded one, expected equal networks")
	}
	expected.Layers[1].Data[5] = float32(math.Inf(1))
	if text, _ := json.Marshal(expected); json.Unmarshal(text, &actual) == nil {
		t.Error("Unmarshal accepted an infinite weight, expected an error")
	}
}
