package viewer_test

import (
	"path/filepath"
	"testing"

	"paperio/internal/files"
	"paperio/internal/fixture"
	"paperio/internal/lab/browsertest"
	"paperio/internal/lab/explain"
	"paperio/internal/lab/rating"
	"paperio/internal/lab/review"
	"paperio/internal/lab/viewer"
	"paperio/replay"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

func loadGame(name string) viewer.Game {
	file := name + ".visio.gz"
	return viewer.Game{Title: file, LogPath: file, Log: fixture.Must(replay.Open(fixture.Path("games/" + file)))}
}

// loadReviewedGame returns a game with a synthetic review of seat 2, so that tests do not depend on the adviser's output.
func loadReviewedGame() viewer.Game {
	game := loadGame("enclosed")
	overview := review.Overview{Key: "2", Adviser: "best", Moves: 31, Loss: 140, UnlistedMistakes: 3}
	game.Reviews = []*review.Seat{{Overview: overview, Mistakes: []review.Mistake{
		newMistake(game.Log, 151, 90), newMistake(game.Log, 61, 12),
	}}}
	return game
}

func newMistake(log *replay.Log, tick int, loss float64) review.Mistake {
	head := explain.GetCoordinates(fixture.Must(log.View(tick, "2")).Players[0].Cell)
	x, y := head[0], head[1]
	return review.Mistake{
		Tick: tick, Head: head,
		Comparison: rating.Comparison{
			Played: "left", Better: "up", Loss: loss, IsMistake: true, ReasonText: "let an opponent score", Detail: "30 points instead of 0",
			Playouts: 16, StandardError: 2.5,
			Breakdown: []rating.Row{
				{Name: "own points", Played: 30, Better: loss}, {Name: "conceded to seat 1", Played: -30}, {Name: "total", Better: loss},
			},
			Measurements: []rating.Row{{Name: "idle steps", Played: 4.2, Better: 1.1}},
		},
		PlayedRoute: []explain.Coordinates{{x - 1, y}, {x - 2, y}}, BetterRoute: []explain.Coordinates{{x, y + 1}, {x + 1, y + 1}, {x + 2, y + 1}},
	}
}

func newAdviser(name string) explain.Adviser {
	return explain.Adviser{Name: name, Params: fixture.NewFastPreset(name)}
}

func startServer(t testing.TB, config viewer.Config) *viewer.Server {
	server := fixture.Must(viewer.StartServer(config))
	t.Cleanup(func() { _ = server.Close() })
	return server
}

// serveGame returns the URL of the game's page on a new server.
func serveGame(t testing.TB, game viewer.Game) string {
	server := startServer(t, viewer.Config{Adviser: newAdviser("best")})
	server.AddGame(game)
	return server.URL
}

// exportGame returns the URL of the game's exported page.
func exportGame(t testing.TB, game viewer.Game) string {
	path := filepath.Join(t.TempDir(), "game.html")
	if err := files.Write(path, game.Export); err != nil {
		t.Fatal(err)
	}
	return browsertest.FileURL(path)
}

// setHash sets the URL's hash, without reloading the page.
func setHash(tab *browsertest.Tab, hash string) {
	browsertest.Eval[string](tab, `location.hash = "`+hash+`"`)
}

// formatRowSelector returns the CSS selector of a seat's row in the player table.
func formatRowSelector(seat string) string { return "#players tbody tr:nth-child(" + seat + ")" }
