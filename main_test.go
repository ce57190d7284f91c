package main

import (
	"debug/buildinfo"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"paperio": main}) }

func TestCommandLine(t *testing.T) {
	testscript.Run(t, testscript.Params{Files: []string{"testdata/paperio.txtar"}, Setup: func(env *testscript.Env) error {
		ticks, err := os.ReadFile("testdata/ticks.jsonl")
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(env.WorkDir, "ticks.jsonl"), ticks, 0o666)
	}})
}

func TestBinaryDependsOnlyOnBitsetAndGoJSON(t *testing.T) {
	binary := filepath.Join(t.TempDir(), "paperio.exe")
	if output, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		t.Fatalf("go build failed with %v:\n%s", err, output)
	}
	info, err := buildinfo.ReadFile(binary)
	if err != nil {
		t.Fatal(err)
	}
	var linkedModules []string
	for _, module := range info.Deps {
		linkedModules = append(linkedModules, module.Path)
	}
	if !slices.Equal(linkedModules, []string{"github.com/bits-and-blooms/bitset", "github.com/goccy/go-json"}) {
		t.Errorf("the binary links %q, expected only bitset and go-json", linkedModules)
	}
}
