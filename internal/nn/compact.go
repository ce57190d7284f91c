package nn

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
)

// The compact format holds only the 8-bit weights, so it is a fifth of the size of the JSON format and loads several times faster.
// It is the format of the embedded networks. All numbers are little-endian:
//
//	uint32                 input version
//	uint32                 number of widths
//	uint32 for each width
//	for each layer: a float32 scale for each column, and then an int8 for each weight, in the order of Layer.quantized

// scaleRoundingMask clears the low mantissa bits of a scale. The product of the scale and any 8-bit weight is then exact in float32,
// so Quantize recovers the same scale and 8-bit weight from the product.
const scaleRoundingMask = ^uint32(1<<7 - 1)

// EncodeCompact returns n in the compact format.
func (n *Network) EncodeCompact() []byte {
	data := binary.LittleEndian.AppendUint32(nil, uint32(n.InputVersion))
	data = binary.LittleEndian.AppendUint32(data, uint32(len(n.Layers)+1))
	for _, width := range n.Widths() {
		data = binary.LittleEndian.AppendUint32(data, uint32(width))
	}
	for _, layer := range n.Layers {
		for _, scale := range layer.scales {
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(scale)&scaleRoundingMask)
		}
		data = append(data, asUnsigned(layer.quantized)...)
	}
	return data
}

// DecodeCompact returns the network in data, which must be a result of EncodeCompact. It checks only the length of data.
// The network has only 8-bit weights, which is sufficient for Runner.Forward. Use Clone to get a copy that also has float32 weights.
func DecodeCompact(data []byte) (*Network, error) {
	buffer := bytes.NewBuffer(data)
	readUint32 := func() uint32 { return binary.LittleEndian.Uint32(buffer.Next(4)) }
	inputVersion, widths := int(readUint32()), make([]int, readUint32())
	expectedSize := 4 * (2 + len(widths))
	for i := range widths {
		if widths[i] = int(readUint32()); i > 0 {
			expectedSize += (4 + widths[i-1]) * widths[i]
		}
	}
	if len(data) != expectedSize {
		return nil, fmt.Errorf("the compact network has %d bytes, expected %d for widths %v", len(data), expectedSize, widths)
	}
	n := &Network{InputVersion: inputVersion}
	for i, cols := range widths[1:] {
		rows := widths[i]
		layer := Layer{Matrix{Rows: rows, Cols: cols}, make([]int8, rows*cols), make([]float32, cols)}
		for col := range layer.scales {
			layer.scales[col] = math.Float32frombits(readUint32())
		}
		copy(asUnsigned(layer.quantized), buffer.Next(rows*cols))
		n.Layers = append(n.Layers, layer)
	}
	return n, nil
}

// dequantizeWeights sets weights, which has the shape of l, to float32 values that round to l's 8-bit weights.
func (l *Layer) dequantizeWeights(weights Matrix, ditherState *uint32) {
	for row := range l.Rows {
		for col := range l.Cols {
			weights.Row(row)[col] = addDither(l.quantized[l.locateQuantized(row, col)], ditherState) * l.scales[col]
		}
	}
}

// addDither returns value plus a pseudorandom offset in (-0.5, 0.5), so the result still rounds to value. Without the offset, every
// weight would lie at the center of its rounding interval, and a short training run would change no 8-bit weight.
// state is the state of the linear congruential generator that produces the offsets.
func addDither(value int8, state *uint32) float32 {
	const maxOffset = 0.499
	*state = *state*1664525 + 1013904223
	if value == maxQuantized || value == -maxQuantized {
		return float32(value) // an offset on a column's largest weight would change the column's scale
	}
	return float32(value) + float32(float32(int32(*state))*(maxOffset/(1<<31)))
}
