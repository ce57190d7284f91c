package training

import (
	"cmp"
	"context"

	"paperio/arena"
	"paperio/bot"
	"paperio/internal/lab/holdout"
	"paperio/internal/lab/parallel"
	"paperio/internal/lab/runstate"
	"paperio/internal/train"
	"paperio/replay"
	"paperio/world"
)

// BuildMatchup returns the bots for the holdout test of a trained policy. The opponents default to r.Start. Search is
// disabled for every bot: only the policy has changed, and playouts would take far longer than the training.
func (r Result) BuildMatchup(run *runstate.Run) holdout.Matchup {
	matchup := holdout.Matchup{Trained: newEntrantWithoutSearch("result", r.Trained), Baseline: newEntrantWithoutSearch(run.Start.Name, r.Start)}
	for _, b := range run.Opponents {
		matchup.Opponents = append(matchup.Opponents, newEntrantWithoutSearch(b.Name, *b.Params))
	}
	if len(matchup.Opponents) == 0 {
		matchup.Opponents = []arena.Entrant{matchup.Baseline}
	}
	return matchup
}

func newEntrantWithoutSearch(name string, params bot.Params) arena.Entrant {
	params.Search.Playouts = 0
	return arena.NewBuiltInEntrant(name, params)
}

// EvaluateImitation plays gameCount new games with teacher, the imitated bot, in every seat, and compares how well
// the trained model and the starting model predict the teacher's moves. It calls reportProgress after each game.
func (r Result) EvaluateImitation(
	ctx context.Context, run *runstate.Run, teacher runstate.Bot, gameCount int, reportProgress func(),
) (holdout.Prediction, error) {
	playGame := func(ctx context.Context, index int) (*replay.Log, error) {
		seats := arena.FillSeats([]arena.Entrant{teacher.Entrant}, world.MaxPlayers)
		game := arena.Game{Setup: run.Setup, Seed: run.Seed + holdout.SeedOffset + int64(index), Seats: seats, Log: &replay.Log{}}
		_, err := game.Play(ctx)
		return game.Log, err
	}
	startModel := cmp.Or(r.Start.Model, r.Start.Policy) // a bot with no model predicts opponents with its policy
	var startBlocks, trainedBlocks holdout.Blocks
	err := parallel.ForEachInOrder(ctx, run.JobCount, gameCount, playGame, func(log *replay.Log) error {
		moves := train.ExtractMoves(log)
		if startModel != nil {
			startBlocks = append(startBlocks, holdout.MeasureBlocks(train.NewFitter(startModel, log.Board), moves)...)
		}
		trainedBlocks = append(trainedBlocks, holdout.MeasureBlocks(train.NewFitter(r.Trained.Model, log.Board), moves)...)
		reportProgress()
		return nil
	})
	return holdout.ComparePredictions(startBlocks, trainedBlocks), err
}
