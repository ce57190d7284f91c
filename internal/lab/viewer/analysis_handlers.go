package viewer

import (
	"bytes"
	"context"
	"fmt"
	"mime"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"

	"paperio/internal/lab/explain"
	"paperio/internal/lab/review"
)

// parseTickAndSeat reads the "tick" and "seat" parameters of r.
func parseTickAndSeat(r *http.Request, game Game) (tick int, seatKey string, err error) {
	tick, err = strconv.Atoi(r.FormValue("tick"))
	if err != nil {
		return 0, "", fmt.Errorf("tick is %q, expected an integer", r.FormValue("tick"))
	}
	seatKey, err = game.Log.FindSeat(r.FormValue("seat"))
	return tick, seatKey, err
}

func (s *session) serveAnalysis(w http.ResponseWriter, r *http.Request, game Game) error {
	tick, seatKey, err := parseTickAndSeat(r, game)
	if err != nil {
		return err
	}
	analysis, err := explain.AnalyzeMove(game.Log, tick, seatKey, s.server.config.Adviser)
	if err != nil {
		return err
	}
	writeJSON(w, analysis)
	return nil
}

// serveSavedTick sends the start_game and tick messages that reproduce the adviser's move in a position.
func (s *session) serveSavedTick(w http.ResponseWriter, r *http.Request, game Game) error {
	tick, seatKey, err := parseTickAndSeat(r, game)
	if err != nil {
		return err
	}
	view, err := game.Log.View(tick, seatKey)
	if err != nil {
		return err
	}
	var lines bytes.Buffer
	if err := explain.WriteSavedTick(&lines, game.Log, tick, seatKey, s.server.config.Adviser); err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/jsonl")
	setDownloadName(w, "tick-"+strconv.Itoa(view.Tick)+".jsonl")
	_, _ = lines.WriteTo(w) // fails only if the client has disconnected
	return nil
}

func serveExport(w http.ResponseWriter, _ *http.Request, game Game) error {
	setDownloadName(w, strings.TrimSuffix(game.Title, ".visio.gz")+".html")
	return game.Export(w)
}

func setDownloadName(w http.ResponseWriter, fileName string) {
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": fileName}))
}

// streamReview sends progress events, followed by the review or an error. It caches the review in the session's game.
func (s *session) streamReview(w http.ResponseWriter, r *http.Request, game Game) error {
	seatKey, err := game.Log.FindSeat(r.FormValue("seat"))
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	defer context.AfterFunc(s.server.ctx, cancel)()
	var writeMutex sync.Mutex
	seatReview, err := review.RateSeat(ctx, game.Log, seatKey, s.server.config.Adviser, func(doneCount, totalCount int) {
		writeMutex.Lock()
		defer writeMutex.Unlock()
		writeEvent(w, map[string]int{"doneCount": doneCount, "totalCount": totalCount})
	})
	switch {
	case ctx.Err() != nil: // the page detects the closed stream
	case err != nil:
		writeEvent(w, map[string]string{"error": err.Error()})
	default:
		s.updateGame(func(game *Game) { game.Reviews = slices.Concat(game.Reviews, []*review.Seat{seatReview}) })
		writeEvent(w, map[string]*review.Seat{"review": seatReview})
	}
	return nil
}
