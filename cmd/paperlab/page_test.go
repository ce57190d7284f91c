//go:build unix

package main

import (
	"bufio"
	"bytes"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"paperio/internal/fixture"
	"paperio/replay"
	"paperio/world"
)

// serverProcess is a paperlab process that serves the viewer page over HTTP.
type serverProcess struct {
	*exec.Cmd
	t   *testing.T
	url string
}

func startServer(t *testing.T, directory string, args ...string) serverProcess {
	cmd := exec.CommandContext(t.Context(), "paperlab", append(args, "--no-open")...)
	cmd.Dir, cmd.Stderr = directory, t.Output()
	stdout := bufio.NewReader(fixture.Must(cmd.StdoutPipe()))
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	return serverProcess{cmd, t, strings.Fields(fixture.Must(stdout.ReadString('\n')))[1]}
}

// sendInterrupt sends SIGINT, and returns the exit status.
func (s serverProcess) sendInterrupt() int {
	_ = s.Process.Signal(os.Interrupt)
	_ = s.Wait()
	return s.ProcessState.ExitCode()
}

// sendRequest returns the response to a request, after following redirects.
func (s serverProcess) sendRequest(method, url string) *http.Response {
	response := fixture.Must(http.DefaultClient.Do(fixture.Must(http.NewRequestWithContext(s.t.Context(), method, url, nil))))
	s.t.Cleanup(func() { _ = response.Body.Close() })
	if response.StatusCode != http.StatusOK {
		s.t.Fatalf("%s: the status is %d, expected 200: %s", url, response.StatusCode, fixture.Must(io.ReadAll(response.Body)))
	}
	return response
}

func openVerifiedLog(t *testing.T, path string) *replay.Log {
	log := fixture.Must(replay.Open(path))
	if err := log.Verify(world.StandardScores()); err != nil {
		t.Error(err)
	}
	return log
}

func TestPlayInterruptedBeforeFirstKeyPressWritesNothing(t *testing.T) {
	source := fixture.Path("games/enclosed.visio.gz")
	originalContent := fixture.Must(os.ReadFile(source))
	for _, args := range [][]string{{"simple"}, {"simple", "--out", "existing.gz"}, {"--out", "existing.gz", "--from", source, "--tick", "100"}} {
		directory := t.TempDir()
		if err := os.WriteFile(filepath.Join(directory, "existing.gz"), originalContent, 0o644); err != nil {
			t.Fatal(err)
		}
		if status := startServer(t, directory, append([]string{"play"}, args...)...).sendInterrupt(); status != exitInterrupted {
			t.Errorf("%q exits with %d, expected %d", args, status, exitInterrupted)
		}
		entries := fixture.Must(os.ReadDir(directory))
		if len(entries) != 1 || !bytes.Equal(originalContent, fixture.Must(os.ReadFile(filepath.Join(directory, "existing.gz")))) {
			t.Errorf("after %q the directory contains %v, expected only the unchanged existing.gz", args, entries)
		}
	}
}

func TestPlayAssignsHumanToNamedSeat(t *testing.T) {
	directory := t.TempDir()
	server := startServer(t, directory, "play", "simple", "--from", fixture.Path("games/enclosed.visio.gz"), "--tick", "100", "--seat", "b", "--pace", "1000")
	stream := server.sendRequest("GET", server.url+"live?from=0")
	server.sendRequest("POST", server.url+"steer?to=up")
	if messages := string(fixture.Must(io.ReadAll(stream.Body))); !strings.Contains(messages, `"saved":"play-1.visio.gz"`) {
		t.Errorf("the event stream has %d bytes and no saved log name, expected play-1.visio.gz", len(messages))
	}
	if status := server.sendInterrupt(); status != 0 {
		t.Errorf("play exits with %d, expected 0", status)
	}
	if log := openVerifiedLog(t, filepath.Join(directory, "play-1.visio.gz")); log.Names["2"] != "you" || len(log.Frames) < 100 {
		t.Errorf("the log has %d frames and the player names %v, expected at least 100 frames and the name \"you\" for seat 2", len(log.Frames), log.Names)
	}
}

func TestBranchFromViewerUsesForcedMove(t *testing.T) {
	directory := t.TempDir()
	match := exec.CommandContext(t.Context(), "paperlab", "match", "simple", "mine=simple", "--ticks", "120", "--opening", "0", "--out", "game.gz")
	match.Dir = directory
	fixture.Must(match.Output())
	heading := openVerifiedLog(t, filepath.Join(directory, "game.gz")).Frames[59].Player("2").Direction
	forcedMove := world.Up
	if heading == world.Up || heading == world.Down {
		forcedMove = world.Left
	}

	server := startServer(t, directory, "view", "game.gz", "--bot", "classic")
	pageURL := server.sendRequest("POST", server.url+"play-on?tick=61&seat=mine&player=adviser&move="+forcedMove.String()).Request.URL.String()
	fixture.Must(io.ReadAll(server.sendRequest("GET", pageURL+"live?from=0").Body))
	server.sendRequest("POST", server.url+"play-on?tick=61&seat=1&player=person") // this game is never started
	server.sendInterrupt()

	log := openVerifiedLog(t, filepath.Join(directory, "match-1.visio.gz"))
	if p := log.Frames[60].Player("2"); p.Direction != forcedMove || p.Origin != replay.Forced || len(log.Frames) != 119 {
		t.Errorf("seat 2 moves %v with the origin %q and the log has %d frames, expected the forced move %v and 119 frames", p.Direction, p.Origin, len(log.Frames), forcedMove)
	}
	if entries := fixture.Must(os.ReadDir(directory)); log.Names["1"] != "simple" || log.Names["2"] != "classic" || len(entries) != 2 {
		t.Errorf("the player names are %v and the directory contains %v, expected the names simple and classic, and 2 files", log.Names, entries)
	}
}
