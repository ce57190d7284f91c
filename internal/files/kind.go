package files

import (
	"bytes"
	"encoding/json"
	"io"
	"path/filepath"
	"slices"
)

// headerBytes is the number of bytes at the start of a file that are read to detect its Kind.
const headerBytes = 64 << 10

// Kind is the format of an output file, such as a game log or a parameter file.
type Kind struct {
	name string
	// streamable is true for a kind that is written once and never read back, so the file can be written to a pipe or a device.
	streamable bool
	matches    func(header []byte) bool
}

// The formats of the files that paperlab writes.
var (
	Log          = Kind{"a game log", true, hasAnyKey("visio_version", "visio_info")}
	Page         = Kind{"a page written by paperlab", true, isPage}
	Image        = Kind{"a PNG image", true, hasPrefixFold("\x89PNG")}
	Params       = Kind{"a parameter file", false, isParams}
	Results      = Kind{"a results file", false, isResults}
	State        = Kind{"a run state file", false, hasAnyKey("run")}
	TunedCommand = Kind{"a tuned command", false, hasAllKeys("command", "params")}
)

// IsGenerated reports whether path is a regular file that paperlab wrote and that a bot does not read: a log, page,
// image, results file, run state, lock file or temporary file. It returns false on any error.
func IsGenerated(path string) bool {
	if info := statOrNil(path); info == nil || !info.Mode().IsRegular() {
		return false
	}
	if name := filepath.Base(path); name[0] == '.' && slices.Contains([]string{lockExtension, temporaryExtension}, filepath.Ext(name)) {
		return true
	}
	header, err := readHeader(path)
	// Results.matches and State.matches would also accept a bot's own configuration file that has the key "seed" or "run".
	return err == nil && (Log.matches(header) || Page.matches(header) || Image.matches(header) ||
		hasAllKeys("version", "seed", "players", "league")(header) || hasAllKeys("version", "run", "played")(header))
}

// readHeader returns the start of the file at path, decompressed, decoded to UTF-8 and without surrounding whitespace.
func readHeader(path string) (header []byte, err error) {
	err = Read(path, func(text io.Reader) error {
		header, _ = io.ReadAll(io.LimitReader(text, headerBytes)) // a read error is ignored, so that the kind of a truncated file is still detected
		return nil
	})
	return bytes.TrimSpace(header), err
}

func hasPrefixFold(prefix string) func([]byte) bool {
	return func(header []byte) bool {
		return bytes.EqualFold(header[:min(len(header), len(prefix))], []byte(prefix))
	}
}

// isPage matches only HTML that paperlab wrote.
func isPage(header []byte) bool {
	return hasPrefixFold("<!doctype html")(header) && bytes.Contains(header, []byte("· paperlab</title>"))
}

func hasAnyKey(expectedKeys ...string) func([]byte) bool {
	return func(header []byte) bool {
		return slices.ContainsFunc(listTopLevelKeys(header), func(key string) bool { return slices.Contains(expectedKeys, key) })
	}
}

func hasAllKeys(expectedKeys ...string) func([]byte) bool {
	return func(header []byte) bool {
		keys := listTopLevelKeys(header)
		return !slices.ContainsFunc(expectedKeys, func(key string) bool { return !slices.Contains(keys, key) })
	}
}

func isParams(header []byte) bool {
	keys := listTopLevelKeys(header)
	isUnknown := func(key string) bool {
		return !slices.Contains([]string{"version", "preset", "params", "policy", "model"}, key)
	}
	return len(keys) > 0 && !slices.ContainsFunc(keys, isUnknown)
}

func isResults(header []byte) bool {
	const expectedPrefix = `{"version":1,"seed":` // a crash during the first write may leave only a prefix of this string
	return hasAllKeys("version", "seed")(header) || bytes.HasPrefix([]byte(expectedPrefix), header)
}

// listTopLevelKeys returns the keys of the JSON object at the start of header, which may be truncated.
func listTopLevelKeys(header []byte) (keys []string) {
	decoder := json.NewDecoder(bytes.NewReader(header))
	if firstToken, _ := decoder.Token(); firstToken != json.Delim('{') {
		return nil
	}
	for {
		token, _ := decoder.Token()
		key, isKey := token.(string)
		if !isKey {
			return keys
		}
		keys = append(keys, key)
		if decoder.Decode(new(json.RawMessage)) != nil {
			return keys
		}
	}
}
