package arena

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"paperio/replay"
)

// faultKind is a type of protocol violation, written as a verb phrase that follows the bot's name in a message.
// Results files store this string, and reports group faults by it, so the existing strings must not change.
type faultKind string

// Faults that disconnect the bot.
const (
	faultExited        faultKind = "exited or crashed"
	faultPanic         faultKind = "panicked"
	faultReplyTimeout  faultKind = "broke the time limit for one reply"
	faultTotalTimeout  faultKind = "broke the time limit for all replies"
	faultLineTooLong   faultKind = "flooded its output with a line over 64 KiB"
	faultStderrTooLong faultKind = "wrote a block to stderr that the platform relays as a line over 64 KiB"
	faultNotObject     faultKind = "replied with JSON that is no object"
	faultInvalidDebug  faultKind = "replied with a debug or an error that is no string or list"
)

// Faults that only cause commands to be dropped or delayed.
const (
	faultInvalidJSON  faultKind = "printed garbage that is not JSON"
	faultNoCommand    faultKind = "replied with no valid command"
	faultStderr       faultKind = "wrote to stderr, which counts as a reply (with --allow-stderr it is only recorded)"
	faultExtraReply   faultKind = "sent more replies than ticks (answered start_game, or flooded), so its commands came late"
	faultInputNotRead faultKind = "did not read its input"
)

// Size limits of the text in a replay.Fault.
const (
	maxFaultLineBytes   = 200
	maxFaultStderrBytes = 2 << 10
)

// replacementCharacter replaces bytes that are not valid UTF-8.
const replacementCharacter = "\ufffd"

func (k faultKind) Error() string { return string(k) }

func (k faultKind) causesDisconnection() bool {
	return !slices.Contains([]faultKind{"", faultInvalidJSON, faultNoCommand, faultStderr, faultExtraReply, faultInputNotRead}, k)
}

func (k faultKind) newFault(tick int) replay.Fault {
	return replay.Fault{Tick: tick, Text: string(k), Disconnected: k.causesDisconnection()}
}

func (r reply) newFault(tick int) replay.Fault {
	fault := r.fault.newFault(tick)
	fault.Line = r.linePrefix
	return fault
}

// truncateLine returns up to maxFaultLineBytes of line as valid UTF-8, without the line ending.
func truncateLine(line []byte) string {
	line = bytes.TrimRight(line, "\r\n")
	return string(bytes.ToValidUTF8(line[:min(len(line), maxFaultLineBytes)], []byte(replacementCharacter)))
}

// faultList contains the first fault of each kind.
type faultList []replay.Fault

func (l *faultList) contains(kind faultKind) bool {
	return slices.ContainsFunc(*l, func(f replay.Fault) bool { return f.Text == string(kind) })
}

func (l *faultList) add(fault replay.Fault) {
	if !l.contains(faultKind(fault.Text)) {
		*l = append(*l, fault)
	}
}

// NoReplyError reports a bot that has not replied in any game of its Entrant. A reply is a JSON object on
// stdout, or a move of an in-process bot. The bot's command line is probably wrong, so the game's result should be discarded.
type NoReplyError struct {
	Name   string
	Faults []replay.Fault
	Stderr string // the last bytes of the bot's stderr output
}

func (e *NoReplyError) Error() string {
	text := fmt.Sprintf("the bot %q has never sent a valid reply", e.Name)
	for _, fault := range e.Faults {
		text += "\n  " + fault.String()
		if fault.Line != "" {
			text += "\n    the line: " + fault.Line
		}
		if fault.Text == string(faultReplyTimeout) {
			text += "\n    (a reply must end with a newline, and be flushed)"
		}
	}
	if e.Stderr != "" {
		text += "\nLast lines of stderr:\n" + strings.TrimRight(e.Stderr, "\r\n")
	}
	return text
}
