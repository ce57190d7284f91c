package rating

import (
	"testing"

	"paperio/internal/fixture"
	"paperio/world"
)

func TestOutcomeMeasuresScriptedPlayout(t *testing.T) {
	// A cuts the tail of B, closes a loop over two former cells of B, and then makes one idle step.
	root := fixture.ParseBoard(`
		. . . . . . . . . . . . C>c c c c c c c
		a a A>.b.b.b.b.bB>. . . . . . . . . . .
		a a a b b . . . . . . . . . . . . . . .
		a a a . . . . . . . . . . . . . . . . .`)
	recorder, state := newOutcomeRecorder(root.Board), root.Clone()
	recorder.reset(root)
	for _, move := range []world.Direction{world.Right, world.Right, world.Down, world.Left, world.Left, world.Left} {
		state.Players[0].Steer(move)
		state.AdvanceToNextMove(100, nil)
		recorder.recordState(world.Right, 0, state)
	}
	actual := recorder.measureOutcome(world.Right, 1, 100)
	if actual.reward.OwnPoints != 54 || actual.reward.Kills <= 0 {
		t.Errorf("the reward is %+v, expected 54 own points and a positive kill reward", actual.reward)
	}
	// A's head ends at column 1, row 1. There are 28 cells within 6 steps of it, of which A owns 13 and C owns none.
	expected := outcome{reward: actual.reward, firstLoopSteps: 5, idleSteps: 1, cutCount: 1, scoredPoints: 54, enemyCells: 2, nearbyPoints: 28 - 13}
	expected.killCounts[1] = 1
	if actual != expected {
		t.Errorf("got %+v, expected %+v", actual, expected)
	}
}
