package arena

import (
	"slices"
	"strings"

	"paperio/protocol"
	"paperio/replay"
	"paperio/world"
)

// truncationMarker is appended to debug text or stderr output that exceeds a size limit of the log.
const truncationMarker = "\n[truncated: the log's size limit]\n"

// logRecorder writes a game to a replay.Log. The methods of a nil logRecorder do nothing.
type logRecorder struct {
	log            *replay.Log
	initialSawHits []replay.SawHit       // the saw hits of the last tick copied from Game.History, to be stored in the first new frame
	debugBytes     [world.MaxPlayers]int // total size of the debug text in this game, by seat index
	stderrBytes    [world.MaxPlayers]int // total size of the stored stderr output in this game, by seat index
}

// newLogRecorder resets g.Log for a game that begins at start. It returns nil if g.Log is nil.
func (g *Game) newLogRecorder(start *world.State) *logRecorder {
	if g.Log == nil {
		return nil
	}
	r := &logRecorder{log: g.Log}
	*g.Log = replay.Log{Board: start.Board, MidGame: g.Start != nil}
	if g.Start != nil && g.History != nil {
		r.copyHistory(g.History, start.Tick)
	}
	if g.Log.MidGame && len(g.Log.Frames) == 0 {
		g.Log.Headings = map[string]world.Direction{}
		for i := range start.Players {
			g.Log.Headings[start.Players[i].Key] = start.Players[i].Direction
		}
	}
	g.Log.Names, g.Log.BotLimits = g.buildUniqueNames(start), g.getBotLimits()
	g.Log.Setup = &replay.Setup{Seed: g.Seed, Ticks: g.Ticks, BonusChance: g.BonusChance, AllowStderr: g.AllowStderr}
	return r
}

func (r *logRecorder) copyHistory(history *replay.Log, startTick int) {
	if copied, ok := history.CopyUpTo(startTick); ok {
		lastIndex := len(copied.Frames) - 1
		r.initialSawHits, copied.Frames = copied.Frames[lastIndex].Saw, copied.Frames[:lastIndex]
		*r.log = *copied
	}
}

// buildUniqueNames maps each player key, such as "1", to its bot's name. A log's scores
// are keyed by name, so the player key is appended to a repeated name.
func (g *Game) buildUniqueNames(start *world.State) map[string]string {
	nameCounts := map[string]int{}
	for _, entrant := range g.Seats {
		nameCounts[entrant.Name]++
	}
	names := map[string]string{}
	for i, entrant := range g.Seats {
		key := start.Players[i].Key
		names[key] = entrant.Name
		if nameCounts[entrant.Name] > 1 {
			names[key] += " #" + key
		}
	}
	return names
}

// recordFrame appends a frame for the current tick to the log. The tick's commands must already be applied to state.
func (r *logRecorder) recordFrame(state *world.State, seats []*seat) {
	if r == nil {
		return
	}
	frame := r.log.AddFrame(state)
	if r.initialSawHits != nil {
		frame.Saw, r.initialSawHits = r.initialSawHits, nil
	}
	for i, s := range seats {
		player := frame.Player(s.key)
		if player == nil {
			continue
		}
		player.Origin = s.origin
		if s.answer.Debug != nil {
			player.Debug = r.limitDebug(i, s.answer.Debug())
		}
		if s.managed != nil {
			player.Stderr = r.limitStderr(i, s.managed.takeStderr(), replay.MaxTickStderr)
		}
	}
}

// limitDebug returns the part of text that the log stores. Once the seat's total debug text
// exceeds replay.MaxGameText, the log stores only the prefix of text that the contest's server would store.
func (r *logRecorder) limitDebug(seatIndex int, text string) string {
	r.debugBytes[seatIndex] += len(text)
	if r.debugBytes[seatIndex] > replay.MaxGameText {
		return truncateText(text, len(protocol.TruncateDebug(text)))
	}
	return truncateText(text, maxReplyBytes)
}

// limitStderr returns the part of text that the log stores: at most maxBytes in this call,
// and at most replay.MaxGameText bytes for the seat in the whole game.
func (r *logRecorder) limitStderr(seatIndex int, text string, maxBytes int) string {
	remainingBytes := replay.MaxGameText - r.stderrBytes[seatIndex]
	if remainingBytes < 0 {
		return ""
	}
	text = truncateText(text, min(max(maxBytes, 0), remainingBytes))
	r.stderrBytes[seatIndex] += len(text)
	return text
}

// truncateText returns up to maxBytes of text as valid UTF-8, followed by truncationMarker if text was longer.
func truncateText(text string, maxBytes int) string {
	if len(text) > maxBytes {
		text = text[:maxBytes] + truncationMarker
	}
	return strings.ToValidUTF8(text, replacementCharacter)
}

func (r *logRecorder) recordDeaths(state *world.State) {
	if r != nil {
		r.log.AddDeaths(state)
	}
}

// recordEnd stores the final scores, the faults and the remaining stderr output.
func (r *logRecorder) recordEnd(state *world.State, seats []*seat) {
	if r == nil {
		return
	}
	r.log.End(state)
	for i, s := range seats {
		r.log.Faults = append(r.log.Faults, s.FaultDetails...)
		if s.managed != nil {
			r.appendFinalStderr(i, s.key, s.managed.takeStderr())
		}
	}
}

// appendFinalStderr appends text to the player's stderr output in the last frame that contains the player.
// It modifies a copy of the frames, because Game.OnTick may have retained a reference to them.
func (r *logRecorder) appendFinalStderr(seatIndex int, key, text string) {
	if text == "" {
		return
	}
	r.log.Frames = slices.Clone(r.log.Frames)
	for i := range slices.Backward(r.log.Frames) {
		frame := &r.log.Frames[i]
		if frame.Player(key) != nil {
			frame.Players = slices.Clone(frame.Players)
			player := frame.Player(key)
			player.Stderr += r.limitStderr(seatIndex, text, replay.MaxTickStderr-len(player.Stderr))
			return
		}
	}
}
