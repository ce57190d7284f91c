package viewer

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"paperio/arena"
	"paperio/replay"
	"paperio/world"
)

// matchRunner plays a Match at its human player's tick rate, and publishes each tick to its session.
type matchRunner struct {
	*Match
	session *session
	status  matchStatus
	// logSnapshot is a shallow copy of Game.Log. Handlers may read it concurrently, because a frame is not modified after its tick ends.
	logSnapshot  replay.Log
	currentFrame *replay.Frame
	nextTickTime time.Time
}

func newMatchRunner(server *Server, match *Match, startState *world.State) *matchRunner {
	r := &matchRunner{
		Match:       match,
		session:     newSession(server, Game{Title: match.Title}, match.Human),
		status:      matchStatus{EndTick: match.Game.Ticks},
		logSnapshot: replay.Log{Board: startState.Board, Names: map[string]string{}},
	}
	r.recordState(startState)
	for seat, entrant := range match.Game.Seats {
		key := startState.Players[seat].Key
		r.status.seatKeys = append(r.status.seatKeys, key)
		r.logSnapshot.Names[key] = entrant.Name
	}
	if match.Human == nil {
		r.publishPhase(phaseBotsOnly)
		return r
	}
	r.status.HumanSeat = new(slices.IndexFunc(match.Game.Seats, func(e arena.Entrant) bool { return e.IsHuman }))
	r.status.TicksPerSecond = match.Human.ticksPerSecond
	r.publishPhase(phaseWaiting)
	return r
}

func (r *matchRunner) recordState(state *world.State) {
	r.currentFrame, r.status.scores = newFrame(state), nil
	for i := range state.Players {
		r.status.scores = append(r.status.scores, state.Players[i].Score)
	}
}

// publishPhase copies the runner's state to its session, with phase as the match's phase.
func (r *matchRunner) publishPhase(phase matchPhase) {
	status, log := r.status, r.logSnapshot
	status.Phase = phase
	r.session.updateGame(func(game *Game) {
		game.Log, game.currentFrame, game.match, game.LogPath = &log, r.currentFrame, &status, status.SavedPath
		if status.HumanSeat != nil {
			game.SelectedSeatKey = status.seatKeys[*status.HumanSeat]
		}
	})
}

func (r *matchRunner) playAndSave(ctx context.Context) error {
	outcome, playErr := r.playGame(ctx)
	savedPath, saveErr := r.Save(outcome)
	r.status.SavedPath = savedPath
	displayedErr := errors.Join(saveErr, playErr)
	if errors.Is(playErr, context.Canceled) {
		displayedErr = saveErr
	}
	if displayedErr != nil {
		r.status.Error = displayedErr.Error()
	}
	if playErr == nil {
		r.publishPhase(phaseOver)
	} else {
		r.publishPhase(phaseStopped)
	}
	return cmp.Or(displayedErr, playErr)
}

// playGame plays the game until it ends or ctx is canceled. The outcome is nil if no tick was played.
func (r *matchRunner) playGame(ctx context.Context) (*arena.Outcome, error) {
	if r.Human != nil {
		r.waitUntilResumed(ctx, phaseWaiting)
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	hasStarted := false
	r.Game.OnTick = func(state *world.State) {
		hasStarted = true
		r.handleTick(ctx, state)
	}
	outcome, err := r.Game.Play(ctx)
	if !hasStarted {
		return nil, err
	}
	r.logSnapshot = *r.Game.Log
	return &outcome, err
}

// handleTick publishes the state after a tick, and blocks until the next tick is due.
func (r *matchRunner) handleTick(ctx context.Context, state *world.State) {
	r.logSnapshot = *r.Game.Log
	r.recordState(state)
	if r.Human == nil || !state.Players[*r.status.HumanSeat].Alive {
		r.publishPhase(phaseBotsOnly)
		return
	}
	r.publishPhase(phasePlaying)
	// If a tick is late, the following ticks are rescheduled from the current time, so the game never exceeds its tick rate.
	delay := max(time.Until(r.nextTickTime), 0)
	r.nextTickTime = time.Now().Add(delay + r.Human.getTickInterval())
	time.Sleep(delay)
	if state.Tick < r.Game.Ticks {
		r.waitUntilResumed(ctx, phasePaused)
	}
}

// waitUntilResumed publishes phase and blocks until the game resumes or ctx is canceled. It does nothing if the game is not paused.
func (r *matchRunner) waitUntilResumed(ctx context.Context, phase matchPhase) {
	resumed := r.Human.getResumeChannel()
	if resumed == nil {
		return
	}
	r.publishPhase(phase)
	select {
	case <-resumed:
	case <-ctx.Done():
	}
}
