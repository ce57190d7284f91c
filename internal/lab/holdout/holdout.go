// Package holdout tests a tuned or trained bot against its starting bot (the bot before tuning or training),
// on held-out games or moves.
package holdout

import (
	"context"

	"paperio/arena"
	"paperio/internal/lab/compare"
	"paperio/internal/lab/runstate"
	"paperio/world"
)

// SeedOffset is added to a run's seed to get the first seed of its held-out games. It exceeds the number of games
// in any run, so the held-out games share no seed with the run's other games.
const SeedOffset = 1_000_000_000

// Matchup holds the bots of a held-out test: Trained is the bot after tuning or training,
// Baseline is the same bot before it, and Opponents holds the bots that both play against.
type Matchup struct {
	Trained, Baseline arena.Entrant
	Opponents         []arena.Entrant
}

// Compare plays pairs of new games with the run's setup: one game with m.Trained, and one with m.Baseline in the same seat.
// It plays at most maxGameCount games, rounded up to an even number, and calls reportProgress after each pair.
func (m Matchup) Compare(ctx context.Context, run *runstate.Run, maxGameCount int, reportProgress func()) (compare.Result, error) {
	comparison := compare.Comparison{
		Setup: run.Setup, New: m.Trained, Old: m.Baseline, Opponents: m.Opponents, Players: world.MaxPlayers,
		Seed: run.Seed + SeedOffset, MaxPairs: (maxGameCount + 1) / 2, Jobs: run.JobCount, Gain: compare.DefaultGain,
	}
	return comparison.Run(ctx, reportProgress)
}
