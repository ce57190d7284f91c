package viewer_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/google/go-cmp/cmp"

	"paperio/internal/fixture"
	"paperio/internal/lab/browsertest"
	"paperio/internal/lab/explain"
	"paperio/internal/lab/rating"
)

func TestExportIncludesReview(t *testing.T) {
	game := loadReviewedGame()
	game.SelectedSeatKey = "2"
	tab := browsertest.OpenTab(t, exportGame(t, game))
	tab.WaitForText("#chart-caption", "/expected final score/")
	tab.WaitUntil(`$$("#series path").length === 2 && $$("#mistake-markers button").length === 2`)
	tab.WaitForText("#review-summary", `/31 moves of seat 2, best finds 5 clear mistakes \(▼ marks 2 of them\).*140 points/`)
	tab.WaitForText("#mistakes tbody", `/^151\s+left\s+up\s+90\s+let an opponent score\s+61\s/`)

	tab.Click("#mistakes tbody tr")
	tab.WaitForText("#tick", "/^151$/")
	tab.WaitForText("#mistake-detail", `/^The move at tick 151 lost 90 points: it let an opponent score \(30 points instead of 0\).$/`)
	tab.WaitForText("#mistake-comparison", `/own points\s+30.0\s+90.0\s+\+60.0\n.*idle steps\s+4.2\s+1.1\s+-3.1\n.*16 playouts.* 2.5.$/s`)
	tab.WaitForText("#overlay-legend", `/better: up\s+played: left/`)
	tab.WaitUntil(`$("#overlays .played .line").getTotalLength() === 2 && $("#overlays .better .line").getTotalLength() === 3`)
	tab.Click("#play-on summary")
	tab.WaitForText("#play-command", "/^paperlab play --from=enclosed.visio.gz --tick 151 --seat 2$/")
	tab.WaitForText("#match-command", "/^paperlab match --from=enclosed.visio.gz --tick 151 --move 2=up --view$/")
	tab.WaitForText("#play-on-form", "/not shown/")
	tab.Click("#commands button")
	tab.WaitUntil(`String(getSelection()).startsWith("paperlab play")`)

	tab.Click("#mistake-markers button:last-child")
	tab.WaitForText("#tick", "/^61$/")
	tab.Press("m")
	tab.WaitForText(`#mistakes tr[aria-current="true"]`, "/^151/")
	tab.SetScreen(browsertest.Phone)
	tab.WaitUntil(`scrollTo(0, 9999) ?? $("#board").getBoundingClientRect().top < 0`)
	tab.Click("#mistakes tbody tr")
	tab.WaitUntil(`$("#board").getBoundingClientRect().top > -1`)
	tab.Press("1")
	tab.WaitForText("#review-summary", "/no review of seat 1/")
	tab.WaitUntil(`$$("#mistake-markers *, #overlays *, #mistake-comparison *").length === 0`)
}

func TestPlayedAndBetterRoutesAreBothVisibleOnSharedCells(t *testing.T) {
	game := loadReviewedGame()
	mistake := &game.Reviews[0].Mistakes[0]
	mistake.PlayedRoute = mistake.BetterRoute
	tab := browsertest.OpenTab(t, exportGame(t, game)+"#tick=151&seat=2")
	tab.SaveScreenshot("shared-route")
	for _, kind := range []string{"played", "better"} {
		// The route must be the topmost element at two points: one on its vertical segment, and one on its horizontal segment.
		tab.WaitUntil(fmt.Sprintf(`[0.8, 2].every((length) => {
			const line = $("#overlays .%s .line");
			const { x, y } = DOMPoint.fromPoint(line.getPointAtLength(length)).matrixTransform(line.getScreenCTM());
			return document.elementsFromPoint(x, y).find((element) => element.matches(".overlay *"))?.parentNode === line.parentNode;
		})`, kind))
	}
}

func TestServerReviewsSeatOnDemandAndCachesReview(t *testing.T) {
	url := serveGame(t, loadGame("mutual-tail-cut"))
	tab := browsertest.OpenTab(t, url+"#seat=2")
	tab.Click("#start-review")
	tab.WaitForText("#review-summary", `/^In \d+ moves of seat 2, best finds/`)
	tab.WaitForText("#chart-caption", "/expected final score/")
	tab.WaitUntil(`location.hash.includes("chart=prospects")`)
	tab.Do(chromedp.Reload())
	tab.WaitForText("#review-summary", "/moves of seat 2/")
	tab.WaitForText("#export", "/Export/")
	if _, page := sendRequest(t, http.MethodGet, url+"export"); !strings.Contains(page, `"mistakes":`) {
		t.Error(`exported page does not contain "mistakes", expected the cached review`)
	}
}

// checkBreakdown compares the breakdown table in the element at selector with comparison.
func checkBreakdown(t *testing.T, tab *browsertest.Tab, selector string, comparison *rating.Comparison) {
	t.Helper()
	expected := [][]string{{"Points", comparison.Played + " (played)", comparison.Better + " (adviser)", "Difference"}}
	for _, row := range comparison.Breakdown {
		expected = append(expected, []string{
			row.Name, fmt.Sprintf("%.1f", row.Played), fmt.Sprintf("%.1f", row.Better), fmt.Sprintf("%+.1f", row.Difference()),
		})
	}
	tab.WaitForText(selector, "/total/")
	actual := browsertest.Eval[[][]string](tab, `$$("`+selector+` .breakdown tr").map((row) => [...row.cells].map((cell) => cell.innerText))`)
	if diff := cmp.Diff(expected, actual); diff != "" {
		t.Errorf("the table in %s differs from the result of explain.AnalyzeMove (-expected +actual):\n%s", selector, diff)
	}
}

func TestAnalysisAndReviewShowSameBreakdownAndMoveAsExplain(t *testing.T) {
	game := loadGame("enclosed")
	url := serveGame(t, game)
	analysisTab := browsertest.OpenTab(t, url+"#seat=1") // loaded before the review, so it does not show the review
	reviewTab := browsertest.OpenTab(t, url+"#seat=1&analyse=1")
	reviewTab.Press("r")
	reviewTab.WaitForText("#mistakes", "/left the board/") // seat 1 leaves the board, which is a mistake for any adviser
	ticks := browsertest.Eval[[]int](reviewTab, `$$("#mistakes button").map((button) => Number(button.innerText))`)
	for _, tick := range ticks[:min(len(ticks), 3)] {
		analysis := fixture.Must(explain.AnalyzeMove(game.Log, tick, "1", newAdviser("best")))
		for selector, tab := range map[string]*browsertest.Tab{"#analysis-comparison": analysisTab, "#mistake-comparison": reviewTab} {
			tab.BringToFront()
			setHash(tab, fmt.Sprintf("tick=%d&seat=1&analyse=1", tick))
			tab.WaitForText("#verdict", fmt.Sprintf("/^Tick %d: .* best would go %s. The move lost/", tick, analysis.Command))
			checkBreakdown(t, tab, selector, analysis.Comparison)
			tab.SaveScreenshot(fmt.Sprint(selector[1:], "-", tick))
		}
		reviewTab.WaitUntil(fmt.Sprintf(`$("#overlay-legend").textContent.includes("better: %s") && $("#analysis-comparison").hidden`, analysis.Command))
	}
}
