package runstate

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"paperio/arena"
	"paperio/bot"
	"paperio/internal/files"
	"paperio/internal/fixture"
)

// counterState is the state of a fake tuning method whose rounds have one game each.
type counterState struct {
	RoundCount int `json:"round_count"`
}

func (c counterState) IsValid() bool { return c.RoundCount > 0 }

func (c counterState) newOutput() bot.Params {
	return fixture.NewPreset("classic", map[string]float64{"rest_steps": float64(c.RoundCount)})
}

func newTestRun(t *testing.T) Run {
	bots := fixture.Must(ParseBots("classic", "simple"))
	return Run{
		Setup: arena.Final(), Start: bots[0], Opponents: bots[1:], Seed: 1,
		OutputPath: filepath.Join(t.TempDir(), "tuned.json"), ReportProgress: func(int, string) {}, Notify: func(string) {},
	}
}

// runUntilGameCount runs the fake tuning method of counterState until gameCount games have been played.
func runUntilGameCount(run Run, gameCount int) (Summary, error) {
	run.GameCount = gameCount
	session, err := Open(&run, Method{}, counterState.IsValid)
	if err != nil {
		return Summary{}, err
	}
	defer session.Close()
	for session.GameCount < gameCount {
		session.State.RoundCount++
		if err := session.SaveRound(1, Round{}, session.State.newOutput()); err != nil {
			return Summary{}, err
		}
		run.ReportProgress(session.GameCount, "")
	}
	return session.Finish(session.State.newOutput())
}

func readFile(path string) string { return string(fixture.Must(os.ReadFile(path))) }

func writeFile(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestStaleOutputIsRegenerated(t *testing.T) {
	run := newTestRun(t)
	fixture.Must(runUntilGameCount(run, 1))
	staleOutput := readFile(run.OutputPath)
	fixture.Must(runUntilGameCount(run, 2))
	expected := readFile(run.OutputPath)
	writeFile(t, run.OutputPath, staleOutput)
	summary := fixture.Must(runUntilGameCount(run, 2))
	if actual := readFile(run.OutputPath); summary.OutputEdited || actual != expected {
		t.Errorf("OutputEdited is %v and the output is %s, expected false and %s", summary.OutputEdited, actual, expected)
	}
}

func TestOutputIsNotWrittenIfStateWriteFails(t *testing.T) {
	run := newTestRun(t)
	failingRun := run
	failingRun.ReportProgress = func(int, string) { _ = os.Chmod(run.getStatePath(), 0o444) }
	if _, err := runUntilGameCount(failingRun, 2); err == nil {
		t.Fatal("the run succeeded with a read-only state file, expected an error")
	}
	if actual := fixture.Must(bot.LoadParams(run.OutputPath)).Classic.OverheadSteps; actual != 1 {
		t.Errorf("the output file is from round %v, expected round 1", actual)
	}
	if err := os.Chmod(run.getStatePath(), 0o666); err != nil {
		t.Fatal(err)
	}
	if summary, err := runUntilGameCount(run, 3); err != nil || len(summary.History) != 3 {
		t.Errorf("resuming gave %d rounds and error %v, expected 3 rounds", len(summary.History), err)
	}
}

func TestOutputEditDuringRunIsNotOverwritten(t *testing.T) {
	const edit = `{"version": 1}`
	run := newTestRun(t)
	run.ReportProgress = func(int, string) { writeFile(t, run.OutputPath, edit) }
	_, err := runUntilGameCount(run, 3)
	fallbackErr, isFallbackErr := errors.AsType[*files.FallbackFileError](err)
	if actual := readFile(run.OutputPath); !isFallbackErr || actual != edit {
		t.Fatalf("the output is %s and the error is %v, expected the edited content and a FallbackFileError", actual, err)
	}
	fixture.Must(bot.LoadParams(fallbackErr.Path))
}

func TestTwoRunsCannotShareOutput(t *testing.T) {
	secondRun := newTestRun(t)
	firstRun := secondRun
	var err error
	firstRun.ReportProgress = func(int, string) { _, err = runUntilGameCount(secondRun, 2) }
	fixture.Must(runUntilGameCount(firstRun, 1))
	if err == nil || !strings.Contains(err.Error(), "another run is writing") {
		t.Errorf("the second run returned %v, expected a lock error", err)
	}
}

func TestCorruptStateIsRejected(t *testing.T) {
	run := newTestRun(t)
	fixture.Must(runUntilGameCount(run, 1))
	validState := readFile(run.getStatePath())
	replaceOnce := func(substring, replacement string) string {
		return strings.Replace(validState, substring, replacement, 1)
	}
	for name, corruptState := range map[string]string{
		"empty":               "",
		"truncated":           validState[:len(validState)/2],
		"incomplete state":    replaceOnce(`"round_count"`, `"x"`),
		"no state":            replaceOnce(`"state"`, `"x"`),
		"no start":            replaceOnce(`"start"`, `"x"`),
		"no digests":          replaceOnce(`"written"`, `"x"`),
		"negative game count": replaceOnce(`"played": `, `"played": -`),
		"future version":      replaceOnce(`"version": 3`, `"version": 4`),
	} {
		writeFile(t, run.getStatePath(), corruptState)
		if _, err := runUntilGameCount(run, 1); err == nil || !strings.Contains(err.Error(), "tuned.json.state") {
			t.Errorf("%s: got %v, expected an error that names the state file", name, err)
		}
	}
}
