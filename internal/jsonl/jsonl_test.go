package jsonl_test

import (
	"errors"
	"io"
	"strings"
	"testing"

	"paperio/internal/jsonl"
)

func TestOverlongLineIsReportedOnceAndSkipped(t *testing.T) {
	const limit = 20
	maxLengthLine := strings.Repeat("a", limit)
	reader := jsonl.NewReader(strings.NewReader(maxLengthLine+"\n"+strings.Repeat(maxLengthLine, 5)+"\n\nend"), limit)
	for _, expected := range []struct {
		line string
		err  error
	}{{maxLengthLine + "\n", nil}, {maxLengthLine + "a", jsonl.ErrTooLong}, {"\n", nil}, {"end", io.EOF}, {"", io.EOF}} {
		if line, err := reader.ReadLine(); string(line) != expected.line || !errors.Is(err, expected.err) {
			t.Fatalf("ReadLine returned %q and error %v, expected %q and error %v", line, err, expected.line, expected.err)
		}
	}
}

func TestTypeErrorNamesKeyAndExpectedType(t *testing.T) {
	type player struct {
		Score    int      `json:"score"`
		Position [2]int32 `json:"position"`
	}
	for content, expected := range map[string]string{
		`{"i":{"score":1.0}}`:        `an unexpected number 1.0 in "score" near byte 17, expected an integer`,
		`{"i":{"score":"1"}}`:        `an unexpected string in "score" near byte 17, expected an integer`,
		`{"i":{"position":"1,2"}}`:   `an unexpected string in "position" near byte 22, expected an array`,
		`{"i":{"position":[1.5,2]}}`: `an unexpected number 1.5 in "position" near byte 21, expected an integer`,
		`[]`:                         `an unexpected array near byte 1, expected an object`,
	} {
		if err := jsonl.Unmarshal([]byte(content), new(map[string]player)); err == nil || err.Error() != expected {
			t.Errorf("Unmarshal(%s) returned error %v, expected %s", content, err, expected)
		}
	}
}
