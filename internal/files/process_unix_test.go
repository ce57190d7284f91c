//go:build unix

package files_test

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"runtime"
	"syscall"
	"testing"

	"paperio/internal/files"
	"paperio/internal/fixture"
)

// subprocessVariable names an environment variable that is set when the test binary runs as a subprocess of a test.
const subprocessVariable = "PAPERIO_TEST_SUBPROCESS"

func isSubprocess() bool { return os.Getenv(subprocessVariable) != "" }

// runSubprocess runs the current test again in a subprocess whose command line starts with the arguments in wrapper.
func runSubprocess(t *testing.T, wrapper ...string) (output []byte, err error) {
	arguments := append(wrapper, fixture.Must(os.Executable()), "-test.run=^"+t.Name()+"$")
	command := exec.Command(arguments[0], arguments[1:]...)
	command.Env = append(os.Environ(), subprocessVariable+"=1")
	return command.CombinedOutput()
}

func TestReserveOutputRemovesStaleLockAndTemporaryFiles(t *testing.T) {
	if isSubprocess() {
		_ = fixture.Must(files.ReserveOutput("log", files.Log)).Write(func(out io.Writer) error {
			fixture.Must(io.WriteString(out, "partial"))
			_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
			select {}
		})
	}
	t.Chdir(t.TempDir())
	createFile(t, "log", sampleLog)
	if output, err := runSubprocess(t); err == nil || len(fixture.Must(os.ReadDir("."))) != 3 {
		t.Fatalf("the subprocess returns %v and %q, expected it to leave a lock file and a temporary file", err, output)
	}
	fixture.Must(files.ReserveOutput("log", files.Log)).Close()
	if entries := fixture.Must(os.ReadDir(".")); len(entries) != 1 || readContent("log") != sampleLog {
		t.Errorf("the directory contains %v, expected only the unchanged log", entries)
	}
}

// On NFS, an exclusive flock on a read-only descriptor fails with EBADF. This test injects that error with strace.
func TestReserveOutputRetriesLockAfterEBADF(t *testing.T) {
	if isSubprocess() {
		runtime.LockOSThread() // strace counts system calls per thread, and must inject the error only once
		syscall.Umask(0o022)
		if err := fixture.Must(files.ReserveOutput("log", files.Log)).Write(newTextWriter(sampleLog)); err != nil {
			t.Fatal(err)
		}
		return
	}
	if err := exec.Command("strace", "true").Run(); err != nil {
		t.Skipf("strace is unavailable: %v", err)
	}
	t.Chdir(t.TempDir())
	output, err := runSubprocess(t, "strace", "-f", "-e", "trace=flock", "-e", "inject=flock:error=EBADF:when=1")
	if err != nil || !bytes.Contains(output, []byte("INJECTED")) || readContent("log") != sampleLog {
		t.Errorf("the subprocess returns %v, expected strace to inject EBADF and the write to succeed:\n%s", err, output)
	}
}
