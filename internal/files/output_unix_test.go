//go:build unix

package files_test

import (
	"errors"
	"os"
	"testing"

	"paperio/internal/files"
	"paperio/internal/fixture"
)

func TestWritePreservesModeAndSymlink(t *testing.T) {
	t.Chdir(t.TempDir())
	createFile(t, "log", "")
	if err := os.Symlink("log", "link"); err != nil {
		t.Fatal(err)
	}
	output := fixture.Must(files.ReserveOutput("link", files.Log))
	defer output.Close()
	_, err := files.ReserveOutput("log", files.Log)
	expectError(t, err, "another run")
	for _, mode := range []os.FileMode{0o600, 0o666} {
		if err := errors.Join(os.Chmod("log", mode), output.Write(newTextWriter(sampleLog))); err != nil {
			t.Fatal(err)
		}
		if actualMode := fixture.Must(os.Stat("log")).Mode(); actualMode != mode || readContent("log") != sampleLog {
			t.Errorf("the file has the mode %v and the content %q, expected the mode %v and sampleLog", actualMode, readContent("log"), mode)
		}
	}
}

func TestDeviceAcceptsOnlyStreamableKinds(t *testing.T) {
	output := fixture.Must(files.ReserveOutput(os.DevNull, files.Log))
	defer output.Close()
	if err := output.Write(newTextWriter(sampleLog)); err != nil {
		t.Error(err)
	}
	_, err := files.ReserveOutput(os.DevNull, files.Params)
	expectError(t, err, "regular file")
}
