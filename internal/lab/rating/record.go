package rating

import (
	"cmp"
	"fmt"
	"strconv"

	"paperio/arena"
	"paperio/bot"
	"paperio/internal/features"
	"paperio/replay"
	"paperio/world"
)

// pointsPerStep is the number of points that an average bot scores per step (a move of one cell).
// It corresponds to 2500 points in a game of 2500 ticks.
const pointsPerStep = 6

// move is a command that a bot gave or failed to give.
type move struct {
	frame  int
	played world.Direction
	// noCommandReason is Disconnected or NoCommand if there was no command, and is otherwise empty.
	noCommandReason Reason
	stationaryTicks int    // for NoCommand
	memory          []byte // the cached result of History.GetMemory
}

// record holds one player's moves and death tick, as read from a log.
type record struct {
	log       *replay.Log
	key       string // the player's key in log
	moves     []move // only the moves that the player's bot chose itself
	deathTick int    // 0 if the player survived
	endTick   int    // the game's MAX_TICK_COUNT
	position  *features.Position
}

func newRecord(log *replay.Log, key string, settings bot.Settings) *record {
	gameLength, _ := log.GameLength()
	return &record{
		log: log, key: key, moves: findMoves(log, key), deathTick: FindDeathTick(log, key),
		endTick:  max(cmp.Or(gameLength, settings.MaxTicks, bot.FinalTicks), log.Frames[len(log.Frames)-1].Tick+1),
		position: features.NewPosition(log.Board),
	}
}

// findMoves returns the moves that the player's bot chose. Consecutive ticks in which the player was stationary count as one move.
func findMoves(log *replay.Log, key string) (moves []move) {
	disconnectTick, isDisconnected := log.DisconnectedAt(key)
	for i := range log.Frames {
		frame := &log.Frames[i]
		played, isKnown := log.Command(i, key)
		if !isKnown || frame.Player(key).Origin != replay.Chosen {
			continue
		}
		switch lastIndex := len(moves) - 1; {
		case isDisconnected && frame.Tick >= disconnectTick:
			return append(moves, move{frame: i, played: world.NoDirection, noCommandReason: Disconnected})
		case played != world.NoDirection:
			moves = append(moves, move{frame: i, played: played})
		case lastIndex >= 0 && moves[lastIndex].noCommandReason == NoCommand:
			moves[lastIndex].stationaryTicks++
		default:
			moves = append(moves, move{frame: i, played: played, noCommandReason: NoCommand, stationaryTicks: 1})
		}
	}
	return moves
}

// estimatePoints returns the points that an average bot scores in tickCount ticks.
func (r *record) estimatePoints(tickCount int) float64 {
	return pointsPerStep * float64(tickCount) / float64(r.log.Board.StepTicks(r.log.Board.Speed))
}

// estimateDeathCost returns the two parts of the points that player 0 of view loses
// by dying: the points for closing its current loop, and the expected points of the remaining ticks.
func (r *record) estimateDeathCost(view *world.State) (openLoop, restOfGame float64) {
	r.position.Update(view)
	return float64(r.position.Points()[0]) - float64(view.Players[0].Score), r.estimatePoints(r.endTick - view.Tick)
}

// describeDeath returns the tick of the player's death, and its cause if the log records one.
func (r *record) describeDeath() string {
	for _, event := range r.log.Events {
		if strconv.Itoa(event.Player.Seat) == r.key {
			return fmt.Sprintf("died at tick %d: %s", r.deathTick, arena.DescribeCause(event))
		}
	}
	return fmt.Sprintf("died at tick %d", r.deathTick)
}

// FindDeathTick returns the tick in which the player with key died, or 0 if it survived.
func FindDeathTick(log *replay.Log, key string) int {
	state := world.NewState(log.Board)
	log.Frames[len(log.Frames)-1].Load(state)
	if !log.IsBotInput {
		state.Step()
	}
	if seat := state.FindSeat(key); seat >= 0 && state.Players[seat].Alive {
		return 0
	}
	return log.LastTick(key)
}
