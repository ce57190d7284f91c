package arena

import (
	"context"

	"paperio/world"
)

// Contestant supplies the commands of one player in one game. A bot written in Go need not implement Contestant: see InProcess.
type Contestant interface {
	// RequestCommand returns a command for view.Players[0]. An error disconnects the contestant for the rest of the game.
	RequestCommand(ctx context.Context, view *world.State) (Answer, error)
}

// Answer is a contestant's reply to a tick message.
type Answer struct {
	Command world.Direction
	Debug   func() string // returns the debug text; may be nil; called only if the game is logged, and before the next request
}

// managedContestant is a Contestant that this package implements, starts and stops.
type managedContestant interface {
	Contestant
	// hasReplied reports whether the bot has replied in any game of its Entrant.
	hasReplied() bool
	// takeStderr returns the stderr output since the previous call.
	takeStderr() string
	// stop terminates the bot, and returns its faults and the last bytes of its stderr output. Game.Play calls stop once.
	stop(reason stopReason) (faults faultList, stderrTail string)
}

// stopReason specifies why a managedContestant is stopped.
type stopReason int

const (
	stopSurvived     stopReason = iota // the game is over, and the player is alive
	stopDied                           // the game is over, and the player is dead
	stopDisconnected                   // the bot had a fault that disconnects it
)
