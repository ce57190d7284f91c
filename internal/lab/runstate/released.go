package runstate

import (
	"fmt"
	"maps"

	"github.com/goccy/go-json"
)

// This file holds the preset values of the releases that wrote state files of versions 1 and 2. The migration of those files needs them.

var v1ClassicValues = map[string]float64{
	"turns": 3, "length": 25, "depth": 10, "work": 1e6, "saw_steps": 4, "saw_guard": 0, "escape_steps": 2, "rest_steps": 0,
	"nitro_worth": 21.7, "saw_worth": 37.9, "slowdown_cost": 59.1, "head_on_worth": 8.9, "boundary_worth": 0.107,
	"remote_discount": 1.02, "enclose_worth": 18, "chase_worth": 3.71, "chase_steps": 2, "breakout_worth": 12.5,
	"guard": 1, "playouts": 0, "playout_steps": 13, "fading": 0.92, "near_steps": 10, "least_odds": 0.005, "odds_weight": 1, "doubt": 1.7,
}

// v1PresetOverrides has each preset's differences from v1ClassicValues.
var v1PresetOverrides = map[string]map[string]float64{
	"best":   {"depth": 12, "saw_guard": 1, "escape_steps": 2.1, "playouts": 24},
	"quick":  {"depth": 12, "saw_guard": 1, "escape_steps": 2.1},
	"simple": {"turns": 2, "depth": 0},
	"hunter": {"chase_worth": 100, "chase_steps": 12, "head_on_worth": 50},
	"looper": {"length": 32, "rest_steps": 25},
}

// v2Overrides has the changes to every preset between versions 1 and 2. v2BestOverrides applies only to the preset best.
var (
	v2Overrides = map[string]float64{
		"playout_steps": 15, "fading": 0.93, "near_steps": 8, "least_odds": 0.001, "odds_weight": 0.5, "doubt": 1.3,
		"classic_steps": 16, "changes": 2, "plans": 3,
	}
	v2BestOverrides = map[string]float64{"playouts": 32}
)

// botSource is the content of a parameter file, without the values that it inherits from its preset.
// A preset name is equivalent to a file with only the key "preset".
type botSource struct {
	Preset string             `json:"preset"`
	Params map[string]float64 `json:"params"`
	// Policy and Model are nil if the key is absent, and the JSON value null if the file disables the network.
	Policy json.RawMessage `json:"policy"`
	Model  json.RawMessage `json:"model"`
}

func readBotSource(b Bot) (botSource, error) {
	if b.isPreset() {
		return botSource{Preset: b.Source}, nil
	}
	source := botSource{Preset: "best"}
	err := readJSON(b.Source, &source)
	return source, err
}

// resolveValues returns the parameter values that the source had in the release that wrote state files of the given version.
func (s botSource) resolveValues(version int) map[string]float64 {
	values := maps.Clone(v1ClassicValues)
	maps.Copy(values, v1PresetOverrides[s.Preset])
	if version == 2 {
		maps.Copy(values, v2Overrides)
		if s.Preset == "best" {
			maps.Copy(values, v2BestOverrides)
		}
	}
	maps.Copy(values, s.Params)
	return values
}

func (s botSource) getNetworkJSON(networkKey string) json.RawMessage {
	if networkKey == PolicyKey {
		return s.Policy
	}
	return s.Model
}

// inheritsNetwork reports whether the network with networkKey comes from the preset.
func (s botSource) inheritsNetwork(networkKey string) bool {
	return s.getNetworkJSON(networkKey) == nil && (s.Preset == "best" || s.Preset == "quick")
}

func wrapFileError(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", path, err)
}
