package protocol

import (
	"fmt"
	"slices"

	"paperio/world"
)

const (
	defaultBonusSteps = 30            // the mean duration of a bonus, used for engine versions that omit active_ticks
	maxInteger        = 1_000_000_000 // the upper limit of tick numbers and bonus durations, which prevents overflow
)

// Load sets s to the game state that t describes. Players are sorted by key, except that world.Me comes first.
func (t *Tick) Load(s *world.State) error {
	switch {
	case len(t.Players) > world.MaxPlayers:
		return fmt.Errorf("the tick has %d players, expected at most %d", len(t.Players), world.MaxPlayers)
	case len(t.Bonuses) > MaxBonuses:
		return fmt.Errorf("the tick has %d bonuses, expected at most %d", len(t.Bonuses), MaxBonuses)
	case t.Number < 0 || t.Number > maxInteger:
		return fmt.Errorf("tick_num is %d, expected 0 to %d", t.Number, maxInteger)
	}
	s.Reset()
	s.Tick = t.Number
	keys := make([]string, 0, world.MaxPlayers)
	for key := range t.Players {
		keys = append(keys, key)
	}
	slices.Sort(keys)
	if ownIndex := slices.Index(keys, world.Me); ownIndex > 0 {
		keys = slices.Insert(slices.Delete(keys, ownIndex, ownIndex+1), 0, world.Me)
	}
	for _, key := range keys {
		if err := t.Players[key].load(s.AddPlayer(key), s.Board); err != nil {
			return fmt.Errorf("player %.20q: %w", key, err)
		}
	}
	for _, bonus := range t.Bonuses {
		if err := bonus.load(s); err != nil {
			return fmt.Errorf("bonus: %w", err)
		}
	}
	return nil
}

// Heading returns the player's direction, which may be world.NoDirection.
func (p Player) Heading() world.Direction {
	if p.Direction == nil {
		return world.NoDirection
	}
	return world.ParseDirection(*p.Direction)
}

func (p Player) load(target *world.Player, b world.Board) error {
	target.Score, target.Direction = p.Score, p.Heading()
	if p.Direction != nil && target.Direction == world.NoDirection {
		return fmt.Errorf(`direction is %.20q, expected "left", "right", "up", "down" or null`, *p.Direction)
	}
	if !target.SetPosition(b, p.Position.ToWorld()) {
		return fmt.Errorf("invalid position %v for direction %v: expected a cell center of this %dx%d board, or a point between two centers along the direction",
			p.Position, target.Direction, b.Cols, b.Rows)
	}
	if len(p.Lines) > b.Cols*b.Rows {
		return fmt.Errorf("lines has %d cells, expected at most %d", len(p.Lines), b.Cols*b.Rows)
	}
	if len(p.Bonuses) > MaxBonuses {
		return fmt.Errorf("bonuses has %d entries, expected at most %d", len(p.Bonuses), MaxBonuses)
	}
	for _, point := range p.Territory {
		c, err := point.ToCell(b)
		if err != nil {
			return fmt.Errorf("territory: %w", err)
		}
		target.Territory.Add(c)
	}
	for _, point := range p.Lines {
		c, err := point.ToCell(b)
		if err != nil {
			return fmt.Errorf("lines: %w", err)
		}
		target.Tail.Append(c)
	}
	for _, effect := range p.Bonuses {
		if kind, isKnown := world.ParseBonusKind(effect.Type); isKnown {
			target.Effects = append(target.Effects, world.Effect{Kind: kind, Steps: min(max(effect.Steps, 0), maxInteger)})
		}
	}
	target.InferSpeed(b)
	return nil
}

func (b Bonus) load(s *world.State) error {
	kind, isKnown := world.ParseBonusKind(b.Type)
	if !isKnown {
		return nil // an unknown bonus type is ignored, like an unknown JSON key
	}
	c, err := b.Position.ToCell(s.Board)
	if err != nil {
		return err
	}
	if b.Steps <= 0 {
		b.Steps = defaultBonusSteps
	}
	s.Bonuses = append(s.Bonuses, world.Bonus{Kind: kind, Cell: c, Steps: min(b.Steps, maxInteger)})
	return nil
}

// ToWorld converts p to a world.Point.
func (p Point) ToWorld() world.Point { return world.Point{X: int(p[0]), Y: int(p[1])} }

// ToCell returns the cell whose center is p, or an error if there is none.
func (p Point) ToCell(b world.Board) (world.Cell, error) {
	c, isCentered := b.CellCenteredAt(p.ToWorld())
	if !isCentered {
		return c, fmt.Errorf("[%d %d] is not the center of a cell of this %dx%d board", p[0], p[1], b.Cols, b.Rows)
	}
	return c, nil
}

// LoadView calls Load on a tick that was sent to a bot. It also checks that the player with the key world.Me is present
// and on a cell center, and that no territories overlap.
func (t *Tick) LoadView(s *world.State) error {
	if _, isPresent := t.Players[world.Me]; !isPresent {
		return fmt.Errorf("the tick has no player %q", world.Me)
	}
	if err := t.Load(s); err != nil {
		return err
	}
	if !s.Players[0].Centered() {
		return fmt.Errorf("player %q is between cells at %v, expected a cell center", world.Me, t.Players[world.Me].Position)
	}
	return s.CheckInvariants()
}
