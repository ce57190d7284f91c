//go:build unix && !linux

package proctree

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
)

func getOwnExecutable() (string, error) { return os.Executable() }

// becomeSubreaper does nothing, because macOS has no subreapers. An orphan in another process group is not killed.
func becomeSubreaper() error { return nil }

// listChildrenByParent maps each process ID to the IDs of its children.
func listChildrenByParent() map[int][]int {
	children := map[int][]int{}
	psOutput, _ := exec.Command("/bin/ps", "-A", "-o", "pid=", "-o", "ppid=").Output()
	for line := range strings.Lines(string(psOutput)) {
		var pid, parentPID int
		if _, err := fmt.Sscan(line, &pid, &parentPID); err == nil {
			children[parentPID] = append(children[parentPID], pid)
		}
	}
	return children
}
