package runstate

import (
	"fmt"
	"slices"

	"github.com/goccy/go-json"

	"paperio/internal/files"
)

// maxHistoryLength bounds the size of the state file of a very long run.
const maxHistoryLength = 2000

// Session holds the locks on a run's state file and output file until Close.
// State is the method-specific part of the state file.
type Session[State any] struct {
	header
	// State is the zero value while GameCount is 0.
	State State `json:"state"`

	stateOutput, output *files.Output
	digestOnDisk        string // digest of the output file; empty if the file does not exist
	outputEdited        bool
}

// Open locks the run's files and loads its saved state, if there is one. isValid reports whether a decoded State is complete.
func Open[State any](run *Run, method Method, isValid func(State) bool) (*Session[State], error) {
	s := &Session[State]{}
	err := s.lockFiles(run, method)
	if err == nil {
		err = s.loadState(run, method, isValid)
	}
	if err == nil {
		err = s.checkOutput(run)
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// Close releases the locks.
func (s *Session[State]) Close() {
	s.stateOutput.Close()
	s.output.Close()
}

func (s *Session[State]) lockFiles(run *Run, method Method) (err error) {
	var inputPaths []string
	for _, b := range run.ListBots(method) {
		inputPaths = append(inputPaths, b.Source)
	}
	outputKind := files.Params
	if run.Start.IsCommand() {
		outputKind = files.TunedCommand
	}
	s.output, err = files.ReserveOutput(run.OutputPath, outputKind, inputPaths...)
	if err != nil {
		return err
	}
	s.stateOutput, err = files.ReserveOutput(run.getStatePath(), files.State, inputPaths...)
	return err
}

func (s *Session[State]) loadState(run *Run, method Method, isValid func(State) bool) error {
	file, err := run.loadStateFile(method)
	if err != nil {
		return err
	}
	s.header = file.header
	if s.GameCount == 0 {
		return nil
	}
	if err := json.Unmarshal(file.State, &s.State); err != nil {
		return fmt.Errorf(`%s is corrupt: cannot decode "state": %w`, run.getStatePath(), err)
	}
	if !isValid(s.State) {
		return fmt.Errorf(`%s is corrupt: "state" is incomplete`, run.getStatePath())
	}
	run.Notify(fmt.Sprintf("Resuming after game %d, from %s.", s.GameCount, run.getStatePath()))
	return nil
}

// checkOutput detects a user's edit of the output file. It returns an error if the file was edited and the run has games left to play.
func (s *Session[State]) checkOutput(run *Run) error {
	if !files.Exists(run.OutputPath) {
		return nil
	}
	digest, err := digestFile(run.OutputPath)
	s.digestOnDisk, s.outputEdited = digest, err != nil || !slices.Contains(s.OutputDigests, digest)
	if s.outputEdited && s.GameCount < run.GameCount {
		return fmt.Errorf("%s was changed after its run wrote it: rename the file to resume the run, or start a new run with another --out", run.OutputPath)
	}
	return nil
}

// SaveRound appends a round of roundGameCount games to the history, and writes the state file and the output file.
func (s *Session[State]) SaveRound(roundGameCount int, round Round, output any) error {
	s.GameCount += roundGameCount
	round.GameCount = s.GameCount
	if len(s.History) >= maxHistoryLength {
		s.History = downsampleHistory(s.History)
	}
	s.History = append(s.History, round)
	return s.writeFiles(output)
}

// downsampleHistory returns every second round.
func downsampleHistory(rounds []Round) (sampled []Round) {
	for chunk := range slices.Chunk(rounds, 2) {
		sampled = append(sampled, chunk[0])
	}
	return sampled
}

// writeFiles writes the state file first and the output file second. The output file can be regenerated from
// the state file, but an output file that is newer than the state file would be misdetected as a user's edit.
func (s *Session[State]) writeFiles(output any) error {
	digest, err := digestOutput(output)
	if err != nil {
		return err
	}
	s.OutputDigests = []string{digest}
	if s.digestOnDisk != "" {
		s.OutputDigests = append(s.OutputDigests, s.digestOnDisk)
	}
	if err := s.stateOutput.Write(EncodeJSON(s)); err != nil {
		return err
	}
	s.digestOnDisk = digest
	return s.output.Write(EncodeJSON(output))
}

// Finish returns the run's summary. It rewrites the output file if the file is missing or is from an earlier round than the state file.
func (s *Session[State]) Finish(output any) (Summary, error) {
	summary := Summary{GameCount: s.GameCount, History: s.History, OutputEdited: s.outputEdited}
	if s.outputEdited || s.digestOnDisk == s.OutputDigests[0] {
		return summary, nil
	}
	return summary, s.writeFiles(output)
}
