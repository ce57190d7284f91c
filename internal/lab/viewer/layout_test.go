package viewer_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"paperio/arena"
	"paperio/internal/fixture"
	"paperio/internal/lab/browsertest"
	"paperio/internal/lab/viewer"
	"paperio/replay"
	"paperio/world"
)

func TestNoTextOverflowsOnAnyScreen(t *testing.T) {
	game := loadGame("game-1015")
	name := "python3 " + strings.Repeat("subdir/", 6) + "bot.py --fast"
	game.Log.Names["4"], game.Log.Scores[name] = name, 98765
	tab := browsertest.OpenTab(t, serveGame(t, game)+"#tick=900&seat=4")
	for _, screen := range browsertest.Screens {
		tab.SetScreen(screen)
		tab.WaitForText(formatRowSelector("4"), `/bot.py --fast\s+98765\s.*\(seat 5\)/s`)
		tab.WaitForText("#seat-name", "/python3.*--fast/")
		tab.WaitUntil(`document.documentElement.scrollWidth <= innerWidth`)
		tab.WaitUntil(`$$("#players td, #seat-name").every((cell) => cell.scrollWidth <= cell.clientWidth && cell.scrollHeight <= cell.clientHeight)`)
		isDark := browsertest.Eval[bool](tab, `[document.body, $("#cells")].every((element) => parseInt(getComputedStyle(element).backgroundColor.slice(4)) < 128)`)
		if isDark != (screen.Scheme == "dark") {
			t.Errorf("%s: isDark is %v, expected the %s scheme", screen.Name, isDark, screen.Scheme)
		}
		tab.SaveScreenshot("end-" + screen.Name)
	}
}

func TestEventButtonsStayNearBoardOnPhone(t *testing.T) {
	tab := browsertest.OpenTab(t, exportGame(t, loadGame("game-1015")))
	tab.SetScreen(browsertest.Phone)
	const gapExpression = `$("#event-buttons").getBoundingClientRect().top - $("#board").getBoundingClientRect().bottom`
	startGap := browsertest.Eval[float64](tab, gapExpression)
	tab.Press(kb.End)
	tab.WaitForText(formatRowSelector("1"), "/faced the border/")
	if endGap := browsertest.Eval[float64](tab, gapExpression); endGap != startGap || startGap > 100 {
		t.Errorf("the buttons are %v px below the board at the start and %v px at the end, expected equal gaps of at most 100 px", startGap, endGap)
	}
}

func TestLabelsAreLegibleOnLargestBoard(t *testing.T) {
	simple := fixture.Must(arena.ParseEntrant("simple"))
	game := &arena.Game{Setup: arena.Final(), Log: &replay.Log{}, Seats: []arena.Entrant{simple, simple, simple}}
	game.Ticks, game.Cols, game.Rows = 60, world.MaxSide, world.MaxSide
	fixture.Must(game.Play(t.Context()))
	tab := browsertest.OpenTab(t, exportGame(t, viewer.Game{Title: "large", Log: game.Log})+"#tick=50&seat=2")
	tab.SetScreen(browsertest.Phone)
	tab.WaitUntil(`$$("#labels .badge").filter((label) => parseFloat(getComputedStyle(label).fontSize) >= 10).length === 3`)
	tab.WaitUntil(`$$("#labels .badge").filter((label) => getComputedStyle(label).outlineStyle !== "none").map((label) => label.innerText).join() === "2"`)
	tab.SaveScreenshot("large-phone")
}

// padToLargestBoard puts an ASCII board at the top left of a board of world.MaxSide columns and rows.
func padToLargestBoard(asciiBoard string) string {
	rows := strings.Split(strings.TrimSpace(asciiBoard), "\n")
	rows = append(rows, make([]string, world.MaxSide-len(rows))...)
	for i, row := range rows {
		row = strings.TrimSpace(row)
		row += strings.Repeat(" ", len(row)%2)
		rows[i] = row + strings.Repeat(". ", world.MaxSide-len(row)/2)
	}
	return strings.Join(rows, "\n")
}

func TestLabelsCoverNoHeadInCollisionOnLargestBoard(t *testing.T) {
	position := fixture.ParseBoard(padToLargestBoard(`
		C>c . . . . . b . . . . .
		. . . . . . . .b. . . . .
		. . . . . . . .b. . . . .
		. . . . . . . .b. . . . .
		. . . . . . . Bv. . . . .
		. . . . . . . A^D<.d.dd .
		. . . . . . . .a. . . . .
		. . . . . . . a . . . . .`))
	log := &replay.Log{Board: position.Board, IsBotInput: true}
	log.AddFrame(position)
	tab := browsertest.OpenTab(t, exportGame(t, viewer.Game{Title: "collision", Log: log}))
	for _, screen := range []browsertest.Screen{browsertest.Laptop, browsertest.Phone} {
		tab.SetScreen(screen)
		tab.WaitUntil(`(() => {
			const getBounds = (element) => element.getBoundingClientRect();
			const overlaps = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
			const [labels, heads, board] = [$$("#labels .badge").map(getBounds), $$(".head").map(getBounds), getBounds($("#board"))];
			return labels.length === 4 && labels.every((label) =>
				label.top >= board.top && label.left >= board.left && ![...heads, ...labels].some((other) => overlaps(label, other)));
		})()`)
		tab.SaveScreenshot("collision-" + screen.Name)
	}
}

func TestRouteTableFitsBesideBoard(t *testing.T) {
	tab := browsertest.OpenTab(t, serveGame(t, loadGame("game-100"))+"#tick=301&seat=2")
	// The response is rewritten to produce the widest possible table: every route is long, and all of its score terms are nonzero.
	tab.WaitUntil(`window.fetch = ((fetch) => async (path) => {
		const response = await fetch(path);
		if (!path.startsWith("analysis")) return response;
		const analysis = await response.json();
		for (const option of analysis.options) option.value = -1234.5;
		for (const route of analysis.options.flatMap((option) => option.routes)) {
			Object.assign(route, { steps: "R1 U12 L3 D4 R2 D1 L10 U2", closes: true, score: 12.34, ticks: 123, risk: 1e9 });
			for (const term of route.terms) term.points = -123.4;
			analysis.terms_in_play = [...route.terms.keys()];
		}
		return Response.json(analysis);
	})(fetch)`)
	tab.Press("a")
	tab.WaitForText("#routes", "/breakout/")
	for _, height := range []int64{720, 1024} { // a taller window has a larger board and narrower panels
		tab.SetScreen(browsertest.Screen{Width: 1280, Height: height, Scheme: "light"})
		tab.WaitUntil(`$("#routes").offsetWidth <= $("#routes").parentNode.clientWidth && document.documentElement.scrollWidth <= innerWidth`)
		tab.SaveScreenshot(fmt.Sprint("routes-", height))
	}
}

func TestStepButtonsAndDebugTextAreVisibleTogetherOnPhone(t *testing.T) {
	game := loadGame("game-100")
	for i := range game.Log.Frames[:100] {
		frame := &game.Log.Frames[i]
		frame.Player("1").Debug = fmt.Sprint("debug of tick ", frame.Tick)
	}
	tab := browsertest.OpenTab(t, exportGame(t, game)+"#tick=61")
	tab.SetScreen(browsertest.Phone)
	tab.WaitUntil(`$("#debug").scrollIntoView() ?? true`)
	const bothVisibleExpression = `[$("#debug"), $("#next-move")].every((element) => {
		const { left, top, height } = element.getBoundingClientRect();
		return document.elementFromPoint(left + 10, top + height / 2) === element;
	})`
	tab.WaitUntil(bothVisibleExpression)
	tab.Click("#next-move")
	tab.WaitForText("#debug", "/^debug of tick 67$/")
	tab.WaitUntil(bothVisibleExpression)
	tab.SaveScreenshot("debug-phone")
}
