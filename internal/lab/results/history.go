package results

import (
	"cmp"
	"slices"

	"paperio/arena"
	"paperio/internal/lab/identity"
)

// After a file in an external bot's directory has changed, up to sampleSize worst games and sampleSize latest games
// of a recorded version are replayed to check whether the bot's moves have changed. The worst games are those with
// the most faults and then the lowest score. An edit to the bot is most likely to change its moves in those games.
const sampleSize = 10

// history maps each entrant's name to its recorded versions, and each version to the games and fingerprint that identify it.
type history map[string]map[Bot]*versionHistory

type versionHistory struct {
	reference     recordedSeat
	worst, latest []recordedSeat
	lastRecord    *Record
}

type recordedSeat struct {
	record *Record
	seat   int
}

func (s recordedSeat) getSeatResult() *arena.SeatResult { return &s.record.Players[s.seat] }

func newHistory(entrants []arena.Entrant) history {
	h := history{}
	for _, entrant := range entrants {
		h[entrant.Name] = map[Bot]*versionHistory{}
	}
	return h
}

func (h history) add(record *Record) {
	for seat, b := range record.Seats() {
		versions, isEntrant := h[b.Name]
		if !isEntrant {
			continue
		}
		if versions[b] == nil {
			versions[b] = &versionHistory{}
		}
		versions[b].lastRecord = record
		if record.Fingerprints[b.Version] != nil && record.HasCommands() {
			versions[b].add(recordedSeat{record, seat})
		}
	}
}

func (v *versionHistory) add(game recordedSeat) {
	// v.reference is the game that is replayed first. It is the game with the fewest faults,
	// because a fault such as a timeout is not reproducible.
	// Ties are broken in favor of the game with the most replies from the bot.
	if v.reference.record == nil || cmp.Or(compareFaults(game, v.reference), game.getSeatResult().ReplyCount-v.reference.getSeatResult().ReplyCount) >= 0 {
		v.reference = game
	}
	index, _ := slices.BinarySearchFunc(v.worst, game, func(a, b recordedSeat) int {
		return cmp.Or(compareFaults(a, b), cmp.Compare(a.getSeatResult().Score, b.getSeatResult().Score))
	})
	v.worst = slices.Insert(v.worst, index, game)[:min(len(v.worst)+1, sampleSize)]
	v.latest = append(v.latest, game)[max(len(v.latest)+1-sampleSize, 0):]
}

// compareFaults returns a negative number if a has more faults than b, and a positive number if it has fewer.
func compareFaults(a, b recordedSeat) int {
	return cmp.Compare(len(b.getSeatResult().Faults), len(a.getSeatResult().Faults))
}

// getVersions returns the recorded versions of the bot called name, with the most recently played version first.
func (h history) getVersions(name string) (versions []identity.RecordedVersion) {
	lastLines := map[string]int{}
	for b, v := range h[name] {
		version := identity.RecordedVersion{ID: b.ID, Version: b.Version, Fingerprint: v.lastRecord.Fingerprints[b.Version], LastPlayed: v.lastRecord.Time}
		sample := slices.Concat([]recordedSeat{v.reference}, v.worst, v.latest)
		for i, game := range sample {
			if game.record != nil && slices.Index(sample, game) == i {
				version.Recordings = append(version.Recordings, game.record.getRecording(game.seat))
			}
		}
		versions, lastLines[b.Version] = append(versions, version), max(lastLines[b.Version], v.lastRecord.Line)
	}
	slices.SortFunc(versions, func(a, b identity.RecordedVersion) int {
		return cmp.Or(cmp.Compare(lastLines[b.Version], lastLines[a.Version]), cmp.Compare(a.ID, b.ID))
	})
	return versions
}
