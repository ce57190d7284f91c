package arena_test

import (
	"slices"
	"testing"

	"paperio/arena"
	"paperio/internal/fixture"
	"paperio/replay"
)

// countOpeningMoves plays a short game, and returns the number of opening moves in its log for each seat.
func countOpeningMoves(t *testing.T, game arena.Game) []int {
	t.Helper()
	game.Ticks, game.Log = 40, &replay.Log{}
	outcome := fixture.Must(game.Play(t.Context()))
	counts := make([]int, len(game.Seats))
	for _, frame := range game.Log.Frames {
		for seat, player := range frame.Players {
			if player.Origin == replay.Opening {
				counts[seat]++
			}
		}
	}
	if recorded := game.RecordedOpeningLengths(outcome.Players); !slices.Equal(recorded, counts) {
		t.Errorf("the outcome has the opening lengths %v, expected %v as in the log", recorded, counts)
	}
	return counts
}

func TestOpeningLengthDependsOnEntrantAndSetup(t *testing.T) {
	seats := []arena.Entrant{fixture.Must(arena.ParseEntrant("simple")), legalEntrant}
	explicitSetup := arena.Final()
	explicitSetup.Opening, explicitSetup.BuiltInOpening = 2, 0
	for name, testCase := range map[string]struct {
		game     arena.Game
		expected []int
	}{
		"default":  {arena.Game{Setup: arena.Final(), Seats: seats}, []int{4, 0}},
		"explicit": {arena.Game{Setup: explicitSetup, Seats: seats}, []int{2, 2}},
		"per seat": {arena.Game{Setup: arena.Final(), Seats: seats, OpeningLengths: []int{0, 3}}, []int{0, 3}},
	} {
		if actual := countOpeningMoves(t, testCase.game); !slices.Equal(actual, testCase.expected) {
			t.Errorf("%s: the opening lengths are %v, expected %v", name, actual, testCase.expected)
		}
	}
}

func TestGamesWithPresetsDifferBySeedWithoutBonuses(t *testing.T) {
	const seedCount = 20
	simple := fixture.Must(arena.ParseEntrant("simple"))
	hashes := map[string]bool{}
	for seed := range int64(seedCount) {
		game := arena.Game{Setup: arena.Final(), Seed: seed, Seats: []arena.Entrant{legalEntrant, simple, simple, simple}}
		game.Ticks, game.BonusChance = 30, 0
		hashes[fixture.Must(game.Play(t.Context())).MovesHash] = true
	}
	if len(hashes) != seedCount {
		t.Errorf("got %d distinct games, expected %d", len(hashes), seedCount)
	}
}

func TestResumeFromKeepsRecordedValueOnlyIfItIsLegacyDefault(t *testing.T) {
	newSetup := func(opening, builtInOpening int, totalSeconds float64, tell bool) arena.Setup {
		setup := arena.Final()
		setup.Opening, setup.BuiltInOpening, setup.TotalSeconds, setup.Tell = opening, builtInOpening, totalSeconds, tell
		return setup
	}
	legacyDefault := newSetup(4, 0, 200, false)
	for name, testCase := range map[string]struct {
		requested, recorded arena.Setup
		canResume           bool
	}{
		"default flags":          {arena.Final(), legacyDefault, true},
		"--total-seconds 3":      {newSetup(0, 4, 3, true), newSetup(4, 0, 3, false), true},
		"--opening 0 is added":   {newSetup(0, 0, 200, false), legacyDefault, false},
		"--opening 2 is omitted": {arena.Final(), newSetup(2, 0, 200, false), false},
		"--tell is added":        {newSetup(0, 4, 200, true), legacyDefault, false},
		"--opening 4 is added to a run with the current defaults": {legacyDefault, arena.Final(), false},
	} {
		if actual := testCase.requested.ResumeFrom(testCase.recorded) == testCase.recorded; actual != testCase.canResume {
			t.Errorf("%s: ResumeFrom(recorded) == recorded is %v, expected %v", name, actual, testCase.canResume)
		}
	}
}
