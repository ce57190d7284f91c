// Package nn implements a multilayer perceptron: dense layers with ReLU between
// them. Weights are float32, and matrix products use 8-bit integers. There are
// no biases; a constant input replaces them.
package nn

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
)

// Network holds the layers' weights and the version of the input layout that they were trained for.
type Network struct {
	// InputVersion identifies the input layout; see package features. It is 0 if the network's JSON has no "input_version".
	InputVersion int
	Layers       []Layer
}

// New returns a network with zero weights, given the widths of its input, its hidden
// layers and its output. Each width must be a multiple of Tile.
func New(widths ...int) *Network {
	if !areTileMultiples(widths) {
		panic(fmt.Sprintf("nn: widths are %v, expected multiples of %d", widths, Tile))
	}
	n := &Network{}
	for i, width := range widths[1:] {
		n.Layers = append(n.Layers, NewLayer(widths[i], width))
	}
	return n
}

func areTileMultiples(widths []int) bool {
	return !slices.ContainsFunc(widths, func(width int) bool { return width < 1 || width%Tile != 0 })
}

// Widths returns the widths of the input, the hidden layers and the output.
func (n *Network) Widths() []int {
	widths := []int{n.Layers[0].Rows}
	for _, layer := range n.Layers {
		widths = append(widths, layer.Cols)
	}
	return widths
}

func (n *Network) maxWidth() int { return slices.Max(n.Widths()) }

// Clone returns an independent copy. The copy has float32 weights even if n has only 8-bit weights (see DecodeCompact).
func (n *Network) Clone() *Network {
	clone := New(n.Widths()...)
	clone.InputVersion = n.InputVersion
	var ditherState uint32
	for i, layer := range n.Layers {
		if copy(clone.Layers[i].Data, layer.Data) == 0 {
			layer.dequantizeWeights(clone.Layers[i].Matrix, &ditherState)
		}
	}
	clone.Quantize()
	return clone
}

// Randomize applies He initialization to every layer except the last. The last layer stays zero, so the initial outputs are zero.
func (n *Network) Randomize(random *rand.Rand) {
	for _, layer := range n.Layers[:len(n.Layers)-1] {
		for i := range layer.Data {
			layer.Data[i] = float32(random.NormFloat64() * math.Sqrt(2/float64(layer.Rows)))
		}
	}
	n.Quantize()
}

// Activations holds a matrix for the input, for each hidden layer and for the output. Each matrix has a row for each example.
type Activations []Matrix

// NewActivations allocates activations for rowCount examples, plus TileRows rows of padding.
func (n *Network) NewActivations(rowCount int) (a Activations) {
	for _, width := range n.Widths() {
		a = append(a, NewMatrix(rowCount+TileRows, width))
	}
	return a
}

// SetView sets a to a view of rowCount rows of source that start at firstRow.
// Forward on the view may also overwrite the next TileRows-1 rows of source, in every matrix except the input.
func (a Activations) SetView(source Activations, firstRow, rowCount int) {
	for i := range a {
		a[i] = source[i].Slice(firstRow, rowCount)
	}
}

// Output returns the last layer's values.
func (a Activations) Output() Matrix { return a[len(a)-1] }

// Quantize calls Layer.Quantize on every layer.
func (n *Network) Quantize() {
	for i := range n.Layers {
		n.Layers[i].Quantize()
	}
}
