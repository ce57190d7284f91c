package proctree

import (
	"errors"
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

var resumeProcess = windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess")

// Tree is a running command and its descendants.
type Tree struct {
	root *exec.Cmd
	job  windows.Handle // closing it kills every process in the job
}

// Start starts command. The caller must call Kill, even after the command has exited.
func Start(command Command) (*Tree, error) {
	job, err := newJob()
	if err != nil {
		return nil, err
	}
	root := exec.Command(command.Arguments[0], command.Arguments[1:]...)
	root.Env, root.Stdin, root.Stdout, root.Stderr = command.Environment, command.Stdin, command.Stdout, command.Stderr
	// CREATE_SUSPENDED prevents the process from starting a child before it is in the job.
	// CREATE_NEW_PROCESS_GROUP prevents Ctrl-C from reaching the process.
	root.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_SUSPENDED | windows.CREATE_NEW_PROCESS_GROUP}
	t := &Tree{root: root, job: job}
	if err := root.Start(); err != nil {
		t.Kill()
		return nil, err
	}
	var resumeErr error
	handleErr := root.Process.WithHandle(func(process uintptr) { resumeErr = resumeInJob(job, process) })
	if err := errors.Join(handleErr, resumeErr); err != nil {
		_ = root.Process.Kill()
		_ = root.Wait()
		t.Kill()
		return nil, err
	}
	return t, nil
}

// Wait blocks until the command exits, and returns its status, such as "exit status 1". Call it at most once.
func (t *Tree) Wait() string {
	_ = t.root.Wait() // ProcessState has the status
	return t.root.ProcessState.String()
}

// Kill kills the command and its descendants.
func (t *Tree) Kill() { _ = windows.CloseHandle(t.job) }

func newJob() (windows.Handle, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err != nil {
		_ = windows.CloseHandle(job)
	}
	return job, err
}

func resumeInJob(job windows.Handle, process uintptr) error {
	if err := windows.AssignProcessToJobObject(job, windows.Handle(process)); err != nil {
		return err
	}
	if status, _, _ := resumeProcess.Call(process); status != 0 {
		return windows.NTStatus(status)
	}
	return nil
}
