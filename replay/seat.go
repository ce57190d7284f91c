package replay

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"paperio/world"
)

// ErrNeedSeat means that the file has no player with the key world.Me, so the caller must specify a seat.
var ErrNeedSeat = errors.New(`the file has no player "i"`)

// Keys returns the keys of all players, in order of first appearance.
func (l *Log) Keys() []string {
	var keys []string
	for i := range l.Frames {
		for _, p := range l.Frames[i].Players {
			if !slices.Contains(keys, p.Key) {
				keys = append(keys, p.Key)
			}
		}
	}
	return keys
}

// FindSeat returns the player key for text, which is a seat number or a bot name. An empty text means world.Me;
// FindSeat returns ErrNeedSeat if the log has no player with that key.
func (l *Log) FindSeat(text string) (key string, err error) {
	key = cmp.Or(text, world.Me)
	if slices.ContainsFunc(l.Frames, func(frame Frame) bool { return frame.Player(key) != nil }) {
		return key, nil
	}
	if text == "" {
		return "", ErrNeedSeat
	}
	var matchingKeys, seatDescriptions []string
	for _, key := range l.Keys() {
		if l.Names[key] == text || l.BotName(key) == text {
			matchingKeys = append(matchingKeys, key)
		}
		seatDescriptions = append(seatDescriptions, strings.TrimSpace(key+" "+l.BotName(key)))
	}
	switch len(matchingKeys) {
	case 0:
		return "", fmt.Errorf("there is no seat %q: the seats are %q", text, seatDescriptions)
	case 1:
		return matchingKeys[0], nil
	}
	return "", fmt.Errorf("%q plays in seats %s: give the seat's number", text, strings.Join(matchingKeys, ", "))
}

// BotName returns the name of the bot in the seat with key, without the " #SEAT" suffix that distinguishes copies of one bot.
func (l *Log) BotName(key string) string { return strings.TrimSuffix(l.Names[key], " #"+key) }

// LastTick returns the last tick at which seat is alive. The argument seat is a seat number or a bot name; see FindSeat.
func (l *Log) LastTick(seat string) int {
	key, _ := l.FindSeat(seat) // View reports an invalid seat
	frameIndex := len(l.Frames) - 1
	for frameIndex > 0 && l.Frames[frameIndex].Player(key) == nil {
		frameIndex--
	}
	return l.Frames[frameIndex].Tick
}

// FinalScore returns the final score of the seat with key. The score is known only if l.Scores has an entry for every
// name in l.Names, and no other seat has this seat's name.
func (l *Log) FinalScore(key string) (score int, known bool) {
	score, known = l.Scores[l.Names[key]]
	for otherKey, name := range l.Names {
		_, hasScore := l.Scores[name]
		known = known && hasScore && (otherKey == key || name != l.Names[key])
	}
	return score, known
}
