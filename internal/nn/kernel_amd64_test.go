package nn

import (
	"slices"
	"testing"
)

func TestSIMDKernelsStayWithinSliceBounds(t *testing.T) {
	for _, kernel := range listSIMDKernels() {
		values := slices.Repeat([]float32{-1}, 16)
		kernel.ReLU(values[:11], values[:11])
		if zeroCount := slices.Index(values, -1); zeroCount != 11 {
			t.Errorf("ReLU of 11 values zeroed %d, expected 11", zeroCount)
		}
		for _, shape := range [][2]int{{TileRows, Tile + 1}, {TileRows + 1, Tile}} {
			func() {
				defer func() {
					if recover() == nil {
						t.Errorf("MulAdd accepted the shape %v, expected a panic", shape)
					}
				}()
				kernel.MulAdd(NewMatrix(shape[0], shape[1]), NewMatrix(shape[0], 4), NewMatrix(4, shape[1]))
			}()
		}
	}
}
