package bot

import (
	_ "embed" // for go:embed
	"fmt"
	"strings"
	"sync"

	"paperio/eval"
	"paperio/internal/nn"
	"paperio/internal/search"
	"paperio/scoring"
)

// DefaultPreset is the preset that is used when the caller names no preset.
const DefaultPreset = "best"

// PresetNames lists the presets. "hunter" and "looper" are opponents for testing.
var PresetNames = []string{"best", "quick", "classic", "simple", "hunter", "looper"}

var (
	//go:embed networks/policy.bin
	policyFile []byte
	//go:embed networks/model.bin
	modelFile []byte

	loadEmbeddedPolicy = newNetworkLoader(policyFile)
	loadEmbeddedModel  = newNetworkLoader(modelFile)
)

// newNetworkLoader returns a function that decodes file on its first call.
func newNetworkLoader(file []byte) func() *nn.Network {
	return sync.OnceValue(func() *nn.Network {
		network, err := nn.DecodeCompact(file)
		if err != nil {
			panic(err) // unreachable with valid embedded files, which the tests verify
		}
		if err := eval.ValidateNetwork(network); err != nil {
			panic(err)
		}
		return network
	})
}

// Preset returns the parameters of the preset called name.
func Preset(name string) (Params, error) {
	params, hasNetworks, err := newPresetWithoutNetworks(name)
	if hasNetworks {
		params.Policy, params.Model = loadEmbeddedPolicy(), loadEmbeddedModel()
	}
	return params, err
}

// newPresetWithoutNetworks is like Preset, but does not decode the embedded networks. hasNetworks reports whether the preset uses those networks.
func newPresetWithoutNetworks(name string) (params Params, hasNetworks bool, err error) {
	params = Params{Classic: scoring.Classic(), Guard: true, Search: search.DefaultConfig(), ClassicSteps: 16}
	if name != "best" {
		params.Search.Playouts = 0
	}
	switch classic := &params.Classic; name {
	case "best", "quick":
		classic.Depth, classic.SawGuard, classic.EscapeSteps = 12, true, 2.1
		hasNetworks = true
	case "classic":
	case "simple":
		classic.Turns, classic.Depth = 2, 0
	case "hunter":
		classic.ChaseWeight, classic.ChaseSteps, classic.HeadOnWeight = 100, 12, 50
	case "looper":
		classic.Length, classic.OverheadSteps = 32, 25
	default:
		return Params{}, false, fmt.Errorf("unknown preset %.40q, expected one of %s", name, strings.Join(PresetNames, ", "))
	}
	return params, hasNetworks, nil
}
