package proctree

import (
	"bytes"
	"fmt"
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// getOwnExecutable returns a path of this executable that stays valid if the file is replaced during a run.
func getOwnExecutable() (string, error) { return "/proc/self/exe", nil }

// becomeSubreaper makes this process the parent of its orphaned descendants, in any process group or session.
func becomeSubreaper() error {
	return os.NewSyscallError("prctl", unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0))
}

// listChildrenByParent maps each process ID to the IDs of its children.
func listChildrenByParent() map[int][]int {
	children := map[int][]int{}
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		// The format is "pid (name) state ppid ...". The file is missing if the process has just exited.
		stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
		var state string
		var parentPID int
		if _, err := fmt.Sscan(string(stat[bytes.LastIndexByte(stat, ')')+1:]), &state, &parentPID); err == nil {
			children[parentPID] = append(children[parentPID], pid)
		}
	}
	return children
}
