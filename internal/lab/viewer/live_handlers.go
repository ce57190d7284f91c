package viewer

import (
	"fmt"
	"net/http"
	"strconv"
	"time"

	"paperio/world"
)

// minEventInterval limits the rate of server-sent events when a match runs at full speed.
const minEventInterval = 15 * time.Millisecond

// streamMatch sends a match's frames, starting at the index in the "from" parameter, until the match ends.
func (s *session) streamMatch(w http.ResponseWriter, r *http.Request) error {
	game, _ := s.getGame()
	startIndex, err := strconv.Atoi(r.FormValue("from"))
	if err != nil || startIndex < 0 || startIndex > len(game.Log.Frames) {
		return fmt.Errorf("from is %q, expected a frame index from 0 to %d", r.FormValue("from"), len(game.Log.Frames))
	}
	if s.human != nil {
		s.human.addConnection()
		defer s.human.removeConnection()
	}
	for {
		game, changed := s.getGame()
		if !game.isLive() {
			writeEvent(w, s.buildPageData(game, 0)) // resends all frames, because stderr text may be added to earlier frames when the game ends
			return nil
		}
		writeEvent(w, s.buildPageData(game, startIndex))
		startIndex = len(game.Log.Frames)
		time.Sleep(minEventInterval)
		select {
		case <-changed:
		case <-r.Context().Done():
			return nil
		}
	}
}

// handleSteer queues the direction in the "to" parameter for the human player.
func (s *session) handleSteer(_ http.ResponseWriter, r *http.Request) error {
	direction := world.ParseDirection(r.FormValue("to"))
	if direction == world.NoDirection {
		return fmt.Errorf("to is %q, expected left, right, up or down", r.FormValue("to"))
	}
	s.human.enqueueKey(direction)
	return nil
}
