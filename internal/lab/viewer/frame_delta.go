package viewer

import (
	"math/bits"
	"reflect"
	"slices"

	"paperio/replay"
	"paperio/world"
)

// frameDelta is the difference between a frame and the previous frame. frames.js decodes it.
// The JSON keys that occur in most frames are one letter long, to keep the page small.
type frameDelta struct {
	SkippedTicks int                 `json:"skippedTicks,omitempty"`
	Bonuses      *[]bonusData        `json:"bonuses,omitempty"`
	Players      map[int]playerDelta `json:"p,omitempty"` // keyed by the player's index in pageData.Seats
}

type bonusData struct {
	Kind  string     `json:"kind"`
	Cell  world.Cell `json:"cell,omitempty"`
	Steps int        `json:"steps"`
}

// playerDelta holds the fields of a player that changed since the previous frame.
type playerDelta struct {
	Alive            *bool        `json:"alive,omitempty"`
	Velocity         *[2]int      `json:"v,omitempty"` // the displacement since the previous frame
	Direction        string       `json:"d,omitempty"`
	Score            *int         `json:"score,omitempty"`
	ToggledTerritory []world.Cell `json:"toggled,omitempty"` // cells gained or lost
	IsTailReset      bool         `json:"isTailReset,omitempty"`
	AppendedTail     []world.Cell `json:"t,omitempty"`
	Effects          *[]bonusData `json:"effects,omitempty"`
	Reply            *replyData   `json:"reply,omitempty"`
}

// replyData is a bot's output on one tick. Unlike the other fields of playerDelta, it applies only to its own frame.
type replyData struct {
	Debug  string        `json:"debug,omitempty"`
	Stderr string        `json:"stderr,omitempty"`
	Origin replay.Origin `json:"origin,omitempty"`
}

// encodeDeltas encodes frames[startIndex:], followed by trailingFrame unless it is nil.
func encodeDeltas(frames []replay.Frame, trailingFrame *replay.Frame, startIndex int, seatKeys []string) []frameDelta {
	getFrame := func(index int) *replay.Frame {
		switch {
		case index < 0:
			return &replay.Frame{}
		case index < len(frames):
			return &frames[index]
		case index == len(frames):
			return trailingFrame
		}
		return nil
	}
	deltas := []frameDelta{}
	for i := startIndex; getFrame(i) != nil; i++ {
		deltas = append(deltas, diffFrame(getFrame(i-2), getFrame(i-1), getFrame(i), seatKeys))
	}
	return deltas
}

// diffFrame compares current with previous. It needs secondPrevious to detect a change of velocity.
func diffFrame(secondPrevious, previous, current *replay.Frame, seatKeys []string) frameDelta {
	delta := frameDelta{SkippedTicks: current.Tick - previous.Tick - 1, Players: map[int]playerDelta{}}
	if !slices.Equal(previous.Bonuses, current.Bonuses) {
		delta.Bonuses = &[]bonusData{}
		for _, bonus := range current.Bonuses {
			*delta.Bonuses = append(*delta.Bonuses, bonusData{bonus.Kind.String(), bonus.Cell, bonus.Steps})
		}
	}
	for seat, key := range seatKeys {
		player := diffPlayer(secondPrevious.Player(key), previous.Player(key), current.Player(key))
		if !reflect.ValueOf(player).IsZero() {
			delta.Players[seat] = player
		}
	}
	return delta
}

// diffPlayer is diffFrame for one player. An argument is nil if the player is absent from that frame.
func diffPlayer(secondPrevious, previous, current *replay.Player) (delta playerDelta) {
	switch {
	case current == nil && previous == nil:
		return delta
	case current == nil:
		return playerDelta{Alive: new(false)}
	case previous == nil:
		delta.Alive = new(true)
		secondPrevious, previous = nil, &replay.Player{Direction: world.NoDirection}
	}
	velocity := computeVelocity(previous, current)
	if secondPrevious == nil || velocity != computeVelocity(secondPrevious, previous) {
		delta.Velocity = &velocity
	}
	if current.Direction != previous.Direction {
		delta.Direction = current.Direction.String()
	}
	if current.Score != previous.Score {
		delta.Score = &current.Score
	}
	delta.ToggledTerritory = listToggledCells(previous.Territory, current.Territory)
	prefixLength := len(previous.Tail)
	if len(current.Tail) < prefixLength || !slices.Equal(previous.Tail, current.Tail[:prefixLength]) {
		prefixLength, delta.IsTailReset = 0, true
	}
	if len(current.Tail) > prefixLength {
		delta.AppendedTail = current.Tail[prefixLength:]
	}
	reply := replyData{current.Debug, current.Stderr, current.Origin}
	if reply != (replyData{}) {
		delta.Reply = &reply
	}
	if !slices.Equal(previous.Effects, current.Effects) {
		delta.Effects = &[]bonusData{}
		for _, effect := range current.Effects {
			*delta.Effects = append(*delta.Effects, bonusData{Kind: effect.Kind.String(), Steps: effect.Steps})
		}
	}
	return delta
}

func computeVelocity(previous, current *replay.Player) [2]int {
	return [2]int{current.Position.X - previous.Position.X, current.Position.Y - previous.Position.Y}
}

// listToggledCells returns the symmetric difference of two bitsets that have one word per board row.
func listToggledCells(previousRows, currentRows []uint64) (cells []world.Cell) {
	for y, row := range currentRows {
		if y < len(previousRows) {
			row ^= previousRows[y]
		}
		for ; row != 0; row &= row - 1 {
			cells = append(cells, world.CellAt(bits.TrailingZeros64(row), y))
		}
	}
	return cells
}
