package explain

import (
	"fmt"

	"paperio/bot"
)

// Prediction is the adviser's prediction of one opponent's route.
type Prediction struct {
	Seat string `json:"seat"`
	// Predictor names the predictor that best fits the opponent's observed moves: "model", "policy" or "classic".
	Predictor string `json:"predictor"`
	// Moves counts the observed moves at which the opponent had a choice. Correct counts those in which the opponent
	// played the move that the predictor ranked first.
	Moves   int `json:"moves"`
	Correct int `json:"correct"`
	// Steps is the most probable route. It starts at From, visits Cells, and ends when it closes a loop.
	Steps string        `json:"steps"`
	From  Coordinates   `json:"from"`
	Cells []Coordinates `json:"cells"`
}

// FormatAccuracy returns the percentage of correct predictions as text.
func (p Prediction) FormatAccuracy() string {
	if p.Moves == 0 {
		return "no moves observed"
	}
	return fmt.Sprintf("%.0f%% of %d moves", 100*float64(p.Correct)/float64(p.Moves), p.Moves)
}

func describePredictions(predictions []bot.Prediction) []Prediction {
	described := []Prediction{}
	for _, p := range predictions {
		described = append(described, Prediction{
			Seat: p.Key, Predictor: p.Predictor().String(), Moves: p.CheckedCount, Correct: p.CorrectCount,
			Steps: p.Route.String(), From: GetCoordinates(p.From), Cells: ToCoordinates(p.Route.Cells(p.From)),
		})
	}
	return described
}
