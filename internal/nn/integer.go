package nn

// portableIntegerKernel is the integerKernel in plain Go.
var portableIntegerKernel = integerKernel{findMaxAbs, quantize, multiply, dequantize}

func findMaxAbs(values []float32) (maxAbs float32) {
	for _, value := range values {
		maxAbs = maxAbsOf(maxAbs, value)
	}
	return maxAbs
}

func quantize(bytes []int8, values []float32, scale float32) (sum int32) {
	for i, value := range values {
		bytes[i] = quantizeValue(value, scale)
		sum += int32(bytes[i])
	}
	return sum
}

func multiply(product *tile, rows []int8, _ *[TileRows]int32, strip []int8, rowCount int) {
	depth := len(rows) / TileRows
	for row := range rowCount {
		multiplyRow(&product[row], rows[row*depth:][:depth], strip)
	}
}

// multiplyRow skips each group of quadSize inputs that are all zero, because inputs are sparse.
func multiplyRow(sums *[Tile]int32, inputs, strip []int8) {
	*sums = [Tile]int32{}
	for k := 0; k < len(inputs); k += quadSize {
		in := [quadSize]int8(inputs[k:])
		if in == [quadSize]int8{} {
			continue
		}
		a, b, c, d := int32(in[0]), int32(in[1]), int32(in[2]), int32(in[3])
		weights := (*[Tile * quadSize]int8)(strip[k*Tile:])
		for col := 0; col < Tile; col += 2 { // unrolled, to halve the loop overhead
			w := weights[col*quadSize:][:2*quadSize]
			sums[col] += a*int32(w[0]) + b*int32(w[1]) + c*int32(w[2]) + d*int32(w[3])
			sums[col+1] += a*int32(w[4]) + b*int32(w[5]) + c*int32(w[6]) + d*int32(w[7])
		}
	}
}

func dequantize(out []float32, stride int, product *tile, rowScales *[TileRows]float32, colScales *[Tile]float32, floor float32) {
	for row := range product {
		destination := out[row*stride:][:Tile]
		for col, sum := range product[row] {
			destination[col] = max(float32(float32(sum)*colScales[col])*rowScales[row], floor)
		}
	}
}
