// Command mybot is a small Paper IO bot, to copy and improve. It simulates rectangular
// loops with the game's rules, and plays the best loop in which no opponent can reach its tail.
package main

import (
	"fmt"
	"log"
	"math"
	"os"

	"paperio/bot"
	"paperio/world"
)

const (
	maxSideLength = 6 // maximum side length of a loop, in cells
	// maxLoopSteps bounds a loop's length. Without this bound, a bot with no opponent nearby would always prefer a larger loop and never return.
	maxLoopSteps = 4 * maxSideLength
)

type player struct {
	simulation *world.State
	plan       string
}

func newPlayer(board world.Board, _ bot.Settings) bot.Player {
	return &player{simulation: world.NewState(board)}
}

// Move implements bot.Player. view is the game state that this bot receives, and view.Players[0] is this bot.
func (p *player) Move(view *world.State) world.Direction {
	move, bestValue := bot.LegalMove(view), math.Inf(-1)
	p.plan = "no route to own territory"
	for firstHeading := range world.Directions {
		for _, secondHeading := range []world.Direction{firstHeading.TurnLeft(), firstHeading.TurnRight()} {
			for sizeIndex := range maxSideLength * maxSideLength {
				lengths := []int{1 + sizeIndex/maxSideLength, 1 + sizeIndex%maxSideLength, 2 * maxSideLength}
				value, closesLoop := p.simulateRoute(view, []world.Direction{firstHeading, secondHeading, firstHeading.Opposite()}, lengths)
				if closesLoop && value > bestValue {
					move, bestValue = firstHeading, value
					p.plan = fmt.Sprintf("%v %d, %v %d: %.2f", firstHeading, lengths[0], secondHeading, lengths[1], value)
				}
			}
		}
	}
	return move
}

// simulateRoute moves lengths[i] cells in direction headings[i], for each i, with no opponent on the board.
// The returned value is the loop's points per step. If the loop is too long, or an opponent is near enough
// to reach the tail, value is the negated step count instead.
func (p *player) simulateRoute(view *world.State, headings []world.Direction, lengths []int) (value float64, closesLoop bool) {
	p.simulation.CopyFrom(view)
	p.simulation.Players = p.simulation.Players[:1]
	ownPlayer, steps, opponentDistance := &p.simulation.Players[0], 0, world.MaxCells
	for segment, heading := range headings {
		for range lengths[segment] {
			if !p.simulation.Open(ownPlayer, heading) {
				return 0, false
			}
			ownPlayer.Steer(heading)
			p.simulation.AdvanceToNextMove(p.simulation.Tick+view.Width, nil)
			steps++
			for _, opponent := range view.Players[1:] {
				opponentDistance = min(opponentDistance, opponent.Cell.Distance(ownPlayer.Cell))
			}
			isAcceptable := opponentDistance > steps && view.Players[0].Tail.Len()+steps <= maxLoopSteps
			if points := ownPlayer.Score - view.Players[0].Score; points > 0 && isAcceptable {
				return float64(points) / float64(steps), true
			} else if points > 0 {
				return -float64(steps), true
			}
		}
	}
	return 0, false
}

// Debug implements bot.Debugger.
func (p *player) Debug() string { return p.plan }

func main() {
	if err := bot.Serve(os.Stdin, os.Stdout, newPlayer, bot.DefaultSettings()); err != nil {
		log.Fatal(err)
	}
}
