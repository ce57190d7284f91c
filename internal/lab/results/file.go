package results

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/goccy/go-json"

	"paperio/internal/files"
)

const newFileMode = 0o666

// file is the output to which records are appended: a locked regular file, or a stream.
// A missing file is created when its first line is written.
type file struct {
	path         string
	lockedOutput *files.Output
	stream       *os.File // a pipe or a device, which is never read
	lineCount    int
	writeErr     error
}

// IsStdout reports whether path refers to this process's standard output.
func IsStdout(path string) bool {
	info, infoErr := os.Stat(path)
	stdout, stdoutErr := os.Stdout.Stat()
	return infoErr == nil && stdoutErr == nil && os.SameFile(info, stdout) && path != os.DevNull
}

// openFile locks path, calls visit for each of its records, and ensures that the file ends with a newline.
func openFile(path string, visit func(*Record) error) (*file, error) {
	if IsStdout(path) {
		return &file{path: path, stream: os.Stdout}, nil
	}
	if info, err := os.Stat(path); err == nil && info.Mode()&(fs.ModeNamedPipe|fs.ModeCharDevice) != 0 {
		stream, err := os.OpenFile(path, os.O_WRONLY, 0)
		return &file{path: path, stream: stream}, err
	}
	lockedOutput, err := files.ReserveOutput(path, files.Results)
	if err != nil {
		return nil, err
	}
	f := &file{path: path, lockedOutput: lockedOutput}
	if err := f.loadRecords(visit); err != nil {
		lockedOutput.Close()
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return f, nil
}

func (f *file) loadRecords(visit func(*Record) error) error {
	existingFile, err := os.OpenFile(f.path, os.O_RDWR, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	var truncatedBytes int
	f.lineCount, truncatedBytes, err = scanRecords(existingFile, visit)
	if err == nil {
		err = f.terminateLastLine(existingFile, truncatedBytes)
	}
	return errors.Join(err, existingFile.Close())
}

// terminateLastLine removes a truncated last line, or appends a missing newline to a complete one.
func (f *file) terminateLastLine(existingFile *os.File, truncatedBytes int) error {
	size, err := existingFile.Seek(-int64(truncatedBytes), io.SeekEnd)
	if err != nil {
		return err
	}
	if truncatedBytes > 0 {
		return existingFile.Truncate(size)
	}
	if size == 0 {
		return nil
	}
	var lastByte [1]byte
	if _, err := existingFile.ReadAt(lastByte[:], size-1); err != nil || lastByte[0] == '\n' {
		return err
	}
	f.lineCount++
	_, err = existingFile.WriteString("\n")
	return err
}

// add appends record and sets its Line. On failure it saves record to a fallback file
// (see files.SaveToFallbackFile), whose path is in the error.
func (f *file) add(record *Record) error {
	line, err := json.Marshal(record)
	if err != nil {
		return err
	}
	line = append(line, '\n')
	// After a failed write, no more lines are appended, because scanRecords accepts a truncated line only at the end of the file.
	if f.writeErr == nil {
		f.writeErr = f.appendLine(line)
	}
	if f.writeErr != nil {
		return f.writeFallbackFile(line)
	}
	if f.stream == nil {
		f.lineCount++
		record.Line = f.lineCount
	}
	return nil
}

// appendLine reopens the path for each line, so that no line is written to a deleted or replaced file.
func (f *file) appendLine(line []byte) error {
	if f.stream != nil {
		_, err := f.stream.Write(line)
		return err
	}
	outputFile, err := os.OpenFile(f.path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, newFileMode)
	if err != nil {
		return err
	}
	_, err = outputFile.Write(line)
	return errors.Join(err, outputFile.Close())
}

func (f *file) writeFallbackFile(line []byte) error {
	return files.SaveToFallbackFile(filepath.Base(f.path), f.writeErr, func(out io.Writer) error {
		_, err := out.Write(line)
		return err
	})
}

func (f *file) close() error {
	f.lockedOutput.Close()
	if f.stream == nil || f.stream == os.Stdout {
		return nil
	}
	return f.stream.Close()
}
