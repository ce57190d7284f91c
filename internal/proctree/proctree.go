// Package proctree starts a command so that it and all its descendants can be killed together.
// They are also killed when this process exits for any reason, including SIGKILL.
//
// On Unix, the command's parent is a supervisor: a second instance of the current executable.
// In that instance, this package's init function supervises the command and exits before main runs.
// On Windows, the command runs in a job object.
package proctree

import "os"

// Command describes a program to start.
type Command struct {
	Arguments             []string // Arguments[0] is looked up in PATH
	Environment           []string
	Stdin, Stdout, Stderr *os.File
}
