// Package viewer shows a game in the browser, as a served or an exported page.
package viewer

import (
	"slices"

	"paperio/internal/lab/review"
	"paperio/replay"
	"paperio/world"
)

// Game is the content of a page. It must not be modified after it is passed to a Server.
type Game struct {
	Title string
	// LogPath is the --from argument of the `paperlab play` and `paperlab match` commands that the page shows.
	// If it is empty, the page shows no commands.
	LogPath string
	Log     *replay.Log
	// SelectedSeatKey is the initially selected seat. If it is empty, the first seat is selected.
	SelectedSeatKey string
	Reviews         []*review.Seat

	// These fields are nil unless the Server plays the game as a Match.
	match        *matchStatus
	currentFrame *replay.Frame // the current position, which Log does not contain yet
}

// computeTrailingFrame returns the position after the log's last move, or nil if the log does not determine it.
func (g Game) computeTrailingFrame() *replay.Frame {
	if g.currentFrame != nil {
		return g.currentFrame
	}
	lastFrame := &g.Log.Frames[len(g.Log.Frames)-1]
	hasUnrecordedMove := slices.ContainsFunc(lastFrame.Players, func(p replay.Player) bool { return p.Origin == replay.Unrecorded })
	if !g.Log.Ended || g.Log.IsBotInput || hasUnrecordedMove || len(lastFrame.Players) == 0 {
		return nil
	}
	state := world.NewState(g.Log.Board)
	lastFrame.Load(state)
	if state.CheckInvariants() != nil {
		return nil
	}
	state.Step()
	return newFrame(state)
}

func newFrame(state *world.State) *replay.Frame { return new(replay.Log).AddFrame(state) }

// isLive reports whether the game is a match that is still in progress.
func (g Game) isLive() bool {
	return g.match != nil && g.match.Phase != phaseOver && g.match.Phase != phaseStopped
}

// findReview returns the review of the seat with seatKey, or nil if the seat has not been reviewed.
func (g Game) findReview(seatKey string) *review.Seat {
	for _, seatReview := range g.Reviews {
		if seatReview.Key == seatKey {
			return seatReview
		}
	}
	return nil
}
