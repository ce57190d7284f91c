// Package files reads compressed or encoded text, and writes output files atomically without overwriting unrelated
// data.
package files

import (
	"bufio"
	"compress/gzip"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxBytes is the maximum size of an input file, after decompression.
const MaxBytes = 512 << 20

// limitedReader returns an error once more than *limit bytes have been read.
// io.LimitReader would return io.EOF, which is indistinguishable from a truncated file.
type limitedReader struct {
	in        io.Reader
	bytesRead int64
	limit     *int64
}

func (r *limitedReader) Read(p []byte) (int, error) {
	if r.bytesRead > *r.limit {
		return 0, fmt.Errorf("the uncompressed size exceeds the limit of %d MiB", *r.limit>>20)
	}
	n, err := r.in.Read(p)
	r.bytesRead += int64(n)
	return n, err
}

// NewTextReader returns a reader of the content of in as UTF-8. It decompresses gzip data. If the content
// starts with a byte order mark, it decodes the content from the encoding that the mark specifies.
func NewTextReader(in io.Reader) (io.Reader, error) {
	return newLimitedTextReader(in, new(int64(MaxBytes)))
}

func newLimitedTextReader(in io.Reader, limit *int64) (io.Reader, error) {
	buffered := bufio.NewReader(in)
	in = buffered
	if magic, _ := buffered.Peek(2); string(magic) == "\x1f\x8b" {
		decompressor, err := gzip.NewReader(buffered)
		if err != nil {
			return nil, fmt.Errorf("invalid gzip data: %w", err)
		}
		in = decompressor
	}
	return transform.NewReader(&limitedReader{in: in, limit: limit}, unicode.BOMOverride(transform.Nop)), nil
}

// Read opens path, and calls read with its content, decoded as by NewTextReader. It adds path to any error.
func Read(path string, read func(io.Reader) error) error {
	return ReadWithLimit(path, new(int64(MaxBytes)), read)
}

// ReadWithLimit is like Read, but limits the uncompressed size to *limit bytes. The callback read may increase *limit.
func ReadWithLimit(path string, limit *int64, read func(io.Reader) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	text, err := newLimitedTextReader(file, limit)
	if err == nil {
		err = read(text)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}
