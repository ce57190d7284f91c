package train

import (
	"math"

	"paperio/internal/nn"
)

// epsilon is added to a divisor to prevent division by zero.
const epsilon = 1e-12

// optimizer updates the network of a checkpoint. Different layers can be updated concurrently.
type optimizer struct {
	checkpoint Checkpoint
	config     OptimizerConfig
	layers     []*muon
}

func newOptimizer(checkpoint Checkpoint, config OptimizerConfig) optimizer {
	o := optimizer{checkpoint: checkpoint, config: config}
	for _, layer := range checkpoint.Network.Layers {
		o.layers = append(o.layers, newMuon(layer.Matrix, config))
	}
	return o
}

// observeInputs updates the second moments of a layer's inputs from the rows of inputs.
// Until the first call for a layer, that layer's updates are not whitened.
func (o optimizer) observeInputs(layer int, inputs nn.Matrix) {
	o.layers[layer].whitener.observeInputs(inputs)
}

func (o optimizer) updateLayer(layer int, gradient []float32, learningRate float32) {
	if layer == len(o.layers)-1 {
		learningRate *= o.config.OutputRateScale
	}
	o.layers[layer].ascendGradient(o.checkpoint.Network.Layers[layer].Data, o.checkpoint.Momentum.Layers[layer].Data, gradient, learningRate)
	o.checkpoint.Network.Layers[layer].Quantize()
}

// muon is the optimizer of one layer. Its update is the momentum matrix with all singular values set to 1, so that
// the weights of rarely active inputs are trained as fast as the others: see Jordan et al., "Muon" (2024).
// This implementation whitens the inputs first.
type muon struct {
	config           OptimizerConfig
	kernel           nn.Kernel
	whitener         *whitener
	update, scratch  nn.Matrix
	gram, polynomial nn.Matrix
}

func newMuon(layer nn.Matrix, config OptimizerConfig) *muon {
	return &muon{
		config: config, kernel: nn.NewKernel(), whitener: newWhitener(layer.Rows),
		update: nn.NewMatrix(layer.Rows, layer.Cols), scratch: nn.NewMatrix(layer.Rows, layer.Cols),
		gram: nn.NewMatrix(layer.Cols, layer.Cols), polynomial: nn.NewMatrix(layer.Cols, layer.Cols),
	}
}

// ascendGradient adds gradient to momentum, and takes a Nesterov step on weights.
func (m *muon) ascendGradient(weights, momentum, gradient []float32, learningRate float32) {
	decay := m.config.Momentum
	for i, g := range gradient {
		momentum[i] = decay*momentum[i] + g
		if momentum[i]*momentum[i] < 1e-20 {
			momentum[i] = 0 // flush to zero, because arithmetic on denormal numbers is very slow
		}
		m.scratch.Data[i] = decay*momentum[i] + g
	}
	m.whitener.whitenGradient(m.update, m.scratch)
	normalizeVector(m.update.Data)
	m.orthogonalizeUpdate()
	m.whitener.unwhitenUpdate(m.scratch, m.update)
	for i, update := range m.scratch.Data {
		weights[i] += learningRate * (update - m.config.WeightDecay*weights[i])
	}
}

// orthogonalizeUpdate runs a Newton-Schulz iteration, with Muon's coefficients.
func (m *muon) orthogonalizeUpdate() {
	const a, b, c = 3.4445, -4.7750, 2.0315
	const iterationCount = 5
	for range iterationCount {
		clear(m.gram.Data)
		m.kernel.MulAdd(m.gram, m.update.Transposed(), m.update)
		scaleVector(m.polynomial.Data, m.gram.Data, b/c)
		m.kernel.MulAdd(m.polynomial, m.gram, m.gram)
		scaleVector(m.polynomial.Data, m.polynomial.Data, c)
		for i := range m.polynomial.Rows {
			m.polynomial.Row(i)[i] += a
		}
		clear(m.scratch.Data)
		m.kernel.MulAdd(m.scratch, m.update, m.polynomial)
		m.update, m.scratch = m.scratch, m.update
	}
}

func normalizeVector(values []float32) {
	var sumOfSquares float64
	for _, value := range values {
		sumOfSquares += float64(value * value)
	}
	scaleVector(values, values, float32(1/(math.Sqrt(sumOfSquares)+epsilon)))
}

func scaleVector(destination, source []float32, factor float32) {
	for i, value := range source {
		destination[i] = factor * value
	}
}
