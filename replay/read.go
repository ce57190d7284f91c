package replay

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"paperio/internal/files"
	"paperio/internal/jsonl"
	"paperio/protocol"
	"paperio/world"
)

// Open reads the file at path, which holds a log of any format version, a single tick, or protocol messages, one
// per line.
func Open(path string) (*Log, error) {
	return openWithLimit(path, files.MaxBytes)
}

// cellBytes is the maximum size of one cell in a JSON list. Every frame lists every territory cell, so the log
// of a long game exceeds any useful fixed size limit. The reader therefore raises its limit by cellBytes for each
// territory or tail cell in a frame.
const cellBytes = len("[635000, 635000], ")

func openWithLimit(path string, limit int64) (*Log, error) {
	var log *Log
	err := files.ReadWithLimit(path, &limit, func(text io.Reader) (err error) {
		log, err = readWithLimit(text, &limit)
		return err
	})
	return log, err
}

type reader struct {
	*splitter
	limit       *int64 // the maximum size of the file, in bytes
	log         *Log
	state       *world.State
	keys        []string
	entryCount  int
	isVersioned bool
}

// Read is like Open, but reads uncompressed UTF-8 from text.
func Read(text io.Reader) (*Log, error) { return readWithLimit(text, new(int64)) }

func readWithLimit(text io.Reader, limit *int64) (*Log, error) {
	board := world.StandardBoard()
	r := reader{splitter: newSplitter(text), limit: limit, log: &Log{Board: board, Names: map[string]string{}}, state: world.NewState(board)}
	err := r.readValues()
	switch {
	case errors.Is(err, errTruncated) && len(r.keys) > 0:
		r.log.Truncated = true
	case errors.Is(err, errTruncated):
		return nil, errors.New("the file is truncated before the end of its first tick")
	case err != nil:
		return nil, err
	case len(r.keys) == 0:
		return nil, errors.New("the file contains no tick, expected a visio log, a tick or protocol lines")
	}
	r.log.IsBotInput = slices.Contains(r.keys, world.Me)
	if !r.isVersioned && !r.log.IsBotInput && r.log.hasPreCommandDirections() {
		r.log.convertDirectionsToCommands()
		r.log.Omits.Events = true
	}
	return r.log, nil
}

func (r *reader) readValues() error {
	for {
		firstByte, err := r.peekByte()
		switch {
		case errors.Is(err, errTruncated):
			return nil
		case err != nil:
		case firstByte == '[':
			err = r.forEachMember(r.readEntry)
		case firstByte == '{':
			err = r.readObject()
		default:
			err = fmt.Errorf("found %q after %d ticks, expected a JSON object or array", rune(firstByte), len(r.log.Frames))
		}
		if err != nil {
			return err
		}
	}
}

// readObject reads a top-level object. An object with the key "visio_info" is a whole log. Any other object is a
// single entry.
func (r *reader) readObject() error {
	members, isLog := []byte("{"), false
	err := r.forEachMember(func() error {
		quotedKey, err := r.readValue()
		if err != nil {
			return err
		}
		key := string(quotedKey)
		nextByte, _ := r.peekByte() // on failure, the readValue call below returns the same error
		if key == `"visio_info"` && nextByte == '[' {
			isLog = true
			return r.forEachMember(r.readEntry)
		}
		value, err := r.readValue()
		switch {
		case err != nil:
			return err
		case key == `"config"`:
			return r.readNames(value)
		case key == `"visio_version"`:
			r.isVersioned = true
		case key == `"paperlab"`:
			return r.readMetadata(value)
		case len(members) > protocol.MaxLineBytes:
			return fmt.Errorf("one tick is larger than the limit of %d MiB", protocol.MaxLineBytes>>20)
		}
		members = fmt.Appendf(members, "%s:%s,", key, value)
		return nil
	})
	if err != nil || isLog {
		return err
	}
	return r.addEntry(append(members, `"":0}`...)) // the dummy member makes the trailing comma valid
}

func (r *reader) readNames(config []byte) error {
	var ids map[string]any
	if err := jsonl.Unmarshal(config, &ids); err != nil {
		return fmt.Errorf(`invalid "config": %w`, err)
	}
	for key, id := range ids {
		if number, isNumber := id.(float64); isNumber {
			id = strconv.FormatFloat(number, 'f', -1, 64)
		}
		r.log.Names[key] = fmt.Sprint(id)
	}
	return nil
}

func (r *reader) readMetadata(value []byte) error {
	var metadata wireMetadata
	if err := jsonl.Unmarshal(value, &metadata); err != nil {
		return fmt.Errorf(`invalid "paperlab": %w`, err)
	}
	r.log.BotLimits, r.log.Setup, r.log.Faults, r.log.MidGame = metadata.BotLimits, metadata.Setup, metadata.Faults, metadata.MidGame
	r.log.Versions = metadata.Versions
	r.log.Headings = map[string]world.Direction{}
	for key, heading := range metadata.Headings {
		r.log.Headings[key] = world.ParseDirection(heading)
	}
	return nil
}
