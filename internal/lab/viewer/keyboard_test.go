package viewer_test

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"paperio/internal/lab/browsertest"
)

func TestSpaceActivatesKeyboardFocusedControl(t *testing.T) {
	tab := browsertest.OpenTab(t, serveGame(t, loadGame("enclosed"))+"#tick=97")
	tab.Do(chromedp.Focus(chromedp.CSS("#next-move")))
	tab.Press(" ")
	tab.WaitUntil(`$("#tick").innerText === "103" && $("#play").innerText === "Play"`)
	tab.Do(chromedp.Focus(chromedp.CSS("#analyse")))
	tab.Press(" ")
	tab.WaitForText("#verdict", "/^Tick 103/")
	tab.WaitForText("#play", "/Play/")

	// Tab focuses the heat map's select element, and then each route's row.
	tab.Press(kb.Tab + kb.Tab + kb.Tab)
	tab.WaitUntil(`document.activeElement === $$("#routes tbody tr")[1] && document.activeElement.ariaCurrent === "true"`)
}

func TestDKeyVisitsEveryDeathOnAnyKeyboardLayout(t *testing.T) {
	tab := browsertest.OpenTab(t, exportGame(t, loadGame("mutual-tail-cut")))
	tab.WaitUntil(`document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "в", code: "KeyD", bubbles: true }))`)
	tab.WaitUntil(`location.hash === "#tick=54&seat=1"`)
	tab.Press("d")
	tab.WaitUntil(`location.hash === "#tick=54&seat=2"`)
	tab.Press("D")
	tab.WaitUntil(`location.hash === "#tick=54&seat=1"`)
}

func TestSaveTickIsDisabledForDeadPlayer(t *testing.T) {
	tab := browsertest.OpenTab(t, serveGame(t, loadGame("enclosed"))+"#tick=187&seat=2&analyse=1")
	tab.WaitUntil(`$("#save-tick").disabled`)
	tab.WaitForText("#verdict", "/Seat 2 has no move/")
	tab.Press(kb.ArrowLeft)
	tab.WaitUntil(`HTMLAnchorElement.prototype.click = async function () { window.saved = await (await fetch(this.href)).text(); }`)
	tab.Click("#save-tick")
	tab.WaitUntil(`window.saved?.includes('"tick_num":181')`)
}

func TestSpaceTogglesPlaybackAfterMouseClick(t *testing.T) {
	tab := browsertest.OpenTab(t, serveGame(t, loadGame("game-100"))+"#tick=97")
	tab.WaitUntil(`(window.clickCount = 0, $("main").addEventListener("click", () => clickCount++)) ?? true`)
	selectors := []string{"#next-move", "#event-buttons button", "#play-on summary"}
	for _, selector := range selectors {
		tab.Click(selector)
		tab.Press(" ")
		tab.WaitForText("#play", "/Pause/")
		tab.Press(" ")
		tab.WaitForText("#play", "/Play/")
	}
	if clickCount := browsertest.Eval[int](tab, "clickCount"); clickCount != len(selectors) {
		t.Errorf("controls were activated %d times, expected %d", clickCount, len(selectors))
	}

	tab.Click("#previous-move")
	tab.Press(kb.Tab + " ") // activates #previous-tick
	tab.WaitUntil(`clickCount === 5 && $("#play").innerText === "Play"`)
}
