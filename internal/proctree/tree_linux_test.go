package proctree

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"syscall"
	"testing"
	"time"
)

// hangScript prints the ID of its process and then hangs, with stdout open.
const hangScript = `sh -c 'echo $$; exec sleep 600'`

// detachScripts start hangScript outside the process group of the shell that runs them.
var detachScripts = map[string]string{
	"own process group":       "exec timeout 600 " + hangScript,
	"own session":             "setsid " + hangScript + " & wait",
	"orphan in a new session": "(env -i setsid " + hangScript + " &)",
}

func startScript(script string, stdout *os.File) (*Tree, error) {
	return Start(Command{Arguments: []string{"sh", "-c", script}, Environment: os.Environ(), Stdin: os.Stdin, Stdout: stdout, Stderr: stdout})
}

// TestMain adds a subprocess mode. With the arguments "start-script SCRIPT", the test binary starts SCRIPT as a Tree and
// then sleeps until it is killed.
func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == "start-script" {
		tree, err := startScript(os.Args[2], os.Stdout)
		if err != nil {
			panic(err)
		}
		time.Sleep(10 * time.Minute)
		tree.Kill()
		return
	}
	m.Run()
}

func newPipe(t *testing.T) (reader, writer *os.File) {
	t.Helper()
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = reader.Close(), writer.Close() })
	return reader, writer
}

func readPID(t *testing.T, reader io.Reader) (pid int) {
	t.Helper()
	if _, err := fmt.Fscanln(bufio.NewReader(reader), &pid); err != nil {
		t.Fatal(err)
	}
	return pid
}

func TestKillTerminatesEveryDescendant(t *testing.T) {
	for name, script := range detachScripts {
		t.Run(name, func(t *testing.T) {
			reader, writer := newPipe(t)
			tree, err := startScript(script, writer)
			if err != nil {
				t.Fatal(err)
			}
			pid := readPID(t, reader)
			tree.Kill()
			if syscall.Kill(pid, 0) == nil {
				t.Errorf("process %d is running after Kill, expected it to have exited", pid)
			}
		})
	}
}

func TestKillingParentProcessGroupKillsTree(t *testing.T) {
	for name, script := range detachScripts {
		t.Run(name, func(t *testing.T) {
			reader, writer := newPipe(t)
			parent := exec.Command("/proc/self/exe", "start-script", script)
			parent.Stdout, parent.SysProcAttr = writer, &syscall.SysProcAttr{Setpgid: true}
			if err := parent.Start(); err != nil {
				t.Fatal(err)
			}
			_ = writer.Close()
			pid := readPID(t, reader)
			_ = syscall.Kill(-parent.Process.Pid, syscall.SIGKILL) // as "timeout -s KILL" does
			_ = parent.Wait()
			// The pipe reaches EOF when every process of the tree has exited.
			_ = reader.SetReadDeadline(time.Now().Add(time.Minute))
			if _, err := io.ReadAll(reader); err != nil {
				t.Errorf("reading the stdout of process %d after killing the tree's parent returned %v, expected EOF", pid, err)
			}
		})
	}
}

func TestWaitReturnsExitStatus(t *testing.T) {
	for script, expected := range map[string]string{"exit 3": "exit status 3", "kill -TERM 0": "signal: terminated"} {
		_, writer := newPipe(t)
		tree, err := startScript(script, writer)
		if err != nil {
			t.Fatal(err)
		}
		if actual := tree.Wait(); actual != expected {
			t.Errorf("%s: the status is %q, expected %q", script, actual, expected)
		}
		tree.Kill()
	}
}
