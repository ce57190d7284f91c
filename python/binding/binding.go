// Package binding is the part of the Python package's shared library that needs no cgo.
// It decodes requests, loads and saves files, and maps errors to Python exceptions.
package binding

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"paperio/internal/files"
	"paperio/internal/selfplay"
)

// errWriteFailed is wrapped by the error for an output that could not be written.
var errWriteFailed = errors.New("the file was not saved")

// DecodeArguments decodes a JSON object. If an argument has the wrong type, the error names that argument.
func DecodeArguments(data []byte, arguments any) error {
	err := json.Unmarshal(data, arguments)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		name := mismatch.Field[strings.LastIndex(mismatch.Field, ".")+1:]
		return fmt.Errorf("%s is a %.40s, expected a value of type %s", name, mismatch.Value, mismatch.Type)
	}
	return err
}

// GetExceptionName returns the name of the built-in Python exception that reports err.
func GetExceptionName(err error) string {
	_, isPathError := errors.AsType[*fs.PathError](err)
	switch {
	case errors.Is(err, selfplay.ErrPanic), errors.Is(err, selfplay.ErrNotReset):
		return "RuntimeError"
	case errors.Is(err, errMemoryLimit):
		return "MemoryError"
	case errors.Is(err, fs.ErrNotExist):
		return "FileNotFoundError"
	case errors.Is(err, errWriteFailed), isPathError:
		return "OSError"
	}
	return "ValueError"
}

// writeOutput replaces a file atomically. It returns an error if path already holds a file of a different kind.
func writeOutput(path string, kind files.Kind, write func(io.Writer) error) error {
	output, err := files.ReserveOutput(path, kind)
	if err == nil {
		defer output.Close()
		err = output.Write(write)
	}
	if err != nil {
		return fmt.Errorf("%w: %w", errWriteFailed, err)
	}
	return nil
}
