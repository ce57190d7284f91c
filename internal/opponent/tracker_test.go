package opponent_test

import (
	"slices"
	"testing"

	"paperio/arena"
	"paperio/bot"
	"paperio/eval"
	"paperio/internal/fixture"
	"paperio/internal/opponent"
	"paperio/replay"
	"paperio/world"
)

type playerFunc func(*world.State) world.Direction

func (f playerFunc) Move(view *world.State) world.Direction { return f(view) }

func TestTrackerInfersMovesOfOpponentsAtOtherSpeeds(t *testing.T) {
	var observer *bot.Bot
	var lastView *world.State
	offCenterViewCount := 0
	observerEntrant := arena.InProcess("own", func(board world.Board, settings bot.Settings) bot.Player {
		observer = bot.New(board, fixture.NewPreset("best", map[string]float64{"playouts": 1, "playout_steps": 1, "least_odds": 1, "classic_steps": 0}), settings)
		return playerFunc(func(view *world.State) world.Direction {
			lastView = view.Clone()
			if slices.ContainsFunc(view.Players, func(p world.Player) bool { return !p.Centered() }) {
				offCenterViewCount++
			}
			return observer.Move(view)
		})
	})
	quick, classic := arena.NewBuiltInEntrant("quick", fixture.NewPreset("quick", nil)), arena.NewBuiltInEntrant("classic", fixture.NewPreset("classic", nil))
	game := arena.Game{Setup: arena.Final(), Seed: 4, Seats: []arena.Entrant{observerEntrant, quick, classic, classic, classic}}
	game.Ticks, game.BonusChance = 1200, 10
	outcome := fixture.Must(game.Play(t.Context()))
	if offCenterViewCount < 50 {
		t.Fatalf("%d views had an opponent between two cells, expected at least 50", offCenterViewCount)
	}
	for _, prediction := range observer.Predictions(lastView) {
		result := outcome.Players[prediction.Key[0]-'1'] // the keys are "1", "2", ... in the order of game.Seats
		if (prediction.Predictor() == opponent.ByPolicy) != (result.Name == "quick") || prediction.CheckedCount < result.ReplyCount/8 || prediction.CorrectCount < prediction.CheckedCount*2/3 {
			t.Errorf("%s made %d moves and has the record %+v, expected ByPolicy only for the preset quick, at least 1/8 of the moves checked and at least 2/3 of the checks correct",
				result.Name, result.ReplyCount, prediction.Record)
		}
	}
}

func TestClassicPredictorIsSelectedOnlyForClassicOpponent(t *testing.T) {
	log := fixture.Must(replay.Open(fixture.Path("games/game-100.visio.gz")))
	// filonov, place-2 and eropsergeev are bots in the recorded game. The classic method resembles the algorithm of place-2.
	seat := fixture.Must(log.FindSeat("filonov"))
	observer := bot.New(log.Board, fixture.NewFastPreset("best"), bot.DefaultSettings())
	var view *world.State
	for frame := range log.Frames {
		if log.WasMoveRequested(frame, seat) {
			view = fixture.Must(log.View(log.Frames[frame].Tick, seat))
			observer.Observe(view)
		}
	}
	observer.Move(view)
	predictors := map[string]opponent.Predictor{}
	for _, prediction := range observer.Predictions(view) {
		predictors[log.BotName(prediction.Key)] = prediction.Predictor()
	}
	if predictors["place-2"] != opponent.ByClassic || predictors["eropsergeev"] != opponent.ByModel || len(predictors) != 5 {
		t.Errorf("the predictors are %v, expected five, with classic for place-2 and model for eropsergeev", predictors)
	}
}

func TestTrackerComparesEvaluatorsWithDifferentMoveOrders(t *testing.T) {
	newEvaluator := func(directions [eval.MoveCount]world.Direction) eval.Evaluator {
		return eval.Func(func(*eval.Position, int, world.Horizon) eval.Evaluation {
			choices := eval.Choices{Directions: directions, Allowed: [...]bool{true, true, true}}
			return eval.Evaluation{Choices: choices, Probabilities: [...]float32{0.8, 0.1, 0.1}}
		}).NewEvaluator(world.MaxPlayers)
	}
	view := fixture.ParseBoard(`
		. . . . . .
		A>a a a . .
		B>b b b . .
		. . . . . .`)
	model, policy := newEvaluator([...]world.Direction{world.Up, world.Right, world.Down}), newEvaluator([...]world.Direction{world.Right, world.Up, world.Down})
	tracker := opponent.NewTracker(view.Board, opponent.Config{Model: model, Policy: policy, CheckInterval: 4})
	for range 4 {
		tracker.Observe(view, bot.DefaultSettings().Horizon(view.Tick))
		view.AdvanceToNextMove(100, nil)
	}
	// ByModel is the selected predictor for the opponent's first move, and mispredicts it. ByPolicy is selected for the other two moves.
	if record := tracker.Record(view.Players[1].Key); tracker.SelectEvaluator(view, 1) != policy || record.CheckedCount != 3 || record.CorrectCount != 2 {
		t.Errorf("the record is %+v, expected the policy to be selected, with 2 of 3 moves predicted correctly", record)
	}
}
