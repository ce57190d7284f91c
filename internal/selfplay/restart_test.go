package selfplay

import (
	"testing"

	"paperio/world"
)

const learnerSeat, opponentSeat, otherOpponentSeat = 0, 1, 2

// simulateDeath returns an environment whose first game has snapshots from tick 1 to deathTick. The seat killer kills the seat victim at deathTick.
func simulateDeath(victim, killer, deathTick int) (*Environment, *recordingObserver) {
	e, observer := newObservedEnvironment(newBasicConfig(world.MaxPlayers, 2500, NewPassiveOpponent()))
	g := &e.games[0]
	g.seats[learnerSeat].opponent, g.seats[opponentSeat].opponent, g.seats[otherOpponentSeat].opponent = nil, e.pool[0], e.pool[0]
	for ; g.state.Tick < deathTick; g.state.Tick++ {
		e.collectRestarts(g)
	}
	p := &g.state.Players[victim]
	p.Alive, p.DiedAt, p.KilledBy = false, deathTick, killer
	for _, g.observedTick = range []int{deathTick, deathTick + 1} {
		e.collectRestarts(g)
	}
	return e, observer
}

func TestRestartIsStoredOnlyIfLearnerKillsOrDies(t *testing.T) {
	for _, c := range []struct{ victim, killer, expectedCount int }{
		{opponentSeat, learnerSeat, 1},
		{learnerSeat, opponentSeat, 1},
		{learnerSeat, world.NoSeat, 1},
		{opponentSeat, otherOpponentSeat, 0},
		{opponentSeat, world.NoSeat, 0},
	} {
		if e, _ := simulateDeath(c.victim, c.killer, 1000); len(e.restarts) != c.expectedCount {
			t.Errorf("%+v: there are %d restarts, expected %d", c, len(e.restarts), c.expectedCount)
		}
	}
}

func TestRestartBeginsBeforeDeathTickAndIsTruncatedAfterIt(t *testing.T) {
	const deathTick = 1000
	e, observer := simulateDeath(opponentSeat, learnerSeat, deathTick)
	g := &e.games[0]
	e.restartGame(g)
	maxRewind := g.convertStepsToTicks(snapshotIntervalSteps * maxSnapshotCount)
	if rewind := deathTick - g.state.Tick; rewind <= 0 || rewind > maxRewind || !g.state.Players[opponentSeat].Alive {
		t.Fatalf("the restart rewinds %d ticks, expected 1 to %d with the victim alive", rewind, maxRewind)
	}
	g.state.Tick = deathTick + g.convertStepsToTicks(stepsAfterDeath)
	e.Observe(observer)
	if g.state.Tick != 1 || len(observer.results) != 0 {
		t.Errorf("the next game is at tick %d after %d results, expected tick 1 and no result", g.state.Tick, len(observer.results))
	}
	if stored := e.restarts[0].state; stored.Tick >= deathTick {
		t.Errorf("the stored snapshot is at tick %d, expected before %d", stored.Tick, deathTick)
	}
}
