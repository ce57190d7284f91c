package world

import "slices"

// BonusKind is the type of a bonus.
type BonusKind uint8

// The kinds of bonus.
const (
	Nitro BonusKind = iota
	Slowdown
	Saw
	BonusKindCount // the number of kinds
)

var bonusNames = [...]string{"n", "s", "saw"}

// String returns the kind's name in the protocol.
func (k BonusKind) String() string { return bonusNames[k] }

// ParseBonusKind is the inverse of String. It returns false for an unknown name.
func ParseBonusKind(name string) (BonusKind, bool) {
	i := slices.Index(bonusNames[:], name)
	return BonusKind(max(i, 0)), i >= 0
}

// Bonus is a bonus on the board. A player picks it up by entering its cell, or by capturing that cell with a loop.
type Bonus struct {
	Kind  BonusKind
	Cell  Cell
	Steps int // duration after pickup, in one-cell moves
}

// Effect is a bonus that is active on a player.
type Effect struct {
	Kind  BonusKind
	Steps int // remaining duration, in one-cell moves
}

// RemainingSteps returns the remaining duration of the player's effect of the given kind, or 0 if it has none.
func (p *Player) RemainingSteps(kind BonusKind) int {
	for _, effect := range p.Effects {
		if effect.Kind == kind {
			return effect.Steps
		}
	}
	return 0
}

// SpeedWith returns the speed of a player with the given active effects.
func (b Board) SpeedWith(nitro, slowdown bool) int {
	switch {
	case nitro == slowdown:
		return b.Speed
	case nitro:
		return b.FasterSpeed(b.Speed)
	}
	return b.SlowerSpeed(b.Speed)
}

// InferSpeed sets p.Speed from the player's active effects. A bot needs it because the protocol does not send speeds.
func (p *Player) InferSpeed(b Board) {
	p.Speed = b.SpeedWith(p.RemainingSteps(Nitro) > 0, p.RemainingSteps(Slowdown) > 0)
}

// shiftSpeed changes p.Speed to the next faster or slower speed.
func (s *State) shiftSpeed(p *Player, faster bool) {
	if faster {
		p.Speed = s.FasterSpeed(p.Speed)
	} else {
		p.Speed = s.SlowerSpeed(p.Speed)
	}
}

// expireEffects decrements the duration of each effect, and removes the effects that reach zero.
func (s *State) expireEffects(p *Player) {
	remaining := p.Effects[:0]
	for _, effect := range p.Effects {
		effect.Steps--
		if effect.Steps > 0 {
			remaining = append(remaining, effect)
		} else {
			s.shiftSpeed(p, effect.Kind == Slowdown)
		}
	}
	p.Effects = remaining
}

// pickUpBonuses applies to s.Players[seat] the bonuses on its cell and on the cells that it captures in this tick, and
// removes those bonuses from the board.
func (s *State) pickUpBonuses(seat int) {
	p, remaining := &s.Players[seat], s.Bonuses[:0]
	for _, bonus := range s.Bonuses {
		switch {
		case bonus.Cell != p.Cell && (!p.claiming || !p.claim.Has(bonus.Cell)):
			remaining = append(remaining, bonus)
		case bonus.Kind == Saw:
			p.Effects = append(p.Effects, Effect{Kind: Saw})
			s.fireSaw(seat)
		default:
			s.startEffect(p, bonus)
		}
	}
	s.Bonuses = remaining
}

func (s *State) startEffect(p *Player, bonus Bonus) {
	for i := range p.Effects {
		if p.Effects[i].Kind == bonus.Kind {
			p.Effects[i].Steps += bonus.Steps
			return
		}
	}
	p.Effects = append(p.Effects, Effect{bonus.Kind, bonus.Steps})
	s.shiftSpeed(p, bonus.Kind == Nitro)
}
