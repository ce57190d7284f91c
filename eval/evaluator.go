// Package eval evaluates positions: it defines the Evaluator that the search calls, the
// evaluator that runs a network, and the Reward that training and playouts maximize.
package eval

import (
	"paperio/internal/features"
	"paperio/world"
)

// Position is a game state, with precomputed data that is used to encode every seat's network inputs.
// An Evaluator can use two of its methods:
//
//	State() *world.State                                   // the game state; dead players keep their seats
//	Encode(seat, horizon, inputVersion, inputs []float32)  // writes CountInputs(inputVersion) inputs, and returns the seat's Choices
type Position = features.Position

// Choices holds the Directions of a player's MoveCount moves, and the action mask Allowed.
type Choices = features.Choices

// CountInputs returns the number of inputs that Position.Encode writes for inputVersion.
func CountInputs(inputVersion int) int { return features.Width(inputVersion) }

// Evaluator evaluates positions in batches, because batching makes network inference several times faster.
// The search caches evaluations, so equal positions should give equal results.
type Evaluator interface {
	// Reset discards all positions and evaluations.
	Reset()
	// Add queues position for seat, whose player is alive and centered on a cell. It returns the position's
	// index, which counts from 0 after each Reset. position is valid only during the call.
	Add(position *Position, seat int, horizon world.Horizon) int
	// Run evaluates the positions that were added since the last Run, if there are any.
	Run()
	// Output returns the evaluation at index. It is valid from Run until the next Add or Reset, and the caller may modify it.
	Output(index int) *Evaluation
}

// Factory returns a new Evaluator, which will receive at most batchSize positions between two calls of Reset.
type Factory func(batchSize int) Evaluator

// Func evaluates one position for seat. It must not modify or retain position.
type Func func(position *Position, seat int, horizon world.Horizon) Evaluation

// NewEvaluator is the Factory of evaluators that call f for each position.
func (f Func) NewEvaluator(batchSize int) Evaluator {
	return &funcEvaluator{evaluate: f, evaluations: make([]Evaluation, 0, batchSize)}
}

type funcEvaluator struct {
	evaluate    Func
	evaluations []Evaluation
}

func (e *funcEvaluator) Reset() { e.evaluations = e.evaluations[:0] }

func (e *funcEvaluator) Add(position *Position, seat int, horizon world.Horizon) int {
	e.evaluations = append(e.evaluations, e.evaluate(position, seat, horizon))
	return len(e.evaluations) - 1
}

func (e *funcEvaluator) Run() {}

func (e *funcEvaluator) Output(index int) *Evaluation { return &e.evaluations[index] }
