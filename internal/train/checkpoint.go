package train

import (
	"math/rand/v2"
	"slices"

	"paperio/eval"
	"paperio/internal/features"
	"paperio/internal/nn"
)

// Checkpoint is a network and its optimizer's state.
type Checkpoint struct {
	Network  *nn.Network  `json:"network"`
	Momentum *nn.Gradient `json:"drift"`
	// Trained is true if the run began with a network that had been trained before.
	Trained bool `json:"trained,omitempty"`
}

// NewCheckpoint returns a checkpoint with a copy of initialNetwork, migrated to the input version for task.
// If initialNetwork is nil, the checkpoint has a new network with random weights.
func NewCheckpoint(initialNetwork *nn.Network, task Task, random *rand.Rand) Checkpoint {
	config := task.chooseConfig()
	if initialNetwork != nil {
		return wrapNetwork(features.MigrateNetwork(initialNetwork, config.InputVersion), true)
	}
	network := nn.New(config.listLayerWidths()...)
	network.InputVersion = config.InputVersion
	network.Randomize(random)
	return wrapNetwork(network, false)
}

// wrapNetwork returns a checkpoint of network with zero momentum.
func wrapNetwork(network *nn.Network, isTrained bool) Checkpoint {
	return Checkpoint{Network: network, Momentum: &nn.Gradient{Network: *nn.New(network.Widths()...)}, Trained: isTrained}
}

// IsValid reports whether a checkpoint that was read from a file has a valid network and a momentum of the same shape.
func (c Checkpoint) IsValid() bool {
	if c.Network == nil || c.Momentum == nil {
		return false
	}
	return eval.ValidateNetwork(c.Network) == nil && slices.Equal(c.Network.Widths(), c.Momentum.Widths())
}
