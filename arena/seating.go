package arena

import (
	"slices"
	"sync"

	"paperio/world"
)

// AssignSeats returns the entrants of the game with the given seed, in seat order. In each block of
// len(entrants) consecutive seeds, every entrant is assigned to every seat once. The order of the entrants is shuffled
// between blocks. If there are more entrants than seats, every pair of entrants shares a game within a few blocks.
func AssignSeats[T any](entrants []T, seed int64) []T {
	entrantCount, patterns := uint64(len(entrants)), getCachedPatterns(len(entrants))
	block, rotation := uint64(seed-1)/entrantCount, uint64(seed-1)%entrantCount
	round, pattern := block/uint64(len(patterns)), patterns[block%uint64(len(patterns))]
	permutation := NewRandomStream(int64(round), StreamSeats, 0).Perm(len(entrants))
	assignment := make([]T, len(pattern))
	for seatIndex, offset := range pattern {
		assignment[seatIndex] = entrants[permutation[(uint64(offset)+rotation)%entrantCount]]
	}
	return assignment
}

// patternCache maps an entrant count to the result of buildSeatPatterns.
var patternCache sync.Map

func getCachedPatterns(entrantCount int) [][]int {
	patterns, isCached := patternCache.Load(entrantCount)
	if !isCached {
		patterns, _ = patternCache.LoadOrStore(entrantCount, buildSeatPatterns(entrantCount))
	}
	return patterns.([][]int)
}

// buildSeatPatterns returns a cyclic difference cover: sets of offsets modulo entrantCount, such that
// every cyclic distance from 1 to entrantCount/2 is the distance between two offsets of at least one set.
// Every pair of entrants therefore occurs in some rotation of some set.
func buildSeatPatterns(entrantCount int) (patterns [][]int) {
	if entrantCount <= world.MaxPlayers {
		return [][]int{[]int{0, 1, 2, 3, 4, 5}[:entrantCount]}
	}
	isCovered := make([]bool, entrantCount/2+1) // indexed by distance
	isCovered[0] = true
	for slices.Contains(isCovered, false) {
		pattern := []int{0}
		for len(pattern) < world.MaxPlayers {
			offset := findBestOffset(pattern, isCovered, entrantCount)
			for _, patternOffset := range pattern {
				isCovered[computeCyclicDistance(offset, patternOffset, entrantCount)] = true
			}
			pattern = append(pattern, offset)
		}
		patterns = append(patterns, pattern)
	}
	return patterns
}

// findBestOffset returns the offset that, if added to pattern, covers the most cyclic distances that are not yet covered.
func findBestOffset(pattern []int, isCovered []bool, entrantCount int) (bestOffset int) {
	bestCount := -1
	for offset := range entrantCount {
		newDistances := make([]int, 0, world.MaxPlayers)
		for _, patternOffset := range pattern {
			distance := computeCyclicDistance(offset, patternOffset, entrantCount)
			if !isCovered[distance] && !slices.Contains(newDistances, distance) {
				newDistances = append(newDistances, distance)
			}
		}
		if len(newDistances) > bestCount && !slices.Contains(pattern, offset) {
			bestOffset, bestCount = offset, len(newDistances)
		}
	}
	return bestOffset
}

func computeCyclicDistance(a, b, modulus int) int {
	difference := max(a-b, b-a)
	return min(difference, modulus-difference)
}

// FillSeats repeats entrants cyclically, and returns the first seatCount elements.
func FillSeats[T any](entrants []T, seatCount int) []T {
	return slices.Repeat(entrants, seatCount)[:seatCount]
}
