package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"paperio/internal/fixture"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"paperlab": main}) }

func TestCommands(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", Setup: func(env *testscript.Env) error {
		env.Setenv("DATA", fixture.Path(""))
		return nil
	}})
}
