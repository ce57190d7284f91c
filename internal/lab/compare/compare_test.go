package compare_test

import (
	"path/filepath"
	"slices"
	"testing"

	"paperio/arena"
	"paperio/internal/fixture"
	"paperio/internal/lab/compare"
	"paperio/internal/lab/results"
)

func TestComparisonMeasuresScoreOrLead(t *testing.T) {
	bots, setup := fixture.Must(arena.ParseEntrants([]string{"classic", "simple", "hunter"})), arena.Final()
	setup.Ticks = 600
	var scores, leads [2]int
	for i := range scores {
		game := arena.Game{Setup: setup, Seed: 2, Seats: []arena.Entrant{bots[i], bots[2]}}
		players := fixture.Must(game.Play(t.Context())).Players
		scores[i], leads[i] = players[0].Score, players[0].Score-players[1].Score
	}
	if scores[0]-scores[1] == leads[0]-leads[1] {
		t.Fatal("the score difference equals the lead difference, so the test cannot distinguish the measures")
	}
	for measure, expected := range map[compare.Measure]int{compare.Score: scores[0] - scores[1], compare.Lead: leads[0] - leads[1]} {
		comparison := compare.Comparison{Setup: setup, New: bots[0], Old: bots[1], Opponents: bots[2:], Players: 2, Seed: 2, MaxPairs: 1, Jobs: 1, Measure: measure}
		if actual := fixture.Must(comparison.Run(t.Context(), func() {})).Difference.Value; actual != float64(expected) {
			t.Errorf("measure %s: the difference is %v, expected %d", measure, actual, expected)
		}
	}
}

func TestNewAndOldBotsHaveEqualOpeningLengths(t *testing.T) {
	setup, path := arena.Final(), filepath.Join(t.TempDir(), "r.jsonl")
	setup.Ticks, setup.Opening, setup.BuiltInOpening = 60, 0, 4
	preset := fixture.Must(arena.ParseEntrant("simple"))
	withoutOpening := arena.InProcess("custom", preset.Params.NewPlayer)
	comparison := compare.Comparison{
		Setup: setup, New: withoutOpening, Old: preset, Opponents: []arena.Entrant{preset}, Players: 2, Seed: 2, MaxPairs: 1, Jobs: 1,
		Options: results.Options{ResultsPath: path},
	}
	fixture.Must(comparison.Run(t.Context(), func() {}))
	for _, line := range []int{1, 2} {
		lengths := setup.RecordedOpeningLengths(fixture.Must(results.SelectRecord(path, nil, line)).Players)
		if expected := []int{0, 4}; !slices.Equal(lengths, expected) {
			t.Errorf("line %d of the results file has the opening lengths %v, expected %v", line, lengths, expected)
		}
	}
}
