//go:build unix

package results

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"paperio/arena"
	"paperio/internal/fixture"
)

// shellLoop is the main loop of a shell bot that replies with $DIRECTION. If $COUNTER names a file, the bot is not
// deterministic: each run increments the number n in that file, and the bot's i-th reply is "up" if bit i of n is set.
const shellLoop = `
n=0
if [ -n "$COUNTER" ]; then read -r n < "$COUNTER"; n=$((n + 1)); echo $n > "$COUNTER"; fi
while read -r line; do
	case $line in *'"tick"'*)
		if [ $((n % 2)) = 1 ]; then echo '{"command":"up"}'; else echo "{\"command\":\"$DIRECTION\"}"; fi
		n=$((n / 2))
	esac
done
`

// pythonLoop is shellLoop in Python.
const pythonLoop = `
import os, sys
n = 0
if os.getenv("COUNTER"):
    n = int(open(os.getenv("COUNTER")).read()) + 1
    open(os.getenv("COUNTER"), "w").write(str(n))
for line in sys.stdin:
    if '"tick"' in line:
        print('{"command":"%s"}' % ("up" if n % 2 else DIRECTION), flush=True)
        n //= 2
`

// goBot is shellLoop in Go.
const goBot = `package main

import ("bufio"; "os"; "strconv"; "strings")

func main() {
	n := 0
	if text, err := os.ReadFile(os.Getenv("COUNTER")); err == nil {
		n, _ = strconv.Atoi(strings.TrimSpace(string(text)))
		n++
		os.WriteFile(os.Getenv("COUNTER"), []byte(strconv.Itoa(n)), 0o666)
	}
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		if strings.Contains(lines.Text(), "\"tick\"") {
			os.Stdout.WriteString("{\"command\":\"" + []string{"left", "up"}[n%2] + "\"}\n")
			n /= 2
		}
	}
}
`

// setUpWorkingDirectory changes to a new working directory and writes fileContents, whose paths may start with "../".
// It sets $PARENT to the parent of the working directory. If isDeterministic is false, it sets $COUNTER to a counter file (see shellLoop).
func setUpWorkingDirectory(t *testing.T, isDeterministic bool, fileContents map[string]string) {
	t.Helper()
	parent := t.TempDir()
	writeFile(t, filepath.Join(parent, "work", "notes.md"), "notes")
	t.Chdir(filepath.Join(parent, "work"))
	t.Setenv("PARENT", parent)
	for path, content := range fileContents {
		writeFile(t, path, content)
	}
	counterPath := ""
	if !isDeterministic {
		counterPath = filepath.Join(t.TempDir(), "counter")
		writeFile(t, counterPath, "0\n")
	}
	t.Setenv("COUNTER", counterPath)
}

// writeFile writes content to path. The file is executable if content starts with "#!".
func writeFile(t *testing.T, path, content string) {
	t.Helper()
	mode := os.FileMode(0o666)
	if strings.HasPrefix(content, "#!") {
		mode = 0o777
	}
	// The kernel's file timestamps lag time.Now by milliseconds. Without Chtimes, the modification time could precede the end of the last game.
	now := time.Now()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), mode), os.Chtimes(path, now, now)); err != nil {
		t.Fatal(err)
	}
}

func replaceInFile(t *testing.T, path, oldText, newText string) {
	t.Helper()
	writeFile(t, path, strings.Replace(string(fixture.Must(os.ReadFile(path))), oldText, newText, 1))
}

// leagueRun is one run of a league between an external bot and the preset "simple".
type leagueRun struct {
	*Recorder
	t            *testing.T
	participants []Participant
	messages     string
}

func openLeague(t *testing.T, command, resultsPath string) *leagueRun {
	t.Helper()
	setup := arena.Final()
	setup.Ticks, setup.Opening = 60, 0
	run := &leagueRun{t: t}
	options := Options{ResultsPath: resultsPath, LogDirectory: "saved", Notify: func(message string) { run.messages += message }}
	var err error
	run.Recorder, run.participants, err = Open(t.Context(), setup, fixture.Must(arena.ParseEntrants([]string{"custom=" + command, "simple"})), options)
	if err != nil {
		t.Fatal(err)
	}
	return run
}

func (r *leagueRun) playIfMissing(seed int64) (err error) {
	if match := (Match{Seed: seed, Seats: arena.AssignSeats(r.participants, seed)}); r.FindGame(match) == nil {
		_, err = r.Play(r.t.Context(), match)
	}
	return err
}

// runLeagueAndCheck plays the games with seeds 1 to gameCount that are missing from r.jsonl, and checks that their number is expectedNewGames.
// The recorder's messages must contain expectedReason, the reason for a new version. If expectedReason is empty, there must be no message.
func runLeagueAndCheck(t *testing.T, command string, gameCount, expectedNewGames int, expectedReason string) {
	t.Helper()
	run := openLeague(t, command, "r.jsonl")
	for seed := range int64(gameCount) {
		if err := run.playIfMissing(seed + 1); err != nil {
			t.Fatal(err)
		}
	}
	if err := run.Close(); err != nil {
		t.Fatal(err)
	}
	if run.CountNewGames() != expectedNewGames || !strings.Contains(run.messages, expectedReason) || expectedReason == "" && run.messages != "" {
		t.Fatalf("got %d new games and the message %q, expected %d and %q", run.CountNewGames(), run.messages, expectedNewGames, expectedReason)
	}
}

// recordGame records the game with seed in resultsPath, and returns resultsPath.
func recordGame(t *testing.T, command, resultsPath string, seed int64) string {
	t.Helper()
	run := openLeague(t, command, resultsPath)
	if err := errors.Join(run.playIfMissing(seed), run.Close()); err != nil {
		t.Fatal(err)
	}
	return resultsPath
}

func assertVersionCount(t *testing.T, expected int, resultsPaths ...string) {
	t.Helper()
	const opponentCount = 1
	if actual := len(fixture.Must(Summarize(resultsPaths)).Bots) - opponentCount; actual != expected {
		t.Errorf("the report of %q has %d versions of the external bot, expected %d", resultsPaths, actual, expected)
	}
}
