package tune

import (
	"context"

	"paperio/arena"
	"paperio/internal/lab/runstate"
	"paperio/internal/lab/spsa"
)

// RunCommand tunes the parameters of template. run.Start and run.Opponents must come from template.ParseBots.
// The tuned command is the ID of Result.Matchup.Trained.
func RunCommand(ctx context.Context, run *runstate.Run, template *Template) (Result, error) {
	return tuneCommand(ctx, run, template, (*arena.Game).Play)
}

func tuneCommand(ctx context.Context, run *runstate.Run, template *Template, playGame playFunc) (Result, error) {
	session, err := runstate.Open(run, runstate.Method{Selection: template.formatDeclarations()}, spsa.State.IsValid)
	if err != nil {
		return Result{}, err
	}
	defer session.Close()
	return optimizeTarget(ctx, run, session, commandTarget{run.Start.Source, template.parameters, template.startValues}, playGame)
}

// commandTarget implements target for an external program.
type commandTarget struct {
	command     string // the command line with unexpanded placeholders
	parameters  []spsa.Parameter
	startValues spsa.Values
}

// tunedCommand is the content of the output file.
type tunedCommand struct {
	Command string      `json:"command"`
	Params  spsa.Values `json:"params"`
}

func (t commandTarget) getParameters() []spsa.Parameter { return t.parameters }

func (t commandTarget) getStartValues() spsa.Values { return t.startValues }

// newEntrant returns an entrant whose name is the expanded command, so that an error shows the values that caused it.
func (t commandTarget) newEntrant(values spsa.Values) (arena.Entrant, error) {
	return arena.ParseEntrant(expandPlaceholders(t.command, values))
}

func (t commandTarget) newOutput(values spsa.Values) any {
	return tunedCommand{expandPlaceholders(t.command, values), values}
}
