package nn

import "math"

// tile holds the dot products for TileRows examples and Tile outputs.
type tile [TileRows][Tile]int32

// integerKernel holds the inner loops of a forward pass. Integer accumulation is exact, so all kernels give identical results.
type integerKernel struct {
	// maxAbs returns the largest absolute value.
	maxAbs func(values []float32) float32
	// quantize multiplies each value by scale, rounds it and stores it in bytes. It returns the sum of bytes.
	quantize func(bytes []int8, values []float32, scale float32) int32
	// multiply sets product to the matrix product of rows and strip. rows holds TileRows quantized examples, and strip holds
	// the quantized weights of Tile columns of a layer. rowSums holds the sum of each row's bytes.
	// Only the first rowCount rows of product are defined afterwards.
	multiply func(product *tile, rows []int8, rowSums *[TileRows]int32, strip []int8, rowCount int)
	// dequantize multiplies product by rowScales and colScales, clamps each result to at least floor, and writes it to out, whose row stride is stride.
	dequantize func(out []float32, stride int, product *tile, rowScales *[TileRows]float32, colScales *[Tile]float32, floor float32)
}

// blockRows is the number of examples that a layer processes together. Their quantized inputs and the
// weights of Tile columns fit in the L1 and L2 caches.
const blockRows = 4 * TileRows

// Runner runs networks in 8-bit arithmetic, with a quantization scale for each example and each weight column.
// It is not safe for concurrent use.
type Runner struct {
	kernel    integerKernel
	quantized []int8
	rowScales [blockRows]float32
	rowSums   [blockRows]int32
	product   tile
}

// NewRunner returns a runner for n with the fastest kernel that this processor supports.
func NewRunner(n *Network) *Runner { return newRunner(n, listIntegerKernels()[0]) }

func newRunner(n *Network, kernel integerKernel) *Runner {
	return &Runner{kernel: kernel, quantized: make([]int8, blockRows*n.maxWidth())}
}

// Forward computes the hidden and output activations of a from the input a[0].
func (r *Runner) Forward(n *Network, a Activations) {
	for i := range n.Layers {
		var floor float32 // ReLU
		if i == len(n.Layers)-1 {
			floor = -math.MaxFloat32
		}
		r.applyLayer(a[i+1], a[i], &n.Layers[i], floor)
	}
}

// applyLayer sets out to the matrix product in × layer, and clamps each entry to at least floor.
func (r *Runner) applyLayer(out, in Matrix, layer *Layer, floor float32) {
	for firstRow := 0; firstRow < in.Rows; firstRow += blockRows {
		rowCount := min(blockRows, in.Rows-firstRow)
		r.quantize(in.Slice(firstRow, rowCount))
		r.multiply(out.Slice(firstRow, rowCount), layer, floor)
	}
}

func (r *Runner) quantize(in Matrix) {
	for row := range in.Rows {
		scale, inverseScale := computeScale(r.kernel.maxAbs(in.Row(row)))
		r.rowScales[row] = inverseScale
		r.rowSums[row] = r.kernel.quantize(r.quantized[row*in.Cols:][:in.Cols], in.Row(row), scale)
	}
}

// multiply sets out to the matrix product r.quantized × layer, and clamps each entry to at least floor. The assembly has no
// bounds checks, so each slice passed to the kernel covers exactly the memory that the kernel accesses.
func (r *Runner) multiply(out Matrix, layer *Layer, floor float32) {
	for col := 0; col < layer.Cols; col += Tile {
		for row := 0; row < out.Rows; row += TileRows {
			rows := r.quantized[row*layer.Rows:][:TileRows*layer.Rows]
			r.kernel.multiply(&r.product, rows, (*[TileRows]int32)(r.rowSums[row:]), layer.getStrip(col), min(TileRows, out.Rows-row))
			r.kernel.dequantize(out.getTile(row, col), out.Cols, &r.product, (*[TileRows]float32)(r.rowScales[row:]), (*[Tile]float32)(layer.scales[col:]), floor)
		}
	}
}
