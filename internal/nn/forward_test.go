package nn

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// forwardInFloat32 is Forward without 8-bit quantization.
func forwardInFloat32(n *Network, a Activations) {
	kernel := NewKernel()
	for i, layer := range n.Layers {
		out := a[i+1]
		clear(out.Data)
		kernel.MulAdd(out, a[i], layer.Matrix)
		if i < len(n.Layers)-1 {
			kernel.ReLU(out.Data, out.Data)
		}
	}
}

func TestIntegerKernelsAreIdenticalAndApproximateFloat32(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	n := newRandomNetwork(random)
	a := n.NewActivations(blockRows + TileRows)
	for i := range a[0].Data[a[0].Cols:] { // the last example is all zeros
		a[0].Data[i] = float32(random.NormFloat64())
	}
	// The first example and the first weight column have the maximum quantized magnitude. Their products must not overflow
	// a kernel's 16-bit intermediate sums.
	for i := range a[0].Cols {
		a[0].Data[i], n.Layers[0].Row(i)[0] = -1, -0.25
	}
	n.Quantize()
	forwardInFloat32(n, a)
	float32Outputs := slices.Clone(a.Output().Data)
	newRunner(n, portableIntegerKernel).Forward(n, a)
	expected := slices.Clone(a.Output().Data)
	var squaredErrorSum, squaredValueSum float64
	for i, value := range float32Outputs {
		squaredErrorSum += math.Pow(float64(expected[i]-value), 2)
		squaredValueSum += math.Pow(float64(value), 2)
	}
	if relativeError := math.Sqrt(squaredErrorSum / squaredValueSum); !(relativeError < 0.03) {
		t.Errorf("quantization changes the output by %.1f%%, expected less than 3%%", 100*relativeError)
	}
	for i, kernel := range listIntegerKernels() {
		clear(a.Output().Data)
		newRunner(n, kernel).Forward(n, a)
		if !slices.Equal(a.Output().Data, expected) {
			t.Errorf("kernel %d of %d differs from the portable kernel, expected identical outputs", i+1, len(listIntegerKernels()))
		}
	}
}

func TestIntegerKernelsAgreeOnLongSparseSignedRows(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for _, depth := range []int{32, 256, 288, 1248} {
		rows, strip := make([]int8, TileRows*depth), make([]int8, Tile*depth)
		for i := range strip {
			strip[i] = int8(random.IntN(2*maxQuantized+1) - maxQuantized)
		}
		// The first row is all zeros, the last row has no zeros, and the odd rows have negative bytes.
		var sums [TileRows]int32
		for i := range rows {
			row := i / depth
			if random.IntN(TileRows-1) < row {
				rows[i] = int8(1 + random.IntN(maxQuantized))
			}
			if row%2 == 1 && random.IntN(8) == 0 {
				rows[i] = -rows[i]
			}
			sums[row] += int32(rows[i])
		}
		var expected, actual tile
		portableIntegerKernel.multiply(&expected, rows, &sums, strip, TileRows)
		for i, kernel := range listIntegerKernels() {
			if kernel.multiply(&actual, rows, &sums, strip, TileRows); actual != expected {
				t.Errorf("kernel %d differs from the portable kernel for rows of length %d, expected identical products", i+1, depth)
			}
		}
	}
}

func BenchmarkForward(b *testing.B) {
	n := New(1152, 512, 384, 256, 128, 32)
	n.Randomize(rand.New(rand.NewPCG(1, 1)))
	a := n.NewActivations(16)
	for i := range a[0].Data {
		a[0].Data[i] = float32(i % 3)
	}
	for _, kernel := range listIntegerKernels() {
		runner := newRunner(n, kernel)
		b.Run("", func(b *testing.B) {
			for b.Loop() {
				runner.Forward(n, a)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*a[0].Rows), "ns/example")
		})
	}
}

func TestForwardOnPartialTileMatchesFullTile(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	n := newRandomNetwork(random)
	fullTile, partialTile := n.NewActivations(TileRows), make(Activations, len(n.Layers)+1)
	for i := range fullTile[0].Data {
		fullTile[0].Data[i] = float32(random.NormFloat64())
	}
	for i, kernel := range listIntegerKernels() {
		newRunner(n, kernel).Forward(n, fullTile)
		expected := slices.Clone(fullTile.Output().Slice(2, 3).Data)
		clear(fullTile.Output().Data)
		partialTile.SetView(fullTile, 2, 3)
		if newRunner(n, kernel).Forward(n, partialTile); !slices.Equal(partialTile.Output().Data, expected) {
			t.Errorf("kernel %d: the outputs of 3 rows are %v, expected %v", i, partialTile.Output().Data, expected)
		}
	}
}
