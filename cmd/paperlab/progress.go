package main

import (
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
)

const progressRedrawInterval = 100 * time.Millisecond

// progressBar is a progress bar that shows the estimated remaining time. It is drawn only if stderr
// is a terminal. Its methods ignore rendering errors, which must not abort the command.
type progressBar struct{ bar *progressbar.ProgressBar }

// newCountingProgressBar returns a progress bar that also shows the number of completed steps.
func newCountingProgressBar(label string, stepCount int) progressBar {
	return progressBar{newBar(label, stepCount, progressbar.OptionShowCount())}
}

func newBar(label string, stepCount int, options ...progressbar.Option) *progressbar.ProgressBar {
	return progressbar.NewOptions(max(stepCount, 1), append(options,
		progressbar.OptionSetDescription(label), progressbar.OptionSetWriter(os.Stderr),
		progressbar.OptionSetVisibility(isTerminal(os.Stderr)),
		progressbar.OptionSetPredictTime(true), progressbar.OptionClearOnFinish(),
		progressbar.OptionThrottle(progressRedrawInterval), progressbar.OptionSetRenderBlankState(true))...)
}

func (p progressBar) addStep()  { _ = p.bar.Add(1) }
func (p progressBar) clearBar() { _ = p.bar.Clear() }

func (p progressBar) setProgress(completedSteps int, label string) {
	p.bar.Describe(label)
	_ = p.bar.Set(completedSteps)
}

// trackSubtask returns a progress callback for one subtask. Over the whole subtask, the callback adds stepCount steps to the bar.
func (p progressBar) trackSubtask(stepCount int) func(completedCount, totalCount int) {
	addedSteps := 0
	return func(completedCount, totalCount int) {
		targetSteps := stepCount * completedCount / totalCount
		_ = p.bar.Add(targetSteps - addedSteps)
		addedSteps = targetSteps
	}
}
