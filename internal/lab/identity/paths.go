package identity

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// maxDirectoryFiles is the maximum number of files that are listed in an external bot's directories.
const maxDirectoryFiles = 10_000

var (
	// pathSeparators splits an argument into paths, as in --params=p.json, a.jar:b.jar and sh -c "./bot x".
	pathSeparators = regexp.MustCompile(`[\s=,;@&"'` + string(os.PathListSeparator) + `]+`)
	// logPath matches the slash-separated paths of logs, caches and temporary files.
	logPath = regexp.MustCompile(`(?i)(^|/)(logs?|cache)(\.\w+$|/|$)|[._-](log|cache)(\.txt|\.\d+)?$|\.(out|err|tmp|pyc|visio\.gz)$|~$`)

	sourceExtensions = strings.Fields(`.py .sh .bat .cmd .ps1 .js .mjs .cjs .ts .rb .php .pl .lua .jl .r
		.go .mod .rs .c .cc .cpp .h .hpp .cs .java .kt .scala .hs`)
	binaryExtensions = strings.Fields(".class .jar .so .dylib .dll .exe .wasm")
	// skippedDirectories hold installed libraries or bytecode.
	skippedDirectories = []string{"__pycache__", "node_modules", "venv"}
)

// origin is the reason why a file is part of an external bot. If several reasons apply, the largest value is used.
type origin int

const (
	inBotDirectory   origin = iota // in the directory of the bot's code, or referenced by that code
	inNamedDirectory               // in a directory that the command line names
	namedFile                      // named on the command line
)

// fileInfo is the metadata of one file of an external bot.
type fileInfo struct {
	origin       origin
	size         int64
	modifiedNano int64
	// isCode is true for source code, compiled code and executables.
	isCode bool
}

func (f fileInfo) hasSameSizeAndModTime(other fileInfo) bool {
	return f.size == other.size && f.modifiedNano == other.modifiedNano
}

// listing holds an external bot's files by path.
type listing struct {
	files map[string]fileInfo
	// isTruncated is true if the directories have more than maxDirectoryFiles files.
	isTruncated bool
}

// listFiles lists the files and directories that commandWords name, and the files and directories in botPaths.
func listFiles(commandWords, botPaths []string) *listing {
	l := &listing{files: map[string]fileInfo{}}
	for _, path := range findNamedPaths(commandWords) {
		switch {
		case !isDirectory(path):
			l.addFile(path, namedFile)
		case containsPath(path, "."):
			l.addTree(path, "", inBotDirectory, nil)
		default:
			l.addTree(path, "", inNamedDirectory, nil)
		}
	}
	for _, path := range botPaths {
		l.addTree(path, "", inBotDirectory, nil)
	}
	return l
}

// findNamedPaths returns the existing paths that commandWords name: programs, files, directories, glob matches and Java classes.
func findNamedPaths(commandWords []string) (paths []string) {
	for _, word := range commandWords {
		// A program on PATH may follow a launcher such as env or timeout.
		if program, err := exec.LookPath(word); err == nil {
			paths = append(paths, program)
		}
		for _, name := range append(pathSeparators.Split(word, -1), word) {
			paths = append(paths, name, name+".class")
			if strings.Contains(name, "*") {
				matches, _ := filepath.Glob(name) // a malformed pattern has no matches
				paths = append(paths, matches...)
			}
		}
	}
	return slices.DeleteFunc(paths, func(path string) bool {
		_, err := os.Stat(path)
		return err != nil || filepath.Dir(path) == path && path != "." // the root directory is never an input
	})
}

// findBotDirectories returns the directories of the code files that commandWords name. It adds the working directory if
// the command has arguments but names no code file, as in "make run", or has the argument -m, as in "python3 -m bot".
func findBotDirectories(commandWords []string) []string {
	directories := findCodeDirectories(commandWords)
	if len(commandWords) > 1 && len(directories) == 0 || slices.Contains(commandWords, "-m") {
		directories = append(directories, ".")
	}
	return directories
}

// findCodeDirectories returns the directories of the code files that commandWords name, excluding installed programs.
func findCodeDirectories(commandWords []string) (directories []string) {
	for _, path := range findNamedPaths(commandWords) {
		if info, isRegular := statFile(path); isRegular && info.isCode && !isInstalledProgram(path) {
			directories = append(directories, filepath.Dir(path))
			if target, err := filepath.EvalSymlinks(path); err == nil && isSourceFile(target) {
				directories = append(directories, filepath.Dir(target))
			}
		}
	}
	return directories
}

func (l *listing) addFile(path string, origin origin) {
	if info, isRegular := statFile(path); isRegular && (info.isCode || !isLogPath(filepath.Base(path))) {
		l.insert(filepath.Clean(path), info, origin)
	}
}

func (l *listing) insert(path string, info fileInfo, origin origin) {
	info.origin = max(origin, l.files[path].origin)
	l.files[path] = info
}

// addTree adds the file or the directory tree at root/relativePath. It follows symbolic links.
// ancestors holds the directories on the current recursion path, which are skipped to prevent cycles.
func (l *listing) addTree(root, relativePath string, origin origin, ancestors []fs.FileInfo) {
	path := filepath.Join(root, relativePath)
	info, err := os.Stat(path)
	switch {
	case err != nil || l.isTruncated || slices.ContainsFunc(ancestors, func(a fs.FileInfo) bool { return os.SameFile(a, info) }):
	case info.IsDir():
		entries, _ := os.ReadDir(path) // entries that are unreadable here are also unreadable for the bot
		for _, entry := range entries {
			if !isSkippedName(entry.Name()) {
				l.addTree(root, filepath.Join(relativePath, entry.Name()), origin, append(ancestors, info))
			}
		}
	case relativePath == "":
		l.addFile(path, origin)
	case info.Mode().IsRegular() && (isCodeFile(path, info) || !isLogPath(relativePath)):
		l.insert(path, newFileInfo(path, info), origin)
		l.isTruncated = len(l.files) > maxDirectoryFiles
	}
}

func isSkippedName(name string) bool {
	isHidden := strings.HasPrefix(name, ".") && !strings.HasPrefix(name, ".env")
	return isHidden || slices.Contains(skippedDirectories, name) || strings.HasSuffix(name, ".visio.gz")
}

func statFile(path string) (file fileInfo, isRegular bool) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return fileInfo{}, false
	}
	return newFileInfo(path, info), true
}

func newFileInfo(path string, info fs.FileInfo) fileInfo {
	return fileInfo{size: info.Size(), modifiedNano: info.ModTime().UnixNano(), isCode: isCodeFile(path, info)}
}

func isCodeFile(path string, info fs.FileInfo) bool {
	const executableBits = 0o111
	return isSourceFile(path) || hasExtension(path, binaryExtensions) || info.Mode()&executableBits != 0
}

func isSourceFile(path string) bool { return hasExtension(path, sourceExtensions) }

func hasExtension(path string, extensions []string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(path)))
}

func isLogPath(path string) bool { return logPath.MatchString(filepath.ToSlash(path)) }

func isDirectory(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// containsPath reports whether path equals directory or is a descendant of it.
func containsPath(directory, path string) bool {
	absoluteDirectory, _ := filepath.Abs(directory) // fails only without a working directory
	absolutePath, _ := filepath.Abs(path)
	relativePath, err := filepath.Rel(absoluteDirectory, absolutePath)
	return err == nil && filepath.IsLocal(relativePath)
}

// isInstalledProgram reports whether path is in a directory on PATH, and is not source code.
func isInstalledProgram(path string) bool {
	return !isSourceFile(path) && isOnSearchPath(filepath.Dir(path))
}

// isOnSearchPath reports whether directory is absolute and is listed in the environment variable PATH.
func isOnSearchPath(directory string) bool {
	if !filepath.IsAbs(directory) {
		return false
	}
	info, err := os.Stat(directory)
	return err == nil && slices.ContainsFunc(filepath.SplitList(os.Getenv("PATH")), func(entry string) bool {
		return filepath.IsAbs(entry) && isSameFile(info, entry)
	})
}
