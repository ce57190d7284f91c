//go:build unix

package arena_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"paperio/arena"
	"paperio/internal/fixture"
	"paperio/replay"
	"paperio/world"
)

// playMockMoves plays moveCount moves of a mock bot, and returns the log. One move takes 6 ticks, so moves start at ticks 1, 7, 13 and so on.
func playMockMoves(t *testing.T, script string, moveCount int, allowStderr bool) *replay.Log {
	t.Helper()
	game := newMockGame(script)
	game.Ticks, game.AllowStderr = 6*moveCount, allowStderr
	fixture.Must(game.Play(t.Context()))
	return game.Log
}

func TestCrashIsReportedWithTickAndStderr(t *testing.T) {
	const script = `read; while read; do ((n == 17)) && { echo Traceback >&2; sleep 0.05; echo KeyError >&2; exit 3; }; reply_next; done`
	expected := []replay.Fault{{Seat: "1", Tick: 103, Text: "exited or crashed", Disconnected: true, Exit: "exit status 3", Stderr: "Traceback\nKeyError\n"}}
	for _, allowStderr := range []bool{false, true} {
		log := playMockMoves(t, script, 50, allowStderr)
		if diff := cmp.Diff(expected, log.Faults); diff != "" {
			t.Error(diff)
		}
		if stderr := log.Frames[102].Player("1").Stderr; !strings.HasPrefix(stderr, "Traceback") {
			t.Errorf("the stderr of tick 103 is %q, expected the traceback", stderr)
		}
	}
}

func TestFaultIncludesInvalidLine(t *testing.T) {
	log := playMockMoves(t, `read; while read; do ((n == 2)) && echo 'x = 5'; reply_next; done`, 5, false)
	if fault := log.Faults[0]; fault.Tick != 13 || fault.Line != "x = 5" || fault.Disconnected {
		t.Errorf("the faults are %+v, expected the line \"x = 5\" at tick 13 and no disconnection", log.Faults)
	}
}

func TestStderrReadCountsAsOneReply(t *testing.T) {
	for _, text := range []string{`5\n`, `a\nb\nc\n`, `no newline`, `{"command":"down"}\n`} {
		// "env printf" writes the text in one call, whereas the shell's built-in printf writes line by line.
		log := playMockMoves(t, fmt.Sprintf(`read; read; env printf '%s' >&2; reply_next; while read; do reply_next; done`, text), 5, false)
		var moves []world.Direction
		for _, frame := range []int{0, 1, 7, 13} {
			move, _ := log.Command(frame, "1")
			moves = append(moves, move)
		}
		if expected := []world.Direction{world.NoDirection, world.Right, world.Up, world.Left}; !cmp.Equal(moves, expected) {
			t.Errorf("%q: the moves are %v, expected %v", text, moves, expected)
		}
		if len(log.Faults) != 1 || log.Faults[0].Tick != 1 || !strings.Contains(log.Faults[0].Text, "--allow-stderr") {
			t.Errorf("%q: the faults are %+v, expected one stderr fault at tick 1", text, log.Faults)
		}
	}
}

func TestAllowedStderrIsRecordedInFrameOfSameTick(t *testing.T) {
	log := playMockMoves(t, `read; while read; do echo "move $((n))" >&2; reply_next; done`, 100, true)
	if len(log.Faults) > 0 {
		t.Errorf("unexpected faults: %+v", log.Faults)
	}
	for move := range 99 {
		if stderr := log.Frames[6*move].Player("1").Stderr; stderr != fmt.Sprintf("move %d\n", move) {
			t.Fatalf("the stderr of move %d is %q, expected \"move %[1]d\\n\"", move, stderr)
		}
	}
}

func TestNULBytesOnStderrAreRecorded(t *testing.T) {
	log := playMockMoves(t, `read; while read; do printf '\0a\0' >&2; reply_next; done`, 10, true)
	var actual string
	for _, frame := range log.Frames {
		actual += frame.Player("1").Stderr
	}
	if expected := strings.Repeat("\x00a\x00", 9); !strings.HasPrefix(actual, expected) {
		t.Errorf("the recorded stderr is %q, expected the prefix %q", actual, expected)
	}
}

func TestLogMarksTextTruncatedAtSizeLimits(t *testing.T) {
	const script = `long=$(printf '%60000s'); read; while read; do echo "$long" >&2; ` +
		`set -- right up left down; shift $((n++ % 4)); echo "{\"command\":\"$1\",\"debug\":\"$long\"}"; done`
	game := newMockGame(script)
	game.Seats, game.Ticks, game.Speed, game.AllowStderr = game.Seats[:1], 270, 30, true
	fixture.Must(game.Play(t.Context()))
	firstRecord, lastRecord := game.Log.Frames[0].Player("1"), game.Log.Frames[len(game.Log.Frames)-1].Player("1")
	if len(firstRecord.Debug) != 60000 || len(strings.TrimLeft(firstRecord.Stderr, " ")) != len(firstRecord.Stderr)-replay.MaxTickStderr || !strings.Contains(firstRecord.Stderr, "truncated") {
		t.Errorf("the first frame has %d bytes of debug text and %d bytes of stderr, expected 60000 bytes of debug text and truncated stderr", len(firstRecord.Debug), len(firstRecord.Stderr))
	}
	if !strings.HasPrefix(lastRecord.Debug[200:], "\n[truncated") || lastRecord.Stderr != "" {
		t.Errorf("the last frame has %d bytes of debug text and %d bytes of stderr, expected debug text truncated after 200 bytes and no stderr", len(lastRecord.Debug), len(lastRecord.Stderr))
	}
}

func TestBotWithoutReplyCausesNoReplyError(t *testing.T) {
	for script, expected := range map[string]string{
		`echo "no such file" >&2; exit 2`:     "Last lines of stderr:\nno such file",
		`exit 2`:                              "exit status 2",
		`read; while read; do echo up; done`:  "the line: up",
		`printf '{"command":"up"}'; sleep 60`: "must end with a newline",
	} {
		game := newMockGame(script)
		game.AllowNoReply, game.Ticks, game.Opening = false, 60, 4
		if strings.Contains(script, "sleep") {
			game.ReplySeconds, game.Seats = 0.1, game.Seats[:1]
		}
		_, err := game.Play(t.Context())
		if noReplyErr, ok := errors.AsType[*arena.NoReplyError](err); !ok || noReplyErr.Name != "mock" || !strings.Contains(err.Error(), expected) {
			t.Errorf("%s: the error is %v, expected a NoReplyError containing %q", script, err, expected)
		}
	}
}

func TestReplyInEarlierGamePreventsNoReplyError(t *testing.T) {
	game := newMockGame(fmt.Sprintf(`mkdir %q || exit; read; while read; do reply_next; done`, filepath.Join(t.TempDir(), "once")))
	game.AllowNoReply, game.Ticks = false, 30
	for faultCount := range 2 {
		if outcome, err := game.Play(t.Context()); err != nil || len(outcome.Players[0].FaultDetails) != faultCount {
			t.Errorf("game %d: got %+v and error %v, expected %d faults and no error", faultCount+1, outcome, err, faultCount)
		}
	}
}

func TestBotThatOnlyWritesToStderrStaysConnected(t *testing.T) {
	log := playMockMoves(t, `read; while read; do echo up >&2; done`, 5, false)
	if len(log.Faults) != 1 || log.Faults[0].Disconnected {
		t.Errorf("the faults are %+v, expected one fault and no disconnection", log.Faults)
	}
}

func TestStderrExceedingRelayLineLimitDisconnectsBot(t *testing.T) {
	const maxTextBytes = 64<<10 - len(`{"error":""}`)
	for _, testCase := range []struct {
		name, text                        string
		allowStderr, expectsDisconnection bool
	}{
		{"64 KiB", strings.Repeat("x", 64<<10), false, true},
		{"at the limit", strings.Repeat("x", maxTextBytes), false, false},
		{"one byte over the limit", strings.Repeat("x", maxTextBytes+1), false, true},
		{"escaped newlines", strings.Repeat("\n", maxTextBytes/2+1), false, true},
		{"escaped control characters", strings.Repeat("\x1b", maxTextBytes/6+1), false, true},
		{"64 KiB with AllowStderr", strings.Repeat("x", 64<<10), true, false},
	} {
		t.Run(testCase.name, func(t *testing.T) {
			if runtime.GOOS != "linux" {
				t.Skip("requires Linux, where a 64 KiB write fits in one pipe buffer")
			}
			path := filepath.Join(t.TempDir(), "stderr.txt")
			if err := os.WriteFile(path, []byte(testCase.text), 0o600); err != nil {
				t.Fatal(err)
			}
			script := fmt.Sprintf(`read; while read; do ((n == 2)) && dd if=%q bs=65536 status=none >&2; reply_next; done`, path)
			log := playMockMoves(t, script, 5, testCase.allowStderr)
			if tick, isDisconnected := log.DisconnectedAt("1"); isDisconnected != testCase.expectsDisconnection || isDisconnected && tick != 13 {
				t.Errorf("disconnected = %v at tick %d, expected %v at tick 13", isDisconnected, tick, testCase.expectsDisconnection)
			}
		})
	}
}
