package replay

import (
	"slices"

	"paperio/protocol"
	"paperio/world"
)

// AddFrame appends a snapshot of s to l.Frames, and returns the new frame.
func (l *Log) AddFrame(s *world.State) *Frame {
	var previousFrame Frame
	if len(l.Frames) > 0 {
		previousFrame = l.Frames[len(l.Frames)-1]
	}
	frame := Frame{Tick: s.Tick, Bonuses: reuseOrClone(previousFrame.Bonuses, s.Bonuses), Players: make([]Player, 0, len(s.Players))}
	for i := range s.Players {
		p := &s.Players[i]
		if !p.Alive {
			continue
		}
		previous := previousFrame.Player(p.Key)
		if previous == nil {
			previous = &Player{}
		}
		frame.Players = append(frame.Players, Player{
			Key: p.Key, Score: p.Score, Position: p.Position(s.Board), Direction: p.Direction,
			Territory: reuseOrClone(previous.Territory, p.Territory.Rows()), Tail: reuseOrClone(previous.Tail, p.Tail.Cells), Effects: reuseOrClone(previous.Effects, p.Effects),
		})
	}
	for _, hit := range s.SawHits {
		entry := SawHit{Player: hit.Seat + 1, Loser: hit.Victim + 1, Killed: hit.Killed}
		for _, c := range hit.Removed {
			entry.Points = append(entry.Points, protocol.PointOf(s.Center(c)))
		}
		frame.Saw = append(frame.Saw, entry)
	}
	l.Frames = append(l.Frames, frame)
	return &l.Frames[len(l.Frames)-1]
}

// reuseOrClone returns previous if it equals current, and otherwise a copy of current.
func reuseOrClone[T comparable](previous, current []T) []T {
	if slices.Equal(previous, current) {
		return previous
	}
	return slices.Clone(current)
}

// AddDeaths appends the death events of the last s.Step call to l.Events.
func (l *Log) AddDeaths(s *world.State) {
	newEventPlayer := func(seat, tailLength int) EventPlayer {
		p := &s.Players[seat]
		return EventPlayer{seat + 1, protocol.DirectionOf(p.Direction), tailLength, protocol.PointOf(p.Position(s.Board))}
	}
	for _, death := range s.Deaths {
		event := Event{Tick: s.Tick - 1, Cause: death.Cause.String(), Player: newEventPlayer(death.Seat, death.TailLength)}
		if death.OtherSeat != world.NoSeat {
			event.Other = new(newEventPlayer(death.OtherSeat, death.OtherTailLength))
		}
		l.Events = append(l.Events, event)
	}
}

// End marks the log as ended, and records the scores in s as the final scores. The values of l.Names must be unique.
func (l *Log) End(s *world.State) {
	l.Ended, l.Scores = true, map[string]int{}
	for i := range s.Players {
		l.Scores[l.Names[s.Players[i].Key]] = s.Players[i].Score
	}
}
