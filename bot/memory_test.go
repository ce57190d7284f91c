package bot_test

import (
	"bytes"
	"strings"
	"testing"

	"paperio/bot"
	"paperio/internal/fixture"
	"paperio/replay"
)

func TestRestoredMemoryReproducesEveryMoveOfGame(t *testing.T) {
	log := fixture.Must(replay.Open(fixture.Path("games/game-100.visio.gz")))
	params, settings := fixture.NewFastPreset("best"), bot.DefaultSettings().WithoutTimeLimits()
	restored, quickBot := bot.New(log.Board, params, settings), bot.New(log.Board, fixture.NewPreset("quick", nil), settings)
	settings.MaxTicks = 2400
	original := bot.New(log.Board, params, settings)
	for frame := range log.Frames {
		if !log.WasMoveRequested(frame, "1") {
			continue
		}
		view := fixture.Must(log.View(log.Frames[frame].Tick, "1"))
		expected := original.Move(view)
		for _, player := range []*bot.Bot{restored, quickBot} {
			if err := player.RestoreMemory(original.SaveMemory()); err != nil {
				t.Fatal(err)
			}
		}
		if actual := restored.Move(view); actual != expected || restored.Debug() != original.Debug() {
			t.Fatalf("tick %d: the move is %v (%s), expected %v (%s)", view.Tick, actual, restored.Debug(), expected, original.Debug())
		}
		if view.Tick%100 == 1 {
			// Rate must not panic if the restored opponent records select opponent.ByClassic, which the preset "quick" disables.
			quickBot.Rate(view, 8, expected)
		}
	}
}

func TestRestoreMemoryRejectsInvalidData(t *testing.T) {
	view := fixture.ParseBoard(twoPlayerBoard)
	player := bot.New(view.Board, fixture.NewPreset("quick", nil), bot.DefaultSettings())
	player.Move(view)
	saved := player.SaveMemory()
	for data, expected := range map[string]string{
		`[]`:                              "expected an object",
		`{"version": 2}`:                  "version is 2, expected 1",
		`{"version": 1, "max_ticks": -5}`: "max_ticks is -5",
		`{"version": 1, "opponents": [{"key": "2", "correct": 1}]}`:            "correct 1, checked 0",
		`{"version": 1, "opponents": [{"key": "2", "log_odds": [0, 1e9, 0]}]}`: "log_odds [0 1e+09 0]",
		`{"version": 1, "opponents": [{}, {}, {}, {}, {}, {}, {}]}`:            "7 opponent records",
	} {
		if err := player.RestoreMemory([]byte(data)); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%s gives the error %v, expected %q", data, err, expected)
		}
	}
	if actual := player.SaveMemory(); !bytes.Equal(actual, saved) {
		t.Errorf("the memory is %s, expected %s", actual, saved)
	}
}

func TestServeRestoresMemoryFromTickMessage(t *testing.T) {
	serveWithMemory := func(memory string) string {
		input := startLine + strings.Replace(tickLine, `"tick_num"`, `"bot_memory":`+memory+`,"tick_num"`, 1)
		return parseReplies(t, fixture.Must(serveInput("classic", input)))[0].Debug
	}
	if defaultDebug, shortGameDebug := serveWithMemory(`{"version":1}`), serveWithMemory(`{"version":1,"max_ticks":26}`); defaultDebug == shortGameDebug || !strings.HasPrefix(shortGameDebug, "loop") {
		t.Errorf("the debug text is %q without max_ticks and %q with it, expected the second text to differ from the first and to start with \"loop\"", defaultDebug, shortGameDebug)
	}
	if debug := serveWithMemory(`{"version":9}`); !strings.Contains(debug, "invalid bot memory") {
		t.Errorf("the debug text is %q, expected it to contain \"invalid bot memory\"", debug)
	}
}
