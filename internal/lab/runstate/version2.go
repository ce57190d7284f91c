package runstate

import (
	"fmt"
	"slices"

	"github.com/goccy/go-json"

	"paperio/bot"
	"paperio/internal/lab/spsa"
)

// State files of versions 1 and 2 do not store the starting bot. This file reconstructs that bot.

// recoverStart sets file.Start, and converts the "state" of a tuning run to the current format.
func (r *Run) recoverStart(file *stateFile, method Method) error {
	source, err := readBotSource(r.Start)
	if err != nil {
		return err
	}
	if method.NetworkKey == "" {
		return wrapFileError(r.getStatePath(), recoverTuningStart(file, source, method.Selection))
	}
	file.Start = r.Start.Params
	if source.inheritsNetwork(method.NetworkKey) {
		r.Notify(fmt.Sprintf("%s has version %d, which does not store the %s that the run started from: the result is tested against this release's %s",
			r.getStatePath(), file.Version, method.NetworkKey, source.Preset))
	}
	return nil
}

// recoverTuningStart splits the stored "point" and "mean", which are complete parameter files, into file.Start and
// an spsa.State. The starting bot's networks and untuned values are copied from "mean". The start values of the tuned
// parameters come from the presets of the release that began the run.
func recoverTuningStart(file *stateFile, source botSource, selection []string) error {
	var stored struct {
		Point *bot.Params `json:"point"`
		Mean  *bot.Params `json:"mean"`
	}
	if err := json.Unmarshal(file.State, &stored); err != nil {
		return err
	}
	if stored.Point == nil || stored.Mean == nil {
		return fmt.Errorf(`"state" of version %d is corrupt: expected "point" and "mean"`, file.Version)
	}
	startValues := source.resolveValues(file.Version)
	// A run that began with version 1 and was resumed with version 2 still has the version 1 values of the untuned parameters.
	if float64(stored.Mean.Search.Steps) != startValues["playout_steps"] {
		startValues = source.resolveValues(1)
	}
	file.Start = new(*stored.Mean)
	state := spsa.State{Point: spsa.Values{}, Mean: spsa.Values{}}
	for _, spec := range bot.Table {
		startValue, existedInRelease := startValues[spec.Name]
		if existedInRelease && spec.TuningStep > 0 && (len(selection) == 0 || slices.Contains(selection, spec.Name)) {
			state.Point[spec.Name], state.Mean[spec.Name] = spec.Get(stored.Point), spec.Get(stored.Mean)
			spec.SetClamped(file.Start, startValue)
		}
	}
	var err error
	file.State, err = json.Marshal(state)
	return err
}
