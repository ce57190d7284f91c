package replay_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/goccy/go-json"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/unicode"

	"paperio/internal/fixture"
	"paperio/protocol"
	"paperio/replay"
	"paperio/world"
)

func TestRecordedGamesVerify(t *testing.T) {
	for _, path := range fixture.ListLogs() {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			if err := fixture.Must(replay.Open(path)).Verify(world.StandardScores()); err != nil {
				t.Error(err)
			}
		})
	}
}

func loadShortLog() *replay.Log {
	return fixture.Must(replay.Open(fixture.Path("games/enclosed.visio.gz")))
}

func encodeLog(log *replay.Log) string {
	var out strings.Builder
	if err := log.Write(&out); err != nil {
		panic(err)
	}
	return out.String()
}

func openContent(t *testing.T, content string) (*replay.Log, error) {
	path := filepath.Join(t.TempDir(), "saved.txt")
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	return replay.Open(path)
}

func gzipText(content string) string {
	var out bytes.Buffer
	writer := gzip.NewWriter(&out)
	fixture.Must(io.WriteString(writer, content))
	_ = writer.Close()
	return out.String()
}

func buildEncodedVariants(content string) map[string]string {
	var pretty bytes.Buffer
	if json.Indent(&pretty, []byte(content), "", "\t") != nil {
		pretty.WriteString(content)
	}
	crlfText := strings.ReplaceAll(pretty.String(), "\n", "\r\n")
	return map[string]string{
		"plain": content, "gzip": gzipText(content), "pretty, CRLF and BOM": "\ufeff" + crlfText,
		"UTF-16": fixture.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlfText)),
	}
}

func TestVerifyReportsFirstMismatch(t *testing.T) {
	for field, corrupt := range map[string]func(*replay.Log){
		"players.1.score":     func(l *replay.Log) { l.Frames[185].Players[0].Score++ },
		"players.2.position":  func(l *replay.Log) { l.Frames[185].Players[1].Position.X++ },
		"players.1.territory": func(l *replay.Log) { l.Frames[185].Players[0].Territory = make([]uint64, 31) },
		"players":             func(l *replay.Log) { l.Frames[185].Players = l.Frames[185].Players[:1] },
		"events":              func(l *replay.Log) { l.Events[0].Cause = "killed by saw" },
	} {
		log := loadShortLog()
		corrupt(log)
		if mismatch, _ := errors.AsType[*replay.Mismatch](log.Verify(world.StandardScores())); mismatch == nil || mismatch.Tick != 186 || mismatch.Field != field {
			t.Errorf("with a corrupted %s, Verify returns %v, expected a mismatch in that field at tick 186", field, mismatch)
		}
	}
}

func TestLogRoundTripInEachEncoding(t *testing.T) {
	expected := loadShortLog()
	expected.Frames[3].Players[1].Debug = `"quotes" \ and <b>é`
	for encoding, content := range buildEncodedVariants(encodeLog(expected)) {
		if actual, err := openContent(t, content); err != nil || !cmp.Equal(actual, expected, cmpopts.EquateEmpty()) {
			t.Errorf("%s: the error is %v, expected nil and a log equal to the written one", encoding, err)
		}
	}
	logJSON := encodeLog(expected)
	entriesJSON := logJSON[strings.Index(logJSON, "[") : strings.LastIndex(logJSON, "]")+1]
	if actual, err := openContent(t, entriesJSON); err != nil || !cmp.Equal(actual.Frames, expected.Frames, cmpopts.EquateEmpty()) {
		t.Errorf("a top-level array of entries: the error is %v, expected nil and frames equal to the written ones", err)
	}
}

func TestTickFormatsDecodeToSameView(t *testing.T) {
	view := fixture.Must(loadShortLog().View(100, "2"))
	params := string(fixture.Must(json.Marshal(protocol.TickOf(view))))
	message := `{"type":"tick","params":` + params + "}"
	stream := `{"type":"start_game","params":{"x_cells_count":31,"y_cells_count":31,"speed":5,"width":30}}` + "\n" + message + "\n"
	for _, format := range []string{params, `{"type":"tick",` + params[1:], message, stream} {
		for encoding, content := range buildEncodedVariants(format) {
			log, err := openContent(t, content)
			if err != nil || fixture.Must(log.View(view.Tick, "")).Draw(nil) != view.Draw(nil) {
				t.Errorf("%.30s, %s: the error is %v, expected nil and a view equal to the encoded one", format, encoding, err)
			}
		}
	}
	if _, err := loadShortLog().View(100, ""); !errors.Is(err, replay.ErrNeedSeat) {
		t.Errorf("View without a seat returns %v, expected ErrNeedSeat", err)
	}
}

func TestOpenReturnsCompleteFramesOfTruncatedLog(t *testing.T) {
	for encoding, content := range buildEncodedVariants(encodeLog(loadShortLog())) {
		log, err := openContent(t, content[:len(content)*2/3])
		if err != nil || !log.Truncated || len(log.Frames) < 50 || !strings.Contains(log.Verify(world.StandardScores()).Error(), "truncated") {
			t.Errorf("%s: the error is %v, expected nil and a truncated log of at least 50 frames", encoding, err)
		}
	}
}

const singleFrameJSON = `{"tick_num":1,"players":{"1":{"position":[15,15],"direction":"up","territory":[[15,15]]}}}`

// invalidFiles maps a file's content to a substring of the expected error message.
var invalidFiles = map[string]string{
	"": "contains no tick", "hello": "expected a JSON object", `{"name": "x"}`: "contains no tick", `[1]`: "entry 1", `{"players":`: "truncated",
	"\x1f\x8bxx": "invalid gzip", singleFrameJSON + singleFrameJSON: "follows tick 1",
	strings.Replace(singleFrameJSON, "[[15,15]]", "[[16,15]]", 1):                                 "not the center",
	`[{"type":"start_game","x_cells_count":99,"y_cells_count":9,"speed":5,"width":30}]`:           "3 to 64",
	strings.Replace(singleFrameJSON, `"up"`, `"Up"`, 1):                                           `direction is "Up"`,
	singleFrameJSON + `{"type":"Tick",` + singleFrameJSON[1:]:                                     `type "Tick", expected "tick"`,
	`{"type":"start","x_cells_count":9,"y_cells_count":9,"speed":5,"width":30}` + singleFrameJSON: `type "start", expected "start_game"`,
	strings.Repeat("[", 1000):            "nests deeper",
	`["` + strings.Repeat("x", 5<<20):    "limit of 4 MiB",
	"[" + strings.Repeat("{},", 300_000): "limit of 100000 ticks",
}

func TestInvalidFileErrorNamesPathAndCause(t *testing.T) {
	for content, expected := range invalidFiles {
		if _, err := openContent(t, content); err == nil || !strings.Contains(err.Error(), expected) || !strings.Contains(err.Error(), "saved.txt") {
			t.Errorf("opening the content %.40q returns %v, expected an error containing the path and %q", content, err, expected)
		}
	}
}

func FuzzRead(f *testing.F) {
	log := loadShortLog()
	log.Frames = log.Frames[:2]
	f.Add([]byte(encodeLog(log)))
	for content := range invalidFiles {
		f.Add([]byte(content[:min(len(content), 200)]))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		log, err := replay.Read(bytes.NewReader(content))
		if err != nil {
			return
		}
		_ = log.Verify(world.StandardScores())
		for _, key := range log.Keys() {
			_, _ = log.View(log.LastTick(key), key)
		}
		if reread, err := replay.Read(strings.NewReader(encodeLog(log))); err != nil || len(reread.Frames) != len(log.Frames) {
			t.Errorf("reading the written log returns %v, expected %d frames", err, len(log.Frames))
		}
	})
}
