package runstate

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/goccy/go-json"

	"paperio/bot"
	"paperio/internal/files"
)

const stateVersion = 3

// header is the part of a state file that is the same for tuning and for training.
type header struct {
	Version   int    `json:"version"`
	Signature string `json:"run"`
	GameCount int    `json:"played"`
	// OutputDigests has the digests of the current and the previous content of the output file, because a crash can
	// occur between writing the state file and writing the output file.
	// An output file with any other digest was edited by the user.
	OutputDigests []string `json:"written"`
	History       []Round  `json:"history"`
	// Start holds the parameters of the bot before tuning or training. It is stored because
	// presets change between releases. It is nil if that bot is an external command.
	Start *bot.Params `json:"start,omitempty"`
}

// stateFile is a state file whose method-specific part is not yet decoded.
type stateFile struct {
	header
	State json.RawMessage `json:"state"`
}

// loadStateFile returns the run's state file, migrated to stateVersion. If the file does not exist,
// it returns a new stateFile with GameCount 0.
func (r *Run) loadStateFile(method Method) (*stateFile, error) {
	file := &stateFile{}
	err := readJSON(r.getStatePath(), file)
	switch {
	case errors.Is(err, fs.ErrNotExist) && files.Exists(r.OutputPath):
		return nil, fmt.Errorf("%s exists, but its state file %s does not: remove the output file or choose another --out", r.OutputPath, r.getStatePath())
	case errors.Is(err, fs.ErrNotExist):
		file.Version, file.Start = stateVersion, r.Start.Params
		file.Signature, err = r.formatSignature(method, computeKey)
		return file, err
	case err != nil:
		return nil, err
	case file.Version < 1 || file.Version > stateVersion:
		return nil, fmt.Errorf("%s has version %d, expected 1 to %d", r.getStatePath(), file.Version, stateVersion)
	}
	if err := r.migrate(file, method); err != nil {
		return nil, err
	}
	if file.GameCount < 1 || len(file.OutputDigests) == 0 || (file.Start == nil) != r.Start.IsCommand() {
		return nil, fmt.Errorf(`%s is corrupt: expected a positive "played", a non-empty "written", and "start" unless the bot is a command`, r.getStatePath())
	}
	return file, nil
}

// migrate checks that file belongs to this run, and converts it to stateVersion.
func (r *Run) migrate(file *stateFile, method Method) error {
	r.restoreStoredOpening(file.Signature)
	signature, err := r.formatSignature(method, computeKey)
	if err != nil {
		return err
	}
	if file.Version == 1 {
		if err := r.migrateV1Header(file, method, signature); err != nil {
			return err
		}
	}
	if file.Signature != signature {
		return r.newSignatureError(file.Signature, signature)
	}
	if file.Version < stateVersion {
		err = r.recoverStart(file, method)
	}
	file.Version = stateVersion
	return err
}
