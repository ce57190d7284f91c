package viewer_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"

	"paperio/internal/lab/browsertest"
)

// measureCPUTime reports the browser's CPU time per step on the page of a 2500-tick game. runBatch performs stepCount steps.
func measureCPUTime(b *testing.B, stepCount int, runBatch func(*browsertest.Tab)) {
	tab := browsertest.OpenTab(b, exportGame(b, loadGame("game-100")))
	startCPUTime := tab.CPUTime()
	for b.Loop() {
		runBatch(tab)
	}
	b.ReportMetric(float64((tab.CPUTime()-startCPUTime).Milliseconds())/float64(b.N*stepCount), "cpu-ms/step")
}

func BenchmarkLoad(b *testing.B) {
	measureCPUTime(b, 1, func(tab *browsertest.Tab) {
		tab.Do(chromedp.Reload())
		browsertest.Eval[float64](tab, "new Promise(requestAnimationFrame)")
	})
}

// BenchmarkScrub seeks to a distant tick in each step, so that the whole board is repainted.
// The stride, 977, is coprime with the tick count.
func BenchmarkScrub(b *testing.B) {
	const stepCount = 50
	measureCPUTime(b, stepCount, func(tab *browsertest.Tab) {
		browsertest.Eval[chromedp.Void](tab, fmt.Sprintf(`(async () => {
			for (let step = 0; step < %d; step++) {
				$("#scrubber").value = (step * 977) %% 2500;
				$("#scrubber").dispatchEvent(new Event("input"));
				await new Promise(requestAnimationFrame);
			}
		})()`, stepCount))
	})
}
