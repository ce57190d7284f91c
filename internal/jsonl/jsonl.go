// Package jsonl reads lines in bounded memory, and decodes JSON with short error messages.
package jsonl

import (
	"bufio"
	"errors"
	"io"
)

// ErrTooLong is returned, with the line's first bytes, for a line that exceeds the limit passed to NewReader.
var ErrTooLong = errors.New("a line is longer than the limit")

// Reader reads lines of bounded length.
type Reader struct {
	in             *bufio.Reader
	isSkippingLine bool // the rest of an overlong line must be discarded
}

// NewReader returns a Reader for lines of up to limit bytes, not counting the newline.
func NewReader(in io.Reader, limit int) *Reader {
	return &Reader{in: bufio.NewReaderSize(in, limit+len("\n"))}
}

// ReadLine returns the next line, including its newline. The slice is valid until the next call. At the end of the
// input it returns the bytes after the last newline, possibly none, with io.EOF or the read error. After
// ErrTooLong, the next call discards the rest of the overlong line.
func (r *Reader) ReadLine() ([]byte, error) {
	for r.isSkippingLine {
		_, err := r.in.ReadSlice('\n')
		r.isSkippingLine = errors.Is(err, bufio.ErrBufferFull)
		if err != nil && !r.isSkippingLine {
			return nil, err
		}
	}
	line, err := r.in.ReadSlice('\n')
	if errors.Is(err, bufio.ErrBufferFull) {
		r.isSkippingLine = true
		return line, ErrTooLong
	}
	return line, err
}
