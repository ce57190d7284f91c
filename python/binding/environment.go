package binding

import (
	"errors"
	"fmt"

	"paperio/arena"
	"paperio/bot"
	"paperio/internal/files"
	"paperio/internal/selfplay"
)

// errMemoryLimit is wrapped by the error for an environment that would not fit in memory.
var errMemoryLimit = errors.New("not enough memory")

// EnvironmentRequest holds the arguments of the Python class Environment.
type EnvironmentRequest struct {
	selfplay.Config
	GameSetup arena.Setup `json:"setup"`
	Pool      []struct {
		Name   string  `json:"name"`
		Weight float64 `json:"weight"`
	} `json:"opponents"`
	PolicyOnly     bool    `json:"policy_only"`
	Observation    string  `json:"observation"`
	InputVersion   int     `json:"input_version"`
	EnforceMask    bool    `json:"enforce_mask"`
	MaxMemoryBytes float64 `json:"max_memory_bytes"`
}

// Environment is the Go object that a Python Environment references by handle.
type Environment struct {
	*selfplay.Vector
	selfplay.Encoder
}

// NewEnvironment creates an environment from data, a JSON-encoded EnvironmentRequest.
func NewEnvironment(data []byte) (*Environment, error) {
	request := EnvironmentRequest{GameSetup: arena.Final()}
	if err := DecodeArguments(data, &request); err != nil {
		return nil, err
	}
	config, err := request.buildConfig()
	if err != nil {
		return nil, err
	}
	encoder, err := request.buildEncoder(&config)
	if err != nil {
		return nil, err
	}
	if byteCount := selfplay.EstimateMemory(&config, encoder); byteCount > request.MaxMemoryBytes {
		return nil, fmt.Errorf("%w: game_count %d needs about %.1f GiB with these settings, expected at most %.1f GiB",
			errMemoryLimit, config.GameCount, byteCount/(1<<30), request.MaxMemoryBytes/(1<<30))
	}
	vector, err := selfplay.NewVector(config, encoder)
	if err != nil {
		return nil, err
	}
	vector.AllowsMaskedMoves = !request.EnforceMask
	return &Environment{vector, encoder}, nil
}

func (r *EnvironmentRequest) buildConfig() (selfplay.Config, error) {
	config := r.Config
	config.Setup = r.GameSetup
	config.Setup.Tell = !config.Setup.HasContestLimits() // pass non-standard limits to the bots, as paperlab does
	if config.RecordLogs && config.StaggerStart {
		return config, errors.New("stagger_start is true, expected false with record_logs")
	}
	for _, member := range r.Pool {
		opponent, err := loadOpponent(member.Name, r.PolicyOnly)
		if err != nil {
			return config, err
		}
		opponent.Weight = member.Weight
		config.Opponents = append(config.Opponents, opponent)
	}
	return config, config.Validate()
}

func (r *EnvironmentRequest) buildEncoder(config *selfplay.Config) (selfplay.Encoder, error) {
	version, err := resolveInputVersion(r.InputVersion)
	switch {
	case err != nil:
		return selfplay.Encoder{}, err
	case r.Observation == "inputs":
		return selfplay.NewInputEncoder(version), nil
	case r.Observation == "planes":
		return selfplay.NewPlaneEncoder(config), nil
	}
	return selfplay.Encoder{}, fmt.Errorf(`observation is %q, expected "inputs" or "planes"`, r.Observation)
}

func loadOpponent(name string, isPolicyOnly bool) (selfplay.Opponent, error) {
	switch name {
	case "passive":
		return selfplay.NewPassiveOpponent(), nil
	case "model":
		params, err := bot.Preset(bot.DefaultPreset)
		return selfplay.NewModelOpponent(params.Model), err
	}
	params, err := loadPresetOrFile(name)
	if isPolicyOnly {
		return selfplay.NewFastOpponent(name, params), err
	}
	return selfplay.NewBotOpponent(name, params), err
}

// SaveLog writes the log of the most recently finished game at gameIndex to path.
func (e *Environment) SaveLog(path string, gameIndex int) error {
	log, err := e.GetLastLog(gameIndex)
	if err != nil {
		return err
	}
	return writeOutput(path, files.Log, log.WriteGzip)
}
