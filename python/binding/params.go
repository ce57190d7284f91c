package binding

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"paperio/bot"
	"paperio/internal/features"
	"paperio/internal/files"
)

// resolveInputVersion validates a version of the policy's input layout, and replaces 0 with features.LatestVersion.
func resolveInputVersion(version int) (int, error) {
	if version < 0 || version > features.LatestVersion {
		return 0, fmt.Errorf("input_version is %d, expected 1 to %d, or 0 for the latest", version, features.LatestVersion)
	}
	return cmp.Or(version, features.LatestVersion), nil
}

func loadPresetOrFile(name string) (bot.Params, error) {
	if slices.Contains(bot.PresetNames, name) {
		return bot.Preset(name)
	}
	params, err := bot.LoadParams(name)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%q: %w, expected a parameter file or one of %s", name, fs.ErrNotExist, strings.Join(bot.PresetNames, ", "))
	}
	return params, err
}

// LoadParams loads a preset or a parameter file. If its policy has an older input version, the policy is migrated to inputVersion.
func LoadParams(name string, inputVersion int) (bot.Params, error) {
	version, err := resolveInputVersion(inputVersion)
	if err != nil {
		return bot.Params{}, err
	}
	params, err := loadPresetOrFile(name)
	if err == nil && params.Policy != nil {
		params.Policy = features.MigrateNetwork(params.Policy, version)
	}
	return params, err
}

// SaveParams writes data to path if data is a valid parameter file.
func SaveParams(path string, data []byte) error {
	if err := new(bot.Params).UnmarshalJSON(data); err != nil {
		return err
	}
	return writeOutput(path, files.Params, func(out io.Writer) error {
		_, err := out.Write(data)
		return err
	})
}
