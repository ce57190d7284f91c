package nn

import "math"

const (
	// maxQuantized is the largest absolute quantized value. Excluding -128 lets the sum of two products fit in 16 bits.
	maxQuantized = 127
	// quadSize is the number of inputs whose weights are adjacent in memory, as the dot-product instructions require.
	quadSize = 4
)

// Layer holds the weights of one layer, with a row for each input and a column for each output.
// Forward uses an 8-bit copy of them, so call Quantize after changing them.
type Layer struct {
	Matrix // Data is nil in a network from DecodeCompact
	// quantized is ordered by group of Tile columns, then by group of quadSize rows, then by column, and then by row.
	quantized []int8
	// scales holds each column's dequantization factor: the weight that a quantized value of 1 represents.
	scales []float32
}

// NewLayer returns a layer of zeros.
func NewLayer(inputCount, outputCount int) Layer {
	return Layer{NewMatrix(inputCount, outputCount), make([]int8, inputCount*outputCount), make([]float32, outputCount)}
}

// Quantize recomputes the 8-bit weights and their scales from the float32 weights.
func (l *Layer) Quantize() {
	for firstCol := 0; firstCol < l.Cols; firstCol += Tile {
		var maxAbs, scales [Tile]float32
		for row := range l.Rows {
			for col, weight := range l.Row(row)[firstCol:][:Tile] {
				maxAbs[col] = maxAbsOf(maxAbs[col], weight)
			}
		}
		for col := range Tile {
			scales[col], l.scales[firstCol+col] = computeScale(maxAbs[col])
		}
		for row := range l.Rows {
			destination := l.quantized[l.locateQuantized(row, firstCol):]
			for col, weight := range l.Row(row)[firstCol:][:Tile] {
				destination[col*quadSize] = quantizeValue(weight, scales[col])
			}
		}
	}
}

// locateQuantized returns the index in l.quantized of the weight in row and col.
func (l *Layer) locateQuantized(row, col int) int {
	return col&^(Tile-1)*l.Rows + row&^(quadSize-1)*Tile + col&(Tile-1)*quadSize + row&(quadSize-1)
}

// getStrip returns the quantized weights of the Tile columns that start at col.
func (l *Layer) getStrip(col int) []int8 { return l.quantized[col*l.Rows:][:Tile*l.Rows] }

// maxAbsOf returns max(maxAbs, |value|). It compares bit patterns, which is several times faster than the built-in max.
func maxAbsOf(maxAbs, value float32) float32 {
	const signBit = 1 << 31
	return math.Float32frombits(max(math.Float32bits(maxAbs), math.Float32bits(value)&^signBit))
}

// computeScale returns the factor that quantizes values of magnitude up to maxAbs, and its inverse.
func computeScale(maxAbs float32) (scale, inverseScale float32) {
	const epsilon = 1e-12
	if maxAbs < epsilon {
		return 0, 0
	}
	return maxQuantized / maxAbs, maxAbs / maxQuantized
}

func quantizeValue(value, scale float32) int8 {
	// Adding this constant rounds the value to the nearest integer (ties to even), and stores that integer in the low bits of the mantissa.
	const roundingBias = 3 << 22
	return int8(math.Float32bits(float32(value*scale) + roundingBias))
}
