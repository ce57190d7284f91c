package world

// Advance simulates one tick: it calls Step, then calls spawner.Spawn.
func (s *State) Advance(spawner *Spawner) {
	s.Step()
	spawner.Spawn(s)
}

// AdvanceToNextMove simulates at least one tick, and stops when a player needs a command, no player is alive, or
// s.Tick reaches endTick.
func (s *State) AdvanceToNextMove(endTick int, spawner *Spawner) {
	s.Advance(spawner)
	for s.Tick < endTick && !s.AnyNeedsCommand() && !s.IsOver() {
		s.Advance(spawner)
	}
}

// NeedsCommand reports whether s.Players[seat] needs a command before the next Step, which is the case if that player
// is alive and on a cell center.
func (s *State) NeedsCommand(seat int) bool {
	return s.Players[seat].Alive && s.Players[seat].Centered()
}

// AnyNeedsCommand reports whether any player needs a command before the next Step.
func (s *State) AnyNeedsCommand() bool {
	for _, p := range s.livingPlayers {
		if p.Centered() {
			return true
		}
	}
	return false
}

// IsOver reports whether no player is alive.
func (s *State) IsOver() bool {
	for range s.livingPlayers {
		return false
	}
	return true
}
