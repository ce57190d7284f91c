// Command evaluator is a Paper IO bot that runs the built-in search with a
// heuristic evaluator instead of a network. Copy it to try an evaluator of your own.
package main

import (
	"log"
	"os"

	"paperio/bot"
	"paperio/eval"
	"paperio/world"
)

const (
	maxTailLength = 8   // tail length in cells at which the evaluator prefers to return to the territory
	returnWeight  = 20  // multiplies the probability of a move toward the player's territory
	highRisk      = 0.2 // probability of death assigned to a move after which an opponent is close to the tail
)

// evaluate raises the probability of the moves toward the player's territory if the player's tail is long or an opponent is near the tail.
// The search already counts the points that a playout (a simulated continuation) gains, so evaluation.Value stays 0.
func evaluate(position *eval.Position, seat int, _ world.Horizon) eval.Evaluation {
	state := position.State()
	player := &state.Players[seat]
	evaluation := eval.NewUniformEvaluation(state, seat)
	returnSteps, opponentSteps := measureReturnSteps(player, player.Cell), measureOpponentSteps(state, seat)
	shouldReturn := player.Tail.Len() >= maxTailLength || opponentSteps <= returnSteps+2
	for move, direction := range evaluation.Directions {
		if !evaluation.Allowed[move] {
			continue
		}
		steps := measureReturnSteps(player, state.Neighbor(player.Cell, direction))
		if shouldReturn && steps < returnSteps {
			evaluation.Probabilities[move] *= returnWeight
		}
		if steps > 0 && opponentSteps <= steps+1 {
			evaluation.SetRisk(move, highRisk)
		}
	}
	evaluation.Normalize()
	return evaluation
}

// measureReturnSteps returns the distance from cell to player's territory.
func measureReturnSteps(player *world.Player, cell world.Cell) int {
	steps := world.MaxCells
	for ownedCell := range player.Territory.All() {
		steps = min(steps, cell.Distance(ownedCell))
	}
	return steps
}

// measureOpponentSteps returns the distance from the tail of the player with index seat to the nearest opponent's head.
func measureOpponentSteps(state *world.State, seat int) int {
	steps := world.MaxCells
	for opponentSeat := range state.Players {
		if opponent := &state.Players[opponentSeat]; opponentSeat != seat && opponent.Alive {
			for _, cell := range state.Players[seat].Tail.Cells {
				steps = min(steps, cell.Distance(opponent.Cell))
			}
		}
	}
	return steps
}

func main() {
	params, err := bot.Preset("classic") // this preset has no networks, so evaluate also predicts the opponents' moves
	if err != nil {
		log.Fatal(err)
	}
	params.Search.Playouts = 16
	evaluators := bot.Evaluators{NewPolicy: eval.Func(evaluate).NewEvaluator}
	newPlayer := func(board world.Board, settings bot.Settings) bot.Player {
		return bot.NewWithEvaluators(board, params, settings, evaluators)
	}
	if err := bot.Serve(os.Stdin, os.Stdout, newPlayer, bot.DefaultSettings()); err != nil {
		log.Fatal(err)
	}
}
