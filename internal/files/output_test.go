package files_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"paperio/internal/files"
	"paperio/internal/fixture"
)

const sampleLog = `{"config": {"1": "a"}, "visio_info": [{"type": "start_game"`

func newTextWriter(content string) func(io.Writer) error {
	return func(out io.Writer) error {
		_, err := io.WriteString(out, content)
		return err
	}
}

func createFile(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

func readContent(path string) string { return string(fixture.Must(os.ReadFile(path))) }

func gzipText(content string) string {
	var buffer bytes.Buffer
	writer := gzip.NewWriter(&buffer)
	fixture.Must(io.WriteString(writer, content))
	_ = writer.Close()
	return buffer.String()
}

func expectError(t *testing.T, err error, expectedMessage string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), expectedMessage) {
		t.Errorf("got %v, expected an error containing %q", err, expectedMessage)
	}
}

func TestReserveOutputAcceptsOnlySameKind(t *testing.T) {
	t.Chdir(t.TempDir())
	kinds := map[string]files.Kind{
		"log": files.Log, "page": files.Page, "image": files.Image, "params": files.Params, "results": files.Results, "state": files.State,
		"command": files.TunedCommand,
	}
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	for _, testCase := range []struct{ kind, content string }{
		{"log", sampleLog},
		{"log", gzipText(sampleLog)},
		{"log", "\ufeff\r\n" + sampleLog},
		{"page", "<!doctype html>\n<title>a · paperlab</title>" + sampleLog},
		{"image", "\x89PNG\r\n"},
		{"params", `{"version": 1}`},
		{"params", `{"model": {"weights": "` + strings.Repeat("A", 1<<20) + `"}, "version": 1}`},
		{"params", fixture.Must(utf16.String(`{"version": 1, "preset": "classic"}`))},
		{"results", `{"version":1,"seed":1,"players":[{"name":"visio_info"}]}` + "\n"},
		{"state", `{"version": 1, "run": "tuning"}`},
		{"command", `{"command": "python3 bot.py --rest 6", "params": {"rest": 6}}`},
		{"", `{"command": "left"}`},
		{"", "<!DOCTYPE html><title>My own page</title>"},
		{"", `{"type": "tick", "params": {}}`},
		{"", "print('visio_info')"},
	} {
		createFile(t, "file", testCase.content)
		for name, kind := range kinds {
			output, err := files.ReserveOutput("file", kind)
			output.Close()
			if (err == nil) != (name == testCase.kind) {
				t.Errorf("reserving a file with the content %.60q as %s returns the error %v, expected nil only for the kind %q", testCase.content, name, err, testCase.kind)
			}
		}
	}
}

func TestReserveOutputRejectsInvalidDestinations(t *testing.T) {
	t.Chdir(t.TempDir())
	createFile(t, "input", sampleLog)
	createFile(t, "read-only", sampleLog)
	if err := errors.Join(os.Chmod("read-only", 0o444), os.Link("input", "linked"), os.Mkdir("directory", 0o777)); err != nil {
		t.Fatal(err)
	}
	for path, expectedMessage := range map[string]string{
		"input": "an input", "directory/../input": "an input", "linked": "an input", "read-only": "read-only", "directory": "is a directory",
		"none/log": `directory "none" does not exist`, "input/log": `"input" is not a directory`, "none/": "no file name", "": "no file name",
	} {
		_, err := files.ReserveOutput(path, files.Log, "classic", "input")
		expectError(t, err, expectedMessage)
	}
	if _, err := files.ReserveNewPath("input"); !errors.Is(err, fs.ErrExist) {
		t.Errorf("ReserveNewPath of an existing file returns %v, expected fs.ErrExist", err)
	}
	if entries := fixture.Must(os.ReadDir(".")); len(entries) != 4 {
		t.Errorf("the directory contains %v, expected 4 entries", entries)
	}
}

func TestReservationIsExclusiveAndCloseRemovesLockFile(t *testing.T) {
	t.Chdir(t.TempDir())
	output := fixture.Must(files.ReserveOutput("log", files.Log))
	for range 2 {
		_, err := files.ReserveOutput("./log", files.Log)
		expectError(t, err, "another run")
		if err := output.Write(newTextWriter(sampleLog)); err != nil {
			t.Fatal(err)
		}
	}
	output.Close()
	fixture.Must(files.ReserveOutput("log", files.Log)).Close()
	fixture.Must(files.ReserveOutput("unwritten", files.Log)).Close()
	if entries := fixture.Must(os.ReadDir(".")); len(entries) != 1 {
		t.Errorf("the directory contains %v, expected only the log", entries)
	}
}

func TestConcurrentReserveNumberedPathReturnsDistinctPaths(t *testing.T) {
	const runCount = 40
	t.Chdir(t.TempDir())
	var group sync.WaitGroup
	for range runCount {
		group.Go(func() {
			output := fixture.Must(files.ReserveNumberedPath("match", ".log"))
			defer output.Close()
			if err := output.Write(newTextWriter(sampleLog)); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if logs, entries := fixture.Must(filepath.Glob("match-*.log")), fixture.Must(os.ReadDir(".")); len(logs) != runCount || len(entries) != runCount {
		t.Errorf("the directory contains %v, expected %d logs", entries, runCount)
	}
}

func TestFailedWriteSavesFallbackFile(t *testing.T) {
	for name, modifyDestination := range map[string]func() error{
		"the directory is removed":           func() error { return os.RemoveAll("logs") },
		"a file is created at the path":      func() error { return os.WriteFile("logs/game", []byte("other"), 0o666) },
		"a directory is created at the path": func() error { return os.Mkdir("logs/game", 0o777) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			_ = os.Mkdir("logs", 0o777)
			output := fixture.Must(files.ReserveOutput("logs/game", files.Log))
			defer output.Close()
			if modifyDestination() != nil {
				t.Skip("this operating system does not allow the modification")
			}
			err := output.Write(newTextWriter(sampleLog))
			fallbackErr, isFallbackError := errors.AsType[*files.FallbackFileError](err)
			if !isFallbackError || readContent(fallbackErr.Path) != sampleLog {
				t.Fatalf("Write returns %v, expected a FallbackFileError that names a file with the data", err)
			}
			expectError(t, err, fallbackErr.Path)
			if content, _ := os.ReadFile("logs/game"); string(content) == sampleLog {
				t.Error("the data was written to both the original and the fallback path, expected only the fallback path")
			}
		})
	}
}

func TestIsGeneratedExcludesPossibleBotInputFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, testCase := range []struct {
		name, content string
		expected      bool
	}{
		{"game.gz", gzipText(sampleLog), true},
		{"page.html", "<!doctype html>\n<title>a · paperlab</title>", true},
		{"results", `{"version":1,"seed":1,"players":[],"league":{}}` + "\n", true},
		{"state", `{"version": 1, "run": "tuning", "played": 2}`, true},
		{".results.lock", "", true},
		{".state.part", "{", true},
		{"params.json", `{"version": 1, "preset": "classic"}`, false},
		{"config.json", `{"version": 1, "seed": 7, "run": true}`, false},
		{"__init__.py", "", false},
		{"Cargo.lock", "version = 3", false},
	} {
		createFile(t, testCase.name, testCase.content)
		if actual := files.IsGenerated(testCase.name); actual != testCase.expected {
			t.Errorf("IsGenerated(%q) is %v, expected %v", testCase.name, actual, testCase.expected)
		}
	}
	if files.IsGenerated(".") || files.IsGenerated("missing") {
		t.Error("IsGenerated is true for a directory or a missing file, expected false")
	}
}
