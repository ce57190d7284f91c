//go:build unix

package proctree

import (
	"encoding/json"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"
)

const (
	// supervisorName is the os.Args[0] that makes the executable run as a supervisor.
	supervisorName = "paperio-bot-supervisor"
	// firstCommandDescriptor is the first of three file descriptors: the command's stdin, stdout and stderr.
	firstCommandDescriptor = 3
	reapInterval           = time.Millisecond
)

func init() {
	if len(os.Args) > 2 && os.Args[0] == supervisorName {
		runSupervisor(os.Args[1], os.Args[2:])
		_ = syscall.Kill(-os.Getpid(), syscall.SIGKILL) // on a system without subreapers, only a signal to the process group reaches orphans
		os.Exit(0)
	}
}

// runSupervisor starts the program at path, and kills all descendants when stdin reaches EOF. It writes two
// JSON strings to stdout: the start error, which is empty on success, and later the program's exit status.
func runSupervisor(path string, arguments []string) {
	// The signals are caught and discarded. With signal.Ignore the program would inherit SIG_IGN.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP, syscall.SIGINT, syscall.SIGQUIT, syscall.SIGTERM, syscall.SIGPIPE)
	reports := json.NewEncoder(os.Stdout)
	program, err := startProgram(path, arguments)
	if err != nil {
		_ = reports.Encode(err.Error())
		return
	}
	_ = reports.Encode("")
	exited := make(chan struct{})
	go func() {
		defer close(exited)
		if state, err := program.Wait(); err == nil {
			_ = reports.Encode(state.String())
		}
	}()
	_, _ = io.Copy(io.Discard, os.Stdin)
	select {
	case <-exited:
	default:
		killDescendants()
		_ = program.Kill()
		<-exited
	}
	// Repeat the kill, because a descendant may fork between being listed and being killed.
	for reapChildren() && killDescendants() > 0 {
		time.Sleep(reapInterval)
	}
}

func startProgram(path string, arguments []string) (*os.Process, error) {
	if err := becomeSubreaper(); err != nil {
		return nil, err
	}
	stdioFiles := make([]*os.File, 3)
	for i := range stdioFiles {
		syscall.CloseOnExec(firstCommandDescriptor + i)
		stdioFiles[i] = os.NewFile(uintptr(firstCommandDescriptor+i), "")
	}
	defer func() {
		for _, file := range stdioFiles {
			_ = file.Close() // otherwise the pipes would not reach EOF when the program exits
		}
	}()
	return os.StartProcess(path, arguments, &os.ProcAttr{Files: stdioFiles})
}

// reapChildren reaps all children that have exited, and reports whether any child is still running.
func reapChildren() (hasRunningChild bool) {
	for {
		pid, err := syscall.Wait4(-1, nil, syscall.WNOHANG, nil)
		if pid <= 0 {
			return err == nil
		}
	}
}

// killDescendants sends SIGKILL to every descendant of this process, and returns the number of signals sent.
func killDescendants() (killCount int) {
	childrenByParent := listChildrenByParent()
	for queue := childrenByParent[os.Getpid()]; len(queue) > 0; queue = queue[1:] {
		if syscall.Kill(queue[0], syscall.SIGKILL) == nil {
			killCount++
		}
		queue = append(queue, childrenByParent[queue[0]]...)
	}
	return killCount
}
