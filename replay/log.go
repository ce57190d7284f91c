// Package replay reads, records, writes and verifies games in the visio format, the JSON game log format
// of the contest's organizers.
package replay

import (
	"slices"
	"strconv"

	"paperio/protocol"
	"paperio/world"
)

// MaxFrames is the maximum number of ticks in a log.
const MaxFrames = 100_000

// Log is a recorded game, or the part of one that a file contains.
type Log struct {
	Board world.Board
	Names map[string]string // bot names by player key, such as "1"; may be empty
	// Versions holds each seat's bot version. It is nil if the file does not record versions.
	Versions  map[string]string
	Frames    []Frame
	Events    []Event
	Scores    map[string]int // final scores by bot name; may be empty
	BotLimits *BotLimits     // nil if no limits were passed to the bots, or the file does not record them
	Setup     *Setup         // nil unless package arena played the game
	Faults    []Fault
	// Headings holds each seat's direction before the first frame's commands, if the file records it.
	Headings map[string]world.Direction
	// MidGame is true if the first frame is an arbitrary position instead of the initial state of a game.
	MidGame   bool
	Omits     Omissions
	Ended     bool // the file has an end_game entry
	Truncated bool // the file ends in the middle of a JSON value
	// IsBotInput is true if the file contains the ticks that were sent to one bot. A frame then has each player's direction
	// before that tick's command. Otherwise a frame has the direction after the command, whatever the file's format version.
	// Command and LoadBeforeCommands handle both cases.
	IsBotInput bool
}

// Omissions lists the data that a log from an early engine version does not record.
type Omissions struct {
	Events     bool // some or all events are missing
	Saw        bool // the hits of the saw bonus are missing
	BonusSteps bool // the durations of bonuses are missing; the reader substitutes the mean duration
}

// Frame is the game state in one tick, before the players move.
type Frame struct {
	Tick    int
	Players []Player // living players only
	Bonuses []world.Bonus
	Saw     []SawHit // the hits of the saw bonus in the previous tick
	// BotMemory is protocol.Tick.BotMemory (the bot's serialized state) if the file's tick has one. Log.Write omits it.
	BotMemory []byte
}

// Player is one player in one frame. Consecutive frames share the slices that did not change.
type Player struct {
	Key       string
	Score     int
	Position  world.Point
	Direction world.Direction
	Territory []uint64 // one bit mask for each row
	Tail      []world.Cell
	Effects   []world.Effect
	Origin    Origin // the source of Direction; meaningful only if the player is on a cell center
	Debug     string // the debug text of the bot's reply in this tick
	Stderr    string // the bot's stderr output between its previous move and the end of this move
}

// SawHit records that the saw bonus of seat Player hit seat Loser. It is an element of a frame's JSON list "saw".
type SawHit struct {
	Player int              `json:"player"`
	Loser  int              `json:"loser"`
	Killed bool             `json:"killed"`
	Points []protocol.Point `json:"points,omitempty"`
}

// Event records a player's death and its cause. A death with several causes has one Event for each cause.
type Event struct {
	Tick   int          `json:"tick_num"`
	Cause  string       `json:"event"`
	Player EventPlayer  `json:"player"`
	Other  *EventPlayer `json:"other,omitempty"`
}

func (e Event) isDeathOf(key string, tick int) bool {
	return e.Tick == tick && strconv.Itoa(e.Player.Seat) == key
}

// EventPlayer is the state of a player in an Event.
type EventPlayer struct {
	Seat       int            `json:"id"`
	Direction  *string        `json:"direction"`
	TailLength int            `json:"lines_length"`
	Position   protocol.Point `json:"position"`
}

// Player returns the living player with the given key, or nil.
func (f *Frame) Player(key string) *Player {
	if i := slices.IndexFunc(f.Players, func(p Player) bool { return p.Key == key }); i >= 0 {
		return &f.Players[i]
	}
	return nil
}
