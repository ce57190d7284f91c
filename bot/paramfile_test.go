package bot_test

import (
	"encoding/base64"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/goccy/go-json"
	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"paperio/bot"
	"paperio/internal/fixture"
)

func TestPresetsRoundTripThroughJSON(t *testing.T) {
	for _, name := range bot.PresetNames {
		expected := fixture.NewPreset(name, nil)
		data := fixture.Must(json.Marshal(expected))
		if expected.Policy != nil {
			// A network decoded from JSON has float32 weights. An embedded network has only 8-bit weights, so call Clone,
			// which computes the float32 weights.
			expected.Policy, expected.Model = expected.Policy.Clone(), expected.Model.Clone()
		}
		var actual bot.Params
		if err := actual.UnmarshalJSON(data); err != nil || !reflect.DeepEqual(actual, expected) {
			t.Errorf("preset %s: the round trip changed the parameters or returned the error %v, expected equal parameters and nil", name, err)
		}
	}
}

func TestParamsFileOverridesPresetInUTF8AndUTF16(t *testing.T) {
	const file = "\ufeff{\r\n\"version\": 1, \"preset\": \"simple\", \"params\": {\"length\": 9}}\r\n"
	expected := fixture.NewPreset("simple", map[string]float64{"length": 9})
	for _, encodedFile := range []string{file, fixture.Must(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().String(file))} {
		var actual bot.Params
		if err := actual.UnmarshalJSON([]byte(encodedFile)); err != nil || !cmp.Equal(actual, expected) {
			t.Errorf("the error is %v, expected nil; parameters (-expected +actual):\n%s", err, cmp.Diff(expected, actual))
		}
	}
}

var invalidParamFiles = map[string]string{
	`{"version": 1, "params": {"lenght": 9}}`:                            `unknown parameter "lenght"`,
	`{"version": 1, "params": {"turns": 99}}`:                            "turns is 99",
	`{"version": 1, "params": {"turns": 2.5}}`:                           "turns is 2.5, expected an integer",
	`{"version": 1, "params": {"turns": "3"}}`:                           `"turns" is "3", expected a number`,
	`{"version": 1, "params": [1]}`:                                      `"params" is [1], expected an object`,
	`{"version": 1, "turns": 3}`:                                         `unknown key "turns"`,
	`{"version": 1, "policy": 3}`:                                        `invalid "policy": the value is 3, expected an object or null`,
	`{"version": 1, "policy": {"widths": [32.5, 32]}}`:                   `invalid "policy"`,
	`{"version": 2}`:                                                     `"version" is 2, expected 1`,
	`{"version": 1, "preset": "fast"}`:                                   `unknown preset "fast"`,
	`{"version": 1, "policy": {"widths": [832, 32], "weights": "AAAA"}}`: `invalid "policy": weights has 3 bytes, expected 106496`,
	`{"version": 1, "model": {"widths": [4000000, 32]}}`:                 `invalid "model": widths is [4000000 32]`,
	`{"version": 1, "model": {"widths": [32, 32], "weights": "` + base64.StdEncoding.EncodeToString(make([]byte, 4096)) + `"}}`: `must specify "input_version"`,
	`{"version": 1`:              "not a JSON object",
	strings.Repeat("[", 100_000): "not a JSON object",
	strings.Repeat(" ", 17<<20):  "at most 16 MiB",
}

func TestInvalidParamsFileReturnsDescriptiveError(t *testing.T) {
	for file, expected := range invalidParamFiles {
		if err := new(bot.Params).UnmarshalJSON([]byte(file)); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("the file %.60q gives the error %v, expected one that contains %q", file, err, expected)
		}
	}
}

func FuzzParams(f *testing.F) {
	for file := range invalidParamFiles {
		f.Add([]byte(file[:min(len(file), 100)]))
	}
	f.Add([]byte(`{"version":1,"preset":"best","params":{"depth":0,"length":4,"rest_steps":1},"model":null}`))
	f.Add([]byte(`{"version":1,"params":{"playouts":9,"playout_steps":2,"fading":0,"near_steps":0,"least_odds":0,"guard":0}}`))
	settings := bot.DefaultSettings()
	settings.ReplyLimit = 20 * time.Millisecond // without a limit, valid parameters can make one move take minutes
	view := fixture.ParseBoard("a .aA>. .N\n. . . . .\n. . b B<b")
	f.Fuzz(func(t *testing.T, file []byte) {
		var params bot.Params
		if params.UnmarshalJSON(file) != nil {
			return
		}
		if move := bot.New(view.Board, params, settings).Move(view); !view.Open(&view.Players[0], move) {
			t.Errorf("the move is %v, expected one that is not immediately fatal", move)
		}
	})
}
