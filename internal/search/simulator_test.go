package search

import (
	"testing"

	"paperio/world"
)

const openLoopBoard = `
	. . . . . . . . . . . .
	a a a a . . . . . . . .
	.ab b A^. . . . . . . .
	.a.a.a.a. . . . . . . .
	. . . . . . . . . . b b
	. . . . . . . . . . B^b`

func TestPlayoutEndsWhenLastOpponentDies(t *testing.T) {
	view := parseBoard(t, `
		a a a a a a a a . . . .
		A>a a a a a a a . . . .
		a a a a a a a a . . b B>`)
	policy := &cellPolicy{}
	newTestSearcher(view, DefaultConfig(), policy.evaluate, evaluateStraight).RateMoves(view, distantHorizon, MoveSet{world.Right: true}, BatchSize)
	if policy.callCount != 1 {
		t.Errorf("the policy evaluated %d positions, expected 1 (the root)", policy.callCount)
	}
}

func TestGainExcludesOpenLoopAtGameEnd(t *testing.T) {
	view := parseBoard(t, openLoopBoard)
	searcher := newTestSearcher(view, DefaultConfig(), evaluateUniform, evaluateUniform)
	stepTicks := view.StepTicks(view.Speed)
	results := searcher.RateMoves(view, world.Horizon{CloseDeadline: stepTicks, End: stepTicks}, MoveSet{world.Up: true, world.Right: true}, BatchSize)
	const expected = 6 + 2*5 // six tail cells at 1 point each, and two enclosed cells of the opponent at 5 points each
	if difference := results[world.Up].Gain - results[world.Right].Gain; difference != expected {
		t.Errorf("closing the loop gains %v more than moving right, expected %v", difference, expected)
	}
	if route := results[world.Up].Route; route.String() != "U1" {
		t.Errorf("the route is %v, expected U1", route)
	}
	if standardError := searcher.StandardError(world.Up, world.Right); standardError != 0 {
		t.Errorf("a deterministic difference has the standard error %v, expected 0", standardError)
	}
}

func TestDeathCostReducesGain(t *testing.T) {
	view := parseBoard(t, openLoopBoard)
	view.Players[0].Direction = world.Right
	config := DefaultConfig()
	config.Steps = 2
	searcher := newTestSearcher(view, config, evaluateUniform, evaluateUniform)
	results := searcher.RateMoves(view, world.Horizon{CloseDeadline: 2499, End: 2499}, MoveSet{world.Down: true, world.Up: true}, BatchSize)
	if downGain, upGain := results[world.Down].Gain, results[world.Up].Gain; downGain > -1500 || upGain < -500 {
		t.Errorf("entering the bot's own tail gains %v and closing the loop %v, expected at most -1500 and at least -500", downGain, upGain)
	}
}
