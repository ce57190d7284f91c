package bot

import (
	"cmp"
	"time"

	"paperio/world"
)

// timeManager stops a search that would exceed the time limits on a slow machine. On a machine that is
// fast enough it never stops a search, so the same input gives the same replies.
type timeManager struct {
	settings     *Settings
	totalElapsed time.Duration
	moveStart    time.Time
	moveBudget   time.Duration
}

const (
	replyLimitFraction = 0.4 // the fraction of Settings.ReplyLimit that one move may use
	totalLimitFraction = 0.7 // the fraction of Settings.TotalLimit that all moves may use; the remainder is for I/O, start-up and budget overruns
	maxBudgetFactor    = 4   // one move may use at most maxBudgetFactor * remainingTime / remainingMoves
	reserveMoveCount   = 50  // added to remainingMoves, because the game may be longer than expected
)

func (m *timeManager) startMove(view *world.State) {
	remainingTicks := max(cmp.Or(m.settings.MaxTicks, FinalTicks)-view.Tick, 0)
	remainingMoves := float64(remainingTicks)/float64(view.StepTicks(view.Speed)) + reserveMoveCount
	remainingTime := totalLimitFraction*float64(m.settings.TotalLimit) - float64(m.totalElapsed)
	m.moveStart = m.settings.Now()
	m.moveBudget = time.Duration(min(replyLimitFraction*float64(m.settings.ReplyLimit), maxBudgetFactor*remainingTime/remainingMoves))
}

// resumeMove restarts the timer with the last move's budget.
func (m *timeManager) resumeMove() { m.moveStart = m.settings.Now() }

func (m *timeManager) elapsedTime() time.Duration { return m.settings.Now().Sub(m.moveStart) }

func (m *timeManager) isTimedOut() bool { return m.elapsedTime() > m.moveBudget }

func (m *timeManager) endMove() { m.totalElapsed += m.elapsedTime() }
