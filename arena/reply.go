package arena

import (
	"bytes"
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"paperio/world"
)

// reply is one line of a bot's output, as the contest's server interprets it.
type reply struct {
	command    world.Direction
	debug      string
	isObject   bool
	fault      faultKind // empty if the line is valid
	linePrefix string    // the start of the line, for the fault report
}

// parseReply parses line like the contest's server, which is written in Python. A JSON value that is not an object
// disconnects the bot, unless the value is falsy. The fields "debug" and "error" must be falsy, a string or a list.
func parseReply(line []byte) reply {
	r := reply{command: world.NoDirection}
	value, isJSON := decodeAsPython(line)
	fields, isObject := value.(map[string]any)
	debug, isDebugValid := formatMessageField(fields["debug"])
	errorText, isErrorValid := formatMessageField(fields["error"])
	commandName, _ := fields["command"].(string)
	switch {
	case !isJSON:
		r.fault = faultInvalidJSON
	case !isObject && !isFalsy(value):
		r.fault = faultNotObject
	case !isDebugValid || !isErrorValid:
		r.fault = faultInvalidDebug
	default:
		r.command, r.debug = world.ParseDirection(commandName), debug
		if errorText != "" {
			r.debug = strings.TrimPrefix(debug+"\n"+errorText, "\n")
		}
		if r.command == world.NoDirection {
			r.fault = faultNoCommand
		}
	}
	r.isObject, r.linePrefix = isObject, truncateLine(line)
	return r
}

// stringOrNonFinite matches NaN, Infinity and -Infinity. It also matches whole string literals,
// so that decodeAsPython does not replace those tokens inside a string.
var stringOrNonFinite = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|-?Infinity|NaN`)

// decodeAsPython decodes strict JSON in UTF-8, extended with NaN and Infinity.
func decodeAsPython(line []byte) (value any, ok bool) {
	if !json.Valid(line) {
		line = stringOrNonFinite.ReplaceAllFunc(line, func(match []byte) []byte {
			if match[0] == '"' {
				return match
			}
			return []byte(" 1e999 ") // a valid JSON number that is truthy in Python, like NaN and Infinity
		})
	}
	decoder := json.NewDecoder(bytes.NewReader(line))
	decoder.UseNumber()
	if !utf8.Valid(line) || !json.Valid(line) || decoder.Decode(&value) != nil {
		return nil, false
	}
	return value, true
}

// isFalsy reports whether a decoded JSON value is falsy in Python.
func isFalsy(value any) bool {
	switch value := value.(type) {
	case bool:
		return !value
	case json.Number:
		number, _ := strconv.ParseFloat(string(value), 64) // infinite if out of range
		return number == 0
	case string:
		return value == ""
	case []any:
		return len(value) == 0
	case map[string]any:
		return len(value) == 0
	}
	return true
}

// formatMessageField converts the value of "debug" or "error" to text. ok is false if the server rejects the value.
func formatMessageField(value any) (text string, ok bool) {
	if isFalsy(value) {
		return "", true
	}
	if list, isList := value.([]any); isList {
		var encoded strings.Builder
		encoder := json.NewEncoder(&encoded)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(list) // cannot fail, because list was decoded from JSON
		return strings.TrimSpace(encoded.String()), true
	}
	text, ok = value.(string)
	return text, ok
}
