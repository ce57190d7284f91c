package results

import (
	"paperio/arena"
	"paperio/world"
)

// Commands holds a player's direction at each decision, that is, each time the player could turn. A byte
// packs three directions as base-5 digits; the digit 4 is world.NoDirection.
type Commands []byte

var digitWeights = [...]byte{1, commandBase, commandBase * commandBase}

const commandBase = byte(world.NoDirection) + 1

func (c *Commands) set(index int, d world.Direction) {
	if index%len(digitWeights) == 0 {
		*c = append(*c, 0)
	}
	(*c)[index/len(digitWeights)] += byte(d) * digitWeights[index%len(digitWeights)]
}

func (c Commands) get(index int) world.Direction {
	if index/len(digitWeights) >= len(c) {
		return world.NoDirection
	}
	return world.Direction(c[index/len(digitWeights)] / digitWeights[index%len(digitWeights)] % commandBase)
}

// decisionCounter counts each seat's decisions during a game. A decision is a tick in which the player can turn.
type decisionCounter struct {
	decisionCounts [world.MaxPlayers]int
	cannotTurn     [world.MaxPlayers]bool // true if the player was between cells or dead at the start of the tick
}

// update calls visit for each seat whose player could turn in the last tick. state is the state after that tick.
func (c *decisionCounter) update(state *world.State, visit func(seat, decisionIndex int)) {
	for seat := range state.Players {
		if !c.cannotTurn[seat] {
			visit(seat, c.decisionCounts[seat])
			c.decisionCounts[seat]++
		}
		c.cannotTurn[seat] = !state.NeedsCommand(seat)
	}
}

// recordCommands returns a slice that is filled with each seat's commands while game is played.
func recordCommands(game *arena.Game) []Commands {
	commands := make([]Commands, len(game.Seats))
	var counter decisionCounter
	game.OnTick = func(state *world.State) {
		counter.update(state, func(seat, decisionIndex int) { commands[seat].set(decisionIndex, state.Players[seat].Direction) })
	}
	return commands
}
