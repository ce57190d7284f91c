package viewer

import (
	"errors"
	"fmt"
	"net/http"

	"paperio/replay"
	"paperio/world"
)

// BranchRequest is a request for a new game that starts at Tick of Log.
type BranchRequest struct {
	Log  *replay.Log
	Tick int
	// Seat is the key of the seat that the user or the adviser controls in the new game.
	Seat string
	// IsHuman is true if the user plays Seat, and false if the adviser does.
	IsHuman bool
	// Move is the adviser's forced first move, or world.NoDirection.
	Move world.Direction
}

// handlePlayOn handles the "Play on from here" form. It redirects the browser to a match that starts at the requested tick.
func (s *session) handlePlayOn(w http.ResponseWriter, r *http.Request, game Game) error {
	tick, seatKey, err := parseTickAndSeat(r, game)
	if err != nil {
		return err
	}
	if _, err := game.Log.FindMoveFrame(tick, seatKey); err != nil {
		return err
	}
	branch := BranchRequest{Log: game.Log, Tick: tick, Seat: seatKey, IsHuman: r.FormValue("player") == "person", Move: world.NoDirection}
	if !branch.IsHuman {
		branch.Move = world.ParseDirection(r.FormValue("move"))
	}
	branchSession, err := s.findOrStartBranch(branch, game.Title)
	if err != nil {
		return err
	}
	http.Redirect(w, r, branchSession.path, http.StatusSeeOther)
	return nil
}

// findOrStartBranch starts a match for branch, unless the match for an identical BranchRequest is still in progress.
// A repeated request therefore reuses a paused match instead of starting a duplicate.
func (s *session) findOrStartBranch(branch BranchRequest, parentTitle string) (*session, error) {
	s.branchMutex.Lock()
	defer s.branchMutex.Unlock()
	if existing, ok := s.branches[branch]; ok {
		if game, _ := existing.getGame(); game.isLive() {
			return existing, nil
		}
	}
	config := s.server.config
	if config.NewBranchMatch == nil {
		return nil, errors.New("cannot start a game: Config.NewBranchMatch is nil")
	}
	match, err := config.NewBranchMatch(branch)
	if err != nil {
		return nil, err
	}
	player := config.Adviser.Name
	if branch.IsHuman {
		player = "you"
	}
	match.Title = fmt.Sprintf("%s, from tick %d with %s in seat %s", parentTitle, branch.Tick, player, branch.Seat)
	branchSession, done := s.server.startMatch(match)
	if branchSession == nil {
		return nil, <-done
	}
	s.branches[branch] = branchSession
	return branchSession, nil
}

// gameLink is an entry of the list that game-list.js renders.
type gameLink struct {
	Path  string     `json:"path"`
	Title string     `json:"title"`
	Phase matchPhase `json:"phase,omitempty"` // empty for a recorded game
}

// serveOtherGames lists the server's games other than the game of s, oldest first.
func (s *session) serveOtherGames(w http.ResponseWriter, _ *http.Request) {
	links := []gameLink{}
	for _, other := range s.server.listSessions() {
		if other == s {
			continue
		}
		game, _ := other.getGame()
		link := gameLink{Path: other.path, Title: game.Title}
		if game.match != nil {
			link.Phase = game.match.Phase
		}
		links = append(links, link)
	}
	writeJSON(w, links)
}
