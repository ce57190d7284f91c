package arena

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync/atomic"

	"paperio/bot"
	"paperio/internal/activetime"
	"paperio/replay"
	"paperio/world"
)

// inProcessContestant adapts a bot.Player to Contestant. It reports a panic as a fault of the bot.
type inProcessContestant struct {
	player     bot.Player
	getDebug   func() string
	replied    *atomic.Bool // shared by all games of the Entrant
	tick       int
	panicFault *replay.Fault
}

// newInProcessJoinFunc returns the Entrant.Join function of a bot written in Go.
func newInProcessJoinFunc(newPlayer bot.Factory) func(Setup) (Contestant, error) {
	replied := new(atomic.Bool)
	return func(setup Setup) (Contestant, error) {
		settings := setup.BotSettings()
		settings.Clock = activetime.Clock{}
		c := &inProcessContestant{replied: replied, tick: 1}
		c.callWithRecover(func() { c.player = newPlayer(setup.Board(), settings) })
		if debugger, ok := c.player.(bot.Debugger); ok {
			c.getDebug = func() (text string) {
				defer func() { _ = recover() }() // a panic in Debug is ignored, because logging must not change the game
				return debugger.Debug()
			}
		}
		return c, nil
	}
}

// callWithRecover calls botCode and stores any panic in c.panicFault. After a panic, later calls do nothing.
func (c *inProcessContestant) callWithRecover(botCode func()) {
	defer func() {
		if value := recover(); value != nil {
			stack := debug.Stack()
			c.panicFault = new(faultPanic.newFault(c.tick))
			c.panicFault.Exit = truncateLine(fmt.Append(nil, value))
			c.panicFault.Stderr = string(stack[:min(len(stack), maxFaultStderrBytes)])
		}
	}()
	if c.panicFault == nil {
		botCode()
	}
}

// RequestCommand implements Contestant.
func (c *inProcessContestant) RequestCommand(_ context.Context, view *world.State) (Answer, error) {
	answer := Answer{Debug: c.getDebug}
	c.tick = view.Tick
	c.callWithRecover(func() { answer.Command = min(c.player.Move(view), world.NoDirection) })
	if c.panicFault != nil {
		return Answer{}, faultPanic
	}
	if !c.replied.Load() { // a store on every move would cause cache line contention between concurrent games
		c.replied.Store(true)
	}
	return answer, nil
}

func (c *inProcessContestant) hasReplied() bool { return c.replied.Load() }

func (*inProcessContestant) takeStderr() string { return "" }

func (c *inProcessContestant) stop(stopReason) (faults faultList, stderrTail string) {
	if c.panicFault == nil {
		return nil, ""
	}
	return faultList{*c.panicFault}, c.panicFault.Stderr
}
