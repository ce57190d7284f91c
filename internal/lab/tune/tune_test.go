package tune

import (
	"context"
	"math"
	"path/filepath"
	"testing"

	"paperio/arena"
	"paperio/bot"
	"paperio/internal/fixture"
	"paperio/internal/lab/runstate"
)

func newTestRun(t *testing.T, bots []runstate.Bot, gameCount int) *runstate.Run {
	return &runstate.Run{
		Setup: arena.Final(), Start: bots[0], Opponents: bots[1:], Seed: 1, GameCount: gameCount, JobCount: 2,
		OutputPath: filepath.Join(t.TempDir(), "tuned.json"), ReportProgress: func(int, string) {}, Notify: func(string) {},
	}
}

// newSyntheticGame returns a playFunc that assigns each seat the score from computeScore without playing.
func newSyntheticGame(computeScore func(seed int64, seat int, entrant arena.Entrant) float64) playFunc {
	return func(game *arena.Game, _ context.Context) (outcome arena.Outcome, _ error) {
		for seat, entrant := range game.Seats {
			outcome.Players = append(outcome.Players, arena.SeatResult{Score: int(computeScore(game.Seed, seat, entrant))})
		}
		return outcome, nil
	}
}

// builtInOptimum is greater than the classic preset's value for one parameter, and less than it for the other.
var (
	builtInOptimum = map[string]float64{"boundary_worth": 2, "nitro_worth": 5}
	builtInNames   = []string{"boundary_worth", "nitro_worth"}
	builtInSpecs   = fixture.Must(selectSpecs(builtInNames))
)

func countStepsFromOptimum(spec bot.Spec, params *bot.Params) float64 {
	return math.Abs(spec.Get(params)-builtInOptimum[spec.Name]) / spec.TuningStep
}

var playBuiltInGame = newSyntheticGame(func(_ int64, _ int, entrant arena.Entrant) float64 {
	score := 1000.0
	for _, spec := range builtInSpecs {
		score -= 50 * countStepsFromOptimum(spec, entrant.Params)
	}
	return score
})

func TestBuiltInConvergesToKnownOptimum(t *testing.T) {
	run := newTestRun(t, fixture.Must(runstate.ParseBots("classic", "simple")), 400)
	result := fixture.Must(tuneBuiltIn(t.Context(), run, builtInNames, playBuiltInGame))
	tuned := fixture.Must(bot.LoadParams(run.OutputPath))
	for _, spec := range builtInSpecs {
		startDistance, tunedDistance := countStepsFromOptimum(spec, run.Start.Params), countStepsFromOptimum(spec, &tuned)
		if startDistance < 1 || tunedDistance > 0.5 {
			t.Errorf("%s is %.2f steps from its optimum before tuning and %.2f after, expected at least 1 and at most 0.5", spec.Name, startDistance, tunedDistance)
		}
	}
	if firstRound, lastRound := result.History[0], result.History[len(result.History)-1]; *lastRound.Score <= *firstRound.Score || lastRound.GameCount != 400 {
		t.Errorf("the score changed from %v to %v in %d games, expected an increase in 400 games", *firstRound.Score, *lastRound.Score, lastRound.GameCount)
	}
}

func TestResumedRunIgnoresChangedPreset(t *testing.T) {
	run := newTestRun(t, fixture.Must(runstate.ParseBots("classic", "simple")), maxRoundGameCount)
	original := *run.Start.Params
	fixture.Must(tuneBuiltIn(t.Context(), run, builtInNames, playBuiltInGame))

	run.GameCount *= 2
	run.Start.ID, run.Start.Params = "next release", new(fixture.NewPreset("looper", map[string]float64{"nitro_worth": 99}))
	result := fixture.Must(tuneBuiltIn(t.Context(), run, builtInNames, playBuiltInGame))
	if len(result.History) != 2 {
		t.Errorf("the history has %d rounds, expected 2", len(result.History))
	}
	if start := *result.Matchup.Baseline.Params; start != original {
		t.Errorf("the matchup's starting bot is %+v, expected %+v", start, original)
	}
	if length := result.Matchup.Trained.Params.Classic.Length; length != original.Classic.Length {
		t.Errorf("the result has length %d, expected the original %d", length, original.Classic.Length)
	}
}
