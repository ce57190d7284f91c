package train

import (
	"fmt"

	"paperio/internal/selfplay"
)

// Statistics holds the totals of one training round. Learner and Opponents hold the totals of the learner's seats and of the
// opponents' seats, in the games for which selfplay.GameResult.IsStandard is true. PredictionCount is the number of
// predictions of Task.Teacher's moves, and CorrectCount is the number of those predictions that were correct.
type Statistics struct {
	Learner, Opponents            SeatTotals
	PredictionCount, CorrectCount float64
}

// SeatTotals holds sums over a set of seats.
type SeatTotals struct{ SeatCount, Points, Deaths float64 }

// MeanScore returns the mean score per seat, or 0 if SeatCount is 0.
func (s SeatTotals) MeanScore() float64 { return s.Points / max(s.SeatCount, 1) }

func (s *SeatTotals) add(other SeatTotals) {
	s.SeatCount, s.Points, s.Deaths = s.SeatCount+other.SeatCount, s.Points+other.Points, s.Deaths+other.Deaths
}

func (s *Statistics) add(other Statistics) {
	s.Learner.add(other.Learner)
	s.Opponents.add(other.Opponents)
	s.PredictionCount, s.CorrectCount = s.PredictionCount+other.PredictionCount, s.CorrectCount+other.CorrectCount
}

func (s *Statistics) addGame(result selfplay.GameResult) {
	if !result.IsStandard {
		return
	}
	for i := range result.State.Players {
		p := &result.State.Players[i]
		seat := SeatTotals{SeatCount: 1, Points: float64(p.Score)}
		if !p.Alive {
			seat.Deaths = 1
		}
		if result.IsLearner[i] {
			s.Learner.add(seat)
		} else {
			s.Opponents.add(seat)
		}
	}
}

func (s *Statistics) addPrediction(isCorrect bool) {
	s.PredictionCount++
	if isCorrect {
		s.CorrectCount++
	}
}

func (s Statistics) String() string {
	switch {
	case s.PredictionCount > 0:
		return fmt.Sprintf("predicts %.1f%% of moves", 100*s.CorrectCount/s.PredictionCount)
	case s.Learner.SeatCount == 0:
		return "no complete game in this round"
	}
	text := fmt.Sprintf("scores %.0f, dies in %.1f%% of games", s.Learner.MeanScore(), 100*s.Learner.Deaths/s.Learner.SeatCount)
	if s.Opponents.Points > 0 {
		text += fmt.Sprintf(", scores %+.1f%% relative to the opponents, which die in %.1f%% of games", 100*(s.Learner.MeanScore()/s.Opponents.MeanScore()-1), 100*s.Opponents.Deaths/s.Opponents.SeatCount)
	}
	return text
}
