// Package training runs internal/train for paperlab: resumable training on simulated games, and supervised fitting to recorded games.
package training

import (
	"context"
	"fmt"

	"paperio/bot"
	"paperio/internal/lab/runstate"
	"paperio/internal/train"
)

// The number of games between checkpoints. A round takes one or two minutes.
const (
	policyRoundGameCount    = 2000
	imitationRoundGameCount = 400
)

// Result is a finished training run.
type Result struct {
	runstate.Summary
	// Start is a snapshot of the starting bot from the beginning of the run. Trained is that bot with the trained network.
	Start, Trained bot.Params
}

// Train trains the policy of run.Start by reinforcement learning. If teacher is not nil, it instead trains
// the opponent model to predict the teacher's moves. If run.Start does not have the network to be trained, Train creates it.
func Train(ctx context.Context, run *runstate.Run, teacher *runstate.Bot) (Result, error) {
	method := runstate.Method{NetworkKey: runstate.PolicyKey}
	if teacher != nil {
		method = runstate.Method{NetworkKey: runstate.ModelKey, Teacher: teacher}
	}
	for _, b := range run.ListBots(method) {
		if b.IsCommand() {
			return Result{}, fmt.Errorf("%q is a command, expected a preset or a parameter file: training plays only built-in bots", b.Name)
		}
	}
	session, err := runstate.Open(run, method, train.Checkpoint.IsValid)
	if err != nil {
		return Result{}, err
	}
	defer session.Close()

	result := Result{Start: *session.Start, Trained: *session.Start}
	task, err := buildTask(run, result.Start, teacher)
	if err != nil {
		return Result{}, err
	}
	network, maxRoundGameCount := &result.Trained.Policy, policyRoundGameCount
	if teacher != nil {
		network, maxRoundGameCount = &result.Trained.Model, imitationRoundGameCount
	}
	if session.GameCount == 0 {
		session.State = train.NewCheckpoint(*network, task, run.NewRandom(-1))
	}
	*network = session.State.Network
	trainer := train.NewTrainer(session.State, task, run.JobCount)
	computeProgress := func(gameCount int) float64 { return float64(gameCount) / float64(run.GameCount) }
	for session.GameCount < run.GameCount {
		playedCount := session.GameCount
		roundGameCount := min(maxRoundGameCount, run.GameCount-playedCount)
		stats, err := trainer.Train(ctx, roundGameCount, computeProgress(playedCount), computeProgress(playedCount+roundGameCount), run.NewRandom(playedCount))
		if err != nil {
			return Result{}, err
		}
		if err := session.SaveRound(roundGameCount, summarizeRound(stats), result.Trained); err != nil {
			return Result{}, err
		}
		run.ReportProgress(session.GameCount, stats.String())
	}
	result.Summary, err = session.Finish(result.Trained)
	return result, err
}

// buildTask returns the training task, including its opponents. In addition to run.Opponents, policy training uses start.Model
// as an opponent, and imitation uses start.Policy. For policy training, an empty run.Opponents defaults to the preset classic.
func buildTask(run *runstate.Run, start bot.Params, teacher *runstate.Bot) (train.Task, error) {
	task := train.Task{Setup: run.Setup}
	for _, b := range run.Opponents {
		task.Opponents = append(task.Opponents, *b.Params)
	}
	if teacher != nil {
		task.Teacher = teacher.Params
		if start.Policy != nil {
			task.Opponents = append(task.Opponents, bot.Params{Policy: start.Policy})
		}
		return task, nil
	}
	task.Model = start.Model
	if len(task.Opponents) > 0 {
		return task, nil
	}
	classic, err := bot.Preset("classic")
	task.Opponents = []bot.Params{classic}
	return task, err
}

func summarizeRound(stats train.Statistics) (round runstate.Round) {
	if stats.PredictionCount > 0 {
		return runstate.Round{Accuracy: new(stats.CorrectCount / stats.PredictionCount)}
	}
	if stats.Learner.SeatCount > 0 {
		round.Score, round.DeathRate = new(stats.Learner.MeanScore()), new(stats.Learner.Deaths/stats.Learner.SeatCount)
	}
	if stats.Opponents.SeatCount > 0 {
		round.OpponentScore = new(stats.Opponents.MeanScore())
	}
	return round
}
