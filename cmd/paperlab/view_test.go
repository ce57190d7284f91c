//go:build unix

package main

import (
	"bufio"
	"io"
	"os/exec"
	"strings"
	"testing"

	"paperio/internal/fixture"
)

func TestPageReportsSavedLogAfterStdoutPipeCloses(t *testing.T) {
	cmd := exec.CommandContext(t.Context(), "paperlab", "play", "simple", "--ticks", "30", "--pace", "1000", "--no-open")
	cmd.Dir, cmd.Stderr = t.TempDir(), t.Output()
	stdout := fixture.Must(cmd.StdoutPipe())
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	server := serverProcess{cmd, t, strings.Fields(fixture.Must(bufio.NewReader(stdout).ReadString('\n')))[1]}
	defer server.sendInterrupt()
	if err := stdout.Close(); err != nil { // simulates `paperlab play | head -1`
		t.Fatal(err)
	}

	stream := server.sendRequest("GET", server.url+"live?from=0")
	server.sendRequest("POST", server.url+"steer?to=up")
	const expected = `"saved":"play-1.visio.gz"`
	if events, err := io.ReadAll(stream.Body); err != nil || !strings.Contains(string(events), expected) {
		t.Errorf("event stream ended after %d bytes with error %v, expected an event with %s", len(events), err, expected)
	}
}
