package nn

import "math"

// TransposedWeights holds a network's layers transposed, for backpropagation.
type TransposedWeights []Layer

// NewTransposedWeights allocates a transposed layer for each layer of n.
func NewTransposedWeights(n *Network) (transposed TransposedWeights) {
	for _, layer := range n.Layers {
		transposed = append(transposed, NewLayer(layer.Cols, layer.Rows))
	}
	return transposed
}

// Update transposes the current weights of n into t and quantizes them. It skips the first layer, because no gradient
// is propagated to the network's input.
func (t TransposedWeights) Update(n *Network) {
	for i := 1; i < len(t); i++ {
		layer := n.Layers[i]
		for row := range layer.Rows {
			for col, weight := range layer.Row(row) {
				t[i].Data[col*layer.Rows+row] = weight
			}
		}
		t[i].Quantize()
	}
}

// Backpropagator computes gradients in 8-bit arithmetic, whose rounding error is far
// smaller than the sampling noise of a minibatch gradient. It is not safe for concurrent use.
type Backpropagator struct {
	runner  *Runner
	kernel  Kernel
	product outerProduct
}

// NewBackpropagator allocates buffers for batches of up to rowCount examples.
func NewBackpropagator(n *Network, rowCount int) *Backpropagator {
	runner := NewRunner(n)
	return &Backpropagator{runner, NewKernel(), newOuterProduct(runner.kernel, n.maxWidth(), rowCount)}
}

// ComputeGradient sets result to the gradient with respect to the weights. activations must come from Forward, and
// gradients.Output() must hold the gradient with respect to the outputs. The other matrices of gradients are scratch space.
func (p *Backpropagator) ComputeGradient(result *Network, transposed TransposedWeights, activations, gradients Activations) {
	for i := len(transposed) - 1; i >= 0; i-- {
		p.product.computeSum(result.Layers[i].Matrix, activations[i], gradients[i+1])
		if i > 0 {
			p.runner.applyLayer(gradients[i], gradients[i+1], &transposed[i], -math.MaxFloat32)
			p.kernel.ReLU(gradients[i].Data, activations[i].Data)
		}
	}
}
