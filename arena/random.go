package arena

import (
	"encoding/binary"
	"math/rand/v2"

	"paperio/world"
)

// The IDs of the random streams derived from a seed. Drawing from one stream does not affect another.
const (
	StreamSeats = iota
	streamBonusTimes
	streamBonusCells
	streamOpening
	StreamTuning
)

// NewRandomStream returns a random generator. Each combination of seed, streamID and index gives an independent sequence.
func NewRandomStream(seed int64, streamID, index int) *rand.Rand {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], uint64(seed))
	binary.LittleEndian.PutUint64(key[8:], uint64(streamID))
	binary.LittleEndian.PutUint64(key[16:], uint64(index))
	return rand.New(rand.NewChaCha8(key))
}

// NewSpawner returns a new bonus generator for the game with the given seed.
func (s Setup) NewSpawner(seed int64) *world.Spawner {
	return &world.Spawner{
		Chance:        s.BonusChance,
		TimeRandom:    NewRandomStream(seed, streamBonusTimes, 0),
		NewCellRandom: func(tick int) *rand.Rand { return NewRandomStream(seed, streamBonusCells, tick) },
	}
}

// newSpawnerAt returns a bonus generator that has been advanced to startTick,
// so that a game continued from that tick with the same seed spawns the same bonuses.
func (g *Game) newSpawnerAt(startTick int) *world.Spawner {
	spawner := g.NewSpawner(g.Seed)
	for tick := 1; tick < startTick && spawner.Chance > 0; tick++ {
		spawner.TimeRandom.IntN(spawner.Chance)
	}
	return spawner
}
