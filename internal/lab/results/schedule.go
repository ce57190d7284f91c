package results

import (
	"iter"
	"slices"

	"paperio/arena"
	"paperio/world"
)

// FindMissingSeeds returns the seeds whose games are not recorded yet. If there are more participants than players
// per game, adding a bot changes the seat assignment of every seed. In that case the seed of an unrecorded game is returned
// only if one of the game's bots has fewer recorded games than scheduled games. A bot's scheduled games are those that
// arena.AssignSeats assigns to it. Both counts include only games whose seed is in seeds.
func (r *Recorder) FindMissingSeeds(participants []Participant, seeds iter.Seq[int64]) iter.Seq[int64] {
	if len(r.recorded) == 0 {
		return seeds
	}
	botsBySeed := r.getBotsBySeed()
	isMissing := func(seed int64) bool {
		return botsBySeed[seed] == nil || r.FindGame(Match{Seed: seed, Seats: arena.AssignSeats(participants, seed)}) == nil
	}
	if len(participants) > world.MaxPlayers {
		missingCounts := countMissingGames(participants, seeds, botsBySeed)
		isMissing = func(seed int64) bool {
			seats := arena.AssignSeats(participants, seed)
			return r.FindGame(Match{Seed: seed, Seats: seats}) == nil && slices.ContainsFunc(seats, func(p Participant) bool { return missingCounts[p.index] > 0 })
		}
	}
	return func(yield func(int64) bool) {
		for seed := range seeds {
			if isMissing(seed) && !yield(seed) {
				return
			}
		}
	}
}

// getBotsBySeed returns, for each seed, the indexes of the bots that have a recorded game with that seed.
func (r *Recorder) getBotsBySeed() map[int64][]int32 {
	botsBySeed := map[int64][]int32{}
	for key := range r.recorded {
		botsBySeed[key.seed] = sortUnique(append(botsBySeed[key.seed], key.seating[:]...))
	}
	return botsBySeed
}

// countMissingGames returns, for each bot index, the number of scheduled games minus the number of recorded games.
func countMissingGames(participants []Participant, seeds iter.Seq[int64], botsBySeed map[int64][]int32) map[int32]int {
	missingCounts := map[int32]int{}
	for seed := range seeds {
		var botIndexes []int32
		for _, participant := range arena.AssignSeats(participants, seed) {
			botIndexes = append(botIndexes, participant.index)
		}
		for _, bot := range sortUnique(botIndexes) {
			missingCounts[bot]++
		}
		for _, bot := range botsBySeed[seed] {
			missingCounts[bot]--
		}
	}
	return missingCounts
}

func sortUnique(bots []int32) []int32 {
	slices.Sort(bots)
	return slices.Compact(bots)
}
