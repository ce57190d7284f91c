package identity

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

// serialNumber matches a decimal or hexadecimal number, such as a process ID or a timestamp.
var serialNumber = regexp.MustCompile(`[0-9a-f]*[0-9][0-9a-f]*`)

// outputSet holds the sorted keys (see getOutputKey) of the files that a bot writes. The bot's version hash excludes these files.
type outputSet []string

// getOutputKey returns path with forward slashes. Unless the file is source code or is named on the bot's
// command line, each number in path is replaced by "#", so that log files whose paths differ only in a number share one key.
func getOutputKey(path string, origin origin) string {
	if origin != namedFile && !isSourceFile(path) {
		path = serialNumber.ReplaceAllString(path, "#")
	}
	return filepath.ToSlash(path)
}

func (o outputSet) contains(path string, origin origin) bool {
	if len(o) == 0 {
		return false
	}
	_, found := slices.BinarySearch(o, getOutputKey(path, origin))
	return found
}

// union returns a new set with the elements of o and keys. It does not modify o, which a Fingerprint may reference.
func (o outputSet) union(keys ...string) outputSet {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(o, keys))))
}

// findWrittenFiles returns the keys of the files that were created or modified between the listings before and after.
// It excludes source code.
func findWrittenFiles(before, after *listing) (written outputSet) {
	for path, info := range after.files {
		if oldInfo, existed := before.files[path]; !isSourceFile(path) && (!existed || !oldInfo.hasSameSizeAndModTime(info)) {
			written = append(written, getOutputKey(path, info.origin))
		}
	}
	return written.union()
}

// findRedirectTargets returns the files of s to which paperlab's stdout or stderr is redirected.
func (s *snapshot) findRedirectTargets() (targets outputSet) {
	var streams []fs.FileInfo
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := stream.Stat(); err == nil && info.Mode().IsRegular() {
			streams = append(streams, info)
		}
	}
	for path, file := range s.files {
		if slices.ContainsFunc(streams, func(stream fs.FileInfo) bool { return isSameFile(stream, path) }) {
			targets = append(targets, getOutputKey(path, file.origin))
		}
	}
	return targets.union()
}

func isSameFile(expected fs.FileInfo, path string) bool {
	info, err := os.Stat(path)
	return err == nil && os.SameFile(expected, info)
}
