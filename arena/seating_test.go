package arena

import (
	"fmt"
	"slices"
	"testing"

	"paperio/world"
)

func makeIndexes(botCount int) (indexes []int) {
	for i := range botCount {
		indexes = append(indexes, i)
	}
	return indexes
}

// Stored results files depend on these seat assignments.
func TestSeatAssignmentsOfUpToSixBotsMatchGoldenValues(t *testing.T) {
	for botCount, expected := range map[int]string{
		2: "[[0 1] [1 0] [0 1] [1 0] [1 0] [0 1]]",
		3: "[[1 2 0] [1 0 2] [1 0 2] [0 2 1] [0 1 2] [2 0 1]]",
		6: "[[0 3 5 2 4 1] [2 4 1 0 3 5] [0 5 1 3 2 4] [5 1 3 2 4 0] [4 5 2 3 1 0] [3 0 4 2 1 5]]",
	} {
		var actual [][]int
		for _, seed := range []int64{-3, 0, 1, 2, 7, 100} {
			actual = append(actual, AssignSeats(makeIndexes(botCount), seed))
		}
		if fmt.Sprint(actual) != expected {
			t.Errorf("the seat assignment for %d bots is %v, expected %s", botCount, actual, expected)
		}
	}
}

func TestLargeLeagueCoversAllPairsAndSeats(t *testing.T) {
	for botCount, gameCount := range map[int]int{7: 7, 8: 8, 12: 12, 13: 13, 20: 20, 30: 60, 100: 500} {
		sharesGame, seatCounts := map[[2]int]bool{}, map[[2]int]int{}
		for seed := range gameCount {
			assignment := AssignSeats(makeIndexes(botCount), int64(seed+1))
			if len(slices.Compact(slices.Sorted(slices.Values(assignment)))) != world.MaxPlayers {
				t.Fatalf("the seat assignment for %d bots is %v, expected six distinct bots", botCount, assignment)
			}
			for seat, botIndex := range assignment {
				seatCounts[[2]int{botIndex, seat}]++
				for _, otherBotIndex := range assignment {
					sharesGame[[2]int{botIndex, otherBotIndex}] = true
				}
			}
		}
		if len(sharesGame) != botCount*botCount {
			t.Errorf("%d bots: %d pairs of bots share no game in %d games, expected 0", botCount, (botCount*botCount-len(sharesGame))/2, gameCount)
		}
		for botAndSeat, count := range seatCounts {
			if count != gameCount/botCount {
				t.Fatalf("%d bots: the (bot, seat) pair %v occurs %d times in %d games, expected %d", botCount, botAndSeat, count, gameCount, gameCount/botCount)
			}
		}
	}
}
