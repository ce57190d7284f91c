package train

import (
	"math"
	"testing"

	"github.com/goccy/go-json"

	"paperio/internal/features"
	"paperio/internal/fixture"
	"paperio/internal/nn"
)

func TestCheckpointAcceptsAnyFiniteMomentum(t *testing.T) {
	for momentum, isValid := range map[float32]bool{1e6: true, float32(math.Inf(1)): false, float32(math.NaN()): false} {
		network := nn.New(features.Width(features.BasicVersion), 32, 32, 32, 32, 32, 32, 32)
		checkpoint := wrapNetwork(network, true)
		for _, layer := range checkpoint.Momentum.Layers {
			layer.Data[0] = momentum
		}
		var loaded Checkpoint
		err := json.Unmarshal(fixture.Must(json.Marshal(checkpoint)), &loaded)
		if (err == nil) != isValid {
			t.Fatalf("momentum %v: the error is %v, expected valid = %v", momentum, err, isValid)
		}
		if isValid && (!loaded.IsValid() || loaded.Momentum.Layers[6].Data[0] != momentum) {
			t.Errorf("the loaded checkpoint is invalid or its momentum changed, expected a valid checkpoint with momentum %v", momentum)
		}
	}
}
