package nn

// Kernel implements the float32 arithmetic of the optimizer and of backpropagation.
type Kernel interface {
	// MulAdd adds the product of a and b to sum. Only a may be transposed.
	// sum.Rows must be a multiple of TileRows, and sum.Cols a multiple of Tile.
	MulAdd(sum, a, b Matrix)
	// ReLU zeroes each entry of values whose entry in inputs is not positive. If values holds gradients, this backpropagates through ReLU.
	ReLU(values, inputs []float32)
}

// NewKernel returns the fastest kernel that this processor supports. The kernel is not safe for concurrent use.
func NewKernel() Kernel { return append(listSIMDKernels(), portableKernel{})[0] }

// portableKernel is the Kernel in plain Go. It skips zero entries, because a network's inputs and activations are sparse.
type portableKernel struct{}

func (portableKernel) MulAdd(sum, a, b Matrix) {
	for i := range a.Rows {
		// Adding four rows of b at a time eliminates 75% of the loads and stores of sum.
		var scales [4]float32
		var rows [4]int
		pendingCount := 0
		for k := range a.Cols {
			scales[pendingCount], rows[pendingCount] = a.Data[i*a.RowStride+k*a.ColStride], k
			if scales[pendingCount] != 0 {
				pendingCount++
			}
			if pendingCount == len(scales) || k == a.Cols-1 {
				clear(scales[pendingCount:])
				addRows(sum.Row(i), b, scales, rows)
				pendingCount = 0
			}
		}
	}
}

func addRows(sum []float32, source Matrix, scales [4]float32, rows [4]int) {
	scale0, scale1, scale2, scale3 := scales[0], scales[1], scales[2], scales[3]
	n := len(sum)
	row0, row1, row2, row3 := source.Row(rows[0])[:n], source.Row(rows[1])[:n], source.Row(rows[2])[:n], source.Row(rows[3])[:n]
	for j := range sum {
		sum[j] += scale0*row0[j] + scale1*row1[j] + (scale2*row2[j] + scale3*row3[j])
	}
}

func (portableKernel) ReLU(values, inputs []float32) {
	for i, input := range inputs {
		if input <= 0 {
			values[i] = 0
		}
	}
}
