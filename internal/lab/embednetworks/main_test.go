package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/goccy/go-json"

	"paperio/internal/fixture"
)

func TestWriteNetworksReproducesEmbeddedFiles(t *testing.T) {
	directory := t.TempDir()
	writePresetNetworks := func(preset string) error {
		path := filepath.Join(directory, preset+".json")
		if err := os.WriteFile(path, fixture.Must(json.Marshal(fixture.NewPreset(preset, nil))), 0o666); err != nil {
			t.Fatal(err)
		}
		return writeNetworks(path, directory)
	}
	if err := writePresetNetworks("best"); err != nil {
		t.Fatal(err)
	}
	if err := writePresetNetworks("classic"); err == nil {
		t.Error("a parameter file without networks was accepted, expected an error")
	}
	for _, name := range []string{"policy.bin", "model.bin"} {
		actual, expected := fixture.Must(os.ReadFile(filepath.Join(directory, name))), fixture.Must(os.ReadFile(fixture.Path("../bot/networks/"+name)))
		if !bytes.Equal(actual, expected) {
			t.Errorf("the written %s differs from the embedded file, expected equal contents", name)
		}
	}
}
