package main

import (
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"paperio/bot"
	"paperio/internal/files"
	"paperio/internal/fixture"
)

func TestOpensFilesFromPastReleases(t *testing.T) {
	for _, release := range []string{"16d6ad3", "ce93246"} {
		t.Run(release, func(t *testing.T) {
			directory := fixture.Must(filepath.Abs(filepath.Join("testdata", "released", release)))
			testscript.Run(t, testscript.Params{
				Dir: directory,
				Setup: func(env *testscript.Env) error {
					env.Setenv("RELEASED", directory)
					return copyReleasedFiles(env.WorkDir, directory)
				},
				Cmds: map[string]func(*testscript.TestScript, bool, []string){
					"has-prefix":    newFileAssertion(hasFilePrefix),
					"same-networks": newFileAssertion(haveSameNetworks),
				},
			})
		})
	}
}

// copyReleasedFiles copies the directory source to destination, and decompresses the copied parameter files and run state files.
func copyReleasedFiles(destination, source string) error {
	if err := os.CopyFS(destination, os.DirFS(source)); err != nil {
		return err
	}
	for _, path := range fixture.Must(filepath.Glob(filepath.Join(destination, "*.json*.gz"))) {
		err := files.Read(path, func(text io.Reader) error {
			return os.WriteFile(strings.TrimSuffix(path, ".gz"), fixture.Must(io.ReadAll(text)), 0o666)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func hasFilePrefix(script *testscript.TestScript, path, prefixPath string) bool {
	return strings.HasPrefix(script.ReadFile(path), script.ReadFile(prefixPath))
}

func haveSameNetworks(script *testscript.TestScript, firstPath, secondPath string) bool {
	firstParams, secondParams := fixture.Must(bot.LoadParams(script.MkAbs(firstPath))), fixture.Must(bot.LoadParams(script.MkAbs(secondPath)))
	return reflect.DeepEqual(firstParams.Policy, secondParams.Policy) && reflect.DeepEqual(firstParams.Model, secondParams.Model)
}

// newFileAssertion returns a testscript command that takes two paths, and asserts that predicate is true for them.
func newFileAssertion(predicate func(*testscript.TestScript, string, string) bool) func(*testscript.TestScript, bool, []string) {
	return func(script *testscript.TestScript, negated bool, args []string) {
		if actual := predicate(script, args[0], args[1]); actual == negated {
			script.Fatalf("the assertion on %s and %s is %v, expected %v", args[0], args[1], actual, !negated)
		}
	}
}
