// Package protocol converts between the engine's JSON messages and package world.
package protocol

import (
	"fmt"

	"github.com/goccy/go-json"

	"paperio/world"
)

// Input limits.
const (
	MaxLineBytes   = 4 << 20 // a tick of a full 64x64 board needs less than a tenth of this
	MaxBonuses     = 256     // applies separately to the board and to each player
	MaxDebugLength = 200     // the engine truncates Reply.Debug to this number of characters
)

// The values of Message.Type.
const (
	TypeStart = "start_game"
	TypeTick  = "tick"
	TypeEnd   = "end_game"
)

// Message is one line from the engine.
type Message[Params any] struct {
	Type   string `json:"type"`
	Params Params `json:"params"`
}

// Start holds the params of a start_game message.
type Start struct {
	Cols  int `json:"x_cells_count"`
	Rows  int `json:"y_cells_count"`
	Speed int `json:"speed"`
	Width int `json:"width"`
}

// StartOf returns the start_game parameters for b.
func StartOf(b world.Board) Start {
	return Start{Cols: b.Cols, Rows: b.Rows, Speed: b.Speed, Width: b.Width}
}

// Board returns the board that s describes, and an error if that board is invalid.
func (s Start) Board() (world.Board, error) {
	b := world.Board{Cols: s.Cols, Rows: s.Rows, Speed: s.Speed, Width: s.Width}
	return b, b.Validate()
}

// Tick holds the params of a tick message. A frame of a game log has these fields and additional ones.
type Tick struct {
	Players map[string]Player `json:"players"`
	Bonuses []Bonus           `json:"bonuses"`
	Number  int               `json:"tick_num"`
	// BotMemory is the bot's internal state from earlier moves. The engine never sends it. It appears in a tick that
	// paperlab saved, so that the bot can reproduce its move from that tick alone.
	BotMemory json.RawMessage `json:"bot_memory,omitempty"`
}

// Point is a position [x, y] in the engine's coordinates.
type Point [2]int32

// Player is one entry of Tick.Players.
type Player struct {
	Score     int      `json:"score"`
	Direction *string  `json:"direction"`
	Territory []Point  `json:"territory"`
	Lines     []Point  `json:"lines"` // the tail
	Position  Point    `json:"position"`
	Bonuses   []Effect `json:"bonuses"`
}

// Effect is a bonus that is active on a player.
type Effect struct {
	Type  string `json:"type"`
	Steps int    `json:"ticks"` // the remaining duration in one-cell moves, despite the key's name
}

// Bonus is a bonus on the board. Early engine versions omit active_ticks, so Steps is 0.
type Bonus struct {
	Type     string `json:"type"`
	Position Point  `json:"position"`
	Steps    int    `json:"active_ticks"`
}

// Reply is a bot's response to a tick.
type Reply struct {
	Command string `json:"command"`
	Debug   string `json:"debug,omitempty"`
}

// TruncateDebug truncates text to MaxDebugLength characters, as the engine does.
func TruncateDebug(text string) string { return fmt.Sprintf("%.*s", MaxDebugLength, text) }
