package results

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"paperio/internal/files"
	"paperio/replay"
)

const (
	logExtension     = ".visio.gz"
	newDirectoryMode = 0o777
)

// prepareLogDirectory creates directory and checks that it is writable.
func prepareLogDirectory(directory string) error {
	if err := os.MkdirAll(directory, newDirectoryMode); err != nil {
		return fmt.Errorf("cannot create the log directory %s: %w", directory, err)
	}
	probe, err := files.ReserveNumberedPath(filepath.Join(directory, "game-0"), logExtension)
	probe.Close()
	return err
}

// saveLog writes log to directory/NAME.visio.gz or, if that path is in use, to an unused numbered path such as NAME-1.visio.gz.
// It returns the log's path, which after an error may be a fallback path in another directory (see files.SaveToFallbackFile).
func saveLog(log *replay.Log, directory, name string) (string, error) {
	stem := filepath.Join(directory, name)
	output, err := files.ReserveNewPath(stem + logExtension)
	if err != nil {
		output, err = files.ReserveNumberedPath(stem, logExtension)
	}
	if err == nil {
		defer output.Close()
		err = output.Write(log.WriteGzip)
	} else {
		err = files.SaveToFallbackFile(stem+logExtension, err, log.WriteGzip)
	}
	if fallbackErr, hasFallbackFile := errors.AsType[*files.FallbackFileError](err); hasFallbackFile {
		return fallbackErr.Path, err
	}
	if err != nil {
		return "", err
	}
	return output.Path, nil
}
