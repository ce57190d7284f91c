// Package python_test tests the starter bot bot.py, and the versions of it that the diffs in docs/tutorial.md produce.
package python_test

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"paperio/arena"
	"paperio/internal/fixture"
)

// playBot plays the first 200 ticks of the game in docs/tutorial.md, and returns the result of the bot whose Python code is source.
func playBot(t *testing.T, source, arguments string) arena.SeatResult {
	t.Helper()
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("python3 is not installed")
	}
	t.Chdir(t.TempDir())
	if err := os.WriteFile("bot.py", []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	game := arena.Game{Setup: arena.Final(), Seed: 5}
	game.Ticks = 200
	for _, argument := range []string{"python3 bot.py " + arguments, "classic", "simple", "simple"} {
		game.Seats = append(game.Seats, fixture.Must(arena.ParseEntrant(argument)))
	}
	return fixture.Must(game.Play(t.Context())).Players[0]
}

// applyDiff returns source with diff applied. diff is a unified diff with one hunk and no headers.
func applyDiff(t *testing.T, source, diff string) string {
	t.Helper()
	var oldText, newText string
	for line := range strings.Lines(diff) {
		if line[0] != '+' {
			oldText += line[1:]
		}
		if line[0] != '-' {
			newText += line[1:]
		}
	}
	if count := strings.Count(source, oldText); count != 1 {
		t.Fatalf("the source has %d occurrences of this text, expected 1:\n%s", count, oldText)
	}
	return strings.Replace(source, oldText, newText, 1)
}

func readText(path string) string {
	return strings.ReplaceAll(string(fixture.Must(os.ReadFile(path))), "\r\n", "\n")
}

func TestTutorialBotVersions(t *testing.T) {
	sources := []string{readText("bot.py")}
	for _, diff := range regexp.MustCompile("(?s)```diff\n(.*?)```").FindAllStringSubmatch(readText("../../docs/tutorial.md"), -1) {
		sources = append(sources, applyDiff(t, sources[len(sources)-1], diff[1]))
	}
	for _, test := range []struct {
		name           string
		diffCount      int
		arguments      string
		expectedStderr string // empty if the bot must not crash
	}{
		{"starter", 0, "", ""},
		{"crash", 1, "", "KeyError: 'kind'"},
		{"crash fixed", 2, "", ""},
		{"avoids opponents", 4, "--side 6 --margin 2", ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			result := playBot(t, sources[test.diffCount], test.arguments)
			if test.expectedStderr != "" {
				if len(result.FaultDetails) != 1 || !strings.Contains(result.FaultDetails[0].Stderr, test.expectedStderr) {
					t.Errorf("got %+v, expected one fault whose stderr contains %s", result, test.expectedStderr)
				}
			} else if len(result.FaultDetails) > 0 || result.Score == 0 {
				t.Errorf("got %+v, expected a positive score and no faults", result)
			}
		})
	}
}
