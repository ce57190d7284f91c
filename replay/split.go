package replay

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"paperio/protocol"
)

const (
	maxNesting  = 64
	bufferBytes = 64 << 10
)

var errTruncated = errors.New("the file is truncated")

// splitter splits a JSON stream into values without decoding them, so that the JSON text of only one frame is in
// memory, and the size and nesting limits are checked before decoding. Package jsontext is not used because it also
// validates each value, which increases the time to open a log by about 17%.
type splitter struct {
	in    *bufio.Reader
	value []byte
}

func newSplitter(in io.Reader) *splitter {
	return &splitter{in: bufio.NewReaderSize(in, bufferBytes)}
}

// peekBuffered returns at least one byte of the remaining input without consuming it, or errTruncated at the end of the input.
func (s *splitter) peekBuffered() ([]byte, error) {
	if _, err := s.in.Peek(1); errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, errTruncated
	} else if err != nil {
		return nil, err
	}
	return s.in.Peek(s.in.Buffered())
}

// peekByte skips whitespace, commas and colons, and returns the next byte without consuming it.
func (s *splitter) peekByte() (byte, error) {
	for {
		chunk, err := s.peekBuffered()
		if err != nil {
			return 0, err
		}
		trimmed := bytes.TrimLeft(chunk, " \t\r\n,:")
		s.skipBytes(len(chunk) - len(trimmed))
		if len(trimmed) > 0 {
			return trimmed[0], nil
		}
	}
}

func (s *splitter) skipBytes(n int) { _, _ = s.in.Discard(n) } // n never exceeds the buffered size

// forEachMember consumes the next array or object, and calls visit at the start of each member.
func (s *splitter) forEachMember(visit func() error) error {
	s.skipBytes(1)
	for {
		nextByte, err := s.peekByte()
		if err != nil {
			return err
		}
		if nextByte == ']' || nextByte == '}' {
			s.skipBytes(1)
			return nil
		}
		if err := visit(); err != nil {
			return err
		}
	}
}

// readValue returns the next complete value. The slice is valid until the next call.
func (s *splitter) readValue() ([]byte, error) {
	if _, err := s.peekByte(); err != nil {
		return nil, err
	}
	s.value = s.value[:0]
	var valueScanner scanner
	for {
		chunk, err := s.peekBuffered()
		if err != nil {
			return nil, err
		}
		n, isValueComplete := valueScanner.scanChunk(chunk)
		s.value = append(s.value, chunk[:n]...)
		s.skipBytes(n)
		switch {
		case valueScanner.depth > maxNesting:
			return nil, fmt.Errorf("the JSON nests deeper than the limit of %d levels", maxNesting)
		case len(s.value) > protocol.MaxLineBytes:
			return nil, fmt.Errorf("one value is larger than the limit of %d MiB", protocol.MaxLineBytes>>20)
		case isValueComplete:
			return s.value, nil
		}
	}
}

// scanner finds the end of a JSON value.
type scanner struct {
	depth                 int
	isInString, isEscaped bool
}

var isStructural = [256]bool{'"': true, '\\': true, '[': true, ']': true, '{': true, '}': true}

func (s *scanner) scanChunk(chunk []byte) (consumedBytes int, isValueComplete bool) {
	for i, b := range chunk {
		switch {
		case s.depth > 0 && !isStructural[b] && !s.isEscaped:
		case s.isInString:
			s.isInString, s.isEscaped = s.isEscaped || b != '"', !s.isEscaped && b == '\\'
			if !s.isInString && s.depth == 0 {
				return i + 1, true
			}
		case b == '"':
			s.isInString = true
		case b == '[' || b == '{':
			s.depth++
			if s.depth > maxNesting {
				return i + 1, true
			}
		case s.depth == 0 && (b == ',' || b == ']' || b == '}'):
			return i, true
		case b == ']' || b == '}':
			s.depth--
			if s.depth == 0 {
				return i + 1, true
			}
		}
	}
	return len(chunk), false
}
