package bot_test

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/goccy/go-json"
	"github.com/google/go-cmp/cmp"

	"paperio/bot"
	"paperio/internal/fixture"
	"paperio/protocol"
	"paperio/world"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func serveInput(preset, input string) (string, error) {
	var out strings.Builder
	err := bot.Serve(strings.NewReader(input), &out, fixture.NewPreset(preset, nil).NewPlayer, bot.DefaultSettings().WithoutTimeLimits())
	return out.String(), err
}

// TestGolden passes each file of protocol messages in testdata/golden to Serve, and compares the replies with the
// golden files. The viewer can save a position as such an input file.
func TestGolden(t *testing.T) {
	for _, path := range append(fixture.Must(filepath.Glob(fixture.Path("golden/*.jsonl"))), fixture.Path("ticks.jsonl")) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			checkGolden(t, path, "best")
			checkGolden(t, path, "classic")
		})
	}
}

func checkGolden(t *testing.T, path, preset string) {
	actual := fixture.Must(serveInput(preset, string(fixture.Must(os.ReadFile(path)))))
	goldenPath := fixture.Path("golden/" + strings.TrimSuffix(filepath.Base(path), "jsonl") + preset + ".golden")
	if *update {
		if err := os.WriteFile(goldenPath, []byte(actual), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if expected, err := os.ReadFile(goldenPath); err != nil || string(expected) != actual {
		t.Errorf("the replies differ from %s (-expected +actual); if the change is intended, run go test ./bot -update\n%s", goldenPath, cmp.Diff(string(expected), actual))
	}
}

const (
	startLine = `{"type":"start_game","params":{"x_cells_count":31,"y_cells_count":31,"speed":5,"width":30}}` + "\n"
	endLine   = `{"type":"end_game","params":{}}` + "\n"
	// The bot is in the top right corner, heading right: every move except down is fatal.
	tickLine = `{"type":"tick","params":{"tick_num":7,"bonuses":[],"players":{"i":{"score":0,"direction":"right",` +
		`"position":[915,915],"territory":[[915,915],[885,915]],"lines":[],"bonuses":[]}}}}` + "\n"
)

func parseReplies(t *testing.T, output string) (replies []protocol.Reply) {
	t.Helper()
	for line := range strings.Lines(output) {
		var reply protocol.Reply
		if err := json.Unmarshal([]byte(line), &reply); err != nil ||
			world.ParseDirection(reply.Command) == world.NoDirection || len([]rune(reply.Debug)) > protocol.MaxDebugLength {
			t.Fatalf("the reply is %q (parse error %v), expected JSON with a direction and at most %d characters of debug text", line, err, protocol.MaxDebugLength)
		}
		replies = append(replies, reply)
	}
	return replies
}

var serveCases = map[string]struct {
	input         string
	expectedDebug []string // a substring of each reply's debug text
}{
	"no start_game":            {tickLine, []string{"loop"}},
	"byte order mark and CRLF": {"\ufeff" + strings.ReplaceAll(startLine+"\n  \n"+tickLine, "\n", "\r\n"), []string{"loop"}},
	"no trailing newline":      {startLine + strings.TrimSpace(tickLine), []string{"loop"}},
	"unknown keys":             {startLine + strings.Replace(tickLine, `"score"`, `"x":[{}],"score"`, 1), []string{"loop"}},
	"non-tick messages":        {startLine + `{"type":"chat","params":[1]}` + "\n" + endLine + startLine + tickLine + endLine, []string{"loop"}},
	"a malformed line":         {startLine + tickLine + tickLine[:50] + "\n" + tickLine, []string{"loop", "invalid JSON", "loop"}},
	"a line too long":          {startLine + tickLine + strings.Repeat("x", 9<<20) + "\n" + tickLine, []string{"loop", "longer than the limit", "loop"}},
	"deep nesting":             {startLine + tickLine + strings.Repeat("[", 1<<20) + "\n", []string{"loop", "invalid JSON"}},
	"no entry for the bot":     {startLine + tickLine + strings.Replace(tickLine, `"i"`, `"2"`, 1), []string{"loop", `no player "i"`}},
	"a tick without params":    {startLine + strings.Replace(tickLine[:len(tickLine)-len("}\n")], `"params":{`, "", 1), []string{`at the top level, as in a log`}},
	"territory off the board":  {startLine + strings.Replace(tickLine, "[885,915]", "[9999,15]", 1), []string{"territory: [9999 15]"}},
	"an invalid second game":   {startLine + strings.Replace(startLine, "31", "0", 1) + tickLine + startLine + tickLine, []string{"invalid start_game", "loop"}},
	"a smaller new game":       {startLine + tickLine + strings.ReplaceAll(startLine, "31", "9") + tickLine, []string{"loop", "invalid position"}},
}

func TestServeWritesOneLegalReplyPerTick(t *testing.T) {
	for name, c := range serveCases {
		t.Run(name, func(t *testing.T) {
			replies := parseReplies(t, fixture.Must(serveInput("classic", c.input)))
			if len(replies) != len(c.expectedDebug) {
				t.Fatalf("the replies are %+v, expected %d replies", replies, len(c.expectedDebug))
			}
			for i, reply := range replies {
				if !strings.Contains(reply.Debug, c.expectedDebug[i]) || reply.Command != "down" && name != "a smaller new game" {
					t.Errorf("reply %d is %+v, expected the command down and a debug text that contains %q", i, reply, c.expectedDebug[i])
				}
			}
		})
	}
}

func TestInvalidInputBeforeFirstGameIsError(t *testing.T) {
	for input, expected := range map[string]string{
		"hello\n": "not the game's protocol", "{}\n": `no "type"`, "[1]\n": "not the game's protocol",
		strings.Replace(startLine, "31", "65", 1):    "expected sides of 3 to 64",
		strings.Replace(startLine, ":5", ":7", 1):    "expected a positive divisor of the width",
		strings.Replace(startLine, "31", `"31"`, 1):  "invalid start_game",
		strings.Repeat("x", 5<<20) + "\n" + tickLine: "limit of 4 MiB",
	} {
		if out, err := serveInput("classic", input); out != "" || err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("the input %.40q gives the output %q and the error %v, expected no output and an error that contains %q", input, out, err, expected)
		}
	}
}

func FuzzServe(f *testing.F) {
	for _, c := range serveCases {
		if len(c.input) < 1000 {
			f.Add([]byte(c.input))
		}
	}
	f.Add([]byte(strings.Replace(tickLine, `"bonuses":[],"players":{`, `"bonuses":[{"type":"saw","position":[795,855]},{"type":"n","position":[855,855]}],`+
		`"players":{"2":{"direction":"up","position":[825,830],"territory":[[795,795]],"lines":[[825,795],[825,825]],"bonuses":[{"type":"s","ticks":3}]},`, 1)))
	f.Fuzz(func(t *testing.T, input []byte) {
		replies := parseReplies(t, fixture.Must(serveInput("best", startLine+string(input))))
		if len(replies) > bytes.Count(input, []byte("\n"))+1 {
			t.Errorf("Serve wrote %d replies, expected at most one for each input line", len(replies))
		}
		for _, reply := range replies {
			if strings.HasPrefix(reply.Debug, "error: panic") {
				t.Errorf("the debug text is %q, expected no panic", reply.Debug)
			}
		}
	})
}
