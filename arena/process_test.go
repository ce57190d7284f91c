//go:build unix

package arena_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/kballard/go-shellquote"

	"paperio/arena"
	"paperio/bot"
	"paperio/internal/fixture"
	"paperio/replay"
	"paperio/world"
)

// TestMain makes "TEST_BINARY play-as PRESET" behave like the paperio command.
func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == "play-as" {
		if bot.Serve(os.Stdin, os.Stdout, fixture.NewPreset(os.Args[2], nil).NewPlayer, bot.DefaultSettings()) != nil {
			os.Exit(2)
		}
		return
	}
	m.Run()
}

func TestInProcessAndSubprocessPresetsProduceEqualFrames(t *testing.T) {
	var logs [2]replay.Log
	for i, prefix := range []string{"", shellquote.Join(fixture.Must(os.Executable())) + " play-as "} {
		game := arena.Game{Setup: arena.Final(), Seed: 3, Log: &logs[i]}
		game.Ticks, game.BonusChance, game.Opening = 400, 40, 4
		game.Seats = fixture.Must(arena.ParseEntrants([]string{prefix + "classic", prefix + "quick", "simple", prefix + "looper", "hunter"}))
		fixture.Must(game.Play(t.Context()))
		if len(game.Log.Faults) > 0 {
			t.Errorf("unexpected faults: %+v", game.Log.Faults)
		}
	}
	if !cmp.Equal(logs[0].Frames, logs[1].Frames) {
		t.Error("the frames with in-process presets differ from the frames with subprocess presets, expected equal frames")
	}
}

// mockPrelude defines the shell function reply_next. Each call prints the next command of a 2x2 loop and increments the variable n.
const mockPrelude = `reply_next() { set -- right up left down; shift $((n++ % 4)); echo "{\"command\":\"$1\"}"; }; `

// validBotScript is a mock bot without faults.
const validBotScript = `read; while read; do reply_next; done`

// newMockGame returns a game between a bash script in seat 1 and the preset simple.
func newMockGame(script string) *arena.Game {
	seats := fixture.Must(arena.ParseEntrants([]string{"mock=" + shellquote.Join("bash", "-c", mockPrelude+script), "simple"}))
	game := &arena.Game{Setup: arena.Final(), Seats: seats, Log: &replay.Log{}, AllowNoReply: true}
	game.Ticks = 900
	return game
}

// playMockGame plays newMockGame to its last tick, and returns the mock's faults. configure may be nil.
func playMockGame(t *testing.T, script string, configure func(*arena.Setup)) []replay.Fault {
	t.Helper()
	game := newMockGame(script)
	if configure != nil {
		configure(&game.Setup)
	}
	outcome := fixture.Must(game.Play(t.Context()))
	if outcome.Ticks != game.Ticks-1 || outcome.Players[1].Score == 0 {
		t.Errorf("got %+v, expected the opponent to play all %d ticks", outcome, game.Ticks-1)
	}
	return outcome.Players[0].FaultDetails
}

func TestFaultsAreDetected(t *testing.T) {
	for _, testCase := range []struct {
		name, script, expected string
		configure              func(*arena.Setup)
	}{
		{"crashes", `read; read; reply_next; kill -SEGV $$`, "exited or crashed", nil},
		{"hangs", `sleep 600`, "time limit for one reply", func(s *arena.Setup) { s.ReplySeconds = 1 }},
		{"exceeds the total time limit", `read; while read; do sleep 0.1; reply_next; done`, "time limit for all", func(s *arena.Setup) { s.TotalSeconds = 1 }},
		{"writes an unbounded line", `cat /dev/zero`, "flooded its output", nil},
		{"writes replies in an infinite loop", `while :; do reply_next; done`, "more replies than ticks", nil},
		{"never reads stdin", `while :; do reply_next; done`, "did not read its input", nil},
		{"prints invalid JSON", `read; while read; do echo oops; done`, "not JSON", nil},
		{"prints a JSON array", `read; while read; do echo '[1]'; done`, "no object", nil},
		{"sends an invalid debug field", `read; while read; do echo '{"debug": 5}'; done`, "no string or list", nil},
		{"sends an invalid command", `read; while read; do echo '{"command": "invalid"}'; done`, "no valid command", nil},
		{"writes to stderr", `read; echo hello >&2; while read; do reply_next; done`, "wrote to stderr", nil},
		{"answers start_game", `while read; do reply_next; done`, "answered start_game", nil},
	} {
		t.Run(testCase.name, func(t *testing.T) {
			t.Parallel()
			faults := playMockGame(t, testCase.script, testCase.configure)
			if !slices.ContainsFunc(faults, func(fault replay.Fault) bool { return strings.Contains(fault.Text, testCase.expected) }) {
				t.Errorf("got faults %q, expected one that contains %q", faults, testCase.expected)
			}
		})
	}
}

// isRunning reports whether the process whose ID is in pidFile exists.
func isRunning(pidFile string) bool {
	pid := fixture.Must(strconv.Atoi(strings.TrimSpace(string(fixture.Must(os.ReadFile(pidFile))))))
	return syscall.Kill(pid, 0) == nil
}

func TestValidBotHasNoFaultAndItsChildProcessIsKilled(t *testing.T) {
	pidFile := filepath.Join(t.TempDir(), "pid")
	if faults := playMockGame(t, fmt.Sprintf(`sleep 600 & echo $! > %q; %s`, pidFile, validBotScript), nil); len(faults) > 0 {
		t.Errorf("unexpected faults: %q", faults)
	}
	if runtime.GOOS == "linux" && isRunning(pidFile) { // on other systems, init reaps the child asynchronously
		t.Error("the bot's child process is running after the game, expected it to be killed")
	}
}

func TestDisconnectedBotIsKilledImmediately(t *testing.T) {
	pidFile := filepath.Join(t.TempDir(), "pid")
	game := newMockGame(fmt.Sprintf(`echo $$ > %q; echo '[1]'; exec sleep 600`, pidFile))
	game.Ticks = 3
	game.OnTick = func(state *world.State) {
		if isRunning(pidFile) {
			t.Errorf("the bot was disconnected at tick 1, and is running at tick %d, expected it to be killed", state.Tick)
		}
	}
	fixture.Must(game.Play(t.Context()))
}

func TestSubprocessReceivesEngineEnvironmentVariables(t *testing.T) {
	for _, name := range []string{"MAX_TICK_COUNT", "X_CELLS_COUNT", "BONUS_CHANCE", "BONUSES_MAX_COUNT"} {
		t.Setenv(name, "77") // must not be inherited
	}
	const script = `echo "$X_CELLS_COUNT,$Y_CELLS_COUNT,$WIDTH,$SPEED $BONUS_CHANCE,$BONUSES_MAX_COUNT ` +
		`$MAX_TICK_COUNT,$REQUEST_MAX_TIME,$MAX_EXECUTION_TIME" >&2`
	for expected, configure := range map[string]func(*arena.Setup){
		"31,31,30,5 500, ,,":      func(*arena.Setup) {},
		"64,25,20,4 ,0 ,,":        func(s *arena.Setup) { s.Cols, s.Rows, s.Width, s.Speed, s.BonusChance = 64, 25, 20, 4, 0 },
		"31,31,30,5 500, 2,7,200": func(s *arena.Setup) { s.Tell, s.ReplySeconds = true, 7.5 },
		"31,31,30,5 500, 2,9,1":   func(s *arena.Setup) { s.Tell, s.TotalSeconds = true, 0.5 },
	} {
		game := newMockGame(script)
		game.Ticks, game.AllowStderr = 2, true
		configure(&game.Setup)
		fixture.Must(game.Play(t.Context()))
		if actual := strings.TrimSpace(game.Log.Frames[0].Player("1").Stderr); actual != expected {
			t.Errorf("the environment variables are %q, expected %q", actual, expected)
		}
	}
}

func TestPlayReturnsErrorIfSubprocessCannotStart(t *testing.T) {
	path := filepath.Join(t.TempDir(), "bot")
	if err := os.WriteFile(path, []byte("#!/missing/interpreter\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	game := newMockGame(validBotScript)
	game.Seats[1] = fixture.Must(arena.ParseEntrant(shellquote.Join(path)))
	if _, err := game.Play(t.Context()); err == nil || !strings.Contains(err.Error(), "cannot start") {
		t.Errorf("got error %v, expected a start error", err)
	}
}
