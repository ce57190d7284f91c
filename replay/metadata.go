package replay

import (
	"fmt"
	"slices"
)

// Limits on the text that a log stores for each bot. Debug text needs no per-frame limit, because a bot's whole reply
// is under 64 KiB.
const (
	// MaxTickStderr is the maximum size in bytes of one seat's stderr in one frame.
	MaxTickStderr = 16 << 10
	// MaxGameText is the maximum size in bytes of one seat's stderr in a game. The seat's debug text has a separate
	// limit of the same size. After the limit is reached, stderr is dropped, and each debug text is truncated to
	// protocol.MaxDebugLength characters.
	MaxGameText = 4 << 20
)

// Origin is the source of a player's direction in a frame.
type Origin string

// The origins of a move.
const (
	Chosen     Origin = ""           // chosen by the seat's bot, or unchanged because the bot sent no command
	Opening    Origin = "opening"    // a random opening move; the bot was not asked
	Forced     Origin = "forced"     // set by the user; the bot was not asked
	Copied     Origin = "copied"     // copied from the game that this game branches from
	Unrecorded Origin = "unrecorded" // the file does not record the command
)

// BotLimits holds the limits that were passed to the bots as environment variables.
type BotLimits struct {
	Ticks        int     `json:"ticks"` // MAX_TICK_COUNT
	ReplySeconds float64 `json:"reply_seconds"`
	TotalSeconds float64 `json:"total_seconds"`
}

// Setup holds the settings that are needed to continue a game with the same bonuses and length.
type Setup struct {
	Seed        int64 `json:"seed"`
	Ticks       int   `json:"ticks"` // MAX_TICK_COUNT
	BonusChance int   `json:"bonus_chance"`
	AllowStderr bool  `json:"allow_stderr,omitempty"`
}

// GameLength returns the game's MAX_TICK_COUNT. The length is known if the log records it, or if the game ended with a
// living player.
func (l *Log) GameLength() (ticks int, known bool) {
	if l.Setup != nil {
		return l.Setup.Ticks, true
	}
	if l.Ended && !l.IsBotInput && l.hasSurvivor() {
		return l.Frames[len(l.Frames)-1].Tick + 1, true
	}
	return 0, false
}

// IsStopped reports whether the game was stopped early, for example by Ctrl-C: a player is alive and the game
// has not reached Setup.Ticks. The scores of a stopped game are not final, and there is no winner.
func (l *Log) IsStopped() bool {
	return l.Setup != nil && l.Ended && len(l.Frames) > 0 && l.Frames[len(l.Frames)-1].Tick+1 < l.Setup.Ticks && l.hasSurvivor()
}

// hasSurvivor reports whether a player of the last frame has no death event at that frame's tick.
func (l *Log) hasSurvivor() bool {
	lastFrame := &l.Frames[len(l.Frames)-1]
	return slices.ContainsFunc(lastFrame.Players, func(p Player) bool {
		return !slices.ContainsFunc(l.Events, func(e Event) bool { return e.isDeathOf(p.Key, lastFrame.Tick) })
	})
}

// Fault records a bot's error, such as a crash. A log holds only the first fault of each kind for each bot.
type Fault struct {
	Seat         string `json:"seat"`
	Tick         int    `json:"tick"`
	Text         string `json:"text"` // such as "exited or crashed"; equal for all faults of one kind
	Disconnected bool   `json:"disconnected,omitempty"`
	Exit         string `json:"exit,omitempty"`   // how the bot terminated, such as "exit status 1" or a panic's value
	Line         string `json:"line,omitempty"`   // a prefix of the bot's output line that caused the fault
	Stderr       string `json:"stderr,omitempty"` // the end of the bot's stderr output
}

// String describes the fault in one line, without Line and Stderr.
func (f Fault) String() string {
	text := fmt.Sprintf("tick %d: %s", f.Tick, f.Text)
	if f.Exit != "" {
		text += " (" + f.Exit + ")"
	}
	if f.Disconnected {
		text += ", and was disconnected"
	}
	return text
}

// DisconnectedAt returns the tick at which the bot in the seat with key was disconnected, or false if it stayed connected.
func (l *Log) DisconnectedAt(key string) (tick int, disconnected bool) {
	for _, fault := range l.Faults {
		if fault.Seat == key && fault.Disconnected {
			return fault.Tick, true
		}
	}
	return 0, false
}
