package nn

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestQuantizedOuterProductApproximatesFloat32(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for k, kernel := range listIntegerKernels() {
		product := newOuterProduct(kernel, 96, 200)
		for _, rowCount := range []int{200, 8, 64} {
			inputs, gradients := NewMatrix(rowCount, 96), NewMatrix(rowCount, 64)
			for i := range inputs.Data {
				inputs.Data[i] = float32(random.NormFloat64())
			}
			// Gradient magnitudes differ by a factor of up to 100, and every fourth example has a zero gradient.
			for i := range gradients.Data {
				gradients.Data[i] = float32(random.NormFloat64()) * []float32{0, 1, 10, 100}[i/gradients.Cols%4]
			}
			actual, expected := NewMatrix(96, 64), NewMatrix(96, 64)
			product.computeSum(actual, inputs, gradients)
			portableKernel{}.MulAdd(expected, inputs.Transposed(), gradients)
			if relativeErr := computeRelativeError(actual.Data, expected.Data); !(relativeErr < 0.02) {
				t.Errorf("kernel %d has a relative error of %v for %d examples, expected less than 0.02", k, relativeErr, rowCount)
			}
		}
	}
}

func computeRelativeError(actual, expected []float32) float64 {
	var squaredErrorSum, squaredValueSum float64
	for i := range expected {
		squaredErrorSum += math.Pow(float64(actual[i]-expected[i]), 2)
		squaredValueSum += math.Pow(float64(expected[i]), 2)
	}
	return math.Sqrt(squaredErrorSum / squaredValueSum)
}
