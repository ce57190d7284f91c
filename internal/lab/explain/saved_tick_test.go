package explain_test

import (
	"bytes"
	"testing"

	"github.com/goccy/go-json"

	"paperio/arena"
	"paperio/bot"
	"paperio/internal/fixture"
	"paperio/internal/lab/explain"
	"paperio/protocol"
	"paperio/replay"
)

// checkSavedTick analyzes the position at tick, and saves it with WriteSavedTick. It checks that, given the saved lines,
// AnalyzeMove and bot.Serve both reproduce the move and the debug text of the returned analysis. needsMemory is true
// if bot.Serve replies differently when the lines lack the key "bot_memory".
func checkSavedTick(t *testing.T, log *replay.Log, tick int, seat string, adviser explain.Adviser) (a *explain.Analysis, needsMemory bool) {
	t.Helper()
	a = fixture.Must(explain.AnalyzeMove(log, tick, seat, adviser))
	expected := protocol.Reply{Command: a.Command, Debug: a.Debug}
	var saved bytes.Buffer
	if err := explain.WriteSavedTick(&saved, log, tick, seat, adviser); err != nil {
		t.Fatal(err)
	}
	reopened := fixture.Must(explain.AnalyzeMove(fixture.Must(replay.Read(bytes.NewReader(saved.Bytes()))), a.Tick, "", adviser))
	if actual := (protocol.Reply{Command: reopened.Command, Debug: reopened.Debug}); actual != expected {
		t.Errorf("tick %d: for the saved tick, AnalyzeMove returned %+v, expected %+v", tick, actual, expected)
	}
	serveLines := func(lines []byte) (reply protocol.Reply) {
		var out bytes.Buffer
		if err := bot.Serve(bytes.NewReader(lines), &out, adviser.Params.NewPlayer, bot.DefaultSettings().WithoutTimeLimits()); err != nil {
			t.Fatal(err)
		}
		if err := json.Unmarshal(out.Bytes(), &reply); err != nil {
			t.Fatal(err)
		}
		return reply
	}
	if actual := serveLines(saved.Bytes()); actual != expected {
		t.Errorf("tick %d: for the saved tick, bot.Serve replied %+v, expected %+v", tick, actual, expected)
	}
	return a, serveLines(bytes.Replace(saved.Bytes(), []byte("bot_memory"), []byte("unknown_key"), 1)) != expected
}

func TestSavedTickReproducesEveryMoveOfGame(t *testing.T) {
	adviser := explain.Adviser{Name: "best", Params: fixture.NewFastPreset("best")}
	game := arena.Game{Setup: arena.Final(), Seed: 1, Log: &replay.Log{}}
	game.Ticks, game.Tell, game.Opening, game.BonusChance = 400, true, 4, 50
	game.TotalSeconds, game.ReplySeconds = 3600, 3600
	for _, name := range []string{"best", "quick", "classic"} {
		game.Seats = append(game.Seats, arena.NewBuiltInEntrant(name, fixture.NewFastPreset(name)))
	}
	fixture.Must(game.Play(t.Context()))
	needsMemoryCount := 0
	for i, frame := range game.Log.Frames {
		if !game.Log.WasMoveRequested(i, "1") {
			continue
		}
		a, needsMemory := checkSavedTick(t, game.Log, frame.Tick, "1", adviser)
		if a.Command != a.Move || a.Debug != a.SeatDebug {
			t.Errorf("tick %d: got %s with debug %q, expected the recorded %s with debug %q", frame.Tick, a.Command, a.Debug, a.Move, a.SeatDebug)
		}
		if needsMemory {
			needsMemoryCount++
		}
	}
	if needsMemoryCount == 0 {
		t.Error("0 replies depend on the saved memory, expected at least 1")
	}
}

func TestSavedTickReproducesFullSearchLateInRecordedGame(t *testing.T) {
	log := fixture.Must(replay.Open(fixture.Path("games/game-100.visio.gz")))
	checkSavedTick(t, log, 2095, "1", explain.Adviser{Name: "best", Params: fixture.NewPreset("best", nil)})
}
