package results

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/goccy/go-json"

	"paperio/arena"
	"paperio/internal/jsonl"
	"paperio/world"
)

const (
	maxLineBytes = 1 << 20
	maxLines     = 5_000_000
)

// scanRecords calls visit for each record of input, and returns the number of newline-terminated lines.
// A truncated last line is not an error: truncatedBytes is its length.
func scanRecords(input io.Reader, visit func(*Record) error) (lineCount, truncatedBytes int, err error) {
	reader := jsonl.NewReader(input, maxLineBytes)
	for ; lineCount < maxLines; lineCount++ {
		rawLine, readErr := reader.ReadLine()
		isLast := errors.Is(readErr, io.EOF)
		if errors.Is(readErr, jsonl.ErrTooLong) {
			return 0, 0, fmt.Errorf("line %d is longer than the limit of %d MiB", lineCount+1, maxLineBytes>>20)
		} else if readErr != nil && !isLast {
			return 0, 0, readErr
		}
		const byteOrderMark = "\ufeff"
		line := bytes.TrimSpace(bytes.TrimPrefix(rawLine, []byte(byteOrderMark)))
		if isLast && isTruncatedRecord(line) {
			return lineCount, len(rawLine), nil
		}
		if err := visitLine(line, lineCount+1, visit); err != nil {
			return 0, 0, fmt.Errorf("line %d: %w", lineCount+1, err)
		}
		if isLast {
			return lineCount, 0, nil
		}
	}
	return 0, 0, fmt.Errorf("the file exceeds the limit of %d lines", maxLines)
}

func visitLine(line []byte, lineNumber int, visit func(*Record) error) error {
	if len(line) == 0 {
		return nil
	}
	record, err := parseRecord(line)
	if err != nil {
		return err
	}
	record.Line = lineNumber
	return visit(record)
}

// isTruncatedRecord reports whether line is a proper prefix of a record.
func isTruncatedRecord(line []byte) bool {
	recordPrefix := fmt.Sprintf(`{"version":%d,"seed":`, formatVersion)
	hasRecordPrefix := bytes.HasPrefix(line, []byte(recordPrefix)) || len(line) > 0 && strings.HasPrefix(recordPrefix, string(line))
	return hasRecordPrefix && json.NewDecoder(bytes.NewReader(line)).Decode(new(any)) != nil
}

func parseRecord(line []byte) (*Record, error) {
	var record Record
	err := jsonl.Unmarshal(line, &record)
	switch {
	case bytes.IndexByte(line, 0) >= 0:
		return nil, errors.New("the file is UTF-16 or binary, expected UTF-8")
	case err != nil && bytes.IndexByte(line, '\r') >= 0:
		return nil, errors.New("the lines end in CR alone, expected LF or CRLF")
	case record.Version > formatVersion:
		return nil, fmt.Errorf("format version %d is newer than the supported version %d", record.Version, formatVersion)
	case err != nil:
		return nil, fmt.Errorf("not a results record, expected one JSON object per line: %w", err)
	case record.Version < 1 || len(record.Players) < 1 || len(record.Players) > world.MaxPlayers:
		return nil, fmt.Errorf(`not a results record: it has "version" %d and %d "players", expected %d and 1 to %d`,
			record.Version, len(record.Players), formatVersion, world.MaxPlayers)
	case slices.ContainsFunc(record.Players, func(player arena.SeatResult) bool { return player.Name == "" }):
		return nil, errors.New(`an entry of "players" has an empty "name", expected the name of a bot`)
	}
	return &record, nil
}
