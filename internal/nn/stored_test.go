package nn_test

import (
	"encoding/base64"
	"math"
	"strings"
	"testing"

	"paperio/internal/nn"
)

func TestUnmarshalRejectsWeightsThatCouldOverflow(t *testing.T) {
	for weight, isValid := range map[float32]bool{1e9: true, 1e20: false, float32(math.Inf(-1)): false, float32(math.NaN()): false} {
		n := nn.New(32, 32, 32)
		n.Layers[0].Data[5], n.Layers[1].Data[7] = weight, weight
		stored, err := n.MarshalJSON()
		if err == nil {
			err = n.UnmarshalJSON(stored)
		}
		if (err == nil) != isValid {
			t.Errorf("weights of %v give the error %v, expected valid: %v", weight, err, isValid)
		}
	}
}

func TestLoadObjectValidatesBase64(t *testing.T) {
	weights := base64.StdEncoding.EncodeToString(make([]byte, 4*32*32))
	for text, expected := range map[any]string{
		weights: "",
		weights[:76] + "\r\n" + weights[76:] + "\n": "",
		"*" + weights[1:]: "not valid base64",
		weights[4:]:       "weights has 4093 bytes, expected 4096",
		7.0:               "weights is 7, expected a base64 string",
	} {
		err := new(nn.Network).LoadObject(map[string]any{"widths": []any{32.0, 32.0}, "weights": text})
		if (err == nil) != (expected == "") || err != nil && !strings.Contains(err.Error(), expected) {
			t.Errorf("weights %.20v give the error %v, expected %q", text, err, expected)
		}
	}
}
