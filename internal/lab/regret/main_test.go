package main

import (
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"paperio/internal/fixture"
)

func TestRegretIsZeroOnlyForReferenceSearch(t *testing.T) {
	const overrides = "playouts=8,playout_steps=4,changes=0,least_odds=0,odds_weight=0"
	path := filepath.Join(t.TempDir(), "positions.jsonl")
	if err := run(t.Context(), []string{"-create", "10", "-reference", overrides, path}, io.Discard); err != nil {
		t.Fatal(err)
	}
	positions := fixture.Must(readPositions(path))
	reference := fixture.Must(applyOverrides(fixture.NewPreset("best", nil), overrides))
	reference.Search.Seed = referenceSeed
	regrets, evaluationCount, err := measureRegrets(positions, reference)
	if err != nil || len(regrets) != 10 || slices.Max(regrets) != 0 || evaluationCount == 0 {
		t.Errorf("reference search: got regrets %v, %d evaluations and error %v, expected 10 zero regrets, at least 1 evaluation and no error", regrets, evaluationCount, err)
	}

	// With the gains negated, the move that the reference search chooses has the lowest gain.
	gains := positions[0].Gains
	values := slices.Collect(maps.Values(gains))
	for move := range gains {
		gains[move] = -gains[move]
	}
	expected := slices.Max(values) - slices.Min(values)
	if regrets, _, err := measureRegrets(positions[:1], reference); err != nil || regrets[0] != expected {
		t.Errorf("worst move: got regrets %v and error %v, expected a regret of %v", regrets, err, expected)
	}

	var table strings.Builder
	if err := run(t.Context(), []string{"-bot", "quick", path, "playouts=8,playout_steps=2"}, &table); err != nil || strings.Count(table.String(), "±") != 4 {
		t.Errorf("got table %q and error %v, expected 2 rows", table.String(), err)
	}
}
