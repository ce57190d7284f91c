package arena

import (
	"math/rand/v2"

	"paperio/world"
)

const (
	// maxOpeningLength is the maximum number of random moves that the arena makes for a bot at the start of a game.
	// A longer opening could trap a player with its own tail.
	maxOpeningLength = 4
	// The minimum distance in cells between the destination of an opening move and every opponent.
	// The first value applies if the destination is outside the player's territory, and the second if it is inside.
	minOpponentDistanceOutside = 9
	minOpponentDistanceInside  = 4
)

// OpeningLengthOf returns the number of random moves that the arena makes for entrant at the start of a game.
func (s Setup) OpeningLengthOf(entrant Entrant) int {
	switch {
	case entrant.IsHuman:
		return 0
	case entrant.Params != nil:
		return max(s.Opening, s.BuiltInOpening)
	}
	return s.Opening
}

// OpeningLengthsOf returns OpeningLengthOf for each seat.
func (s Setup) OpeningLengthsOf(seats []Entrant) []int {
	lengths := make([]int, len(seats))
	for i, entrant := range seats {
		lengths[i] = s.OpeningLengthOf(entrant)
	}
	return lengths
}

// RecordedOpeningLengths returns the opening length of each seat in a finished game with this setup.
// Results written by earlier releases store no length per seat, and every seat in them used s.Opening.
func (s Setup) RecordedOpeningLengths(players []SeatResult) []int {
	lengths := make([]int, len(players))
	for i, player := range players {
		lengths[i] = max(player.OpeningLength, s.Opening)
	}
	return lengths
}

// chooseOpeningMove returns a safe random move for the player at seatIndex, or NoDirection if there is none.
func chooseOpeningMove(s *world.State, seatIndex int, random *rand.Rand) world.Direction {
	player := &s.Players[seatIndex]
	for _, i := range random.Perm(int(world.Directions)) {
		direction := world.Direction(i)
		if !s.Open(player, direction) {
			continue
		}
		destination, requiredDistance := player.Cell+direction.Offset(), minOpponentDistanceOutside
		if player.Territory.Has(destination) {
			requiredDistance = minOpponentDistanceInside
		} else if isBorderCell(s, destination) {
			continue
		}
		if measureOpponentDistance(s, seatIndex, destination) >= requiredDistance {
			return direction
		}
	}
	return world.NoDirection
}

func isBorderCell(s *world.State, cell world.Cell) bool {
	return s.At(cell.X()-1, cell.Y()-1) == world.NoCell || s.At(cell.X()+1, cell.Y()+1) == world.NoCell
}

// measureOpponentDistance returns the distance from cell to the nearest living opponent of the player at seatIndex.
func measureOpponentDistance(s *world.State, seatIndex int, cell world.Cell) int {
	minDistance := world.MaxCells
	for i := range s.Players {
		if i != seatIndex && s.Players[i].Alive {
			minDistance = min(minDistance, s.Players[i].Cell.Distance(cell))
		}
	}
	return minDistance
}
