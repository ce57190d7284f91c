package viewer

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/kballard/go-shellquote"

	"paperio/arena"
	"paperio/internal/lab/explain"
	"paperio/internal/lab/review"
	"paperio/replay"
)

// pageData is the JSON form of a Game, which game.js reads.
type pageData struct {
	Title        string     `json:"title"`
	QuotedPath   string     `json:"quotedPath"` // Game.LogPath, shell-quoted
	Cols         int        `json:"cols"`
	Rows         int        `json:"rows"`
	CellWidth    int        `json:"cellWidth"`
	Speed        int        `json:"speed"`
	Seats        []seatData `json:"seats"`
	SelectedSeat int        `json:"selectedSeat"` // an index in Seats

	// Deltas encodes the frames from StartIndex on.
	StartIndex int          `json:"startIndex"`
	Deltas     []frameDelta `json:"deltas"`
	// LogFrameCount excludes the trailing frame, which shows the position after the log's last move.
	LogFrameCount int  `json:"logFrameCount"`
	IsComplete    bool `json:"isComplete"` // the game was played to its end, so it has a winner
	IsStopped     bool `json:"isStopped"`  // the game was interrupted before its last tick
	IsTruncated   bool `json:"isTruncated"`
	// IsBotInput is true if the frames are the tick messages that a bot received. Such a frame shows
	// each player's direction before that tick's command.
	IsBotInput bool `json:"isBotInput"`

	HasServer bool         `json:"hasServer"` // false in an exported page
	Adviser   string       `json:"adviser"`
	Match     *matchStatus `json:"match"`
}

type seatData struct {
	Key         string                  `json:"key"`
	QuotedKey   string                  `json:"quotedKey"` // Key, shell-quoted
	Name        string                  `json:"name"`
	Color       string                  `json:"color"`
	FinalScore  *int                    `json:"finalScore,omitempty"` // overrides the score in the last frame
	DeathCauses []string                `json:"deathCauses,omitempty"`
	Faults      []faultData             `json:"faults,omitempty"`
	Projection  *review.ScoreProjection `json:"prospects,omitempty"`
	Review      *review.Seat            `json:"review,omitempty"`
}

type faultData struct {
	Tick         int    `json:"tick"`
	Text         string `json:"text"`
	Disconnected bool   `json:"disconnected"`
	Line         string `json:"line"`
	Stderr       string `json:"stderr"`
}

// buildPageData converts g to its JSON form, omitting the frames before startIndex.
func (g Game) buildPageData(startIndex int) pageData {
	log, seatKeys := g.Log, g.listSeatKeys()
	isStopped := log.IsStopped() || g.match != nil && g.match.Phase == phaseStopped
	data := pageData{
		Title: g.Title, Cols: log.Board.Cols, Rows: log.Board.Rows, CellWidth: log.Board.Width, Speed: log.Board.Speed,
		SelectedSeat:  max(slices.Index(seatKeys, g.SelectedSeatKey), 0),
		StartIndex:    startIndex,
		Deltas:        encodeDeltas(log.Frames, g.computeTrailingFrame(), startIndex, seatKeys),
		LogFrameCount: len(log.Frames),
		IsComplete:    log.Ended && !isStopped,
		IsStopped:     isStopped,
		IsTruncated:   log.Truncated,
		IsBotInput:    log.IsBotInput,
		Match:         g.match,
	}
	if g.LogPath != "" {
		data.QuotedPath = shellquote.Join(g.LogPath)
	}
	var projections []review.ScoreProjection
	if !g.isLive() && len(log.Frames) > 0 {
		projections = review.ProjectScores(log)
	}
	for seat, key := range seatKeys {
		data.Seats = append(data.Seats, g.buildSeatData(seat, key, projections))
	}
	return data
}

// listSeatKeys returns the keys of the seats in the page's player table.
func (g Game) listSeatKeys() []string {
	if g.match != nil {
		return g.match.seatKeys
	}
	return g.Log.Keys()
}

func (g Game) buildSeatData(seat int, key string, projections []review.ScoreProjection) seatData {
	color := explain.Palette[seat]
	data := seatData{
		Key: key, QuotedKey: shellquote.Join(key), Name: g.Log.Names[key],
		Color: fmt.Sprintf("#%02x%02x%02x", color.R, color.G, color.B), Review: g.findReview(key),
	}
	if g.match != nil {
		data.FinalScore = &g.match.scores[seat]
	} else if score, ok := g.Log.FinalScore(key); ok {
		data.FinalScore = &score
	}
	for _, event := range g.Log.Events {
		if strconv.Itoa(event.Player.Seat) == key && !slices.Contains(data.DeathCauses, describeCause(event)) {
			data.DeathCauses = append(data.DeathCauses, describeCause(event))
		}
	}
	for _, fault := range g.Log.Faults {
		if fault.Seat == key {
			data.Faults = append(data.Faults, faultData{fault.Tick, fault.String(), fault.Disconnected, fault.Line, fault.Stderr})
		}
	}
	for _, projection := range projections {
		if projection.Key == key {
			data.Projection = &projection
		}
	}
	return data
}

// describeCause returns the cause of the death in event, followed by the seat number of the other player if one was involved.
func describeCause(event replay.Event) string {
	cause := arena.DescribeCause(event)
	if event.Other == nil || event.Other.Seat == event.Player.Seat {
		return cause
	}
	return fmt.Sprintf("%s (seat %d)", cause, event.Other.Seat)
}
