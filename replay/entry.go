package replay

import (
	"fmt"
	"slices"

	"paperio/internal/jsonl"
	"paperio/protocol"
	"paperio/world"
)

// maxEntries is the maximum number of entries in a file. It exceeds MaxFrames because some entries are not ticks.
const maxEntries = 2 * MaxFrames

// entry is one JSON object of a log or a protocol stream: a start_game, tick or end_game message. The fields of
// protocol.Start and protocol.Tick are either at the top level of the object or under "params".
type entry struct {
	Type string `json:"type"`
	protocol.Start
	protocol.Tick
	Params *struct {
		protocol.Start
		protocol.Tick
	} `json:"params"`
	Saw    []SawHit       `json:"saw"`
	Debug  any            `json:"debug"`
	Stderr any            `json:"stderr"`
	Origin any            `json:"origin"`
	Events []Event        `json:"events"`
	Scores map[string]int `json:"scores"`
}

// getSeatText returns bySeat[key] if it is a string. It ignores other types, because logs of other programs may
// use the same JSON key for other data.
func getSeatText(bySeat any, key string) string {
	texts, _ := bySeat.(map[string]any)
	text, _ := texts[key].(string)
	return text
}

func (r *reader) readEntry() error {
	value, err := r.readValue()
	if err != nil {
		return err
	}
	return r.addEntry(value)
}

func (r *reader) addEntry(value []byte) error {
	r.entryCount++
	if r.entryCount > maxEntries || len(r.log.Frames) > MaxFrames {
		return fmt.Errorf("the file has more than the limit of %d ticks", MaxFrames)
	}
	var e entry
	if err := jsonl.Unmarshal(value, &e); err != nil {
		return fmt.Errorf("entry %d is not a message or a frame: %w", r.entryCount, err)
	}
	if e.Params != nil {
		e.Start, e.Tick = e.Params.Start, e.Params.Tick
	}
	switch {
	case e.Type == protocol.TypeStart:
		return r.addStart(e.Start)
	case e.Type == protocol.TypeEnd:
		r.log.Ended, r.log.Events, r.log.Scores = true, e.Events, e.Scores
		r.log.Omits.Events = e.Events == nil
	case e.Type == protocol.TypeTick || e.Type == "" && e.Players != nil:
		if err := r.addFrame(&e); err != nil {
			return fmt.Errorf("tick %d: %w", e.Number, err)
		}
	case e.Players != nil:
		return fmt.Errorf("entry %d has players and the type %.20q, expected %q", r.entryCount, e.Type, protocol.TypeTick)
	case e.Start != protocol.Start{}:
		return fmt.Errorf("entry %d has a board and the type %.20q, expected %q", r.entryCount, e.Type, protocol.TypeStart)
	}
	return nil
}

func (r *reader) addStart(start protocol.Start) error {
	board, err := start.Board()
	switch {
	case err != nil:
		return fmt.Errorf("invalid start_game: %w", err)
	case len(r.log.Frames) > 0:
		return fmt.Errorf("a second game starts at entry %d: save each game in its own file", r.entryCount)
	}
	r.log.Board, r.state = board, world.NewState(board)
	return nil
}

func (r *reader) addFrame(e *entry) error {
	if n := len(r.log.Frames); n > 0 && e.Number <= r.log.Frames[n-1].Tick {
		return fmt.Errorf("this tick follows tick %d, expected increasing tick numbers: save each game in its own file", r.log.Frames[n-1].Tick)
	}
	if err := e.Load(r.state); err != nil {
		return err
	}
	frame := r.log.AddFrame(r.state)
	frame.Saw, frame.BotMemory = e.Saw, slices.Clone(e.BotMemory)
	r.log.Omits.Saw = r.log.Omits.Saw || e.Saw == nil
	r.log.Omits.BonusSteps = r.log.Omits.BonusSteps || slices.ContainsFunc(e.Bonuses, func(b protocol.Bonus) bool { return b.Steps <= 0 })
	for i := range frame.Players {
		p := &frame.Players[i]
		*r.limit += int64(cellBytes * (r.state.Players[i].Territory.Count() + len(p.Tail)))
		p.Debug, p.Stderr, p.Origin = getSeatText(e.Debug, p.Key), getSeatText(e.Stderr, p.Key), Origin(getSeatText(e.Origin, p.Key))
		if !slices.Contains(r.keys, p.Key) {
			r.keys = append(r.keys, p.Key)
		}
	}
	if len(r.keys) > world.MaxPlayers {
		return fmt.Errorf("the game has %d player keys, expected at most %d", len(r.keys), world.MaxPlayers)
	}
	return nil
}
