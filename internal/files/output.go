package files

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"
)

// Output is a validated destination that is reserved (locked against other runs) until Close. The file is not created before Write.
type Output struct {
	// Path is the user-specified path, or the generated default path.
	Path string

	target   string       // Path with symlinks resolved
	lock     *flock.Flock // nil for a pipe or a device
	lastInfo fs.FileInfo  // the file's metadata when it was reserved or last written; nil if the file did not exist
}

// ReserveOutput validates and locks a user-specified output path. It rejects a file that is listed in inputs, a read-only
// file, a file whose content does not match kind, and a path that is already reserved.
// Elements of inputs that are not file paths, such as preset names, are ignored.
func ReserveOutput(path string, kind Kind, inputs ...string) (*Output, error) {
	output, err := reservePath(path, func(info fs.FileInfo) error { return checkReplaceable(path, info, kind, inputs) })
	return output, wrapWriteError(path, err)
}

// ReserveNewPath reserves a path that must not exist. If the path exists, the error wraps fs.ErrExist.
func ReserveNewPath(path string) (*Output, error) {
	output, err := reservePath(path, func(fs.FileInfo) error { return fs.ErrExist })
	return output, wrapWriteError(path, err)
}

// ReserveNumberedPath reserves the path <stem>-<N><extension>, such as match-1.visio.gz. N is the smallest positive
// integer for which the path neither exists nor is reserved.
func ReserveNumberedPath(stem, extension string) (*Output, error) {
	for number := 1; ; number++ {
		path := fmt.Sprintf("%s-%d%s", stem, number, extension)
		if Exists(path) {
			continue
		}
		output, err := ReserveNewPath(path)
		if !errors.Is(err, fs.ErrExist) && !errors.Is(err, errInUse) {
			return output, err
		}
	}
}

// reservePath locks path, deletes its stale temporary file, and calls check if a file exists at path.
func reservePath(path string, check func(fs.FileInfo) error) (*Output, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		if err := check(info); err != nil {
			return nil, err
		}
		return &Output{Path: path, target: path}, nil
	}
	target, err := resolveSymlinks(path)
	if err != nil {
		return nil, err
	}
	fileLock, err := acquireLock(target) // this also verifies that the directory is writable
	if err != nil {
		return nil, err
	}
	_ = os.Remove(getHiddenPath(target, temporaryExtension)) // exists if a run was killed during a write
	output := &Output{Path: path, target: target, lock: fileLock, lastInfo: statOrNil(target)}
	if output.lastInfo == nil {
		return output, nil
	}
	if err := check(output.lastInfo); err != nil {
		output.Close()
		return nil, err
	}
	return output, nil
}

func checkReplaceable(path string, info fs.FileInfo, kind Kind, inputs []string) error {
	isStream := info.Mode()&(fs.ModeNamedPipe|fs.ModeCharDevice) != 0
	switch {
	case info.IsDir():
		return errors.New("the path is a directory, expected a file")
	case isStream && kind.streamable:
		return nil
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s must be written to a regular file, not a pipe or a device", kind.name)
	case !kind.streamable && isStdoutOrStderr(info):
		return fmt.Errorf("the file is this command's stdout or stderr, expected a separate file for %s", kind.name)
	case slices.ContainsFunc(inputs, func(input string) bool { return os.SameFile(info, statOrNil(input)) }):
		return errors.New("the file is an input of this command")
	}
	if err := checkWritable(path, info); err != nil || info.Size() == 0 {
		return err
	}
	header, err := readHeader(path)
	if err == nil && !kind.matches(header) {
		return fmt.Errorf("the file exists, and is not %s", kind.name)
	}
	return err
}

func isStdoutOrStderr(info fs.FileInfo) bool {
	return slices.ContainsFunc([]*os.File{os.Stdout, os.Stderr}, func(stream *os.File) bool {
		streamInfo, err := stream.Stat()
		return err == nil && os.SameFile(info, streamInfo)
	})
}

// FallbackFileError is the error of a failed Write whose data was saved to the fallback file Path instead.
type FallbackFileError struct {
	Cause error
	Path  string
}

func (e *FallbackFileError) Error() string {
	return fmt.Sprintf("%v; the data is saved as %s instead", e.Cause, e.Path)
}

func (e *FallbackFileError) Unwrap() error { return e.Cause }

// Write atomically replaces the file with the output of the callback write, and preserves the file's mode. If the
// replacement fails, or another process has modified the file since it was reserved or last written, Write calls
// SaveToFallbackFile. The callback can therefore run more than once.
func (o *Output) Write(write func(io.Writer) error) error {
	err := wrapWriteError(o.Path, o.replaceIfUnmodified(write))
	if err == nil {
		return nil
	}
	if o.lock == nil {
		return SaveToFallbackFile(filepath.Base(o.Path), err, write) // omit the directory, so that no file is created in a directory such as /dev
	}
	return SaveToFallbackFile(o.Path, err, write)
}

// SaveToFallbackFile saves data that could not be written to path. It tries to create a new file in the directory of path,
// then in the working directory, then in os.TempDir(). It returns a *FallbackFileError on success, and cause if all
// three attempts fail.
func SaveToFallbackFile(path string, cause error, write func(io.Writer) error) error {
	for _, directory := range []string{filepath.Dir(path), ".", os.TempDir()} {
		fallbackOutput, err := ReserveNumberedPath(filepath.Join(directory, "rescued"), "-"+filepath.Base(path))
		if err != nil {
			continue
		}
		err = fallbackOutput.replaceIfUnmodified(write)
		fallbackOutput.Close()
		if err == nil {
			return &FallbackFileError{Cause: cause, Path: fallbackOutput.Path}
		}
	}
	return cause
}

func (o *Output) replaceIfUnmodified(write func(io.Writer) error) error {
	if o.lock != nil && o.wasModified() {
		return errors.New("another process modified the file during the run")
	}
	err := replaceFile(o.target, write)
	if err == nil {
		o.lastInfo = statOrNil(o.target)
	}
	return err
}

// wasModified reports whether the file exists and was created or changed since o.lastInfo was recorded. It compares
// the size and the modification time.
func (o *Output) wasModified() bool {
	currentInfo := statOrNil(o.target)
	if currentInfo == nil {
		return false
	}
	return o.lastInfo == nil || currentInfo.Size() != o.lastInfo.Size() || !currentInfo.ModTime().Equal(o.lastInfo.ModTime())
}

// Close releases the lock. It does nothing if o is nil or already closed.
func (o *Output) Close() {
	if o != nil && o.lock != nil && o.lock.Locked() {
		releaseLock(o.lock)
	}
}
