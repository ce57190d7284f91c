package search

import (
	"slices"

	"paperio/eval"
	"paperio/routes"
	"paperio/world"
)

// playout is one simulated continuation of the root position. A seat is an index into state.Players; the bot is seat 0.
type playout struct {
	state      *world.State
	plan       *plan
	index      int // the index among the plan's playouts
	moveCount  int // the number of moves that the bot has made
	isFinished bool

	// The seeds of samplers depend on index but not on plan. These common random numbers reduce the variance of the difference between two plans' gains.
	samplers      [world.MaxPlayers]stratifiedSampler
	moveHashes    [world.MaxPlayers]uint64          // the hash of each seat's moves so far
	evaluations   [world.MaxPlayers]eval.Evaluation // valid for the seats that need a command
	routes        [world.MaxPlayers]routes.Route    // each seat's moves until it closes a loop
	hasClosedLoop [world.MaxPlayers]bool

	components eval.Components // the components of the bot's gain from the root to the bot's latest evaluation
	result     lambdaReturn
	breakdown  eval.Breakdown
	bonuses    []world.Bonus // the bonuses on the board at the last call of countBonuses
}

func newPlayout(board world.Board, stepCount int) playout {
	p := playout{state: world.NewState(board)}
	p.bonuses = make([]world.Bonus, 0, cap(p.state.Bonuses))
	for seat := range p.routes {
		p.routes[seat] = make(routes.Route, 0, stepCount)
	}
	return p
}

func (p *playout) reset(root *world.State, plan *plan, index int, seed uint32) {
	*p = playout{
		state: p.state, plan: plan, index: index, routes: p.routes,
		result: lambdaReturn{weight: 1}, bonuses: append(p.bonuses[:0], root.Bonuses...),
	}
	p.state.CopyFrom(root)
	for seat := range p.samplers {
		p.samplers[seat] = newStratifiedSampler(seed, root.Tick, seat, index)
		p.moveHashes[seat] = mixHash(uint64(seat))
		p.routes[seat] = p.routes[seat][:0]
	}
}

// applyMove steers seat in direction, and records the move in its route and its hash.
func (p *playout) applyMove(seat int, direction world.Direction) {
	player, route := &p.state.Players[seat], p.routes[seat]
	if !p.hasClosedLoop[seat] && len(route) < cap(route) && p.state.Open(player, direction) {
		p.routes[seat] = append(route, direction)
		p.hasClosedLoop[seat] = player.Tail.Len() > 0 && player.Territory.Has(player.Cell+direction.Offset())
	}
	player.Steer(direction)
	p.moveHashes[seat] = mixHash(p.moveHashes[seat] + uint64(direction))
}

// countBonuses adds the bonuses collected in the last tick, and the saw hits, to p.breakdown.
func (p *playout) countBonuses() {
	if len(p.state.Bonuses) == len(p.bonuses) {
		return // no bonus spawns in a playout, so an unchanged count means that none was collected
	}
	for _, bonus := range p.bonuses {
		if slices.Contains(p.state.Bonuses, bonus) {
			continue
		}
		// A bonus is collected by the player whose head is on its cell, or else by the player that has captured the cell.
		seat := slices.IndexFunc(p.state.Players, func(player world.Player) bool { return player.Alive && player.Cell == bonus.Cell })
		if seat < 0 {
			seat = slices.IndexFunc(p.state.Players, func(player world.Player) bool { return player.Territory.Has(bonus.Cell) })
		}
		if seat >= 0 {
			p.breakdown.Bonuses[seat][bonus.Kind]++
		}
	}
	p.bonuses = append(p.bonuses[:0], p.state.Bonuses...)
	for _, hit := range p.state.SawHits {
		p.breakdown.SawHits[hit.Seat][hit.Victim]++
	}
}

// hashPosition returns the cache key of seat's evaluation. It hashes the tick and the moves of every nearby player. A player is
// nearby if its distance from seat is at most nearSteps + tailLength/2, where tailLength is the greater of the two players' tail lengths.
func (p *playout) hashPosition(seat, nearSteps int) uint64 {
	player := &p.state.Players[seat]
	hash := uint64(p.state.Tick*world.MaxPlayers + seat)
	for otherSeat := range p.state.Players {
		otherPlayer := &p.state.Players[otherSeat]
		if player.Cell.Distance(otherPlayer.Cell) <= nearSteps+max(player.Tail.Len(), otherPlayer.Tail.Len())/2 {
			hash += p.moveHashes[otherSeat]
		}
	}
	return hash
}
