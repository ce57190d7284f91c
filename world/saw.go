package world

// SawHit is the effect of a saw on one opponent. A saw is a bonus that, on pickup, fires a ray in the direction in
// which the player is moving.
type SawHit struct {
	Seat, Victim int // indices in State.Players of the player that fired and of the opponent
	Killed       bool
	Removed      []Cell // the territory that a surviving victim lost
}

// SawHitsPlayer reports whether a saw fired from the cell source in direction d hits a player at target.
func (b Board) SawHitsPlayer(source Cell, d Direction, target Point) bool {
	origin := b.Center(source)
	dx, dy := target.X-origin.X, target.Y-origin.Y
	forward, lateral := dx*d.DX()+dy*d.DY(), dx*d.DY()+dy*d.DX()
	return forward > 0 && abs(lateral) < b.Width
}

// SawCrossesTerritory reports whether the ray of a saw fired from the cell source in direction d crosses territory.
func (b Board) SawCrossesTerritory(source Cell, d Direction, territory *Set) bool {
	for c := b.Neighbor(source, d); c != NoCell && d != NoDirection; c = b.Neighbor(c, d) {
		if territory.Has(c) {
			return true
		}
	}
	return false
}

func (s *State) fireSaw(seat int) {
	p := &s.Players[seat]
	for victimSeat := range s.Players {
		victim := &s.Players[victimSeat]
		switch {
		case victimSeat == seat || !victim.Alive:
		case s.SawHitsPlayer(p.Cell, p.Direction, victim.Position(s.Board)):
			s.killPlayer(victimSeat, HitBySaw, seat)
			p.pendingScore += s.Scores.SawKill
			s.SawHits = append(s.SawHits, SawHit{Seat: seat, Victim: victimSeat, Killed: true})
		case s.SawCrossesTerritory(p.Cell, p.Direction, &victim.Territory):
			p.pendingScore += s.Scores.Saw
			victim.territoryTakenBy = seat
			s.SawHits = append(s.SawHits, SawHit{Seat: seat, Victim: victimSeat, Removed: s.removeTerritoryBySaw(p, victim)})
		}
	}
}

// removeTerritoryBySaw removes and returns the victim's territory on the row or column of p's ray, and on the side
// of that line opposite the victim's head.
func (s *State) removeTerritoryBySaw(p, victim *Player) []Cell {
	startIndex := len(s.sawRemovedCells)
	getLateralCoordinate := func(position Point) int { return position.X*abs(p.Direction.DY()) + position.Y*abs(p.Direction.DX()) }
	rayCoordinate := getLateralCoordinate(s.Center(p.Cell))
	isHeadCoordinateLower := getLateralCoordinate(victim.Position(s.Board)) < rayCoordinate
	for c := range victim.Territory.All() {
		if coordinate := getLateralCoordinate(s.Center(c)); coordinate == rayCoordinate || coordinate > rayCoordinate == isHeadCoordinateLower {
			victim.Territory.Remove(c)
			s.sawRemovedCells = append(s.sawRemovedCells, c)
		}
	}
	return s.sawRemovedCells[startIndex:]
}
