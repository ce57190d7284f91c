package search

import (
	"testing"

	"paperio/world"
)

// rateStraightMove rates the move world.Right in drawing, with playouts of three steps and a lambda of 0.5.
func rateStraightMove(t *testing.T, drawing string, policy *cellPolicy) Result {
	t.Helper()
	view := parseBoard(t, drawing)
	config := DefaultConfig()
	config.Steps, config.Lambda = 3, 0.5
	result := newTestSearcher(view, config, policy.evaluate, evaluateStraight).RateMoves(view, distantHorizon, MoveSet{world.Right: true}, 2*BatchSize)[world.Right]
	expectNear(t, "the breakdown's sum", result.Breakdown.Sum(), float32(result.Gain))
	return result
}

func TestBreakdownWeightsSawHitAndValueByLambda(t *testing.T) {
	// The bot collects the saw (W) with its second move. The estimates after its three moves have the weights 1/2, 1/4 and 1/4,
	// and each estimate subtracts a baseline of 1 point per move.
	breakdown := rateStraightMove(t, `
		b B>b b b b b b b b
		. . . . . . . . b b
		A>a aWa a a . . b b
		. . . . . . . . b b`, &cellPolicy{values: map[world.Cell]float32{world.CellAt(3, 1): 40}}).Breakdown
	expectNear(t, "OwnPoints", breakdown.OwnPoints, float32(world.StandardScores().Saw)/2)
	expectNear(t, "PositionValue", breakdown.PositionValue, -1.0/2-2.0/4+(40-3.0)/4)
	expectNear(t, "the bot's saws", breakdown.Bonuses[0][world.Saw], 1)
	expectNear(t, "the opponent's saws", breakdown.Bonuses[1][world.Saw], 0)
	expectNear(t, "the saw's hits", breakdown.SawHits[0][1], 1)
}

func TestBreakdownReportsDeathAndOpponentBonus(t *testing.T) {
	// The bot leaves the board with its second move, and the opponent collects the nitro (N).
	breakdown := rateStraightMove(t, `
		b B>bNb b b b b b b
		. . . . . . . . . .
		. . . . . . a a A>a`, &cellPolicy{}).Breakdown
	if breakdown.DeathCost > -250 || breakdown.DeathRisk != 0 {
		t.Errorf("DeathCost is %v and DeathRisk %v, expected at most -250 (half the cost of death) and 0", breakdown.DeathCost, breakdown.DeathRisk)
	}
	expectNear(t, "the opponent's nitros", breakdown.Bonuses[1][world.Nitro], 1)
}
