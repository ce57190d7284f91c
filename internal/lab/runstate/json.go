package runstate

import (
	"crypto/sha256"
	"fmt"
	"io"

	"github.com/goccy/go-json"

	"paperio/internal/files"
)

// maxFileBytes is the read limit for a state file or an output file.
const maxFileBytes = 64 << 20

func readJSON(path string, destination any) error {
	return files.Read(path, func(input io.Reader) error {
		return json.NewDecoder(io.LimitReader(input, maxFileBytes)).Decode(destination)
	})
}

// EncodeJSON returns a function that writes value as indented JSON, for files.Output.Write.
func EncodeJSON(value any) func(io.Writer) error {
	return func(out io.Writer) error {
		encoder := json.NewEncoder(out)
		encoder.SetIndent("", "  ")
		return encoder.Encode(value)
	}
}

// digestJSON returns a short hash of the JSON encoding of value.
func digestJSON(value any) string {
	encoded, _ := json.Marshal(value) // value was decoded from JSON, so it can be encoded
	return fmt.Sprintf("%.6x", sha256.Sum256(encoded))
}

// digestFile hashes a JSON file, ignoring its text encoding, whitespace and key order.
func digestFile(path string) (string, error) {
	var content any
	err := readJSON(path, &content)
	return digestJSON(content), err
}

// digestOutput returns the digest that digestFile will return for a file that holds output.
func digestOutput(output any) (string, error) {
	encoded, err := json.Marshal(output)
	if err != nil {
		return "", err
	}
	var content any
	err = json.Unmarshal(encoded, &content)
	return digestJSON(content), err
}
