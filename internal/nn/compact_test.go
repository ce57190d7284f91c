package nn

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestCompactFormatPreservesQuantizedWeights(t *testing.T) {
	original := New(64, 96, 32)
	original.InputVersion = 3
	original.Randomize(rand.New(rand.NewPCG(1, 2)))
	data := original.EncodeCompact()
	decoded, err := DecodeCompact(data)
	if err != nil || decoded.InputVersion != original.InputVersion {
		t.Fatalf("DecodeCompact returned the network %.60v and the error %v, expected input version 3 and no error", decoded, err)
	}
	clone := decoded.Clone()
	for i, layer := range original.Layers {
		if !slices.Equal(decoded.Layers[i].quantized, layer.quantized) {
			t.Errorf("layer %d has different 8-bit weights after decoding, expected the original ones", i)
		}
		// A parameter file holds float32 weights, which must quantize to the same network as the preset that the file was written from.
		if !slices.Equal(clone.Layers[i].quantized, layer.quantized) || !slices.Equal(clone.Layers[i].scales, decoded.Layers[i].scales) {
			t.Errorf("quantizing the float32 weights of layer %d changed its 8-bit weights or scales, expected no change", i)
		}
		for j, weight := range layer.Data {
			if actual := clone.Layers[i].Data[j]; math.Abs(float64(actual-weight)) > float64(layer.scales[j%layer.Cols]) {
				t.Fatalf("weight %d of layer %d is %v, expected %v within one quantization step", j, i, actual, weight)
			}
		}
	}
	if _, err := DecodeCompact(data[:len(data)-1]); err == nil {
		t.Error("truncated data was decoded, expected an error")
	}
}

func TestFractionOfChangedQuantizedWeightsIsProportionalToUpdateSize(t *testing.T) {
	original := New(256, 64, 32)
	original.Randomize(rand.New(rand.NewPCG(1, 2)))
	decoded, err := DecodeCompact(original.EncodeCompact())
	if err != nil {
		t.Fatal(err)
	}
	layer := &decoded.Clone().Layers[0]
	for i := range layer.Data {
		layer.Data[i] += 0.1 * layer.scales[i%layer.Cols]
	}
	layer.Quantize()
	changedCount := 0
	for i, value := range layer.quantized {
		if value != original.Layers[0].quantized[i] {
			changedCount++
		}
	}
	if fraction := float64(changedCount) / float64(len(layer.Data)); math.Abs(fraction-0.1) > 0.02 {
		t.Errorf("an update of 0.1 quantization steps changed a fraction %.3f of the 8-bit weights, expected 0.1", fraction)
	}
}
