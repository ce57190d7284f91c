package rating

import (
	"math"
	"testing"

	"paperio/bot"
	"paperio/internal/fixture"
	"paperio/scoring"
	"paperio/world"
)

const testLoss = 60

// newTestEvidence returns evidence for two moves whose gains differ by testLoss points and whose measurements are equal.
func newTestEvidence() *evidence {
	view := fixture.ParseBoard(`
		a a .aA>. . . b b
		a a . . . . . B^b
		a a . . . . . b b`)
	view.Players[1].Key = "2"
	p := &pairSample{decision: decision{view: view, played: world.Right}, sampler: &sampler{stepCount: standardSteps}}
	p.playedOption = bot.Option{Option: &scoring.Option{Direction: world.Right}}
	p.betterOption = bot.Option{Option: &scoring.Option{Direction: world.Down}, Search: bot.SearchResult{Gain: testLoss}}
	return &evidence{pairSample: p, moves: [2]moveEvidence{{Option: &p.playedOption}, {Option: &p.betterOption}}}
}

func TestFindCauseSelectsReasonAndDetail(t *testing.T) {
	for _, c := range []struct {
		reason          Reason
		detail          string
		setMeasurements func(played, better *moveEvidence)
	}{
		{"", "", func(_, _ *moveEvidence) {}},
		{"", "", func(played, _ *moveEvidence) { played.reward.OwnPoints, played.nearbyPoints = 50, 200 }},
		{LowerScoringLoop, "own points: 0 instead of 50", func(_, better *moveEvidence) { better.reward.OwnPoints = 50 }},
		{ClosedEarly, "own points: 0 instead of 50; steps until a loop closes: 0 instead of 9", func(_, better *moveEvidence) {
			better.reward.OwnPoints, better.firstLoopSteps = 50, 9
		}},
		{ClosedLate, "own points: 0 instead of 50; steps until a loop closes: 9 instead of 0", func(played, better *moveEvidence) {
			better.reward.OwnPoints, played.firstLoopSteps = 50, 9
		}},
		{StayedIdle, "own points: 0 instead of 50; idle steps: 6 instead of 0", func(played, better *moveEvidence) {
			better.reward.OwnPoints, played.idleSteps = 50, 6
		}},
		{FewerEnemyCells, "own points: 0 instead of 50; enemy cells taken: 0 instead of 8", func(_, better *moveEvidence) {
			better.reward.OwnPoints, better.enemyCells = 50, 8
		}},
		{ConcededPoints, "conceded to seat 2: -40 instead of 0", func(played, _ *moveEvidence) { played.reward.OpponentPoints[1] = -40 }},
		{LostTerritory, "conceded to seat 2: -40 instead of 0; cells lost to it: 7 instead of 0", func(played, _ *moveEvidence) {
			played.reward.OpponentPoints[1], played.lostCells[1] = -40, 7
		}},
		{MissedCut, "kills of seat 2: 0 instead of 0.5", func(_, better *moveEvidence) {
			better.reward.OwnPoints, better.killCounts[1], better.cutCount = 55, 0.5, 0.5
		}},
		{MissedKill, "kills of seat 2: 0 instead of 0.5", func(_, better *moveEvidence) { better.reward.Kills, better.killCounts[1] = 50, 0.5 }},
		{MissedBonus, "nitro pickups: 0 instead of 1", func(_, better *moveEvidence) { better.Search.Breakdown.Bonuses[0][world.Nitro] = 1 }},
		{MissedBonus, "saw pickups: 0 instead of 1; saw hits on opponents: 0 instead of 0", func(_, better *moveEvidence) {
			better.Search.Breakdown.Bonuses[0][world.Saw] = 1
		}},
		{TookSlowdown, "slowdown pickups: 1 instead of 0", func(played, _ *moveEvidence) { played.Search.Breakdown.Bonuses[0][world.Slowdown] = 1 }},
		{MisaimedSaw, "saw hits on opponents: 0 instead of 1", func(played, better *moveEvidence) {
			played.Search.Breakdown.Bonuses[0][world.Saw], better.Search.Breakdown.Bonuses[0][world.Saw] = 1, 1
			better.Search.Breakdown.SawHits[0][1] = 1
		}},
		{HitBySaw, "saw hits by opponents: 1 instead of 0", func(played, _ *moveEvidence) { played.Search.Breakdown.SawHits[1][0] = 1 }},
		{RaisedRisk, "risk of death: -45 instead of 0", func(played, _ *moveEvidence) { played.Search.Breakdown.DeathRisk = -45 }},
		{LowerScoringArea, "points within 6 cells at the end: 0 instead of 100", func(_, better *moveEvidence) { better.nearbyPoints = 100 }},
	} {
		e := newTestEvidence()
		c.setMeasurements(&e.moves[0], &e.moves[1])
		if c.detail != "" {
			c.detail = "in 13 steps, " + c.detail
		}
		if actual := e.findCause(testLoss, minorLossFraction); actual.reason != c.reason || actual.detail != c.detail {
			t.Errorf("got %q (%s), expected %q (%s)", actual.reason, actual.detail, c.reason, c.detail)
		}
		if loss := e.newComparison().Loss; loss != testLoss {
			t.Errorf("%q: the breakdown sums to a loss of %v, expected %v", c.reason, loss, testLoss)
		}
	}
}

func TestLossIgnoresHigherGainOfUnsafeMove(t *testing.T) {
	e := newTestEvidence()
	e.deathCost, e.playedOption.Risk, e.playedOption.Search.Gain = 1000, 20, 2*testLoss
	if loss := e.newComparison().Loss; loss != 30 {
		t.Errorf("the loss is %v, expected 30, which is 3%% of the death cost", loss)
	}
}

func TestRoundToTenthHasNoNegativeZero(t *testing.T) {
	if rounded := RoundToTenth(-0.01); math.Signbit(rounded) {
		t.Errorf("RoundToTenth(-0.01) is %v, expected 0", rounded)
	}
}
