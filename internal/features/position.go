// Package features encodes a position as a network's inputs, and computes the
// mask of allowed moves. Training and the bot both use it.
package features

import (
	"paperio/internal/returnpath"
	"paperio/world"
)

// The values of Position.Styles.
const (
	PlannerStyle = 0 // the seat follows planned loops, as the contest's bots do
	PolicyStyle  = 1 // the seat plays as a trained policy does
	UnknownStyle = 0.5
)

// Position holds the precomputed data that is used to encode every seat's inputs: each player's shortest
// return path to its territory, and the earliest time at which its tail can be cut.
type Position struct {
	// Styles holds the play style of each seat, from PlannerStyle to PolicyStyle. Update does not change it.
	Styles SeatValues

	state  *world.State
	seats  [world.MaxPlayers]player
	living []*player
	owned  world.Set

	finder   returnpath.Finder
	encloser returnpath.Encloser
	tail     []world.Cell
	encoder  encoder
}

// NewPosition allocates the buffers for positions on board b.
func NewPosition(b world.Board) *Position {
	p := &Position{
		living: make([]*player, 0, world.MaxPlayers), owned: world.NewSet(b),
		finder: returnpath.Finder{Board: b}, encloser: returnpath.Encloser{Board: b},
		tail: make([]world.Cell, 0, b.CellIndexCount()+2*returnpath.MaxSteps),
	}
	for i := range p.seats {
		p.seats[i].path, p.seats[i].forecast.straightPath = returnpath.New(b), returnpath.New(b)
		for victim := range p.seats[i].enclosures {
			p.seats[i].enclosures[victim].path = returnpath.New(b)
		}
	}
	p.encoder = newEncoder(p, b)
	return p
}

// Update recomputes p for state, which must not change while p is in use.
func (p *Position) Update(state *world.State) {
	p.state, p.living = state, p.living[:0]
	p.owned.Clear()
	for seat := range state.Players {
		if statePlayer := &state.Players[seat]; statePlayer.Alive {
			p.seats[seat].reset(statePlayer, seat, state.Board)
			p.living = append(p.living, &p.seats[seat])
			p.owned.Union(&statePlayer.Territory)
		}
	}
	for _, livingPlayer := range p.living {
		p.findReturnPath(livingPlayer)
		livingPlayer.cutTime = world.Never
		for _, opponent := range p.living {
			if opponent != livingPlayer {
				opponent.tailArrivals[livingPlayer.seat] = opponent.computeArrivalTime(livingPlayer.Tail.Cells, world.Never)
				livingPlayer.cutTime = min(livingPlayer.cutTime, opponent.tailArrivals[livingPlayer.seat])
			}
		}
	}
}

// State returns the state given to the last Update.
func (p *Position) State() *world.State { return p.state }

func (p *Position) findReturnPath(owner *player) {
	owner.path.Cells, owner.closeTime = owner.path.Cells[:0], world.Never
	p.finder.SearchState = owner.searchStart
	p.finder.Find(&owner.path, owner.Territory.Rows(), owner.nextCell, owner.Direction, returnpath.MaxSteps, returnpath.NoSafetyConstraint)
	p.computeClaim(&owner.path, owner)
	if owner.isLoopClosedBy(&owner.path) {
		owner.closeTime = owner.computeTimeAfterSteps(len(owner.path.Cells) - 1)
	}
}

// computeClaim sets path.Claim to the cells that owner would capture by the return path, and path.Points to the points for those cells.
func (p *Position) computeClaim(path *returnpath.Path, owner *player) {
	if !owner.isLoopClosedBy(path) {
		path.SetClaimToTail(&owner.Tail)
		return
	}
	newCells := path.Cells
	if owner.Tail.Len() > 0 && newCells[0] == owner.Cell {
		newCells = newCells[1:]
	}
	p.tail = append(append(p.tail[:0], owner.Tail.Cells...), newCells...)
	path.ComputeClaim(p.state, &owner.Territory, &p.owned, p.tail)
}
