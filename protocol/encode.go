package protocol

import "paperio/world"

// TickOf encodes the living players and the bonuses of s. If s was set by ViewFrom(game, seat), the result is
// the message that the engine sends to that seat.
func TickOf(s *world.State) Tick {
	tick := Tick{Players: make(map[string]Player, len(s.Players)), Bonuses: []Bonus{}, Number: s.Tick}
	for i := range s.Players {
		if p := &s.Players[i]; p.Alive {
			tick.Players[p.Key] = encodePlayer(p, s.Board)
		}
	}
	for _, bonus := range s.Bonuses {
		tick.Bonuses = append(tick.Bonuses, Bonus{bonus.Kind.String(), PointOf(s.Center(bonus.Cell)), bonus.Steps})
	}
	return tick
}

// PointOf converts a position to its wire type.
func PointOf(p world.Point) Point { return Point{int32(p.X), int32(p.Y)} }

// DirectionOf converts a direction to its wire type. world.NoDirection becomes nil, which is JSON null.
func DirectionOf(d world.Direction) *string {
	if d == world.NoDirection {
		return nil
	}
	return new(d.String())
}

func encodePlayer(p *world.Player, b world.Board) Player {
	encoded := Player{
		Score:     p.Score,
		Direction: DirectionOf(p.Direction),
		Position:  PointOf(p.Position(b)),
		Territory: make([]Point, 0, p.Territory.Count()),
		Lines:     make([]Point, 0, p.Tail.Len()),
		Bonuses:   make([]Effect, 0, len(p.Effects)),
	}
	for c := range p.Territory.All() {
		encoded.Territory = append(encoded.Territory, PointOf(b.Center(c)))
	}
	for _, c := range p.Tail.Cells {
		encoded.Lines = append(encoded.Lines, PointOf(b.Center(c)))
	}
	for _, effect := range p.Effects {
		encoded.Bonuses = append(encoded.Bonuses, Effect{effect.Kind.String(), effect.Steps})
	}
	return encoded
}
