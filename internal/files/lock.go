package files

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

var errInUse = errors.New("another run is writing to the file, or two outputs of this run have the same path")

// The extensions of the hidden lock file and temporary file in an output file's directory. They have the same length.
// If the temporary file's name would be too long, acquireLock therefore fails, before the output is computed.
const (
	lockExtension      = ".lock"
	temporaryExtension = ".part"
)

// lockRetryMode is the file mode that is passed to package flock. After a failed lock, flock reopens the lock file
// with write access and retries, but only if the file has these mode bits. NFS needs that retry, because an
// exclusive lock on a read-only descriptor fails on NFS with EBADF.
// Common umasks do not clear these mode bits.
const lockRetryMode = 0o600

// getHiddenPath returns the path of a hidden file next to path: "dir/name" becomes "dir/.name" + extension.
func getHiddenPath(path, extension string) string {
	directory, name := filepath.Split(path)
	return directory + "." + name + extension
}

// acquireLock locks a hidden file next to path. A lock on path itself would be lost when path is replaced. The
// operating system releases the lock if the process dies.
func acquireLock(path string) (*flock.Flock, error) {
	lockPath := getHiddenPath(path, lockExtension)
	for {
		// Create the lock file here. Package flock would create it with lockRetryMode, which denies access to other users.
		file, err := os.OpenFile(lockPath, os.O_RDONLY|os.O_CREATE, newFileMode)
		if err != nil {
			return nil, err
		}
		_ = file.Close() // nothing was written
		fileLock := flock.New(lockPath, flock.SetPermissions(lockRetryMode))
		locked, err := fileLock.TryLock()
		if err != nil {
			return nil, err
		}
		if !locked {
			return nil, errInUse
		}
		lockedInfo, err := fileLock.Stat()
		if err != nil {
			return nil, errors.Join(err, fileLock.Unlock())
		}
		if currentInfo, err := os.Stat(fileLock.Path()); err == nil && os.SameFile(lockedInfo, currentInfo) {
			return fileLock, nil
		}
		_ = fileLock.Unlock() // the previous holder deleted the file after this process opened it
	}
}

// releaseLock releases fileLock and deletes its file. It ignores errors, because a stale lock file is harmless.
func releaseLock(fileLock *flock.Flock) {
	err := os.Remove(fileLock.Path())
	_ = fileLock.Unlock()
	if err != nil {
		_ = os.Remove(fileLock.Path()) // Windows cannot delete an open file
	}
}
