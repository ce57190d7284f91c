//go:build python

// Command native is the shared library that the Python package loads. Build it with -tags python -buildmode c-shared.
// Each exported function except paperio_free returns NULL on success, or the string "ExceptionName: message" on failure.
// The caller must release each returned string with paperio_free.
package main

// #include <stdint.h>
// #include <stdlib.h>
import "C"

import (
	"encoding/json"
	"fmt"
	"runtime/cgo"
	"runtime/debug"
	"unsafe"

	"paperio/internal/selfplay"
	"paperio/python/binding"
)

// catchError runs call, and converts its error or panic to a C string.
func catchError(call func() error) *C.char {
	err := func() (err error) {
		defer selfplay.RecoverPanic(&err)
		return call()
	}()
	if err == nil {
		return nil
	}
	return C.CString(binding.GetExceptionName(err) + ": " + err.Error())
}

func getEnvironment(handle C.uintptr_t) *binding.Environment {
	return cgo.Handle(handle).Value().(*binding.Environment)
}

// callMethod runs a method that takes and returns JSON.
func callMethod(method string, data []byte) (any, error) {
	var arguments struct {
		Handle       C.uintptr_t `json:"handle"`
		Path         string      `json:"path"`
		Game         int         `json:"game"`
		InputVersion int         `json:"input_version"`
		Text         string      `json:"text"`
	}
	if err := binding.DecodeArguments(data, &arguments); err != nil {
		return nil, err
	}
	switch method {
	case "create":
		environment, err := binding.NewEnvironment(data)
		if err != nil {
			return nil, err
		}
		return map[string]any{"handle": cgo.NewHandle(environment), "shape": environment.Shape}, nil
	case "close":
		cgo.Handle(arguments.Handle).Delete()
		debug.FreeOSMemory() // an idle Go runtime would retain the games' memory for minutes
		return nil, nil
	case "save_log":
		return nil, getEnvironment(arguments.Handle).SaveLog(arguments.Path, arguments.Game)
	case "load_params":
		return binding.LoadParams(arguments.Path, arguments.InputVersion)
	case "save_params":
		return nil, binding.SaveParams(arguments.Path, []byte(arguments.Text))
	}
	return nil, fmt.Errorf("unknown method %q", method)
}

//export paperio_call
func paperio_call(method, arguments *C.char, result **C.char) *C.char {
	return catchError(func() error {
		value, err := callMethod(C.GoString(method), []byte(C.GoString(arguments)))
		if err != nil {
			return err
		}
		data, err := json.Marshal(value)
		if err == nil {
			*result = C.CString(string(data))
		}
		return err
	})
}

//export paperio_reset
func paperio_reset(handle C.uintptr_t, seed C.uint64_t, counts unsafe.Pointer) *C.char {
	return catchError(func() error {
		environment := getEnvironment(handle)
		err := environment.Reset(uint64(seed))
		*(*selfplay.RowCounts)(counts) = environment.CountRows()
		return err
	})
}

//export paperio_step
func paperio_step(handle C.uintptr_t, actions unsafe.Pointer, actionCount C.int64_t, counts unsafe.Pointer) *C.char {
	return catchError(func() error {
		environment := getEnvironment(handle)
		err := environment.Step(unsafe.Slice((*int64)(actions), actionCount))
		*(*selfplay.RowCounts)(counts) = environment.CountRows()
		return err
	})
}

// paperio_copy_rows fills the caller's arrays. Their row counts must be those that the last paperio_reset or paperio_step wrote to counts.
//
//export paperio_copy_rows
func paperio_copy_rows(handle C.uintptr_t, observations, decisions, outcomes, results unsafe.Pointer) *C.char {
	return catchError(func() error {
		environment := getEnvironment(handle)
		counts := environment.CountRows()
		return environment.CopyRows(selfplay.Rows{
			Observations: unsafe.Slice((*float32)(observations), int(counts.Decisions)*environment.CountValues()),
			Decisions:    unsafe.Slice((*selfplay.DecisionRow)(decisions), counts.Decisions),
			Outcomes:     unsafe.Slice((*selfplay.OutcomeRow)(outcomes), counts.Outcomes),
			Results:      unsafe.Slice((*selfplay.ResultRow)(results), counts.Results),
		})
	})
}

//export paperio_free
func paperio_free(text unsafe.Pointer) { C.free(text) }

func main() {}
