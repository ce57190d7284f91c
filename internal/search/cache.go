package search

import "paperio/eval"

// cacheSize is several times the number of evaluations in a typical search.
const cacheSize = 1 << 15

// cache is a direct-mapped table of evaluations, keyed by playout.hashPosition. A new entry always replaces the old one.
type cache struct {
	generation uint32 // entries of earlier generations are invalid
	entries    []cacheEntry
}

type cacheEntry struct {
	key        uint64
	generation uint32
	evaluation eval.Evaluation
	components eval.Components // the components of the bot's gain since the root position; valid only in an evaluation of the bot
}

func newCache() cache { return cache{generation: 1, entries: make([]cacheEntry, cacheSize)} }

func (c *cache) clear() { c.generation++ }

// get returns the entry for key, or nil.
func (c *cache) get(key uint64) *cacheEntry {
	if entry := &c.entries[key%cacheSize]; entry.key == key && entry.generation == c.generation {
		return entry
	}
	return nil
}

func (c *cache) put(key uint64, evaluation *eval.Evaluation, components *eval.Components) {
	c.entries[key%cacheSize] = cacheEntry{key, c.generation, *evaluation, *components}
}
