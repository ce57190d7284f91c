package world

import "slices"

// Step simulates one tick. Call Steer on the centered players first. Step spawns no bonus; see Advance. A player that
// dies is still processed in every phase of the tick, and is removed at the end of the tick.
func (s *State) Step() {
	s.Deaths, s.SawHits, s.sawRemovedCells = s.Deaths[:0], s.SawHits[:0], s.sawRemovedCells[:0]
	s.movePlayers()
	anyClaim := s.extendTails()
	s.findDeaths()
	if anyClaim {
		s.resolveClaims()
	}
	s.applyBonusesAndClaims()
	s.removeDeadPlayers()
	s.Tick++
}

// livingPlayers yields the players that were alive at the start of the tick.
func (s *State) livingPlayers(yield func(int, *Player) bool) {
	for seat := range s.Players {
		if p := &s.Players[seat]; p.Alive && !yield(seat, p) {
			return
		}
	}
}

func (s *State) movePlayers() {
	for _, p := range s.livingPlayers {
		if len(p.Effects) > 0 {
			p.Effects = slices.DeleteFunc(p.Effects, func(e Effect) bool { return e.Kind == Saw })
		}
		if p.Direction == NoDirection {
			continue
		}
		p.Progress += p.Speed
		if p.Progress >= s.Width {
			p.offBoardPosition = p.Position(s.Board)
			p.Cell, p.Progress = s.Neighbor(p.Cell, p.Direction), 0
		}
	}
}

// extendTails extends the tails of centered players. If a player with a tail has returned to its territory, extendTails
// replaces the tail with a claim, which is the set of cells that the player captures. It reports whether any player
// has a claim.
func (s *State) extendTails() (anyClaim bool) {
	for _, p := range s.livingPlayers {
		if !p.Centered() {
			continue
		}
		onTerritory := p.Territory.Has(p.Cell)
		if !onTerritory || p.Tail.Len() > 0 {
			p.Tail.Append(p.Cell)
		}
		if onTerritory && p.Tail.Len() > 1 {
			s.Claim(&p.claim, &p.Territory, p.Tail.Cells)
			p.Tail.Clear()
			p.pendingScore += s.Scores.ClaimPoints(p.claim.Count(), 0)
			p.claiming, anyClaim = true, true
		}
	}
	return anyClaim
}

// resolveClaims discards the claims of enclosed players, removes the cells that are in more than one claim, and
// kills the players that are still enclosed.
func (s *State) resolveClaims() {
	var enclosed [MaxPlayers]bool
	for seat := range s.livingPlayers {
		enclosed[seat] = s.findEnclosingSeat(seat) != NoSeat
	}
	var claimedOnce, claimedTwice [MaxSide]uint64
	for seat, p := range s.livingPlayers {
		p.claiming = p.claiming && !enclosed[seat]
		if p.claiming {
			for y, row := range p.claim.Rows() {
				claimedTwice[y] |= claimedOnce[y] & row
				claimedOnce[y] |= row
			}
		}
	}
	for _, p := range s.livingPlayers {
		for y := range p.claim.Rows() {
			p.claim.Rows()[y] &^= claimedTwice[y]
		}
	}
	for seat := range s.livingPlayers {
		if otherSeat := s.findEnclosingSeat(seat); otherSeat != NoSeat {
			s.killPlayer(seat, Enclosed, otherSeat)
		}
	}
}

// applyBonusesAndClaims applies each centered player's bonuses, then adds its claim to its territory.
func (s *State) applyBonusesAndClaims() {
	for seat, p := range s.livingPlayers {
		if !p.Centered() {
			continue
		}
		s.expireEffects(p)
		s.pickUpBonuses(seat)
		if !p.claiming {
			continue
		}
		for otherSeat, opponent := range s.livingPlayers {
			if otherSeat == seat {
				continue
			}
			if takenCount := opponent.Territory.IntersectionCount(&p.claim); takenCount > 0 {
				p.pendingScore += s.Scores.ClaimPoints(0, takenCount)
				opponent.Territory.Subtract(&p.claim)
				opponent.territoryTakenBy = seat
			}
		}
		p.Territory.Union(&p.claim)
	}
}

// removeDeadPlayers removes the players that died in this tick, and adds pendingScore to the survivors' scores.
func (s *State) removeDeadPlayers() {
	for _, p := range s.livingPlayers {
		if p.dying {
			p.Alive, p.DiedAt = false, s.Tick
			p.Territory.Clear()
			p.Tail.Clear()
		} else {
			p.Score += p.pendingScore
		}
		p.pendingScore, p.dying, p.claiming = 0, false, false
	}
}

// Open reports whether the centered player p can step in direction d without reversing, leaving the board or
// entering its own tail.
func (b Board) Open(p *Player, d Direction) bool {
	c := b.Neighbor(p.Cell, d)
	return d != p.Direction.Opposite() && c != NoCell && !p.Tail.Set.Has(c)
}
