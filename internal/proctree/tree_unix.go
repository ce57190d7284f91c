//go:build unix

package proctree

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"syscall"
)

// Tree is a running command and its descendants.
type Tree struct {
	supervisor *exec.Cmd
	control    io.Closer     // the supervisor's stdin; EOF makes it kill the tree
	exitStatus chan string   // receives the command's exit status once
	finished   chan struct{} // closed when the supervisor has closed its stdout
}

// Start starts command. The caller must call Kill, even after the command has exited.
func Start(command Command) (*Tree, error) {
	path, err := exec.LookPath(command.Arguments[0])
	if err != nil {
		return nil, err
	}
	executable, err := getOwnExecutable()
	if err != nil {
		return nil, err
	}
	supervisor := &exec.Cmd{
		Path: executable, Args: append([]string{supervisorName, path}, command.Arguments...), Env: command.Environment,
		ExtraFiles: []*os.File{command.Stdin, command.Stdout, command.Stderr},
		// A signal to this process's group, from Ctrl-C or timeout(1), must not kill the supervisor.
		SysProcAttr: &syscall.SysProcAttr{Setpgid: true},
	}
	control, controlErr := supervisor.StdinPipe()
	reportPipe, reportErr := supervisor.StdoutPipe()
	if err := errors.Join(controlErr, reportErr); err != nil {
		return nil, err
	}
	if err := supervisor.Start(); err != nil {
		return nil, err
	}
	t := &Tree{supervisor: supervisor, control: control, exitStatus: make(chan string, 1), finished: make(chan struct{})}
	reports := json.NewDecoder(reportPipe)
	var startError string
	if err := reports.Decode(&startError); err != nil {
		startError = fmt.Sprintf("the supervisor process sent no start report: %v", err)
	}
	go func() {
		defer close(t.finished)
		status := "signal: killed" // the default, used if the supervisor was killed together with the command's process group
		_ = reports.Decode(&status)
		t.exitStatus <- status
		_, _ = io.Copy(io.Discard, reportPipe)
	}()
	if startError != "" {
		t.Kill()
		return nil, errors.New(startError)
	}
	return t, nil
}

// Wait blocks until the command exits, and returns its status, such as "exit status 1". Call it at most once.
func (t *Tree) Wait() string { return <-t.exitStatus }

// Kill kills the command and its descendants, and returns after they have exited.
func (t *Tree) Kill() {
	_ = t.control.Close()
	_ = t.supervisor.Process.Signal(syscall.SIGCONT) // SIGTTIN stops the whole process group if the command reads the terminal
	<-t.finished
	_ = syscall.Kill(-t.supervisor.Process.Pid, syscall.SIGKILL) // kills the rest of the process group if the supervisor died before doing so
	_ = t.supervisor.Wait()
}
