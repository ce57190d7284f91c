package replay

import (
	"fmt"
	"slices"
	"strconv"

	"paperio/world"
)

// Position returns the game state at tick, before that tick's commands are applied. A game can be continued from
// this state. Its players have the keys "1", "2" and so on; dead players retain their seat indexes and scores.
// A player whose key in the log is world.Me is assigned the lowest unused number; see SeatKeys.
func (l *Log) Position(tick int) (*world.State, error) {
	frame, err := l.FrameAt(tick)
	if err != nil {
		return nil, err
	}
	s, err := l.loadPosition(frame)
	if err != nil {
		return nil, err
	}
	// Logs do not record speeds, and on some boards the speed cannot be derived from the active effects.
	if v, ok := l.replayUpTo(frame); ok {
		for i := range min(len(s.Players), len(v.state.Players)) {
			s.Players[i].Speed = v.state.Players[i].Speed
		}
	}
	return s, nil
}

// CopyUpTo returns a copy of the game up to and including the frame of tick, without debug and stderr text, and
// with every move marked as Copied. It returns false if those frames fail verification, or if the log omits bonus
// durations.
func (l *Log) CopyUpTo(tick int) (copied *Log, ok bool) {
	frame, err := l.FrameAt(tick)
	if err != nil || l.Omits.BonusSteps {
		return nil, false
	}
	v, ok := l.replayUpTo(frame)
	if !ok {
		return nil, false
	}
	copied = v.replayed
	copied.MidGame, copied.Headings = l.MidGame, l.Headings
	for _, frame := range copied.Frames {
		for i := range frame.Players {
			if p := &frame.Players[i]; l.isCentered(p) {
				p.Origin = Copied
			}
		}
	}
	return copied, true
}

func (l *Log) replayUpTo(frame int) (v *verifier, ok bool) {
	v, err := l.newVerifier(world.StandardScores())
	return v, err == nil && v.verifyUpTo(frame) == nil
}

func (l *Log) loadPosition(frame int) (*world.State, error) {
	if len(l.Frames[frame].Players) == 0 {
		return nil, fmt.Errorf("no player is alive at tick %d: choose an earlier tick", l.Frames[frame].Tick)
	}
	livingState := world.NewState(l.Board)
	l.LoadBeforeCommands(frame, livingState)
	s := world.NewState(l.Board)
	s.Tick, s.Bonuses = livingState.Tick, append(s.Bonuses, livingState.Bonuses...)
	for seat, key := range l.SeatKeys() {
		p := s.AddPlayer(strconv.Itoa(seat + 1))
		if loggedPlayer := l.Frames[frame].Player(key); loggedPlayer != nil {
			loggedPlayer.load(p, l.Board)
			p.Direction = livingState.Players[livingState.FindSeat(key)].Direction
			continue
		}
		p.Alive, p.KilledBy = false, world.NoSeat
		p.DiedAt = max(s.Tick-1, 1) // an upper bound on the tick of death, used if no earlier frame contains the player
		for i := range frame {
			if earlierRecord := l.Frames[i].Player(key); earlierRecord != nil {
				p.Score, p.DiedAt = earlierRecord.Score, l.Frames[i].Tick
			}
		}
	}
	return s, s.CheckInvariants()
}

// SeatKeys returns the log's player key for each seat of the state that Position returns, or "" for a seat whose
// player appears in no frame.
func (l *Log) SeatKeys() []string {
	var seats [world.MaxPlayers]string
	var unnumberedKeys []string
	for _, key := range l.Keys() {
		if number, _ := strconv.Atoi(key); number >= 1 && number <= len(seats) && seats[number-1] == "" {
			seats[number-1] = key
		} else {
			unnumberedKeys = append(unnumberedKeys, key)
		}
	}
	for _, key := range unnumberedKeys {
		seats[slices.Index(seats[:], "")] = key
	}
	seatCount := len(seats)
	for seatCount > 0 && seats[seatCount-1] == "" {
		seatCount--
	}
	return seats[:seatCount]
}
