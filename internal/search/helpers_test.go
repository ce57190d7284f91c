package search

import (
	"math"
	"testing"

	"paperio/eval"
	"paperio/internal/features"
	"paperio/world"
)

var (
	distantHorizon = world.Horizon{CloseDeadline: 1000, End: 1000}
	allMoves       = MoveSet{true, true, true, true}
)

// fixedOpponents predicts every opponent with one evaluator.
type fixedOpponents struct{ model eval.Evaluator }

func (fixedOpponents) Styles(*world.State) (styles features.SeatValues) { return styles }

func (o fixedOpponents) SelectEvaluator(*world.State, int) eval.Evaluator { return o.model }

func newTestSearcher(view *world.State, config Config, policy, model eval.Func) *Searcher {
	return New(view.Board, config, policy.NewEvaluator(MaxEvaluatorBatch), fixedOpponents{model.NewEvaluator(MaxEvaluatorBatch)})
}

// evaluateStraight gives the move straight ahead a probability of 1. The value and every death risk are 0.
func evaluateStraight(position *eval.Position, seat int, _ world.Horizon) eval.Evaluation {
	heading := position.State().Players[seat].Direction
	evaluation := eval.Evaluation{Probabilities: [...]float32{1, 0, 0}}
	evaluation.Directions = [...]world.Direction{heading, heading.TurnRight(), heading.TurnLeft()}
	evaluation.Allowed = [...]bool{true, true, true}
	for move := range eval.MoveCount {
		evaluation.SetRisk(move, 0)
	}
	return evaluation
}

// evaluateUniform chooses uniformly among the moves that are not immediately fatal.
func evaluateUniform(position *eval.Position, seat int, _ world.Horizon) eval.Evaluation {
	return eval.NewUniformEvaluation(position.State(), seat)
}

// cellPolicy gives the move straight ahead the highest probability. A position's value is the entry of values for the cell of the player's head.
type cellPolicy struct {
	values    map[world.Cell]float32
	callCount int
}

func (p *cellPolicy) evaluate(position *eval.Position, seat int, horizon world.Horizon) eval.Evaluation {
	p.callCount++
	evaluation := evaluateStraight(position, seat, horizon)
	evaluation.Probabilities = [...]float32{0.8, 0.1, 0.1}
	evaluation.Value = p.values[position.State().Players[seat].Cell]
	return evaluation
}

func parseBoard(t *testing.T, drawing string) *world.State {
	t.Helper()
	view, err := world.ParseDrawing(drawing)
	if err != nil {
		t.Fatal(err)
	}
	return view
}

func expectNear(t *testing.T, name string, actual, expected float32) {
	t.Helper()
	if !(math.Abs(float64(actual-expected)) <= 0.01) {
		t.Errorf("%s is %v, expected %v", name, actual, expected)
	}
}
