package tune

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"paperio/arena"
	"paperio/bot"
	"paperio/internal/lab/runstate"
	"paperio/internal/lab/spsa"
)

// builtInDecimals is the number of decimal places in a tuned value of a parameter file.
const builtInDecimals = 6

// RunBuiltIn tunes run.Start, which is a preset or a parameter file. names selects the parameters; if names is
// empty, all tunable parameters are tuned.
func RunBuiltIn(ctx context.Context, run *runstate.Run, names []string) (Result, error) {
	return tuneBuiltIn(ctx, run, names, (*arena.Game).Play)
}

func tuneBuiltIn(ctx context.Context, run *runstate.Run, names []string, playGame playFunc) (Result, error) {
	specs, err := selectSpecs(names)
	if err != nil {
		return Result{}, err
	}
	session, err := runstate.Open(run, runstate.Method{Selection: names}, spsa.State.IsValid)
	if err != nil {
		return Result{}, err
	}
	defer session.Close()
	return optimizeTarget(ctx, run, session, builtInTarget{run.Start.Name, *session.Start, specs}, playGame)
}

// selectSpecs returns the tunable parameters with the given names, or all of them if names is empty.
func selectSpecs(names []string) (selected []bot.Spec, err error) {
	var tunableNames []string
	for _, spec := range bot.Table {
		if spec.TuningStep > 0 {
			tunableNames = append(tunableNames, spec.Name)
			if len(names) == 0 || slices.Contains(names, spec.Name) {
				selected = append(selected, spec)
			}
		}
	}
	for _, name := range names {
		if !slices.Contains(tunableNames, name) {
			return nil, fmt.Errorf("--only %q is not a tunable parameter, expected one of %s", name, strings.Join(tunableNames, ", "))
		}
	}
	return selected, nil
}

// builtInTarget implements target for a preset or a parameter file.
type builtInTarget struct {
	name  string
	start bot.Params
	specs []bot.Spec
}

func (t builtInTarget) getParameters() (parameters []spsa.Parameter) {
	for _, spec := range t.specs {
		parameters = append(parameters, spsa.Parameter{Name: spec.Name, Min: spec.Min, Max: spec.Max, Step: spec.TuningStep, Decimals: builtInDecimals})
	}
	return parameters
}

func (t builtInTarget) getStartValues() spsa.Values {
	values := spsa.Values{}
	for _, spec := range t.specs {
		values[spec.Name] = spec.Get(&t.start)
	}
	return values
}

func (t builtInTarget) newEntrant(values spsa.Values) (arena.Entrant, error) {
	return arena.NewBuiltInEntrant(t.name, t.applyValues(values)), nil
}

func (t builtInTarget) newOutput(values spsa.Values) any { return t.applyValues(values) }

func (t builtInTarget) applyValues(values spsa.Values) bot.Params {
	params := t.start
	for _, spec := range t.specs {
		spec.SetClamped(&params, values[spec.Name])
	}
	return params
}
