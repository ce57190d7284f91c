package protocol

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"paperio/internal/jsonl"
)

// Incoming is any message from the engine.
type Incoming = Message[struct {
	Start
	Tick
}]

// LineError reports a line that is not a valid message. The Reader can continue with the next line.
type LineError struct{ Cause error }

func (e *LineError) Error() string { return e.Cause.Error() }

// Reader reads the engine's messages, in bounded memory.
type Reader struct{ lines *jsonl.Reader }

// NewReader returns a Reader that reads from in.
func NewReader(in io.Reader) *Reader { return &Reader{jsonl.NewReader(in, MaxLineBytes+len("\r"))} }

// Read returns the next message, or io.EOF. If the error is a *LineError, the message's Type is still set,
// provided that the line's "type" field could be parsed.
func (r *Reader) Read() (Incoming, error) {
	for {
		line, err := r.lines.ReadLine()
		line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff"))) // U+FEFF is a byte order mark
		switch {
		case errors.Is(err, jsonl.ErrTooLong):
			return Incoming{}, &LineError{fmt.Errorf("%w of %d MiB", err, MaxLineBytes>>20)}
		case len(line) > 0:
			return parseMessage(line)
		case err != nil:
			return Incoming{}, err
		}
	}
}

func parseMessage(line []byte) (Incoming, error) {
	var message Incoming
	if err := jsonl.Unmarshal(line, &message); err != nil {
		var header struct {
			Type string `json:"type"`
		}
		if jsonl.Unmarshal(line, &header) != nil {
			header.Type = ""
		}
		return Incoming{Type: header.Type}, &LineError{fmt.Errorf("invalid JSON: %w", err)}
	}
	switch {
	case message.Type == "":
		return message, &LineError{errors.New(`the message has no "type", expected "start_game", "tick" or "end_game"`)}
	case message.Type == TypeTick && message.Params.Players == nil, message.Type == TypeStart && message.Params.Start == Start{}:
		return rejectFlatMessage(line, message)
	}
	return message, nil
}

// rejectFlatMessage checks a message whose "params" is missing or lacks the expected fields. It returns an error if
// those fields are at the top level instead, next to "type", as in a frame of a game log.
func rejectFlatMessage(line []byte, message Incoming) (Incoming, error) {
	flat := message
	if jsonl.Unmarshal(line, &flat.Params) != nil || flat.Params.Players == nil && flat.Params.Start == (Start{}) {
		return message, nil
	}
	return flat, &LineError{fmt.Errorf(`the %s message has its fields at the top level, as in a log, expected them under "params"`, message.Type)}
}
