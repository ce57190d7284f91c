package world

import "slices"

// Tail is the sequence of cells that a player has visited since it left its territory.
type Tail struct {
	Cells []Cell // oldest first
	Set   Set
}

// Append adds c as the newest cell.
func (t *Tail) Append(c Cell) {
	t.Cells = append(t.Cells, c)
	if c != NoCell {
		t.Set.Add(c)
	}
}

// Clear removes the whole tail.
func (t *Tail) Clear() {
	t.Cells = t.Cells[:0]
	t.Set.Clear()
}

// Len returns the number of cells.
func (t *Tail) Len() int { return len(t.Cells) }

// IsCutAt reports whether a player on c cuts the tail. The newest cell cannot be cut.
func (t *Tail) IsCutAt(c Cell) bool {
	return t.Set.Has(c) && slices.Contains(t.Cells[:len(t.Cells)-1], c)
}

// Player is the state of one player: position, territory, tail and score.
type Player struct {
	Key   string // the player's key in the protocol: "1" to "6", or Me
	Alive bool
	Score int

	// For a dead player, DiedAt is the tick of death and KilledBy is the seat (the index in State.Players) of the
	// player that caused the death, or NoSeat if unknown. For HitBorder, KilledBy is the dead player's own seat. For
	// NoTerritory, it is the seat that removed the dead player's last territory cell.
	DiedAt, KilledBy int

	// Cell is the last cell on which the player was centered. Progress is the distance, in engine units, that the
	// player has moved from the center of Cell along Direction.
	Cell      Cell
	Progress  int
	Direction Direction
	Speed     int

	Territory Set
	Tail      Tail
	Effects   []Effect // in pickup order

	territoryTakenBy int // the seat that last removed cells from this player's territory, or NoSeat

	// Intermediate results of the Step in progress.
	pendingScore     int
	dying            bool
	claiming         bool
	claim            Set   // the cells that the player captures in this tick, if claiming is true
	offBoardPosition Point // the position outside the board, if Cell is NoCell
}

// Me is the player key that, in a tick message, identifies the player of the bot that receives the message.
const Me = "i"

// Centered reports whether the player is exactly on a cell center. Only a centered player is asked for a command.
func (p *Player) Centered() bool { return p.Progress == 0 }

// NextCenter returns the player's cell if it is centered, and otherwise the cell that it is moving to.
func (p *Player) NextCenter() Cell {
	if p.Centered() {
		return p.Cell
	}
	return p.Cell + p.Direction.Offset()
}

// Steer sets the direction of a centered player to d. It ignores NoDirection and the reverse of the current direction.
func (p *Player) Steer(d Direction) {
	if p.Centered() && d != NoDirection && d != p.Direction.Opposite() {
		p.Direction = d
	}
}

// Position returns the center of the player's square.
func (p *Player) Position(b Board) Point {
	if p.Cell == NoCell {
		return p.offBoardPosition
	}
	center := b.Center(p.Cell)
	return Point{center.X + p.Progress*p.Direction.DX(), center.Y + p.Progress*p.Direction.DY()}
}

// SetPosition sets p.Cell and p.Progress from position and p.Direction. It returns false if a player moving in
// that direction cannot be at position.
func (p *Player) SetPosition(b Board, position Point) bool {
	if !b.Contains(position) {
		return false
	}
	distance := (position.X-b.Width/2)*p.Direction.DX() + (position.Y-b.Width/2)*p.Direction.DY()
	p.Progress = (distance%b.Width + b.Width) % b.Width
	var ok bool
	p.Cell, ok = b.CellCenteredAt(Point{position.X - p.Progress*p.Direction.DX(), position.Y - p.Progress*p.Direction.DY()})
	return ok
}

func (p *Player) copyFrom(other *Player) {
	p.Key, p.Alive, p.Score = other.Key, other.Alive, other.Score
	p.DiedAt, p.KilledBy, p.territoryTakenBy = other.DiedAt, other.KilledBy, other.territoryTakenBy
	p.Cell, p.Progress, p.Direction, p.Speed = other.Cell, other.Progress, other.Direction, other.Speed
	p.offBoardPosition = other.offBoardPosition
	p.Territory.CopyFrom(&other.Territory)
	p.Tail.Set.CopyFrom(&other.Tail.Set)
	p.Tail.Cells = append(p.Tail.Cells[:0], other.Tail.Cells...)
	p.Effects = append(p.Effects[:0], other.Effects...)
}
