package identity

import (
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"paperio/internal/files"
)

const (
	digestBytes = 6
	// maxHashedBytes is the size above which a data file in a bot's directory is identified by its size and modification time.
	maxHashedBytes = 4 << 20
	// maxScannedBytes is the length of the prefix of a code file that is searched for names of files and environment variables.
	maxScannedBytes = 16 << 20
)

// snapshot holds the digests of an external bot's files at one point in time.
type snapshot struct {
	commandWords []string
	// botPaths are the bot's directories, the paths in the shell script that starts the bot,
	// and the entries of the working directory whose names occur in the bot's code.
	botPaths    []string
	files       map[string]hashedFile
	isTruncated bool
}

type hashedFile struct {
	fileInfo
	// digest is empty for a file that is not an input: an empty or unreadable file, or an output of paperlab.
	digest    string
	variables []string // the NAME=VALUE entries of the environment whose NAME occurs in the file
}

func takeSnapshot(commandWords []string) *snapshot {
	s := &snapshot{commandWords: commandWords, botPaths: findBotDirectories(commandWords), files: map[string]hashedFile{}}
	for path, info := range listFiles(commandWords, nil).files {
		if info.origin == namedFile && info.isCode {
			s.botPaths = append(s.botPaths, findWrapperPaths(path)...)
		}
	}
	slices.Sort(s.botPaths)
	s.botPaths = slices.Compact(s.botPaths)
	referencedEntries := s.hashNewFiles()
	s.botPaths = append(s.botPaths, referencedEntries...)
	s.hashNewFiles()
	return s
}

// hashNewFiles hashes the bot's files that are not yet in s.files, and adds them.
// It returns the entries of the working directory whose names occur in the code of those files.
func (s *snapshot) hashNewFiles() (referencedEntries []string) {
	entries, _ := os.ReadDir(".") // entries that are unreadable here are also unreadable for the bot
	entries = slices.DeleteFunc(entries, func(entry os.DirEntry) bool {
		return isSkippedName(entry.Name()) || isLogPath(entry.Name()) || slices.ContainsFunc(s.botPaths, func(path string) bool {
			return containsPath(path, entry.Name()) || containsPath(entry.Name(), path)
		})
	})
	currentListing := s.listCurrentFiles()
	s.isTruncated = currentListing.isTruncated
	for path, info := range currentListing.files {
		if _, isHashed := s.files[path]; isHashed {
			continue
		}
		file := hashedFile{fileInfo: info, digest: digestInput(path, info)}
		if info.isCode {
			code := readCode(path)
			file.variables = findReferencedVariables(code)
			if !isInstalledProgram(path) {
				referencedEntries = append(referencedEntries, findReferencedEntries(code, entries)...)
			}
		}
		s.files[path] = file
	}
	slices.Sort(referencedEntries)
	return slices.Compact(referencedEntries)
}

func (s *snapshot) listCurrentFiles() *listing { return listFiles(s.commandWords, s.botPaths) }

// getInputPaths returns the sorted paths of the files that have a digest and are not in outputs.
func (s *snapshot) getInputPaths(outputs outputSet) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.files)), func(path string) bool {
		return s.files[path].digest == "" || outputs.contains(path, s.files[path].origin)
	})
}

// computeDigests hashes the command line, the files that are not in outputs, and the environment
// variables whose names occur in those files.
func (s *snapshot) computeDigests(outputs outputSet) Digests {
	var namedDigests, directoryDigests, variables []string
	for _, path := range s.getInputPaths(outputs) {
		file := s.files[path]
		variables = append(variables, file.variables...)
		switch {
		case file.origin == namedFile && isInstalledProgram(path): // its location differs between machines
			namedDigests = append(namedDigests, filepath.Base(path)+" "+file.digest)
		case file.origin == inBotDirectory:
			directoryDigests = append(directoryDigests, filepath.ToSlash(path)+" "+file.digest)
		default:
			namedDigests = append(namedDigests, filepath.ToSlash(path)+" "+file.digest)
		}
	}
	slices.Sort(namedDigests)
	slices.Sort(variables)
	return Digests{
		Command:     digestStrings(slices.Concat(s.commandWords, namedDigests)...),
		Directory:   digestStrings(directoryDigests...),
		Environment: digestStrings(slices.Compact(variables)...),
	}
}

// getVariableNames returns the names of the environment variables that computeDigests hashes.
func (s *snapshot) getVariableNames(outputs outputSet) (names []string) {
	for _, path := range s.getInputPaths(outputs) {
		for _, entry := range s.files[path].variables {
			name, _, _ := strings.Cut(entry, "=")
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// findModifiedSince returns the paths from getInputPaths(outputs) whose modification time is after since.
func (s *snapshot) findModifiedSince(since time.Time, outputs outputSet) []string {
	return slices.DeleteFunc(s.getInputPaths(outputs), func(path string) bool { return s.files[path].modifiedNano <= since.UnixNano() })
}

// digestInput returns the digest of the file at path, or "" if the file is not an input of the bot (see hashedFile.digest).
func digestInput(path string, info fileInfo) string {
	switch {
	case info.size == 0:
		return ""
	case info.origin == namedFile || isSourceFile(path):
		return digestFile(path)
	case files.IsGenerated(path):
		return ""
	case !info.isCode && info.origin == inBotDirectory && info.size > maxHashedBytes:
		return fmt.Sprint(info.size, " ", info.modifiedNano)
	}
	return digestFile(path)
}

// digestFile returns the hexadecimal SHA-256 hash of the file, or "" if the file is unreadable.
func digestFile(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return ""
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

func digestStrings(parts ...string) string {
	return fmt.Sprintf("%.*x", digestBytes, sha256.Sum256(fmt.Appendf(nil, "%q", parts)))
}

// readCode returns up to maxScannedBytes of the file, or nil if it is unreadable.
func readCode(path string) []byte {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	code, _ := io.ReadAll(io.LimitReader(file, maxScannedBytes)) // a prefix is sufficient
	return code
}
