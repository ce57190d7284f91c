package bot

import "paperio/world"

// Player plays one game. Serve runs a Player over the engine's protocol, and package arena runs a Player in process.
type Player interface {
	// Move returns a command for view.Players[0], which is centered on a cell. The
	// view is the state that the protocol sends to that player, and is valid only during the call.
	Move(view *world.State) world.Direction
}

// Debugger is a Player that can describe its last move, for the "debug" field of a reply.
type Debugger interface {
	Debug() string
}

// memoryRestorer is a Player that can restore the state that it keeps between moves.
// Serve passes the "bot_memory" field of a tick message to RestoreMemory before calling Move.
type memoryRestorer interface {
	RestoreMemory(data []byte) error
}

// Factory creates a Player for each new game.
type Factory func(board world.Board, settings Settings) Player

// LegalMove returns a move that is not a reversal and, if possible, neither
// leaves the board nor enters the player's own tail. It does no search.
func LegalMove(view *world.State) world.Direction {
	player := &view.Players[0]
	ahead := player.Direction % world.Directions
	for _, move := range [...]world.Direction{ahead, ahead.TurnLeft(), ahead.TurnRight()} {
		if view.Open(player, move) {
			return move
		}
	}
	return ahead
}
