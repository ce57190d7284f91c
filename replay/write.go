package replay

import (
	"compress/gzip"
	"fmt"
	"io"

	"github.com/goccy/go-json"

	"paperio/internal/files"
	"paperio/protocol"
	"paperio/world"
)

const (
	visioVersion = 3
	gzipLevel    = 2 // the default level is five times slower
)

// Save writes the log as a gzipped visio file.
func (l *Log) Save(path string) error { return files.Write(path, l.WriteGzip) }

// WriteGzip writes the log as gzipped visio JSON.
func (l *Log) WriteGzip(out io.Writer) error {
	compressor, _ := gzip.NewWriterLevel(out, gzipLevel) // the level is valid
	if err := l.Write(compressor); err != nil {
		return err
	}
	return compressor.Close()
}

// Write writes the log as visio JSON, one frame at a time.
func (l *Log) Write(out io.Writer) error {
	var err error
	writeValue := func(prefix string, value any) {
		if err == nil {
			_, err = io.WriteString(out, prefix)
		}
		if err == nil {
			err = json.NewEncoder(out).Encode(value)
		}
	}
	writeValue(fmt.Sprintf(`{"visio_version":%d,"config":`, visioVersion), l.Names)
	writeValue(`,"paperlab":`, l.encodeMetadata())
	writeValue(`,"visio_info":[`, struct {
		Type string `json:"type"`
		protocol.Start
	}{protocol.TypeStart, protocol.StartOf(l.Board)})
	s := world.NewState(l.Board)
	for i := range l.Frames {
		writeValue(",", l.Frames[i].encode(s))
	}
	writeValue(",", map[string]any{"type": protocol.TypeEnd, "events": append([]Event{}, l.Events...), "scores": l.Scores})
	if err == nil {
		_, err = io.WriteString(out, "]}\n")
	}
	return err
}

// wireMetadata is the top-level "paperlab" object, which the organizers' format does not have.
type wireMetadata struct {
	BotLimits *BotLimits        `json:"told,omitempty"`
	Setup     *Setup            `json:"setup,omitempty"`
	Faults    []Fault           `json:"faults,omitempty"`
	MidGame   bool              `json:"mid_game,omitempty"`
	Headings  map[string]string `json:"headings,omitempty"`
	Versions  map[string]string `json:"versions,omitempty"`
}

func (l *Log) encodeMetadata() wireMetadata {
	metadata := wireMetadata{BotLimits: l.BotLimits, Setup: l.Setup, Faults: l.Faults, MidGame: l.MidGame, Versions: l.Versions, Headings: map[string]string{}}
	for key, heading := range l.Headings {
		metadata.Headings[key] = heading.String()
	}
	return metadata
}

type wireFrame struct {
	Type string `json:"type"`
	protocol.Tick
	Saw []SawHit `json:"saw"`
	// These keys are extensions of the organizers' format. Each maps a player key, such as "1", to a string.
	Debug  map[string]string `json:"debug,omitempty"`
	Stderr map[string]string `json:"stderr,omitempty"`
	Origin map[string]string `json:"origin,omitempty"`
}

func (f *Frame) encode(scratch *world.State) wireFrame {
	f.Load(scratch)
	wire := wireFrame{Type: protocol.TypeTick, Tick: protocol.TickOf(scratch), Saw: append([]SawHit{}, f.Saw...)}
	for _, p := range f.Players {
		wire.Debug = addSeatText(wire.Debug, p.Key, p.Debug)
		wire.Stderr = addSeatText(wire.Stderr, p.Key, p.Stderr)
		wire.Origin = addSeatText(wire.Origin, p.Key, string(p.Origin))
	}
	return wire
}

func addSeatText(bySeat map[string]string, key, text string) map[string]string {
	if text == "" {
		return bySeat
	}
	if bySeat == nil {
		bySeat = map[string]string{}
	}
	bySeat[key] = text
	return bySeat
}
