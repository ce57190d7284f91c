// Package tune optimizes the parameters of a built-in bot or an external command with SPSA (see package spsa).
// The objective is the bot's game score.
package tune

import (
	"context"
	"fmt"

	"paperio/arena"
	"paperio/internal/lab/holdout"
	"paperio/internal/lab/parallel"
	"paperio/internal/lab/runstate"
	"paperio/internal/lab/spsa"
	"paperio/world"
)

// maxRoundGameCount is the maximum number of games in a round. Each round ends with an SPSA update and a checkpoint.
const maxRoundGameCount = 16

// target is a bot with tunable parameters.
type target interface {
	getParameters() []spsa.Parameter
	getStartValues() spsa.Values
	// newEntrant returns the bot with its tuned parameters set to values.
	newEntrant(values spsa.Values) (arena.Entrant, error)
	// newOutput returns the content of the output file for values.
	newOutput(values spsa.Values) any
}

// Result is the result of a finished tuning run.
type Result struct {
	runstate.Summary
	// Parameters lists the tuned parameters. StartValues and TunedValues have a value for each parameter.
	Parameters               []spsa.Parameter
	StartValues, TunedValues spsa.Values
	// Matchup holds the tuned bot and the starting bot for a held-out test. They differ only in the values of Parameters.
	Matchup holdout.Matchup
}

// playFunc plays one game. Tests replace arena.Game.Play with a synthetic objective.
type playFunc func(*arena.Game, context.Context) (arena.Outcome, error)

// tuner holds the state of one tuning run.
type tuner struct {
	run       *runstate.Run
	session   *runstate.Session[spsa.State]
	target    target
	optimizer *spsa.Optimizer
	playGame  playFunc
	// reportedFaults holds the kinds of protocol fault that the user has been notified of.
	reportedFaults map[string]bool
}

// optimizeTarget plays the run's remaining games.
func optimizeTarget(ctx context.Context, run *runstate.Run, session *runstate.Session[spsa.State], target target, playGame playFunc) (Result, error) {
	optimizer := spsa.NewOptimizer(target.getParameters(), target.getStartValues(), session.State)
	session.State = optimizer.State
	t := &tuner{run, session, target, optimizer, playGame, map[string]bool{}}
	for session.GameCount < run.GameCount {
		if err := t.playRound(ctx, min(maxRoundGameCount, run.GameCount-session.GameCount)); err != nil {
			return Result{}, err
		}
	}
	return t.buildResult()
}

// playRound plays roundGameCount games with perturbations of the current parameter values.
// It then updates the values and saves the optimizer's state.
func (t *tuner) playRound(ctx context.Context, roundGameCount int) error {
	playedCount := t.session.GameCount
	var samples []spsa.Sample
	var candidateTotal, opponentTotal float64
	err := parallel.ForEachInOrder(ctx, t.run.JobCount, roundGameCount,
		func(ctx context.Context, i int) (trial, error) { return t.playTrial(ctx, playedCount+i) },
		func(result trial) error {
			samples = append(samples, result.listSamples()...)
			candidateTotal += sumScores(result.candidates)
			opponentTotal += sumScores(result.opponents)
			t.reportFaults(result.candidates)
			return nil
		})
	if err != nil {
		return err
	}
	candidateScore := candidateTotal / float64(roundGameCount*candidateCount)
	opponentScore := opponentTotal / float64(roundGameCount*(world.MaxPlayers-candidateCount))
	t.optimizer.Update(samples, playedCount)
	t.optimizer.UpdateMean(roundGameCount, playedCount+roundGameCount)
	estimate := t.optimizer.Estimate()
	round := runstate.Round{Score: &candidateScore, OpponentScore: &opponentScore, Params: estimate}
	if err := t.session.SaveRound(roundGameCount, round, t.target.newOutput(estimate)); err != nil {
		return err
	}
	t.run.ReportProgress(t.session.GameCount, fmt.Sprintf("mean score %.0f, opponents' mean score %.0f", candidateScore, opponentScore))
	return nil
}

// reportFaults notifies the user of the first protocol fault of each kind, such as a crash with some parameter values.
func (t *tuner) reportFaults(candidates []arena.SeatResult) {
	for _, candidate := range candidates {
		for _, fault := range candidate.FaultDetails {
			if !t.reportedFaults[fault.Text] {
				t.reportedFaults[fault.Text] = true
				t.run.Notify(fmt.Sprintf("%q, %s. Its score is still used for tuning, and later faults of this kind are not shown.", candidate.Name, fault))
			}
		}
	}
}

func (t *tuner) buildResult() (result Result, err error) {
	result = Result{Parameters: t.target.getParameters(), StartValues: t.target.getStartValues(), TunedValues: t.optimizer.Estimate()}
	matchup := &result.Matchup
	if matchup.Baseline, err = t.target.newEntrant(result.StartValues); err != nil {
		return Result{}, err
	}
	if matchup.Trained, err = t.target.newEntrant(result.TunedValues); err != nil {
		return Result{}, err
	}
	matchup.Baseline.Name, matchup.Trained.Name = "start", "result"
	for _, b := range t.run.Opponents {
		matchup.Opponents = append(matchup.Opponents, b.Entrant)
	}
	result.Summary, err = t.session.Finish(t.target.newOutput(result.TunedValues))
	return result, err
}
