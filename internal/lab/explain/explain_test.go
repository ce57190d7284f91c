package explain_test

import (
	"math"
	"testing"

	"paperio/arena"
	"paperio/bot"
	"paperio/internal/fixture"
	"paperio/internal/lab/explain"
	"paperio/replay"
)

func TestAdviserUsesGameLengthFromLog(t *testing.T) {
	classic := explain.Adviser{Name: "classic", Params: fixture.NewPreset("classic", nil)}
	entrant := arena.NewBuiltInEntrant(classic.Name, classic.Params)
	game := arena.Game{Setup: arena.Final(), Seed: 1, Seats: []arena.Entrant{entrant, entrant}, Log: &replay.Log{}}
	game.Ticks, game.Tell = 200, true
	fixture.Must(game.Play(t.Context()))
	countMismatches := func() (count int) {
		for tick := 97; tick < game.Ticks; tick += 6 {
			if a := fixture.Must(explain.AnalyzeMove(game.Log, tick, "1", classic)); a.Command != a.Move {
				count++
			}
		}
		return count
	}
	if count := countMismatches(); count != 0 {
		t.Errorf("the adviser classic differs from the logged bot classic in %d moves, expected 0", count)
	}
	game.Log.BotLimits = nil
	if countMismatches() == 0 {
		t.Error("0 moves depend on the game length, expected at least 1")
	}
}

func TestAdviserObservesEarlierMoves(t *testing.T) {
	quick := explain.Adviser{Name: "quick", Params: fixture.NewPreset("quick", nil)}
	policyBot, classicBot := arena.NewBuiltInEntrant(quick.Name, quick.Params), arena.NewBuiltInEntrant("classic", fixture.NewPreset("classic", nil))
	game := arena.Game{Setup: arena.Final(), Seed: 1, Seats: []arena.Entrant{policyBot, policyBot, classicBot, classicBot}, Log: &replay.Log{}}
	game.Ticks, game.BonusChance = 1500, 0
	fixture.Must(game.Play(t.Context()))
	var a *explain.Analysis
	for tick := 31; tick < game.Ticks; tick += 204 {
		a = fixture.Must(explain.AnalyzeMove(game.Log, tick, "1", quick))
		if a.Debug != a.SeatDebug || a.Command != a.Move {
			t.Errorf("tick %d: got %s with debug %q, expected %s with debug %q", tick, a.Command, a.Debug, a.Move, a.SeatDebug)
		}
	}
	for i, expected := range []string{"policy", "model", "model"} {
		if p := a.Predictions[i]; p.Predictor != expected || p.Moves < 15 || p.Correct < p.Moves*2/3 || len(p.Cells) == 0 {
			t.Errorf("got %+v, expected predictor %q with at least 15 moves, of which at least two thirds are predicted correctly", p, expected)
		}
	}
}

func TestVerdictListsFatalMoves(t *testing.T) {
	log := &replay.Log{IsBotInput: true}
	position := fixture.ParseBoard(`
		A<.a.a.
		.a. .a.
		.a.a.a.
		a a . .`)
	position.Players[0].Key = "i"
	log.Board = position.Board
	log.AddFrame(position)
	a := fixture.Must(explain.AnalyzeMove(log, 1, "", explain.Adviser{Name: "best", Params: fixture.NewFastPreset("best")}))
	if expected := "every move is fatal: up leaves the board, left leaves the board, down crosses its own tail"; a.Verdict != expected {
		t.Errorf("got %q, expected %q", a.Verdict, expected)
	}
}

func TestRouteScoreMatchesTermsAndUnratedMoveHasNilValue(t *testing.T) {
	params := fixture.NewPreset("best", nil)
	params.Search.Playouts, params.Search.Steps = 1, 10
	closedPlayoutCount, unratedCount := 0, 0
	for _, view := range fixture.LoadViews(t, "game-100", 37) {
		for _, o := range explain.AnalyzeView(view, bot.New(view.Board, params, bot.DefaultSettings())).Options {
			if (o.Value == nil) != (o.Playouts == 0) {
				t.Errorf("tick %d: %s has %d playouts and the value %v, expected a nil value if and only if it has 0 playouts", view.Tick, o.Direction, o.Playouts, o.Value)
			}
			if o.Value == nil {
				unratedCount++
			}
			for _, r := range o.Routes {
				points := 0.0
				for _, term := range r.Terms {
					points += term.Points
				}
				if r.ClosesLoop && math.Abs(r.Score*float64(r.Ticks)-points) > 1e-6 {
					t.Errorf("tick %d: %s %s has %v points in %d ticks and the score %v, expected a score of points / ticks",
						view.Tick, r.Kind, r.Steps, points, r.Ticks, r.Score)
				}
				if r.ClosesLoop && r.Kind == "playout" {
					closedPlayoutCount++
				}
			}
		}
	}
	if closedPlayoutCount == 0 || unratedCount == 0 {
		t.Errorf("got %d playouts that close a loop and %d unrated moves, expected at least 1 of each", closedPlayoutCount, unratedCount)
	}
}
