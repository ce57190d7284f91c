package viewer

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"paperio/internal/lab/explain"
)

const (
	readHeaderTimeout = 10 * time.Second
	// shutdownTimeout is the maximum time that Close waits for pages to read their last server-sent event.
	shutdownTimeout = time.Second
)

// Config configures a Server.
type Config struct {
	Port    int // on 127.0.0.1; 0 selects a free port
	Adviser explain.Adviser
	// NewBranchMatch creates the match that a page requests with "Play on from here".
	NewBranchMatch func(BranchRequest) (*Match, error)
}

// Server serves one page per game on the loopback interface. A request can specify
// a tick, a seat or a direction, but never a file or a bot.
type Server struct {
	// URL is the address of the first page.
	URL string

	config       Config
	allowedHosts []string
	mux          *http.ServeMux
	httpServer   http.Server
	// ctx is canceled by Close, which stops the matches and the reviews.
	ctx    context.Context
	cancel context.CancelFunc

	mutex          sync.Mutex
	sessions       []*session
	runningMatches sync.WaitGroup
}

// StartServer starts a server that has no page until a game or a match is added.
func StartServer(config Config) (*Server, error) {
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", config.Port))
	if err != nil {
		return nil, err
	}
	address := listener.Addr().String()
	_, port, _ := net.SplitHostPort(address)
	s := &Server{URL: "http://" + address + "/", config: config, allowedHosts: []string{address, "localhost:" + port}, mux: http.NewServeMux()}
	s.ctx, s.cancel = context.WithCancel(context.Background())
	s.httpServer = http.Server{Handler: s.requireSameOrigin(s.mux), ReadHeaderTimeout: readHeaderTimeout}
	go func() { _ = s.httpServer.Serve(listener) }() // returns when Close is called
	return s, nil
}

// AddGame adds a page for a recorded game.
func (s *Server) AddGame(game Game) { s.addSession(newSession(s, game, nil)) }

// addSession assigns the session a URL path, and registers its handlers under that path.
func (s *Server) addSession(session *session) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.sessions = append(s.sessions, session)
	prefix := ""
	if len(s.sessions) > 1 {
		prefix = fmt.Sprint("/games/", len(s.sessions))
	}
	session.path = prefix + "/"
	s.mux.Handle(session.path, http.StripPrefix(prefix, session.newMux()))
}

func (s *Server) listSessions() []*session {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Clone(s.sessions)
}

// Close stops and saves the matches, notifies their pages, and shuts down the HTTP server.
func (s *Server) Close() error {
	s.mutex.Lock()
	s.cancel()
	s.mutex.Unlock()
	s.runningMatches.Wait()
	ctx, cancel := context.WithTimeout(context.Background(), shutdownTimeout)
	defer cancel()
	err := s.httpServer.Shutdown(ctx)
	if errors.Is(err, context.DeadlineExceeded) {
		return s.httpServer.Close()
	}
	return err
}

// requireSameOrigin rejects cross-site requests other than navigation to a page, and
// rejects unknown Host headers to prevent DNS rebinding.
func (s *Server) requireSameOrigin(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		isSameOrigin := slices.Contains([]string{"", "http://" + r.Host}, r.Header.Get("Origin"))
		isSameSite := slices.Contains([]string{"", "none", "same-origin"}, r.Header.Get("Sec-Fetch-Site"))
		isNavigation := strings.HasSuffix(r.URL.Path, "/") && r.Header.Get("Sec-Fetch-Dest") == "document"
		if !slices.Contains(s.allowedHosts, r.Host) || !isSameOrigin || !isSameSite && !isNavigation {
			message := fmt.Sprintf("request has Host %q, Origin %q and Sec-Fetch-Site %q, expected a same-origin request to %s",
				r.Host, r.Header.Get("Origin"), r.Header.Get("Sec-Fetch-Site"), s.URL)
			http.Error(w, message, http.StatusForbidden)
			return
		}
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("X-Frame-Options", "DENY")
		w.Header().Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	})
}
