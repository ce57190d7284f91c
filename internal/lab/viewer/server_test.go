package viewer_test

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"paperio/bot"
	"paperio/internal/fixture"
	"paperio/internal/lab/viewer"
)

func sendRequest(t *testing.T, method, url string, headers ...string) (int, string) {
	r := fixture.Must(http.NewRequestWithContext(t.Context(), method, url, nil))
	if len(headers) == 2 {
		r.Header.Set(headers[0], headers[1])
		if headers[0] == "Host" {
			r.Host = headers[1]
		}
	}
	response := fixture.Must(http.DefaultClient.Do(r))
	defer func() { _ = response.Body.Close() }()
	return response.StatusCode, string(fixture.Must(io.ReadAll(response.Body)))
}

func TestServerRejectsCrossOriginAndInvalidRequests(t *testing.T) {
	url := serveGame(t, loadGame("enclosed"))
	for _, c := range []struct {
		method, path string
		headers      []string
		status       int
	}{
		{"GET", "", nil, 200},
		{"GET", "analysis?tick=100&seat=1", []string{"Origin", strings.TrimSuffix(url, "/")}, 200},
		{"GET", "", []string{"Host", "rebound.example"}, 403},
		{"GET", "live?from=0", []string{"Origin", "http://other.example"}, 403},
		{"GET", "live?from=0", []string{"Sec-Fetch-Site", "cross-site"}, 403},
		{"POST", "play-on?tick=100&seat=1", []string{"Origin", "null"}, 403},
		{"POST", "play-on?tick=200&seat=2", nil, 400},
		{"POST", "steer?to=up", nil, 404},
		{"GET", "review?seat=9", nil, 400},
		{"GET", "analysis?tick=9999&seat=1", nil, 400},
		{"GET", "live?from=-1", nil, 400},
		{"GET", "page/main.js", nil, 404},
	} {
		if status, _ := sendRequest(t, c.method, url+c.path, c.headers...); status != c.status {
			t.Errorf("%s /%s %q returned status %d, expected %d", c.method, c.path, c.headers, status, c.status)
		}
	}
}

func TestSavedTickReproducesAnalyzedMove(t *testing.T) {
	for _, preset := range []string{"classic", "best"} {
		adviser := newAdviser(preset)
		server := startServer(t, viewer.Config{Adviser: adviser})
		server.AddGame(loadGame("game-100"))
		_, savedTick := sendRequest(t, "GET", server.URL+"tick?tick=2095&seat=1")
		_, analysis := sendRequest(t, "GET", server.URL+"analysis?tick=2095&seat=1")
		var reply strings.Builder
		if err := bot.Serve(strings.NewReader(savedTick), &reply, adviser.Params.NewPlayer, bot.DefaultSettings().WithoutTimeLimits()); err != nil {
			t.Fatal(err)
		}
		if fields := strings.Trim(reply.String(), "{}\n"); fields == "" || !strings.Contains(analysis, fields) {
			t.Errorf("%s replied %s, expected the same command and debug values as in the analysis %.200s", preset, fields, analysis)
		}
		if preset == "best" && !strings.Contains(savedTick, `"bot_memory"`) {
			t.Errorf("saved tick is %.200s, expected a bot_memory key", savedTick)
		}
	}
}
