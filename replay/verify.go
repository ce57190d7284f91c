package replay

import (
	"errors"
	"fmt"
	"slices"

	"paperio/world"
)

// Verify replays the game from its start with the log's commands and bonus spawns, and compares the result with
// everything that the log records. It returns the first difference as a *Mismatch.
func (l *Log) Verify(scores world.Scores) error {
	_, err := l.VerifyHoles(scores)
	return err
}

// VerifyHoles is like Verify, and also returns the captures in which the log and the simulation differ in
// whether an enclosed area is filled. Such a difference is not an error; see Hole.
func (l *Log) VerifyHoles(scores world.Scores) ([]Hole, error) {
	v, err := l.newVerifier(scores)
	if err != nil {
		return nil, err
	}
	if m := v.verifyUpTo(len(l.Frames) - 1); m != nil {
		return v.holes, m
	}
	if l.Truncated {
		return v.holes, fmt.Errorf("the log is truncated; its %d complete ticks follow the rules", len(l.Frames))
	}
	if !l.Ended {
		return v.holes, nil
	}
	if m := v.verifyLastTick(); m != nil {
		return v.holes, m
	}
	return v.holes, nil
}

// verifier replays a log with world.State.Step.
type verifier struct {
	log      *Log
	state    *world.State
	before   *world.State // the state before the last call of Step
	replayed *Log         // the frames and events that the replay has produced
	holes    []Hole
}

func (l *Log) newVerifier(scores world.Scores) (*verifier, error) {
	start, err := l.newStartState()
	if err != nil {
		return nil, err
	}
	start.Scores = scores
	return &verifier{log: l, state: start, before: world.NewState(l.Board), replayed: &Log{Board: l.Board}}, nil
}

func (l *Log) newStartState() (*world.State, error) {
	switch {
	case l.MidGame:
		return l.loadPosition(0)
	case l.IsBotInput:
		return nil, errors.New("the file holds the ticks sent to one bot, expected a log with every frame")
	case l.Frames[0].Tick != 1:
		return nil, fmt.Errorf("the log starts at tick %d, expected tick 1", l.Frames[0].Tick)
	}
	return world.NewGame(l.Board, len(l.Frames[0].Players))
}

// verifyUpTo replays and compares the frames with indexes 0 to lastIndex. Afterward v.state is the state in frame
// lastIndex.
func (v *verifier) verifyUpTo(lastIndex int) *Mismatch {
	for i := range lastIndex + 1 {
		frame := &v.log.Frames[i]
		if i > 0 {
			v.stepTo(frame)
		}
		applyFrameInputs(v.state, frame)
		if m := frame.compare(v.replayed.AddFrame(v.state), v.log.Board, v.log.Omits); m != nil {
			m.Tick = v.state.Tick
			return m
		}
	}
	return nil
}

func (v *verifier) stepTo(nextFrame *Frame) {
	if v.log.Omits.BonusSteps {
		v.extendUnknownDurationEffects(nextFrame)
	}
	v.before.CopyFrom(v.state)
	v.state.Step()
	v.reconcileHoles(func(key string) []uint64 {
		if p := nextFrame.Player(key); p != nil {
			return p.Territory
		}
		return nil
	})
	v.replayed.AddDeaths(v.state)
	if v.log.Omits.BonusSteps {
		v.copyEffectDurations(nextFrame)
	}
}

func (v *verifier) verifyLastTick() *Mismatch {
	v.before.CopyFrom(v.state)
	v.state.Step()
	if v.log.compareScores(v.state) != nil { // only the scores show whether the last tick filled an enclosed area
		allCells := slices.Repeat([]uint64{v.log.Board.RowMask()}, v.log.Board.Rows)
		v.reconcileHoles(func(string) []uint64 { return allCells })
	}
	v.replayed.AddDeaths(v.state)
	if m := compareEvents(v.log.Events, v.replayed.Events, v.log.Omits.Events); m != nil {
		return m
	}
	m := v.log.compareScores(v.state)
	if m != nil {
		m.Tick = v.state.Tick - 1
	}
	return m
}

// applyFrameInputs applies to s the parts of frame that are inputs to the simulation: the commands and at most one
// new bonus.
func applyFrameInputs(s *world.State, frame *Frame) {
	if n := len(frame.Bonuses); n == len(s.Bonuses)+1 && s.CanSpawnAt(frame.Bonuses[n-1].Cell) {
		s.Bonuses = append(s.Bonuses, frame.Bonuses[n-1])
	}
	for _, p := range frame.Players {
		if seat := s.FindSeat(p.Key); seat >= 0 {
			s.Players[seat].Steer(p.Direction)
		}
	}
}

// copyEffectDurations copies from frame the duration of each effect that was just picked up, or whose duration the
// log omits.
func (v *verifier) copyEffectDurations(frame *Frame) {
	for seat := range v.state.Players {
		p := &v.state.Players[seat]
		for i, effect := range p.Effects {
			logged, active := frame.findEffect(p.Key, effect.Kind)
			pickedUp := effect.Steps > v.before.Players[seat].RemainingSteps(effect.Kind)
			if active && (pickedUp || logged.Steps == 0) {
				p.Effects[i].Steps = logged.Steps
			}
		}
	}
}

// extendUnknownDurationEffects keeps each effect of unknown duration active for one more step, if nextFrame contains
// the effect.
func (v *verifier) extendUnknownDurationEffects(nextFrame *Frame) {
	const minUnexpiredSteps = 2 // the smallest duration that is still positive after one step
	for seat := range v.state.Players {
		p := &v.state.Players[seat]
		for i, effect := range p.Effects {
			if _, active := nextFrame.findEffect(p.Key, effect.Kind); active && effect.Steps == 0 {
				p.Effects[i].Steps = minUnexpiredSteps
			}
		}
	}
}

func (f *Frame) findEffect(key string, kind world.BonusKind) (effect world.Effect, active bool) {
	if p := f.Player(key); p != nil {
		for _, effect := range p.Effects {
			if effect.Kind == kind {
				return effect, true
			}
		}
	}
	return world.Effect{}, false
}

// Replay applies the log's commands and bonus spawns without verification, and returns the final state.
func (l *Log) Replay() (*world.State, error) {
	s, err := l.newStartState()
	if err != nil {
		return nil, err
	}
	for i := range l.Frames {
		applyFrameInputs(s, &l.Frames[i])
		s.Step()
	}
	return s, nil
}
