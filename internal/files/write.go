package files

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

const (
	newFileMode = 0o666 // before the umask is applied
	writeBits   = 0o222
)

// Write atomically replaces the file at path with the output of write. It preserves the file's mode, and rejects a
// read-only or locked file. Commands use ReserveOutput instead, which also checks an existing file's Kind before the
// output is computed.
func Write(path string, write func(io.Writer) error) error {
	output, err := reservePath(path, func(fs.FileInfo) error { return nil })
	if err != nil {
		return wrapWriteError(path, err)
	}
	defer output.Close()
	return wrapWriteError(path, replaceFile(output.target, write))
}

// replaceFile writes a temporary file and renames it to path. The caller must hold the lock of path, because the
// temporary file has a fixed name.
func replaceFile(path string, write func(io.Writer) error) error {
	existingInfo := statOrNil(path)
	if existingInfo != nil && !existingInfo.Mode().IsRegular() {
		return writeStream(path, write)
	}
	mode := fs.FileMode(newFileMode)
	if existingInfo != nil {
		if err := checkWritable(path, existingInfo); err != nil {
			return err
		}
		mode = existingInfo.Mode().Perm()
	}
	temporaryFile, err := os.OpenFile(getHiddenPath(path, temporaryExtension), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	if existingInfo != nil {
		_ = temporaryFile.Chmod(mode) // overrides the umask; fails on file systems without modes
	}
	err = errors.Join(write(temporaryFile), temporaryFile.Sync(), temporaryFile.Close())
	if err == nil {
		err = os.Rename(temporaryFile.Name(), path)
	}
	if err != nil {
		_ = os.Remove(temporaryFile.Name())
	}
	return err
}

// writeStream writes to a pipe or a device, which must not be replaced.
func writeStream(path string, write func(io.Writer) error) error {
	stream, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(write(stream), stream.Close())
}

// checkWritable returns an error unless path can be opened for writing. It also checks the mode bits, because root
// can open any file for writing.
func checkWritable(path string, info fs.FileInfo) error {
	if info.Mode().Perm()&writeBits == 0 {
		return errors.New("the file is read-only")
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return file.Close()
}

// resolveSymlinks returns path with symlinks resolved. The file need not exist, but its directory must.
func resolveSymlinks(path string) (string, error) {
	if Exists(path) {
		target, err := filepath.EvalSymlinks(path)
		if errors.Is(err, fs.ErrNotExist) {
			return "", errors.New("the path is a dangling symlink")
		}
		return target, err
	}
	directory, name := filepath.Split(path)
	if name == "" {
		return "", errors.New("the path has no file name")
	}
	if statOrNil(directory+".") != nil {
		return path, nil
	}
	parent := filepath.Dir(path)
	if info := statOrNil(parent); info != nil && !info.IsDir() {
		return "", fmt.Errorf("%q is not a directory", parent)
	}
	return "", fmt.Errorf("directory %q does not exist", parent)
}

// wrapWriteError adds path to err, and removes any other file name, such as a temporary file's, from the message.
// It returns nil if err is nil.
func wrapWriteError(path string, err error) error {
	if err == nil {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		err = linkErr.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

// statOrNil returns the result of os.Stat, or nil on any error.
func statOrNil(path string) fs.FileInfo {
	info, _ := os.Stat(path)
	return info
}

// Exists reports whether path exists. It returns true for a dangling symlink.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
