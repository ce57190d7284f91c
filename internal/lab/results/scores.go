package results

import "paperio/arena"

// Scores holds the scores of one game, indexed by seat (player position).
type Scores []int

// GetScores returns the players' scores.
func GetScores(players []arena.SeatResult) Scores {
	scores := make(Scores, len(players))
	for seat, seatResult := range players {
		scores[seat] = seatResult.Score
	}
	return scores
}

// CountHigherAndTied counts the players whose score is above score, and those whose score equals it.
func CountHigherAndTied(players []arena.SeatResult, score int) (higherCount, tiedCount int) {
	return GetScores(players).countHigherAndTied(score)
}

func (s Scores) countHigherAndTied(score int) (higherCount, tiedCount int) {
	for _, otherScore := range s {
		if otherScore > score {
			higherCount++
		} else if otherScore == score {
			tiedCount++
		}
	}
	return higherCount, tiedCount
}

// BestOpponent returns the highest score among the other seats, or 0 if there is no other seat.
func (s Scores) BestOpponent(seat int) (bestScore int) {
	for otherSeat, score := range s {
		if otherSeat != seat {
			bestScore = max(bestScore, score)
		}
	}
	return bestScore
}

// WinShare returns 1/n if seat is one of the n seats with the highest score, and otherwise 0.
func (s Scores) WinShare(seat int) float64 {
	higherCount, tiedCount := s.countHigherAndTied(s[seat])
	if higherCount > 0 {
		return 0
	}
	return 1 / float64(tiedCount)
}

// Rank returns the seat's 1-based rank. Tied seats get the mean of their ranks.
func (s Scores) Rank(seat int) float64 {
	higherCount, tiedCount := s.countHigherAndTied(s[seat])
	return float64(higherCount) + float64(tiedCount+1)/2
}
