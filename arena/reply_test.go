package arena

import (
	"testing"

	"paperio/world"
)

func TestParseReplyMatchesServer(t *testing.T) {
	type effect struct{ isCommandApplied, isDisconnected bool }
	buildRepliesWithCommandUp := func(members ...string) (lines []string) {
		for _, member := range members {
			lines = append(lines, `{"command": "up", `+member+"}\r")
		}
		return lines
	}
	for expected, lines := range map[effect][]string{
		{}: {
			"", "up", `{"command": "up"} x`, "{\"command\": \"up\", \"debug\": \"\xff\"}", "{\"command\": \"up\", \"debug\": \"\t\"}",
			"\ufeff" + `{"command": "up"}`, `{"Command": "up"}`, `{"command": ["up"]}`, `{"command": "up", "x": -NaN}`, `{"command": "up", "x": 01}`,
			"null", "[]", "{}", "0", "-0.0", "false", `""`,
		},
		{isDisconnected: true}: append([]string{"1", "true", `"up"`, "[0]", "NaN"},
			buildRepliesWithCommandUp(`"debug": 5`, `"debug": true`, `"debug": {"a": 1}`, `"debug": NaN`, `"error": 0.5`, `"error": {"a": 1}`)...),
		{isCommandApplied: true}: buildRepliesWithCommandUp(`"debug": "x"`, `"debug": [1, NaN]`, `"debug": 0`, `"debug": false`, `"debug": null`, `"debug": {}`,
			`"error": "x"`, `"error": ["x"]`, `"x": NaN`, `"x": [Infinity, -Infinity, 1e999]`),
	} {
		for _, line := range lines {
			r := parseReply([]byte(line + "\n"))
			if actual := (effect{r.command == world.Up, r.fault.causesDisconnection()}); actual != expected {
				t.Errorf("the reply %q has the effect %+v, expected %+v", line, actual, expected)
			}
		}
	}
}

func TestParseReplyPreservesDebugText(t *testing.T) {
	for line, expected := range map[string]string{
		`{"debug": "a \" NaN", "x": NaN}`: `a " NaN`, `{"debug": [1.50, "<"]}`: `[1.50,"<"]`, `{"debug": "a", "error": "b"}`: "a\nb",
	} {
		if actual := parseReply([]byte(line)).debug; actual != expected {
			t.Errorf("the reply %s has the debug text %q, expected %q", line, actual, expected)
		}
	}
}
