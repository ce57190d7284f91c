package viewer

import (
	"fmt"
	"net/http"
	"sync"

	"github.com/goccy/go-json"
)

// session holds one game, and handles the requests of that game's page.
type session struct {
	server *Server
	path   string       // the URL path of the page; set by Server.addSession
	human  *HumanPlayer // nil if the game has no human player

	mutex   sync.Mutex
	game    Game
	changed chan struct{} // closed and replaced whenever game changes

	branchMutex sync.Mutex
	branches    map[BranchRequest]*session // the session of the latest match started by each "Play on from here" request
}

func newSession(server *Server, game Game, human *HumanPlayer) *session {
	return &session{server: server, human: human, game: game, changed: make(chan struct{}), branches: map[BranchRequest]*session{}}
}

// getGame returns a shallow copy of the game, and a channel that is closed by the next update.
func (s *session) getGame() (Game, <-chan struct{}) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.game, s.changed
}

// updateGame calls update under the lock. Readers hold shallow copies, so update
// must replace the game's pointers and slices instead of mutating the data that they point to.
func (s *session) updateGame(update func(*Game)) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	update(&s.game)
	close(s.changed)
	s.changed = make(chan struct{})
}

func (s *session) newMux() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /{$}", fallibleHandler(s.servePage))
	mux.Handle("GET /export", s.requireFinishedGame(serveExport))
	mux.Handle("GET /analysis", s.requireFinishedGame(s.serveAnalysis))
	mux.Handle("GET /tick", s.requireFinishedGame(s.serveSavedTick))
	mux.Handle("GET /review", s.requireFinishedGame(s.streamReview))
	mux.Handle("POST /play-on", s.requireFinishedGame(s.handlePlayOn))
	mux.Handle("GET /live", fallibleHandler(s.streamMatch))
	mux.HandleFunc("GET /other-games", s.serveOtherGames)
	if s.human != nil {
		mux.Handle("POST /steer", fallibleHandler(s.handleSteer))
		mux.HandleFunc("POST /pause", func(http.ResponseWriter, *http.Request) { s.human.pauseGame() })
		mux.HandleFunc("POST /resume", func(http.ResponseWriter, *http.Request) { s.human.resumeGame() })
	}
	return mux
}

// fallibleHandler is an http.Handler whose error is sent as a 400 response.
type fallibleHandler func(http.ResponseWriter, *http.Request) error

func (h fallibleHandler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if err := h(w, r); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
	}
}

// requireFinishedGame calls handle only if the game has at least one frame and is not in progress.
func (s *session) requireFinishedGame(handle func(http.ResponseWriter, *http.Request, Game) error) fallibleHandler {
	return func(w http.ResponseWriter, r *http.Request) error {
		game, _ := s.getGame()
		if game.isLive() || len(game.Log.Frames) == 0 {
			return fmt.Errorf("game %q is in progress or has no ticks, expected a finished game", game.Title)
		}
		return handle(w, r, game)
	}
}

func (s *session) buildPageData(game Game, startIndex int) pageData {
	data := game.buildPageData(startIndex)
	data.HasServer = true
	data.Adviser = s.server.config.Adviser.Name
	return data
}

func (s *session) servePage(w http.ResponseWriter, _ *http.Request) error {
	game, _ := s.getGame()
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	return writePage(w, s.buildPageData(game, 0))
}

// writeJSON ignores write errors, which mean that the client has disconnected.
func writeJSON(w http.ResponseWriter, value any) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(value)
}

// writeEvent sends message as a server-sent event. Like writeJSON, it ignores write errors.
func writeEvent(w http.ResponseWriter, message any) {
	w.Header().Set("Content-Type", "text/event-stream")
	encoded, _ := json.Marshal(message)
	_, _ = fmt.Fprintf(w, "data: %s\n\n", encoded)
	_ = http.NewResponseController(w).Flush()
}
