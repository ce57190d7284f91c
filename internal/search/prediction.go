package search

import (
	"slices"

	"paperio/eval"
	"paperio/routes"
	"paperio/world"
)

// Prediction describes an opponent's expected moves.
type Prediction struct {
	// From is the next cell at whose center the opponent chooses a direction.
	From world.Cell
	// Probabilities gives the probability of each direction at From. All are 0 if the playout ended before that move.
	Probabilities [world.Directions]float32
	// Route is the opponent's most probable moves, from the cell From until they close a loop.
	Route routes.Route
}

func (p *Prediction) recordFirstEvaluation(evaluation *eval.Evaluation) {
	if p.Probabilities != [world.Directions]float32{} {
		return
	}
	for direction := range world.Directions {
		p.Probabilities[direction] = evaluation.Probability(direction)
	}
}

// PredictOpponents returns a prediction for each of view.Players[1:], from a playout in which the bot starts
// with firstMove and every later move is the most probable one. Unlike Search, it allocates memory.
func (s *Searcher) PredictOpponents(view *world.State, horizon world.Horizon, firstMove world.Direction) []Prediction {
	s.setRoot(view, horizon)
	predictions := make([]Prediction, len(view.Players))
	s.simulator.predictions = predictions
	s.simulator.addPlayouts([]*plan{{firstMove: firstMove}}, 1)
	s.simulator.predictions = nil
	for seat := range predictions {
		predictions[seat].From = view.Players[seat].NextCenter()
		predictions[seat].Route = slices.Clone(s.simulator.playouts[0].routes[seat])
	}
	return predictions[1:]
}
