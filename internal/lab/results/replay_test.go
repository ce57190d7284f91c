package results

import (
	"math/rand/v2"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"paperio/arena"
	"paperio/bot"
	"paperio/internal/fixture"
	"paperio/world"
)

// randomPlayer sends no command before tick 5, and then random commands, including illegal ones.
type randomPlayer struct{ random *rand.Rand }

func (p randomPlayer) Move(view *world.State) world.Direction {
	if view.Tick < 5 {
		return world.NoDirection
	}
	if p.random.IntN(4) > 0 {
		return bot.LegalMove(view)
	}
	return world.Direction(p.random.IntN(int(world.NoDirection) + 1))
}

func TestRecordedGameReplaysWithoutBots(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	entrants := append(fixture.Must(arena.ParseEntrants([]string{"simple", "simple"})),
		arena.InProcess("random", func(world.Board, bot.Settings) bot.Player { return randomPlayer{random} }))
	for _, openingLength := range []int{0, 4} {
		setup, path := arena.Final(), filepath.Join(t.TempDir(), "r.jsonl")
		setup.Ticks, setup.BonusChance, setup.Opening = 400, 5, openingLength
		recorder, participants, err := Open(t.Context(), setup, entrants, Options{ResultsPath: path})
		if err != nil {
			t.Fatal(err)
		}
		for seed := range int64(6) {
			playedGame := fixture.Must(recorder.Play(t.Context(), Match{Seed: seed, Seats: arena.AssignSeats(participants, seed)}))
			record := fixture.Must(SelectRecord(path, &seed, playedGame.Line))
			log, err := record.Replay(t.Context())
			if err != nil || len(log.Frames) < record.Ticks {
				t.Fatalf("opening length %d, seed %d: Replay returned the error %v, expected no error and a frame for every tick", openingLength, seed, err)
			}
			record.Commands[0], record.Commands[1] = record.Commands[1], record.Commands[0]
			if _, err := record.Replay(t.Context()); err == nil {
				t.Errorf("opening length %d, seed %d: Replay accepted swapped commands, expected an error", openingLength, seed)
			}
		}
		if err := recorder.Close(); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAddingBotToLargeLeagueSchedulesOnlyItsGames(t *testing.T) {
	options, bots := Options{ResultsPath: filepath.Join(t.TempDir(), "r.jsonl")}, []string{}
	for _, name := range "abcdefgh" {
		bots = append(bots, string(name)+"=simple")
	}
	seeds := func(yield func(int64) bool) {
		for seed := int64(1); seed <= 8 && yield(seed); {
			seed++
		}
	}
	runLeague := func(bots []string, maxGameCount int) (newGameCount int) {
		recorder, participants := openShortGameRecorder(t, options, bots...)
		for seed := range recorder.FindMissingSeeds(participants, seeds) {
			if newGameCount < maxGameCount {
				fixture.Must(recorder.Play(t.Context(), Match{Seed: seed, Seats: arena.AssignSeats(participants, seed)}))
				newGameCount++
			}
		}
		_ = recorder.Close()
		return newGameCount
	}
	actual := []int{runLeague(bots[:7], 3), runLeague(bots[:7], 99), runLeague(bots[:7], 99), runLeague(bots, 99), runLeague(bots, 99)}
	if diff := cmp.Diff([]int{3, 5, 0, 6, 0}, actual); diff != "" {
		t.Errorf("new games per run (-expected +actual):\n%s", diff)
	}
}
