package selfplay

import (
	"errors"
	"runtime"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"paperio/internal/features"
	"paperio/internal/fixture"
)

// readRows returns a copy of the rows of v. It reuses each slice of buffers that has enough capacity.
func readRows(tb testing.TB, v *Vector, buffers Rows) Rows {
	tb.Helper()
	counts := v.CountRows()
	rows := Rows{
		resizeSlice(buffers.Observations, counts.Decisions*int64(v.shards[0].encoder.CountValues())),
		resizeSlice(buffers.Decisions, counts.Decisions), resizeSlice(buffers.Outcomes, counts.Outcomes), resizeSlice(buffers.Results, counts.Results),
	}
	if err := v.CopyRows(rows); err != nil {
		tb.Fatal(err)
	}
	return rows
}

func resizeSlice[T any](items []T, length int64) []T {
	return slices.Grow(items[:0], int(length))[:length]
}

// playFirstAllowedMoves calls v.Step with the first allowed move of each decision in rows.
// It returns the new rows, reusing the slices of rows.
func playFirstAllowedMoves(tb testing.TB, v *Vector, rows Rows) Rows {
	tb.Helper()
	moves := make([]int64, len(rows.Decisions))
	for i, decision := range rows.Decisions {
		moves[i] = int64(slices.Index(decision.Allowed[:], true))
	}
	if err := v.Step(moves); err != nil {
		tb.Fatal(err)
	}
	return readRows(tb, v, rows)
}

func startVector(tb testing.TB, config Config, encoder Encoder) (*Vector, Rows) {
	tb.Helper()
	v := fixture.Must(NewVector(config, encoder))
	if err := v.Reset(1); err != nil {
		tb.Fatal(err)
	}
	return v, readRows(tb, v, Rows{})
}

func TestVectorRowsDoNotDependOnCoreCount(t *testing.T) {
	config := newBasicConfig(3, 100, NewPassiveOpponent())
	config.GameCount, config.Setup.BonusChance = 37, 5
	playGames := func(coreCount int) Rows {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(coreCount))
		v, rows := startVector(t, config, NewInputEncoder(features.BasicVersion))
		for range 30 {
			rows = playFirstAllowedMoves(t, v, rows)
		}
		return rows
	}
	expected := playGames(1)
	if len(expected.Decisions) == 0 || !slices.IsSortedFunc(expected.Decisions, func(a, b DecisionRow) int { return int(a.Agent - b.Agent) }) {
		t.Errorf("decisions are %v, expected at least one, sorted by agent", expected.Decisions)
	}
	if diff := cmp.Diff(expected, playGames(4)); diff != "" {
		t.Errorf("the rows on 4 cores differ from the rows on 1 core (-expected +actual):\n%s", diff)
	}
}

func TestVectorReturnsPanicAsErrorAndRecoversAtReset(t *testing.T) {
	config := newBasicConfig(2, 100)
	config.GameCount = 8
	encoder, shouldPanic := NewInputEncoder(features.BasicVersion), false
	encodeInputs := encoder.Encode
	encoder.Encode = func(d Decision, observation []float32) features.Choices {
		if shouldPanic {
			panic("encoder failure")
		}
		return encodeInputs(d, observation)
	}
	v, rows := startVector(t, config, encoder)
	shouldPanic = true
	for _, expected := range []error{ErrPanic, ErrNotReset} {
		if err := v.Step(make([]int64, len(rows.Decisions))); !errors.Is(err, expected) {
			t.Errorf("Step returned %v, expected %v", err, expected)
		}
	}
	shouldPanic = false
	if err := v.Reset(1); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(rows, readRows(t, v, Rows{})); diff != "" {
		t.Errorf("the rows after the second Reset differ from the rows after the first (-expected +actual):\n%s", diff)
	}
}
