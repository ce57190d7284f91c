package bot

import (
	"fmt"

	"github.com/goccy/go-json"

	"paperio/internal/jsonl"
	"paperio/internal/opponent"
)

const memoryVersion = 1

// memory is the state that a Bot keeps between moves. The chosen move depends only on
// this state, the parameters and the view, unless a time limit expires.
type memory struct {
	Version   int               `json:"version"`
	MaxTicks  int               `json:"max_ticks"`
	Opponents []opponent.Record `json:"opponents,omitempty"`
	stallDetector
}

// SaveMemory returns, as JSON, Settings.MaxTicks and the state that Observe and Move have accumulated. If a new bot with the
// same parameters passes the result to RestoreMemory, it chooses the same move as b for the last view that b received.
func (b *Bot) SaveMemory() []byte {
	saved := memory{Version: memoryVersion, MaxTicks: b.settings.MaxTicks, stallDetector: b.stall}
	if b.opponents != nil {
		saved.Opponents = b.opponents.Records()
	}
	data, _ := json.Marshal(saved) // saved has only strings and finite numbers
	return data
}

// RestoreMemory replaces the bot's memory and Settings.MaxTicks with the result of any bot's SaveMemory. On an error it changes nothing.
func (b *Bot) RestoreMemory(data []byte) error {
	saved, err := parseMemory(data)
	if err != nil {
		return fmt.Errorf("invalid bot memory: %w", err)
	}
	b.settings.MaxTicks, b.stall = saved.MaxTicks, saved.stallDetector
	if b.opponents != nil {
		b.opponents.SetRecords(saved.Opponents)
	}
	return nil
}

// SetMaxTicks replaces Settings.MaxTicks, for example after RestoreMemory.
func (b *Bot) SetMaxTicks(maxTicks int) { b.settings.MaxTicks = maxTicks }

func parseMemory(data []byte) (saved memory, err error) {
	if err := jsonl.Unmarshal(data, &saved); err != nil {
		return saved, err
	}
	if saved.Version != memoryVersion {
		return saved, fmt.Errorf("version is %d, expected %d", saved.Version, memoryVersion)
	}
	if saved.MaxTicks < 0 || saved.MaxTicks > maxSetting {
		return saved, fmt.Errorf("max_ticks is %d, expected 0 to %d", saved.MaxTicks, int(maxSetting))
	}
	return saved, opponent.ValidateRecords(saved.Opponents)
}
