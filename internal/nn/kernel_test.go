package nn

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// newIntegerMatrix returns a matrix of small random integers, so that every sum is exact in any order of addition.
func newIntegerMatrix(random *rand.Rand, rows, cols int) Matrix {
	m := NewMatrix(rows, cols)
	for i := range m.Data {
		m.Data[i] = float32(random.IntN(7) - 3)
	}
	return m
}

func TestKernelsMatchNaiveProduct(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, kernel := range append(listSIMDKernels(), portableKernel{}) {
		for _, depth := range []int{1, 7, 300} {
			for _, a := range []Matrix{newIntegerMatrix(random, 16, depth), newIntegerMatrix(random, depth, 72).Transposed()} {
				b, actual := newIntegerMatrix(random, depth, 64), newIntegerMatrix(random, a.Rows, 64)
				expected, inputs := slices.Clone(actual.Data), newIntegerMatrix(random, a.Rows, 64).Data
				for i := range expected {
					for k := range depth {
						expected[i] += a.Data[i/64*a.RowStride+k*a.ColStride] * b.Row(k)[i%64]
					}
					if inputs[i] <= 0 {
						expected[i] = 0
					}
				}
				kernel.MulAdd(actual, a, b)
				if kernel.ReLU(actual.Data, inputs); !slices.Equal(actual.Data, expected) {
					t.Errorf("%T differs from the naive product for a %dx%d left-hand matrix, expected equal results", kernel, a.Rows, depth)
				}
			}
		}
	}
}

func BenchmarkMulAdd(b *testing.B) {
	random, kernel := rand.New(rand.NewPCG(1, 1)), NewKernel()
	in, weights, out := newIntegerMatrix(random, 128, 768), newIntegerMatrix(random, 768, 256), newIntegerMatrix(random, 128, 256)
	for name, m := range map[string][3]Matrix{"forward": {out, in, weights}, "gradient": {weights, in.Transposed(), out}} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				kernel.MulAdd(m[0], m[1], m[2])
			}
			b.ReportMetric(128*768*256*float64(b.N)/float64(b.Elapsed()), "products/ns")
		})
	}
}
