package analytics

import (
	"hash/maphash"

	"paperio/world"
)

// cacheKey holds the player state that determines an opponent's step matrices, which are the fields of type Steps
// in Opponent.
type cacheKey struct {
	territory, tail [world.MaxSide]uint64
	cell            world.Cell
	direction       world.Direction
	centered        bool
	valid           bool // false in an empty entry
}

func newCacheKey(p *world.Player) cacheKey {
	key := cacheKey{cell: p.Cell, direction: p.Direction, centered: p.Centered(), valid: true}
	copy(key.territory[:], p.Territory.Rows())
	copy(key.tail[:], p.Tail.Set.Rows())
	return key
}

// cache is a direct-mapped cache of step matrices. A new entry overwrites the entry with the same index.
type cache struct {
	seed    maphash.Seed
	entries []cacheEntry
}

type cacheEntry struct {
	key        cacheKey
	matrices   Steps
	closeSteps uint8
	capturable [world.MaxSide]uint64
}

// EnableCache caches the step matrices of up to entryCount opponent states. The cache does not affect the results.
// It speeds up playouts (simulated games), whose positions mostly differ in the state of only one or two players.
func (a *Analytics) EnableCache(entryCount int) {
	a.cache = cache{maphash.MakeSeed(), make([]cacheEntry, entryCount)}
	for i := range a.cache.entries {
		a.cache.entries[i].matrices = make(Steps, len(a.opponents[0].matrices))
	}
}

// computeStepsCached is computeSteps with a cache lookup. A cache hit leaves a.wavefront stale.
func (a *Analytics) computeStepsCached(o *Opponent) {
	key := newCacheKey(o.Player)
	entry := &a.cache.entries[maphash.Comparable(a.cache.seed, key)%uint64(len(a.cache.entries))]
	if entry.key == key {
		copy(o.matrices, entry.matrices)
		o.CloseSteps, a.capturable = entry.closeSteps, entry.capturable
		return
	}
	a.computeSteps(o)
	copy(entry.matrices, o.matrices)
	entry.key, entry.closeSteps, entry.capturable = key, o.CloseSteps, a.capturable
}
