package eval_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"paperio/arena"
	"paperio/internal/fixture"
)

// buildInSeparateModule builds a copy of examples/evaluator in a new module, which cannot import internal packages.
func buildInSeparateModule(t *testing.T) (executable string) {
	t.Helper()
	root, directory := fixture.Must(filepath.Abs("..")), t.TempDir()
	if err := os.CopyFS(directory, os.DirFS(filepath.Join(root, "examples", "evaluator"))); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"go.mod", "go.sum"} {
		if err := os.WriteFile(filepath.Join(directory, name), fixture.Must(os.ReadFile(filepath.Join(root, name))), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	executable = filepath.Join(directory, "mybot.exe")
	for _, args := range [][]string{
		{"mod", "edit", "-module", "mybot", "-require", "paperio@v0.0.0", "-replace", "paperio=" + root},
		{"build", "-o", executable},
	} {
		command := exec.CommandContext(t.Context(), "go", args...)
		command.Dir = directory
		if output, err := command.CombinedOutput(); err != nil {
			t.Fatalf("go %q: %v: %s", args, err, output)
		}
	}
	return executable
}

func TestEvaluatorFromSeparateModulePlays(t *testing.T) {
	executable := buildInSeparateModule(t)

	// examples/evaluator has no network, so a reply that mentions playouts shows that the search called the custom evaluator.
	command := exec.CommandContext(t.Context(), executable)
	command.Stdin = bytes.NewReader(fixture.Must(os.ReadFile(fixture.Path("ticks.jsonl"))))
	if replies := fixture.Must(command.Output()); !bytes.Contains(replies, []byte("playouts")) || bytes.Contains(replies, []byte("error")) {
		t.Errorf("the replies are %s, expected them to contain \"playouts\" and not \"error\"", replies)
	}

	seats := []arena.Entrant{fixture.Must(arena.ParseEntrant(executable)), fixture.Must(arena.ParseEntrant("simple"))}
	game := arena.Game{Setup: arena.Final(), Seed: 1, Seats: seats}
	game.Ticks = 300
	if result := fixture.Must(game.Play(t.Context())).Players[0]; result.Score < 20 {
		t.Errorf("the result is %+v, expected at least 20 points", result)
	}
}
