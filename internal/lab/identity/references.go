package identity

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	// sessionVariable matches the environment variables that differ between terminals, logins and machines.
	sessionVariable = regexp.MustCompile(`^(_|PWD|OLDPWD|SHLVL|PATH|HOME|USER|LOGNAME|HOSTNAME|SHELL|MAIL|TMPDIR|DISPLAY|WINDOWID|` +
		`LANG|COLUMNS|LINES|STY|PS\d|PROMPT_COMMAND|COLORTERM|(TERM|TMUX|SSH_|LC_|XDG_|DBUS_|HIST).*)$`)
	shellShebang = regexp.MustCompile(`^#!.*sh\b`)
	shellWord    = regexp.MustCompile(`(?:"\$\([^)\n]*\)[^"\n]*"|\$\([^)\n]*\)|"[^"\n]*"|'[^'\n]*'|[^\s;&|<>()])+`)
	// shellExpansion matches a variable or a command substitution.
	shellExpansion = regexp.MustCompile("\\$\\(.*\\)|`.*`|\\$\\{.*\\}|\\$\\w+")
)

// findReferencedVariables returns the environment's NAME=VALUE entries whose NAME occurs in code.
func findReferencedVariables(code []byte) []string {
	return slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return name == "" || sessionVariable.MatchString(name) || !bytes.Contains(code, []byte(name))
	})
}

// findReferencedEntries returns the entries of the working directory whose names occur in code as a path.
func findReferencedEntries(code []byte, entries []os.DirEntry) (names []string) {
	for _, entry := range entries {
		name := entry.Name()
		patterns := []string{name + "/", `"` + name + `"`, "'" + name + "'"}
		if strings.Contains(name, ".") {
			patterns = []string{name}
		}
		if slices.ContainsFunc(patterns, func(pattern string) bool { return bytes.Contains(code, []byte(pattern)) }) {
			names = append(names, name)
		}
	}
	return names
}

// findWrapperPaths returns the paths that the shell script at path refers to: files, the directories
// of code files, and the targets of cd. It returns nil if path is not a shell script.
func findWrapperPaths(path string) (paths []string) {
	script := readCode(path)
	if filepath.Ext(path) != ".sh" && !shellShebang.Match(script) {
		return nil
	}
	words := shellWord.FindAllString(string(script), -1)
	for i, word := range words {
		words[i] = expandShellWord(word, filepath.Dir(path))
		if i > 0 && (words[i-1] == "cd" || words[i-1] == "pushd") && isDirectory(words[i]) {
			paths = append(paths, filepath.Clean(words[i]))
		}
	}
	words = slices.DeleteFunc(words, func(word string) bool { return !strings.Contains(word, "/") })
	paths = slices.Concat(paths, findCodeDirectories(words), slices.DeleteFunc(findNamedPaths(words), isDirectory))
	return slices.DeleteFunc(paths, func(path string) bool { return isOnSearchPath(path) || isOnSearchPath(filepath.Dir(path)) })
}

// expandShellWord removes quotes and expands environment variables. It replaces each unset variable and each command
// substitution with scriptDirectory, because they usually evaluate to that directory, as $(dirname "$0") does.
func expandShellWord(word, scriptDirectory string) string {
	word = strings.NewReplacer(`"`, "", "'", "").Replace(word)
	if homeRelativePath, isInHome := strings.CutPrefix(word, "~"); isInHome {
		word = "$HOME" + homeRelativePath
	}
	return shellExpansion.ReplaceAllStringFunc(word, func(text string) string {
		if value, isSet := os.LookupEnv(strings.Trim(text, "${}")); isSet {
			return value
		}
		return scriptDirectory
	})
}
