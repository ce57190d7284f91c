package viewer_test

import (
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"paperio/arena"
	"paperio/internal/fixture"
	"paperio/internal/lab/browsertest"
	"paperio/internal/lab/viewer"
	"paperio/replay"
	"paperio/world"
)

// serveWithPlayOn serves the game from loadReviewedGame, with the "Play on from here" form enabled. It returns
// the page's URL, and a channel that receives the BranchRequest of each game that the form starts.
func serveWithPlayOn(t *testing.T, ticksPerSecond int) (string, chan viewer.BranchRequest) {
	branches := make(chan viewer.BranchRequest, 16)
	server := startServer(t, viewer.Config{Adviser: newAdviser("best"), NewBranchMatch: func(branch viewer.BranchRequest) (*viewer.Match, error) {
		branches <- branch
		simple := fixture.Must(arena.ParseEntrant("simple"))
		game := &arena.Game{Setup: arena.Final(), Log: &replay.Log{}, Seats: []arena.Entrant{simple, simple}}
		game.Ticks, game.Start = 200, fixture.Must(branch.Log.Position(branch.Tick))
		match := &viewer.Match{Game: game, Save: func(*arena.Outcome) (string, error) { return "new.visio.gz", nil }}
		if branch.IsHuman {
			match.Human = viewer.NewHumanPlayer(ticksPerSecond)
			game.Seats[1] = match.Human.Entrant()
		}
		return match, nil
	}})
	server.AddGame(loadReviewedGame())
	return server.URL, branches
}

func clickAndWaitForLoad(tab *browsertest.Tab, selector string) {
	browsertest.Run(tab, chromedp.WaitEvent(page.LoadEventFired, nil, chromedp.Click(chromedp.CSS(selector))))
}

func submitPlayOnForm(tab *browsertest.Tab, buttonSelector string) {
	tab.Click("#play-on summary")
	tab.SaveScreenshot("play-on")
	tab.WaitUntil(`$("#play-on-form").target = "_self"`) // a new tab would stay open after the test
	clickAndWaitForLoad(tab, buttonSelector)
}

func TestPlayOnStartsNewGameAtMistake(t *testing.T) {
	url, branches := serveWithPlayOn(t, 30)
	for button, expected := range map[string]struct {
		move   world.Direction
		status string
	}{
		"#play-as-adviser": {world.Up, "/^The game is over. The log is saved as new.visio.gz/"},
		"#play-as-human":   {world.NoDirection, "/^You are seat 2/"},
	} {
		tab := browsertest.OpenTab(t, url+"#tick=153&seat=2")
		submitPlayOnForm(tab, button)
		if branch := <-branches; branch.Tick != 151 || branch.Seat != "2" || branch.Move != expected.move {
			t.Errorf("%s requests tick %d, seat %s and move %v, expected 151, 2 and %v", button, branch.Tick, branch.Seat, branch.Move, expected.move)
		}
		tab.WaitForText("h1", "/enclosed.visio.gz, from tick 151/")
		tab.WaitForText("#status", expected.status)
	}
}

func TestOriginalPageLinksToPausedGame(t *testing.T) {
	url, _ := serveWithPlayOn(t, 1)
	originalTab := browsertest.OpenTab(t, url)
	originalTab.WaitForText("#other-games", "/not shown/")

	branchTab := browsertest.OpenTab(t, url+"#tick=153&seat=2")
	submitPlayOnForm(branchTab, "#play-as-human")
	branchTab.WaitForText("#game-links", "/^enclosed.visio.gz$/")
	branchTab.Press(kb.ArrowUp)
	branchTab.WaitForText("#pause", "/Pause/")
	branchTab.Close()

	originalTab.BringToFront()
	originalTab.WaitForText("#game-links", `/^enclosed.visio.gz, from tick 151 with you in seat 2 \(paused\)$/`)
	originalTab.SaveScreenshot("other-games")
	clickAndWaitForLoad(originalTab, "#game-links a")
	originalTab.WaitForText("#status", "/^Paused at tick/")
}

func TestDoubleClickSubmitsPlayOnFormOnce(t *testing.T) {
	url, _ := serveWithPlayOn(t, 30)
	tab := browsertest.OpenTab(t, url+"#tick=153&seat=2")
	tab.Click("#play-on summary")
	tab.WaitUntil(`(window.submitCount = 0, $("#play-on-form").onsubmit = () => (submitCount++, false))`)
	button := chromedp.CSS("#play-as-adviser")
	tab.Do(chromedp.Click(button), chromedp.DoubleClick(button)) // chromedp.DoubleClick sends only the second click of a double click
	if submitCount := browsertest.Eval[int](tab, "submitCount"); submitCount != 1 {
		t.Errorf("form was submitted %d times, expected 1", submitCount)
	}
}

func TestIdenticalPlayOnRequestsReuseGameInProgress(t *testing.T) {
	url, branches := serveWithPlayOn(t, 30)
	var requests sync.WaitGroup
	for _, tick := range []string{"151", "151", "151", "157"} {
		requests.Go(func() {
			status, body := sendRequest(t, http.MethodPost, url+"play-on?seat=2&player=person&tick="+tick)
			if title := "from tick " + tick; status != http.StatusOK || !strings.Contains(body, title) {
				t.Errorf("status is %d, expected 200 and a page titled %q", status, title)
			}
		})
	}
	requests.Wait()
	if len(branches) != 2 {
		t.Errorf("%d games were started, expected 2: one per distinct tick", len(branches))
	}
}
