package bench_test

import (
	"testing"

	"paperio/internal/fixture"
	"paperio/internal/lab/bench"
)

func TestMoveHashDependsOnlyOnMoves(t *testing.T) {
	views := fixture.Must(bench.LoadViews())
	if len(views) != 417 {
		t.Fatalf("loaded %d positions, expected 417", len(views))
	}
	getMoveHash := func(preset string, passCount int) string {
		return bench.MeasureBot(preset, fixture.NewPreset(preset, nil), views, passCount).MoveHash
	}
	simpleMoveHash := getMoveHash("simple", 1)
	if twoPassMoveHash := getMoveHash("simple", 2); twoPassMoveHash != simpleMoveHash {
		t.Errorf("two passes give the move hash %s, expected %s", twoPassMoveHash, simpleMoveHash)
	}
	if getMoveHash("classic", 1) == simpleMoveHash {
		t.Errorf("classic and simple both have the move hash %s, expected different hashes", simpleMoveHash)
	}
}
