package bot_test

import (
	"errors"
	"math"
	"strings"
	"testing"

	"paperio/bot"
	"paperio/internal/fixture"
	"paperio/routes"
	"paperio/world"
)

const twoPlayerBoard = `
	a a a . . . . .
	a A>a . . . . .
	a a a . . . b b
	. . . . . . b B^`

func TestAnalysisWithoutPolicyReturnsNoSearchResults(t *testing.T) {
	view := fixture.ParseBoard(twoPlayerBoard)
	player := bot.New(view.Board, fixture.NewPreset("classic", nil), bot.DefaultSettings())
	player.Rate(view, 8, world.Up, world.Right)
	options := player.ExtendRating(16, world.Up, world.Right)
	if len(options) != 3 || options[0].Search.Playouts != 0 || player.StandardError(world.Up, world.Right) != 0 {
		t.Errorf("the options are %v, expected three options without playouts", options)
	}
	_, evaluateErr := player.EvaluatePosition(view)
	_, planErr := player.RatePlan(view, 8, routes.Route{world.Up})
	if !errors.Is(evaluateErr, bot.ErrNoPolicy) || !errors.Is(planErr, bot.ErrNoPolicy) {
		t.Errorf("the errors are %v and %v, expected ErrNoPolicy", evaluateErr, planErr)
	}
}

func TestRatePlanRejectsInvalidPlan(t *testing.T) {
	view := fixture.ParseBoard(twoPlayerBoard)
	player := bot.New(view.Board, fixture.NewPreset("best", map[string]float64{"playout_steps": 2}), bot.DefaultSettings())
	for expected, plan := range map[string]routes.Route{
		"the plan has 0 moves":                           nil,
		"the plan has 3 moves, expected 1 to 2":          {world.Up, world.Right, world.Right},
		"plan[0] is left while the bot is heading right": {world.Left},
		"plan[1] is down while the bot is heading up":    {world.Up, world.Down},
		"expected one of the four directions":            {world.NoDirection},
	} {
		if _, err := player.RatePlan(view, 8, plan); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("the error is %v, expected %q", err, expected)
		}
	}
}

func TestRateIsIndependentOfOtherMovesOnRecordedPositions(t *testing.T) {
	params := fixture.NewPreset("best", map[string]float64{"playout_steps": 8})
	for _, view := range fixture.LoadViews(t, "game-100", 307) {
		player := bot.New(view.Board, params, bot.DefaultSettings().WithoutTimeLimits())
		gains := map[world.Direction]float64{}
		for _, option := range player.Rate(view, 8, world.Up, world.Down, world.Left, world.Right) {
			gains[option.Direction] = option.Search.Gain
			if sum := option.Search.Breakdown.Sum(); math.Abs(float64(sum)-option.Search.Gain) > 0.01 {
				t.Errorf("tick %d: the breakdown of %v sums to %v, expected %v", view.Tick, option.Direction, sum, option.Search.Gain)
			}
		}
		for move, expected := range gains {
			for _, option := range player.Rate(view, 8, move) {
				if option.Direction == move && option.Search.Gain != expected {
					t.Errorf("tick %d: the gain of %v is %v when rated alone, expected %v as when rated with the other moves", view.Tick, move, option.Search.Gain, expected)
				}
			}
		}
	}
}
