package nn

import (
	"encoding/binary"
	"math"
	"unsafe"
)

const (
	wordBytes = 8
	// transposeBlockRows is the number of examples that are transposed together, so that whole cache lines are written.
	transposeBlockRows = 64
)

// outerProduct sums the outer products of many examples' inputs and gradients, in 8-bit arithmetic.
// The example index is the inner dimension of this matrix product, so both operands are transposed for the integer kernel.
type outerProduct struct {
	kernel                      integerKernel
	inputScales, gradientScales []float32 // the quantization scales of each example
	blockBytes                  []int8    // the quantized rows of one block of transposeBlockRows examples

	inputs    []int8 // transposed: a row for each layer input and a column for each example
	inputSums []int32
	gradients []int8 // laid out as Layer.quantized, with a row for each example
	product   tile
}

func newOuterProduct(kernel integerKernel, maxLayerWidth, rowCount int) outerProduct {
	rowCount = RoundUp(rowCount, transposeBlockRows)
	return outerProduct{
		kernel: kernel, inputScales: make([]float32, rowCount), gradientScales: make([]float32, rowCount),
		blockBytes: make([]int8, transposeBlockRows*maxLayerWidth), inputSums: make([]int32, maxLayerWidth),
		inputs: make([]int8, rowCount*maxLayerWidth), gradients: make([]int8, rowCount*maxLayerWidth),
	}
}

// computeSum sets out to the matrix product transpose(inputs) × gradients.
func (p *outerProduct) computeSum(out, inputs, gradients Matrix) {
	var rowScales [TileRows]float32
	var colScales [Tile]float32
	fillSlice(rowScales[:], p.chooseScales(inputs, gradients))
	fillSlice(colScales[:], 1)
	depth := RoundUp(inputs.Rows, transposeBlockRows)
	clear(p.inputSums)
	for firstRow := 0; firstRow < depth; firstRow += transposeBlockRows {
		p.quantize(inputs, p.inputScales, firstRow)
		p.transposeInputs(inputs.Cols, firstRow, depth)
		p.quantize(gradients, p.gradientScales, firstRow)
		p.transposeGradients(gradients.Cols, firstRow, depth)
	}
	for col := 0; col < out.Cols; col += Tile {
		for row := 0; row < out.Rows; row += TileRows {
			rows, strip := p.inputs[row*depth:][:TileRows*depth], p.gradients[col*depth:][:Tile*depth]
			p.kernel.multiply(&p.product, rows, (*[TileRows]int32)(p.inputSums[row:]), strip, TileRows)
			p.kernel.dequantize(out.getTile(row, col), out.Cols, &p.product, &rowScales, &colScales, -math.MaxFloat32)
		}
	}
}

// chooseScales sets each example's quantization scales, and returns the dequantization factor of the products. That factor must be
// the same for all examples, because their products are summed as integers. An example of smaller magnitude therefore
// uses only a fraction of the 8-bit range. The example's input row and gradient row use the same fraction.
func (p *outerProduct) chooseScales(inputs, gradients Matrix) (dequantizationFactor float32) {
	const epsilon = 1e-20
	var maxAbs float32
	for i := range inputs.Rows {
		p.inputScales[i], p.gradientScales[i] = p.kernel.maxAbs(inputs.Row(i)), p.kernel.maxAbs(gradients.Row(i))
		maxAbs = max(maxAbs, p.inputScales[i]*p.gradientScales[i])
	}
	for i := range inputs.Rows {
		input, gradient := p.inputScales[i], p.gradientScales[i]
		p.inputScales[i], p.gradientScales[i] = 0, 0
		if input*gradient > epsilon {
			quantizedLimit := maxQuantized * float32(math.Sqrt(float64(input*gradient/maxAbs)))
			p.inputScales[i], p.gradientScales[i] = quantizedLimit/input, quantizedLimit/gradient
		}
	}
	return maxAbs / (maxQuantized * maxQuantized)
}

// quantize fills blockBytes with the rows of m that start at firstRow. Rows beyond m.Rows are zero.
func (p *outerProduct) quantize(m Matrix, scales []float32, firstRow int) {
	for i := range transposeBlockRows {
		if row := p.blockBytes[i*m.Cols:][:m.Cols]; firstRow+i < m.Rows {
			p.kernel.quantize(row, m.Row(firstRow+i), scales[firstRow+i])
		} else {
			clear(row)
		}
	}
}

func (p *outerProduct) transposeInputs(cols, firstRow, depth int) {
	source, destination := asUnsigned(p.blockBytes), asUnsigned(p.inputs)
	var words [wordBytes]uint64
	for col := 0; col < cols; col += wordBytes {
		for example := 0; example < transposeBlockRows; example += wordBytes {
			transpose8x8(&words, source[example*cols+col:], cols)
			for i, word := range &words {
				binary.LittleEndian.PutUint64(destination[(col+i)*depth+firstRow+example:], word)
				p.inputSums[col+i] += sumBytes(word)
			}
		}
	}
}

func (p *outerProduct) transposeGradients(cols, firstRow, depth int) {
	source, destination := asUnsigned(p.blockBytes), asUnsigned(p.gradients)
	var words [wordBytes]uint64
	for col := 0; col < cols; col += wordBytes {
		for example := 0; example < transposeBlockRows; example += wordBytes {
			transpose8x8(&words, source[example*cols+col:], cols)
			quads := (*[(Tile + wordBytes) * quadSize]byte)(destination[col/Tile*Tile*depth+(firstRow+example)*Tile+col%Tile*quadSize:])
			for i, word := range &words {
				binary.LittleEndian.PutUint32(quads[i*quadSize:], uint32(word))
				binary.LittleEndian.PutUint32(quads[(Tile+i)*quadSize:], uint32(word>>32))
			}
		}
	}
}

// transpose8x8 transposes an 8 × 8 block of bytes whose row stride is stride. It sets words[i] to column i.
func transpose8x8(words *[wordBytes]uint64, rows []byte, stride int) {
	readRow := func(i int) uint64 { return binary.LittleEndian.Uint64(rows[i*stride:]) }
	const mask8, mask16, mask32 = 0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff
	a, b := swapBits(readRow(0), readRow(1), mask8, 8)
	c, d := swapBits(readRow(2), readRow(3), mask8, 8)
	e, f := swapBits(readRow(4), readRow(5), mask8, 8)
	g, h := swapBits(readRow(6), readRow(7), mask8, 8)
	a, c = swapBits(a, c, mask16, 16)
	b, d = swapBits(b, d, mask16, 16)
	e, g = swapBits(e, g, mask16, 16)
	f, h = swapBits(f, h, mask16, 16)
	words[0], words[4] = swapBits(a, e, mask32, 32)
	words[1], words[5] = swapBits(b, f, mask32, 32)
	words[2], words[6] = swapBits(c, g, mask32, 32)
	words[3], words[7] = swapBits(d, h, mask32, 32)
}

// swapBits exchanges the bits of b selected by mask with the bits of a that are shift positions higher.
func swapBits(a, b, mask uint64, shift uint) (uint64, uint64) {
	differingBits := (a>>shift ^ b) & mask
	return a ^ differingBits<<shift, b ^ differingBits
}

// sumBytes adds up the eight signed bytes of a word.
func sumBytes(word uint64) int32 {
	const signBits, evenByteMask, laneSumMultiplier = 0x8080808080808080, 0x00ff00ff00ff00ff, 0x0001000100010001
	word ^= signBits // adds 128 to each byte
	return int32((word&evenByteMask+word>>8&evenByteMask)*laneSumMultiplier>>48) - 128*wordBytes
}

func asUnsigned(bytes []int8) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(bytes))), len(bytes))
}

func fillSlice(values []float32, value float32) {
	for i := range values {
		values[i] = value
	}
}
