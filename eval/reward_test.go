package eval_test

import (
	"math"
	"testing"

	"paperio/eval"
	"paperio/internal/features"
	"paperio/internal/fixture"
	"paperio/world"
)

const twoPlayerBoard = `
	. . . . . . . . . . . .
	a a a a . . . . . . . .
	.ab b A^. . . . . . . .
	.a.a.a.a. . . . . . . .
	. . . . . . . . . . b b
	. . . . . . . . . . B^b`

const threePlayerBoard = `
	A>a a . . . . . . . . .
	. . . . . . . . . . . .
	. . . . . . . . . . . .
	C>c c . . . . . . . . .
	. . . . . . . . . . . .
	. . . . . . . . . b B<b`

// measureGain returns the reward of seat 0 for one tick in which change modifies twoPlayerBoard. The game ends remainingTicks ticks later.
func measureGain(remainingTicks int, change func(*world.State)) float32 {
	state := fixture.ParseBoard(twoPlayerBoard)
	position := features.NewPosition(state.Board)
	position.Update(state)
	reward := eval.NewReward(position, 0, state.Tick+1+remainingTicks)
	change(state)
	state.Tick++
	position.Update(state)
	if !state.Players[0].Alive {
		return reward.Gain(position, 1) - reward.DeathCost(state)
	}
	return reward.Gain(position, 1)
}

func killPlayer(state *world.State, victim, killer int) {
	p := &state.Players[victim]
	p.Alive, p.DiedAt, p.KilledBy = false, state.Tick, killer
}

func TestRewardCountsOnlyDeathsCausedByPlayerOrVictim(t *testing.T) {
	const remainingTicks, victim, thirdSeat = 1200, 1, 2
	measureKillGain := func(killer int) float32 {
		return measureGain(remainingTicks, func(s *world.State) { killPlayer(s, victim, killer) })
	}
	// The only opponent's projected score decreases by 200 remaining steps times 5.8 points per step.
	if difference := measureKillGain(0) - measureKillGain(thirdSeat); math.Abs(float64(difference)-1160) > 0.01 {
		t.Errorf("the gain of the player's kill minus the gain of a third player's kill is %v, expected 1160", difference)
	}
	if killGain, selfInflictedGain := measureKillGain(0), measureKillGain(victim); killGain != selfInflictedGain {
		t.Errorf("a self-inflicted death gains %v, expected %v as for a kill by seat 0", selfInflictedGain, killGain)
	}
}

func TestRewardForKillDependsOnVictimRank(t *testing.T) {
	const remainingTicks = 1200
	state := fixture.ParseBoard(threePlayerBoard)
	state.Players[1].Score = 1000
	measureKillGain := func(victim int) float32 {
		position, stateAfterKill := features.NewPosition(state.Board), state.Clone()
		position.Update(state)
		reward := eval.NewReward(position, 0, state.Tick+remainingTicks)
		killPlayer(stateAfterKill, victim, 0)
		position.Update(stateAfterKill)
		return reward.SplitGain(position).Kills
	}
	if leaderGain, lastRankedGain := measureKillGain(1), measureKillGain(2); leaderGain < 900 || lastRankedGain > 5 {
		t.Errorf("the gain is %v for killing the leader and %v for killing the last-ranked player, expected at least 900 and at most 5", leaderGain, lastRankedGain)
	}
}

func TestRewardCreditsDeathByTerritoryLossOnlyToCapturer(t *testing.T) {
	const thirdPlayer, victim, capturer = 0, 1, 2
	state := fixture.ParseBoard(`
		A>a a a . . . . . . . .
		. . . . . . . . . . . .
		c c c . . . . . . . . .
		.cb C^. . . . . . . . .
		.c.c.c. . . . .b.bB>. .`)
	position := features.NewPosition(state.Board)
	position.Update(state)
	thirdPlayerReward, capturerReward := eval.NewReward(position, thirdPlayer, 2500), eval.NewReward(position, capturer, 2500)
	state.AdvanceToNextMove(2500, nil)
	state.AdvanceToNextMove(2500, nil)
	if state.Players[victim].Alive || state.Players[victim].KilledBy != capturer {
		t.Fatalf("KilledBy is %d, expected %d:\n%s", state.Players[victim].KilledBy, capturer, state.Draw(nil))
	}
	position.Update(state)
	if gain := thirdPlayerReward.SplitGain(position).Kills; gain != 0 {
		t.Errorf("the third player gains %v for the death, expected 0", gain)
	}
	if gain := capturerReward.SplitGain(position).Kills; gain < 100 {
		t.Errorf("the player that captured the territory gains %v for the death, expected at least 100", gain)
	}
}

func TestRewardSubtractsOpponentGainsAfterOwnDeath(t *testing.T) {
	const opponentGain = 500
	for _, remainingTicks := range []int{0, 6, 2000} {
		gainIfAlive := measureGain(remainingTicks, func(s *world.State) { s.Players[1].Score += opponentGain })
		gainIfDead := measureGain(remainingTicks, func(s *world.State) { s.Players[1].Score += opponentGain; killPlayer(s, 0, 1) })
		if gainIfAlive > -opponentGain || gainIfDead >= gainIfAlive {
			t.Errorf("with %d ticks remaining, gainIfAlive is %v and gainIfDead is %v, expected gainIfDead < gainIfAlive <= %d", remainingTicks, gainIfAlive, gainIfDead, -opponentGain)
		}
	}
}

func TestRewardIncludesUnclosedLoopUntilGameEnds(t *testing.T) {
	const remainingTicks = 1
	referenceGain := measureGain(remainingTicks, func(*world.State) {})
	// When the opponent dies, its two cells inside the loop become neutral, so each is worth 1 point instead of 5.
	if gain := measureGain(remainingTicks, func(s *world.State) { killPlayer(s, 1, 0) }); gain < referenceGain-2*4 {
		t.Errorf("the last opponent's death gains %v, expected at least %v", gain, referenceGain-2*4)
	}
	// At the end of the game, the unclosed loop no longer counts: 6 neutral cells of 1 point and 2 opponent cells of 5 points.
	if gain, expected := measureGain(0, func(*world.State) {}), referenceGain-(6+2*5); gain != expected {
		t.Errorf("an unclosed loop at the end of the game gains %v, expected %v", gain, expected)
	}
}
