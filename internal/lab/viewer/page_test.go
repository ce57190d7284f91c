package viewer_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"paperio/arena"
	"paperio/internal/fixture"
	"paperio/internal/lab/browsertest"
	"paperio/internal/lab/viewer"
	"paperio/replay"
	"paperio/world"
)

func TestSeatPanelShowsOutputOfCurrentMove(t *testing.T) {
	game := loadGame("enclosed")
	getPlayer := func(tick int, key string) *replay.Player { return game.Log.Frames[tick-1].Player(key) }
	getPlayer(13, "1").Debug = strings.Repeat("x", 555) + "\nend"
	getPlayer(13, "1").Stderr, getPlayer(14, "1").Stderr = "first line\n", "second line\n"
	getPlayer(181, "2").Debug = "final debug"
	getPlayer(1, "2").Origin = replay.Opening
	game.Log.Faults = []replay.Fault{{Seat: "1", Tick: 199, Text: "exited or crashed", Disconnected: true, Stderr: "Traceback\n  line 7"}}

	tab := browsertest.OpenTab(t, exportGame(t, game)+"#tick=18&seat=1")
	tab.WaitForText("#move", "/^This move, from tick 13: /")
	tab.WaitForText("#debug", `/^x{555}\nend$/`)
	tab.WaitForText("#stderr", `/^first line\nsecond line/`)
	tab.WaitUntil(`$("#debug").scrollWidth <= $("#debug").clientWidth && $("#debug").scrollHeight <= $("#debug").clientHeight`)
	tab.WaitUntil(`getSelection().selectAllChildren($("#stderr")) ?? true`)
	tab.Press(kb.ArrowLeft)
	tab.WaitUntil(`$("#tick").innerText === "17" && String(getSelection()).includes("first line\nsecond")`)

	tab.Press(kb.ArrowRight, chromedp.ModifierShift)
	tab.WaitForText("#move", "/from tick 19: .* No debug text/")
	tab.WaitForText("#debug", "/not shown/")
	tab.WaitForText(formatRowSelector("1")+" .state", "/^$/")

	setHash(tab, "tick=1&seat=2")
	tab.WaitForText("#move", "/a random opening move/")
	for _, tick := range []string{"186", "250"} {
		setHash(tab, "seat=2&tick="+tick)
		tab.WaitForText("#tick", "/"+tick+"/")
		tab.WaitForText("#move", "/^The fatal move, from tick 181/")
		tab.WaitForText("#debug", "/^final debug$/")
	}

	tab.Click("#event-buttons .disconnection")
	tab.WaitForText(formatRowSelector("1")+" .state", "/⚠ disconnected at tick 199/")
	tab.WaitForText("#move", "/because the bot is disconnected/")
	tab.WaitForText("#faults", `/exited or crashed[^]*Traceback\n  line 7/`)
}

func TestURLHashTracksViewState(t *testing.T) {
	tab := browsertest.OpenTab(t, serveGame(t, loadGame("enclosed"))+"#tick=97&seat=b")
	tab.Press(kb.ArrowRight + kb.ArrowRight + "1h")
	tab.WaitUntil(`location.hash === "#tick=99&seat=1&analyse=1&heat=arrive"`)
	tab.Do(chromedp.Reload())
	tab.WaitForText("#tick", "/^99$/")
	tab.WaitForText("#verdict", "/^Tick 97: Seat 1 played/")
	tab.WaitForText("#heat-caption", "/an opponent reaches the cell/")

	tab.Press("a")
	tab.Click("#scrubber")
	tab.WaitUntil(`(window.scrubbedTick = $("#tick").innerText) > 99 && location.hash === "#tick=" + scrubbedTick + "&seat=1"`)
	tab.Press("d")
	tab.WaitUntil(`location.hash === "#tick=186&seat=2"`)
	tab.WaitUntil(`history.back() ?? true`)
	tab.WaitUntil(`$("#tick").innerText === scrubbedTick && $("#scrubber").valueAsNumber === scrubbedTick - 1 && $("#seat-name").innerText.endsWith("a")`)

	setHash(tab, "tick=9999&seat=7&heat=cold&tock=1")
	tab.WaitForText("#url-error", "/tick=9999 in the URL: expected a tick from 1 to 278.*one of 1, 2.*one of arrive.*tock=1/")
	setHash(tab, "tick=5")
	tab.WaitForText("#url-error", "/not shown/")
}

func TestURLErrorDisappearsWhenViewChanges(t *testing.T) {
	tab := browsertest.OpenTab(t, exportGame(t, loadGame("enclosed"))+"#tick=9999")
	tab.WaitForText("#url-error", "/tick=9999/")
	tab.Press(kb.ArrowRight)
	tab.WaitUntil(`location.hash === "#tick=2&seat=1"`)
	tab.WaitForText("#url-error", "/not shown/")
}

// verboseContestant always moves down, with debug text that exceeds the log's limit.
type verboseContestant struct{}

func (verboseContestant) RequestCommand(context.Context, *world.State) (arena.Answer, error) {
	return arena.Answer{Command: world.Down, Debug: func() string { return strings.Repeat("x", replay.MaxGameText+1) }}, nil
}

func TestPageShowsOwnTailDeathAndDebugTruncationMarker(t *testing.T) {
	entrant := arena.Entrant{Name: "verbose", Join: func(arena.Setup) (arena.Contestant, error) { return verboseContestant{}, nil }}
	game := &arena.Game{Setup: arena.Final(), Log: &replay.Log{}, Seats: []arena.Entrant{entrant}}
	game.Start = fixture.Must(world.NewGame(game.Board(), 1))
	player := &game.Start.Players[0]
	for _, direction := range []world.Direction{world.Right, world.Right, world.Right, world.Right, world.Up, world.Left} {
		player.Steer(direction)
		for game.Start.Step(); !game.Start.NeedsCommand(0); {
			game.Start.Step()
		}
	}
	fixture.Must(game.Play(t.Context()))

	tab := browsertest.OpenTab(t, exportGame(t, viewer.Game{Log: game.Log}))
	tab.Press(kb.End)
	tab.WaitForText(formatRowSelector("1")+" .state", `/^† tick \d+: crossed its own tail$/`)
	tab.WaitForText("#debug", `/^x+\n\[truncated/`)
}

func TestLastFrameShowsFinalMoveWinnerAndRanks(t *testing.T) {
	game := loadGame("enclosed")
	game.Log.Frames, game.Log.Events = game.Log.Frames[:186], game.Log.Events[:1] // the log now ends with the move that encloses seat 2
	tab := browsertest.OpenTab(t, exportGame(t, game)+"#tick=186&seat=2")
	tab.WaitForText("#result", `/Seat 1 \(a\) wins with 95 points/`)
	cellCountExpression := `$("#territories > path").getAttribute("d").split("M").length`
	cellCountBefore := browsertest.Eval[int](tab, cellCountExpression)
	tab.Press(kb.End)
	tab.WaitForText(formatRowSelector("1")+".winner", `/95\s+★ 1st/`)
	tab.WaitForText(formatRowSelector("2"), `/0\s+2nd\s+† tick 186: eaten by other player \(seat 1\)/`)
	if cellCountAfter := browsertest.Eval[int](tab, cellCountExpression); cellCountAfter <= cellCountBefore {
		t.Errorf("the winner has %d cells before its last move and %d after, expected an increase", cellCountBefore, cellCountAfter)
	}
	tab.WaitUntil(`$(".winner input:checked") === null && $$("#heads .head:not(.dead)").length === 1 && $$("#heads .dead").length === 1`)

	if ticks := browsertest.Eval[[]string](tab, `$$("#axes .x-label").map((label) => label.innerText)`); !slices.Equal(ticks, []string{"50", "100", "150"}) {
		t.Errorf("x axis labels are %q, expected 50, 100, 150", ticks)
	}
	tab.WaitUntil(`$$("#series > *").length === 2 && $$("#series-labels .badge").length === 2`)
	tab.Click("#plot")
	tab.WaitForText("#tick", "/^9[345]$/")
}

func TestTieListsEveryWinner(t *testing.T) {
	browsertest.OpenTab(t, exportGame(t, loadGame("contested-claim"))).WaitForText("#result", "/Seats 1 and 2 share first place with 63 points/")
}

func TestExportIsSelfContainedAndEscapesMarkup(t *testing.T) {
	const markup = `</script><img src=x onerror="throw 1">`
	game := loadReviewedGame()
	game.Title, game.LogPath, game.Log.Names["1"], game.Log.Frames[0].Players[0].Debug = markup, "private/my game.gz", markup, markup
	game.Log.Truncated, game.Log.Ended = true, false
	tab := browsertest.OpenTab(t, exportGame(t, game)+"#analyse=1")
	for _, selector := range []string{"h1", formatRowSelector("1"), "#seat-name", "#debug"} {
		tab.WaitForText(selector, "/<img/")
	}
	tab.WaitForText("#result", "/truncated after tick 277/")
	tab.WaitForText("#url-error", "/an exported page has no analysis/")
	tab.Press("ahr")
	tab.WaitUntil(`document.images.length + performance.getEntriesByType("resource").length === 0`)
	tab.WaitUntil(`!$("#page-data").textContent.includes("private") && $("#play-command").textContent.includes("--from='my game.gz' ")`)
}

func TestLongGameExportsSmallPageAndPlaysToEnd(t *testing.T) {
	game := loadGame("game-100")
	var page strings.Builder
	if err := game.Export(&page); err != nil || page.Len() > 1<<19 {
		t.Fatalf("export has %d bytes and error %v, expected at most 512 KiB and nil", page.Len(), err)
	}
	tab := browsertest.OpenTab(t, exportGame(t, game)+"#tick=2400")
	tab.Press("+++ ")
	tab.WaitForText("#tick", "/^2500$/")
	tab.WaitForText("#play", "/Play/")
	tab.WaitForText(formatRowSelector("1"), `/place-3\s+2990\s+★ 1st/`)
}
