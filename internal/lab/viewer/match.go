package viewer

import (
	"paperio/arena"
)

// Match is a game that the Server plays and streams to its page.
type Match struct {
	Title string
	// Game must have a non-nil Log.
	Game *arena.Game
	// Human occupies one of the Game's seats. If it is nil, the game runs without a tick rate limit.
	Human *HumanPlayer
	// Save is called exactly once, when the match ends. outcome is nil if no tick was played.
	// It returns the log's path, or "" if no log was written.
	Save func(outcome *arena.Outcome) (path string, err error)
}

// matchPhase is a state in the life cycle of a Match.
type matchPhase string

const (
	phaseWaiting  matchPhase = "waiting" // waiting for the human player's first key press
	phasePlaying  matchPhase = "playing"
	phasePaused   matchPhase = "paused"
	phaseBotsOnly matchPhase = "botsOnly" // running without a tick rate limit, because no human player is alive
	phaseOver     matchPhase = "over"
	phaseStopped  matchPhase = "stopped" // interrupted before the last tick
)

// matchStatus is the JSON form of a match's state, which live-match.js reads.
type matchStatus struct {
	Phase          matchPhase `json:"phase"`
	HumanSeat      *int       `json:"humanSeat,omitempty"` // an index in pageData.Seats
	TicksPerSecond int        `json:"ticksPerSecond,omitempty"`
	EndTick        int        `json:"endTick"`
	SavedPath      string     `json:"saved,omitempty"`
	Error          string     `json:"error,omitempty"`

	// seatKeys and scores have an entry for every seat. This includes a player that is dead in the starting
	// position, and therefore appears in no frame.
	seatKeys []string
	scores   []int
}

// HostMatch adds a page for match, and plays it until it ends or the server closes.
// The returned channel then receives the match's error, which is context.Canceled if it was stopped.
func (s *Server) HostMatch(match *Match) <-chan error {
	_, done := s.startMatch(match)
	return done
}

// startMatch implements HostMatch, and also returns the match's session, which is nil if the match cannot start.
func (s *Server) startMatch(match *Match) (_ *session, done <-chan error) {
	result := make(chan error, 1)
	startState, err := match.Game.InitialState()
	if err == nil {
		err = s.registerMatch()
	}
	if err != nil {
		_, _ = match.Save(nil) // with a nil outcome, Save writes no log and only releases the file name reserved for it
		result <- err
		return nil, result
	}
	runner := newMatchRunner(s, match, startState)
	s.addSession(runner.session)
	go func() {
		defer s.runningMatches.Done()
		result <- runner.playAndSave(s.ctx)
	}()
	return runner.session, result
}

// registerMatch increments runningMatches. It returns an error if Close has been called.
func (s *Server) registerMatch() error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.ctx.Err() == nil {
		s.runningMatches.Add(1)
	}
	return s.ctx.Err()
}
