package arena_test

import (
	"maps"
	"slices"
	"testing"

	"paperio/arena"
	"paperio/internal/fixture"
	"paperio/replay"
	"paperio/world"
)

func TestEveryEntrantIsAssignedEverySeatEquallyOften(t *testing.T) {
	entrants := fixture.Must(arena.ParseEntrants([]string{"a=simple", "b=simple", "c=simple", "d=simple", "e=simple", "f=simple", "g=simple"}))
	seatCounts := map[[2]any]int{}
	for seed := int64(1); seed <= 21; seed++ {
		for seat, entrant := range arena.AssignSeats(entrants, seed) {
			seatCounts[[2]any{seat, entrant.Name}]++
		}
	}
	if counts := slices.Collect(maps.Values(seatCounts)); len(counts) != 6*7 || slices.Min(counts) != 3 {
		t.Errorf("seat counts are %v, expected 3 for each seat and entrant", seatCounts)
	}
}

func playLoggedGame(t *testing.T, preset string, seed int64) (*replay.Log, arena.Outcome) {
	game := arena.Game{Setup: arena.Final(), Seed: seed, Log: &replay.Log{}, Seats: arena.FillSeats(fixture.Must(arena.ParseEntrants([]string{preset})), 6)}
	game.Ticks, game.BonusChance = 500, 50
	return game.Log, fixture.Must(game.Play(t.Context()))
}

func TestSeedDeterminesGameAndLogPassesVerification(t *testing.T) {
	log, outcome := playLoggedGame(t, "classic", 1)
	_, sameSeedOutcome := playLoggedGame(t, "classic", 1)
	_, otherSeedOutcome := playLoggedGame(t, "classic", 2)
	if err := log.Verify(world.StandardScores()); err != nil || outcome.MovesHash != sameSeedOutcome.MovesHash || outcome.MovesHash == otherSeedOutcome.MovesHash {
		t.Errorf("verification error %v; hashes %s, %s and %s, expected only the first two to be equal", err, outcome.MovesHash, sameSeedOutcome.MovesHash, otherSeedOutcome.MovesHash)
	}
}

func TestBonusSpawnsDoNotDependOnPlayers(t *testing.T) {
	findSecondBonus := func(preset string) (int, world.BonusKind) {
		log, _ := playLoggedGame(t, preset, 5)
		frameIndex := slices.IndexFunc(log.Frames, func(f replay.Frame) bool { return len(f.Bonuses) > 1 })
		return frameIndex, log.Frames[frameIndex].Bonuses[1].Kind
	}
	classicFrame, classicKind := findSecondBonus("classic")
	if simpleFrame, simpleKind := findSecondBonus("simple"); classicFrame != simpleFrame || classicKind != simpleKind {
		t.Errorf("the second bonus is %v in frame %d with classic and %v in frame %d with simple, expected no difference", classicKind, classicFrame, simpleKind, simpleFrame)
	}
}

func BenchmarkSimulation(b *testing.B) {
	log := fixture.Must(replay.Open(fixture.Path("games/game-100.visio.gz")))
	for b.Loop() {
		fixture.Must(log.Replay())
	}
}
