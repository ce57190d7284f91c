package world

import (
	"math/rand/v2"
	"slices"
)

// The engine's rules for new bonuses.
const (
	maxBonuses        = 3
	bonusStepUnit     = 10 // a duration, in one-cell moves, is bonusStepUnit times a random integer from 1 to maxBonusStepUnits
	maxBonusStepUnits = 5
	spawnClearance    = 2 // a new bonus is more than this number of cells from every head
	maxSpawnAttempts  = 100
)

// Spawner adds bonuses to the board. Spawn times and spawn cells come from separate random number generators. A
// seed therefore gives the same bonuses regardless of the players' moves, provided that CanSpawnAt accepts the chosen
// cells.
type Spawner struct {
	Chance        int                       // a bonus spawns with probability 1/Chance each tick; 0 disables spawning
	TimeRandom    *rand.Rand                // decides in which ticks a bonus spawns
	NewCellRandom func(tick int) *rand.Rand // returns the generator for the kind, duration and cell of that tick's bonus
}

// Spawn randomly adds a bonus to s after a tick. A nil Spawner adds none.
func (spawner *Spawner) Spawn(s *State) {
	if spawner == nil || spawner.Chance == 0 {
		return
	}
	shouldSpawn := spawner.TimeRandom.IntN(spawner.Chance) == 0
	if !shouldSpawn || len(s.Bonuses) >= maxBonuses {
		return
	}
	random := spawner.NewCellRandom(s.Tick)
	bonus := Bonus{Kind: BonusKind(random.IntN(int(BonusKindCount)))}
	bonus.Steps = bonusStepUnit * (1 + random.IntN(maxBonusStepUnits))
	for range maxSpawnAttempts {
		bonus.Cell = CellAt(random.IntN(s.Cols), random.IntN(s.Rows))
		if s.CanSpawnAt(bonus.Cell) {
			s.Bonuses = append(s.Bonuses, bonus)
			return
		}
	}
}

// CanSpawnAt reports whether the engine may put a new bonus on c.
func (s *State) CanSpawnAt(c Cell) bool {
	center := s.Center(c)
	for _, p := range s.livingPlayers {
		position := p.Position(s.Board)
		if p.Tail.Set.Has(c) || max(abs(position.X-center.X), abs(position.Y-center.Y)) <= spawnClearance*s.Width {
			return false
		}
	}
	return !slices.ContainsFunc(s.Bonuses, func(b Bonus) bool { return b.Cell == c })
}
