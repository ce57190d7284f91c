package results

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"paperio/arena"
	"paperio/internal/files"
	"paperio/internal/fixture"
)

// newRecord returns the record of a game between the bots a and b, in which a saw kills b.
func newRecord(seed int64, moves string, scoreA, scoreB int) *Record {
	return &Record{
		Version: formatVersion,
		League:  League{Setup: arena.Final(), Bots: []Bot{{"a", "./a", "111111111111"}, {"b", "./b", "222222222222"}}},
		Outcome: arena.Outcome{Seed: seed, MovesHash: moves, Players: []arena.SeatResult{
			{Name: "a", Score: scoreA, ReplyCount: 10, TotalMs: 20}, {Name: "b", Score: scoreB, Died: 9, Causes: []string{"killed by saw"}},
		}},
	}
}

// appendMissingRecords appends the records whose seeds are not in the file at path.
func appendMissingRecords(tb testing.TB, path string, records ...*Record) string {
	tb.Helper()
	recordedSeeds := map[int64]bool{}
	file := fixture.Must(openFile(path, func(r *Record) error {
		recordedSeeds[r.Seed] = true
		return nil
	}))
	var err error
	for _, r := range records {
		if !recordedSeeds[r.Seed] {
			err = errors.Join(err, file.add(r))
		}
	}
	if err := errors.Join(err, file.close()); err != nil {
		tb.Fatal(err)
	}
	return path
}

func newFile(tb testing.TB, records ...*Record) string {
	tb.Helper()
	return appendMissingRecords(tb, filepath.Join(tb.TempDir(), "r.jsonl"), records...)
}

func TestTruncatedFileResumesToSameContent(t *testing.T) {
	games := []*Record{newRecord(1, "x", 5, 3), newRecord(2, "y", 1, 3)}
	path := newFile(t, games...)
	originalContent := fixture.Must(os.ReadFile(path))
	for size := range len(originalContent) {
		if err := os.Truncate(path, int64(size)); err != nil {
			t.Fatal(err)
		}
		appendMissingRecords(t, path, games...)
		if !bytes.Equal(fixture.Must(os.ReadFile(path)), originalContent) || games[1].Line != 2 {
			t.Fatalf("after truncation to %d bytes, the resumed file differs from the original", size)
		}
	}
}

func TestOpenRejectsInvalidFileWithoutModifyingIt(t *testing.T) {
	path := newFile(t, newRecord(1, "x", 5, 3))
	validLine := string(fixture.Must(os.ReadFile(path)))
	for content, expected := range map[string]string{
		strings.Replace(validLine, `"ticks":2500`, `"ticks":1500`, 1): "ticks 1500, not 2500",
		strings.Replace(validLine, `"tell":false`, `"tell":true`, 1):  "tell true, not false",
		strings.Replace(validLine, `"version":1`, `"version":2`, 1):   "version 2 is newer",
		strings.ReplaceAll(validLine+validLine, "\n", "\r"):           "CR alone",
		strings.ReplaceAll(validLine+validLine, "\n", ""):             "line 1",
		validLine[:40] + "\n" + validLine:                             "line 1",
		"my notes":                                                    "not a results",
		`{"version":1,"params":{}}`:                                   "not a results",
	} {
		if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
		_, _, err := Open(t.Context(), arena.Final(), nil, Options{ResultsPath: path})
		if err == nil || !strings.Contains(err.Error(), expected) || string(fixture.Must(os.ReadFile(path))) != content {
			t.Errorf("for the content %.40q, Open returned %v, expected an error containing %q and an unmodified file", content, err, expected)
		}
	}
}

func TestOpenFileLocksFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "r.jsonl")
	lockedFile := fixture.Must(openFile(path, nil))
	if _, err := openFile(path, nil); err == nil || lockedFile.close() != nil {
		t.Error("the second openFile succeeded, expected a lock error")
	}
}

// openShortGameRecorder returns a Recorder for games of 300 ticks, and a Participant for each of bots.
func openShortGameRecorder(t *testing.T, options Options, bots ...string) (*Recorder, []Participant) {
	t.Helper()
	setup := arena.Final()
	setup.Ticks, setup.BonusChance = 300, 10
	recorder, seats, err := Open(t.Context(), setup, fixture.Must(arena.ParseEntrants(bots)), options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = recorder.Close() })
	return recorder, seats
}

func TestGameIsSavedToFallbackFileWhenDirectoryIsDeleted(t *testing.T) {
	for deletedDirectory, expectedResultsPath := range map[string]string{"logs": "results/r.jsonl", "results": "rescued-1-r.jsonl"} {
		t.Run(deletedDirectory, func(t *testing.T) {
			t.Chdir(t.TempDir())
			if err := os.Mkdir("results", 0o777); err != nil {
				t.Fatal(err)
			}
			recorder, seats := openShortGameRecorder(t, Options{ResultsPath: "results/r.jsonl", LogDirectory: "logs"}, "simple")
			if err := os.RemoveAll(deletedDirectory); err != nil {
				t.Skip(err) // Windows cannot delete an open file
			}
			_, err := recorder.Play(t.Context(), Match{Seed: 1, Seats: seats})
			if fallbackErr, ok := errors.AsType[*files.FallbackFileError](err); !ok || !files.Exists(fallbackErr.Path) {
				t.Fatalf("the error is %v, expected one that names an existing fallback file", err)
			}
			if game := fixture.Must(SelectRecord(expectedResultsPath, nil, 0)); !files.Exists(game.Log) {
				t.Errorf("the log %q does not exist, expected a file in the log directory or a fallback file", game.Log)
			}
		})
	}
}

func FuzzResults(f *testing.F) {
	f.Add(fixture.Must(os.ReadFile(newFile(f, newRecord(1, "x", 5, 3)))))
	f.Fuzz(func(t *testing.T, content []byte) {
		path := filepath.Join(t.TempDir(), "r.jsonl")
		if err := os.WriteFile(path, content, 0o666); err != nil {
			t.Fatal(err)
		}
		if report, err := Summarize([]string{path}); err == nil && (report.Games == 0 || len(report.Bots) == 0) {
			t.Errorf("the report is %+v, expected at least 1 game and 1 bot", report)
		}
	})
}
