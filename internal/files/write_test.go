package files_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"

	"paperio/internal/files"
	"paperio/internal/fixture"
)

func TestFailedWritePreservesExistingFileAndRemovesTemporaryFile(t *testing.T) {
	directory := t.TempDir()
	path, errDiskFull := filepath.Join(directory, "existing.json"), errors.New("the disk is full")
	if err := files.Write(path, newTextWriter("1\n")); err != nil {
		t.Fatal(err)
	}
	err := files.Write(path, func(out io.Writer) error {
		fixture.Must(io.WriteString(out, "partial"))
		return errDiskFull
	})
	if content := fixture.Must(os.ReadFile(path)); !errors.Is(err, errDiskFull) || string(content) != "1\n" || len(fixture.Must(os.ReadDir(directory))) != 1 {
		t.Errorf("Write returns the error %v and the file contains %q, expected the error %v, the previous content and no other file in the directory", err, content, errDiskFull)
	}
}

func TestWriteRejectsReservedPath(t *testing.T) {
	t.Chdir(t.TempDir())
	output := fixture.Must(files.ReserveOutput("log", files.Log))
	defer output.Close()
	expectError(t, files.Write("log", newTextWriter(sampleLog)), "another run")
}
