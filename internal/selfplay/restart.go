package selfplay

import (
	"math/rand/v2"

	"paperio/internal/features"
	"paperio/world"
)

// Kills and deaths largely determine a game's result, but are too rare to be learned quickly from whole games.
// A restart replays, with new random numbers, a position that led to a kill or a death.
const (
	snapshotIntervalSteps = 6
	maxSnapshotCount      = 4  // per game; a restart therefore begins up to 24 steps before the death
	maxRestartCount       = 32 // per Environment
	stepsAfterDeath       = 8  // a restart is truncated this many steps after the tick of the original death

	// modelKillRestartProbability is the probability that a kill of the opponent model (NewModelOpponent) is stored as a restart. The model
	// is much easier to kill than a real bot, so its deaths would otherwise dominate the restarts.
	modelKillRestartProbability = 0.5
)

// snapshot is an earlier state of a game.
type snapshot struct {
	state     *world.State
	buffers   *boardBuffers
	opponents [world.MaxPlayers]*poolMember
	styles    features.SeatValues
}

// restart is a snapshot taken shortly before a death, with the tick at which its replay is truncated.
type restart struct {
	snapshot
	truncationTick int
}

// takeSnapshot stores the game's state, if snapshotIntervalSteps have passed since the previous snapshot.
func (g *game) takeSnapshot() {
	if last := len(g.snapshots) - 1; last >= 0 && g.state.Tick < g.snapshots[last].state.Tick+g.convertStepsToTicks(snapshotIntervalSteps) {
		return
	}
	s := snapshot{buffers: g.buffers, styles: g.styles}
	for i := range g.seats {
		s.opponents[i] = g.seats[i].opponent
	}
	if len(g.snapshots) == maxSnapshotCount {
		s.state = g.snapshots[0].state // reuse the memory of the oldest snapshot, which is dropped
		s.state.CopyFrom(g.state)
	} else {
		s.state = g.state.Clone()
	}
	g.snapshots = appendBounded(g.snapshots, s, maxSnapshotCount)
}

// collectRestarts stores a restart for each kill by a learner and each death of a learner since the last Observe.
func (e *Environment) collectRestarts(g *game) {
	for i := range g.state.Players {
		p := &g.state.Players[i]
		if !p.Alive && p.DiedAt >= g.observedTick && len(g.snapshots) > 0 && e.shouldStoreRestart(g, i) {
			r := restart{sampleItem(g.snapshots, e.random), g.state.Tick + g.convertStepsToTicks(stepsAfterDeath)}
			r.state = r.state.Clone()
			e.restarts = appendBounded(e.restarts, r, maxRestartCount)
		}
	}
	g.takeSnapshot()
}

func (e *Environment) shouldStoreRestart(g *game, victim int) bool {
	opponent, killer := g.seats[victim].opponent, g.state.Players[victim].KilledBy
	switch {
	case opponent == nil:
		return true
	case killer == world.NoSeat || g.seats[killer].opponent != nil:
		return false
	}
	return !opponent.isModel || e.random.Float64() < modelKillRestartProbability
}

// restartGame replaces g with a randomly chosen stored restart.
func (e *Environment) restartGame(g *game) {
	r := sampleItem(e.restarts, e.random)
	*g = game{state: r.state.Clone(), buffers: r.buffers, spawner: g.spawner, styles: r.styles, isRestart: true, truncationTick: r.truncationTick}
	for i, opponent := range r.opponents {
		g.seats[i].opponent = opponent
	}
}

func sampleItem[T any](items []T, random *rand.Rand) T { return items[random.IntN(len(items))] }

// appendBounded appends item, and drops the oldest item if the length would exceed maxCount.
func appendBounded[T any](items []T, item T, maxCount int) []T {
	items = append(items, item)
	return items[max(len(items)-maxCount, 0):]
}
