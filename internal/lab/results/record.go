// Package results stores games in a JSON Lines file, one line per game, and summarizes them.
package results

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/goccy/go-json"

	"paperio/arena"
	"paperio/internal/lab/identity"
)

// formatVersion is the version of the JSON schema of a Record.
const formatVersion = 1

// Record is one game, stored as one line of a results file.
type Record struct {
	Version int `json:"version"`
	arena.Outcome
	League League    `json:"league"`
	Time   time.Time `json:"time,omitzero"` // when the game ended
	Log    string    `json:"log,omitempty"` // path of the saved log
	// Commands holds each player's moves, which are sufficient to replay the game.
	Commands []Commands `json:"commands,omitempty"`
	// Fingerprints holds the fingerprint of each external bot, by version. It is nil only in a line written by an earlier release.
	Fingerprints map[string]*identity.Fingerprint `json:"fingerprints"`

	// Line is the record's 1-based line number.
	Line int `json:"-"`
}

// League is the setup of a game, and its bots.
type League struct {
	arena.Setup
	// If the bots have versions, Bots lists the game's bots in seat order, like Record.Players. Otherwise it lists all bots of the league.
	Bots []Bot `json:"bots"`
}

// Bot identifies one version of a bot.
type Bot struct {
	Name string `json:"name"`
	ID   string `json:"id"`
	// Version is empty in a line that was written before bots had versions.
	Version string `json:"version,omitempty"`
}

// hasVersions reports whether the record's bots have versions, and not only names and IDs.
func (r *Record) hasVersions() bool {
	return len(r.League.Bots) == len(r.Players) && r.League.Bots[0].Version != ""
}

// Seats returns the bots in seat order.
func (r *Record) Seats() []Bot {
	if r.hasVersions() {
		return r.League.Bots
	}
	seats := make([]Bot, len(r.Players))
	for seat, seatResult := range r.Players {
		seats[seat].Name = seatResult.Name
		if i := slices.IndexFunc(r.League.Bots, func(b Bot) bool { return b.Name == seatResult.Name }); i >= 0 {
			seats[seat].ID = r.League.Bots[i].ID
		}
	}
	return seats
}

// fillFaultTexts sets each player's Faults (the JSON key "faults") to the Text of each of its FaultDetails.
func (r *Record) fillFaultTexts() {
	for seat := range r.Players {
		seatResult := &r.Players[seat]
		seatResult.Faults = nil
		for _, detail := range seatResult.FaultDetails {
			seatResult.Faults = append(seatResult.Faults, detail.Text)
		}
	}
}

// describeSetupDifference returns the JSON key and both values of the first field in which recorded differs from expected.
func describeSetupDifference(recorded, expected arena.Setup) string {
	recordedFields, expectedFields := getSetupFields(recorded), getSetupFields(expected)
	for _, key := range slices.Concat([]string{"ticks"}, slices.Sorted(maps.Keys(recordedFields)), slices.Sorted(maps.Keys(expectedFields))) {
		if recordedFields[key] != expectedFields[key] {
			return fmt.Sprintf("%s %v, not %v", key, defaultToFalse(recordedFields[key]), defaultToFalse(expectedFields[key]))
		}
	}
	return "another setup"
}

func getSetupFields(setup arena.Setup) (fields map[string]any) {
	encoded, _ := json.Marshal(setup) // Setup has only scalar fields
	_ = json.Unmarshal(encoded, &fields)
	return fields
}

// defaultToFalse returns value, or false if value is nil. value is nil for a boolean field that the JSON encoding omits.
func defaultToFalse(value any) any {
	if value == nil {
		return false
	}
	return value
}
