package viewer_test

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"paperio/internal/fixture"
	"paperio/internal/lab/browsertest"
	"paperio/internal/lab/explain"
	"paperio/internal/lab/viewer"
	"paperio/replay"
)

func TestVerdictShowsPlayedAndAdvisedMoves(t *testing.T) {
	server := startServer(t, viewer.Config{Adviser: newAdviser("classic")})
	server.AddGame(loadGame("enclosed"))
	tab := browsertest.OpenTab(t, server.URL+"#tick=277&seat=1&analyse=1")
	tab.WaitForText("#verdict", `/^Tick 277: Seat 1 played \w+; classic would go \w+\.$/`) // the played move leaves the board
	tab.WaitUntil(`$("#overlays .planned") !== null`)
	tab.WaitForText("#overlay-legend", "/the selected route/")

	tab.Press("r")
	tab.WaitForText("#review-summary", "/The review failed: .*policy/")
	if err := server.Close(); err != nil {
		t.Fatal(err)
	}
	tab.Press(kb.Home)
	tab.WaitForText("#verdict", "/paperlab has stopped/")
}

func TestAnalysisShowsPredictedRouteOfEachOpponent(t *testing.T) {
	server := startServer(t, viewer.Config{Adviser: newAdviser("quick")})
	server.AddGame(loadGame("game-100"))
	tab := browsertest.OpenTab(t, server.URL+"#tick=301&seat=2&analyse=1")
	tab.WaitForText("#prediction-rows", `/[RULD]\d.*model.*\d+% of \d\d moves/`)
	tab.WaitUntil(`document.querySelectorAll("#overlays .predicted").length === 5`)
	tab.WaitForText("#overlay-legend", "/an opponent's predicted route/")
}

func TestVerdictExplainsWhyEveryMoveIsFatal(t *testing.T) {
	position := fixture.ParseBoard(`
		. . . . .
		.a.aa a .
		A<.aa a .`)
	log := &replay.Log{Board: position.Board, IsBotInput: true}
	log.AddFrame(position)
	tab := browsertest.OpenTab(t, serveGame(t, viewer.Game{Title: "tick", Log: log})+"#analyse=1")
	tab.WaitForText("#verdict", "/every move is fatal: .*own tail.*leaves the board/")
	tab.WaitForText("#routes", "/not shown/")
}

func TestRouteScoresEqualTermSumsAndColumnsHaveDescriptions(t *testing.T) {
	tab := browsertest.OpenTab(t, serveGame(t, loadGame("game-1000")))
	parseFloat := func(text string) float64 { return fixture.Must(strconv.ParseFloat(text, 64)) }
	scoredRouteCount := 0
	for tick := 61; tick < 300; tick += 60 {
		setHash(tab, fmt.Sprintf("tick=%d&seat=5&analyse=1", tick))
		tab.WaitUntil(fmt.Sprintf(`$("#tick").innerText === "%d" && $("#analysis").ariaBusy === "false"`, tick))
		rows := browsertest.Eval[[][]string](tab, `$$("#routes tbody tr").map((row) => [...row.cells].slice(6).map((cell) => cell.innerText))`)
		for _, cells := range rows {
			if strings.Join(cells, "") == "" {
				continue
			}
			scoredRouteCount++
			score, ticks, sum := parseFloat(cells[0]), parseFloat(cells[1]), 0.0
			for term := range strings.SplitSeq(cells[2], ",") {
				sum += parseFloat(strings.Fields(term)[1])
			}
			if math.Abs(score-sum/ticks) > 0.02 {
				t.Errorf("tick %d: score, ticks and terms are %q, expected score = sum of terms / ticks", tick, cells)
			}
		}
	}
	if scoredRouteCount == 0 {
		t.Error("0 routes have a score, expected at least 1")
	}
	tab.Click("#analysis-tables summary")
	tab.WaitUntil(`String($$("#columns dt").map((dt) => dt.innerText)).startsWith($$("#routes th").map((th) => th.innerText) + ",points")`)
	tab.WaitUntil(`$$("#columns dd").every((dd) => dd.innerText.length > 20)`)
}

func TestEachHeatMapHasScaleCaptionAndTooltip(t *testing.T) {
	game := loadGame("enclosed")
	tab := browsertest.OpenTab(t, serveGame(t, game)+"#tick=97&seat=2")
	matrices := fixture.Must(explain.AnalyzeMove(game.Log, 97, "2", newAdviser("best"))).Matrices
	for _, matrix := range matrices {
		tab.Press("h")
		tab.WaitForText("#heat-caption", "/^The minimum number of ticks after tick 97 until "+matrix.Description+"/")
		tab.WaitForText("#heat-scale", `/^0–6\s+7–18.*\s61\+\s+never$/s`)
	}
	tab.Press("h")
	tab.WaitForText("#heat-legend", "/not shown/")

	tab.Press("h")
	corner := browsertest.Eval[[2]float64](tab, `(({ left, bottom }) => [left + 2, bottom - 2])($("#board").getBoundingClientRect())`)
	tab.Do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, corner[0], corner[1]))
	laterMatrices := fixture.Must(explain.AnalyzeMove(game.Log, 103, "2", newAdviser("best"))).Matrices
	valueBefore, valueAfter := matrices[0].Ticks[0][0], laterMatrices[0].Ticks[0][0]
	if valueBefore == valueAfter {
		t.Fatalf("cell (0, 0) has the value %d on both ticks, expected different values", valueBefore)
	}
	tab.WaitForText("#tooltip", fmt.Sprintf(`/^\(0, 0\) neutral\n▸ arrive: %d ticks/`, valueBefore))
	tab.Press(kb.ArrowRight, chromedp.ModifierShift)
	tab.WaitForText("#tooltip", fmt.Sprintf("/▸ arrive: %d ticks/", valueAfter))
}

func TestLegendDescribesBoardButtonsAndColumns(t *testing.T) {
	tab := browsertest.OpenTab(t, exportGame(t, loadGame("enclosed")))
	tab.Click("nav button")
	tab.WaitForText("#legend", "/Nitro.*Slowdown.*Saw.*route.*claim.*largest captures.*about to die.*Score.*Rank.*State.*Keys/s")
	tab.WaitUntil(`$$("#legend .sample .overlay").length === $$("[data-line], [data-area]").length`)
	tab.SaveScreenshot("legend")
}
