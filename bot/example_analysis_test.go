package bot_test

import (
	"fmt"
	"log"

	"paperio/bot"
	"paperio/eval"
	"paperio/routes"
	"paperio/world"
)

// loadExample returns the preset "best" and the position in drawing, which has the format of world.State.Draw.
func loadExample(drawing string) (bot.Params, *world.State) {
	params, err := bot.Preset("best")
	if err != nil {
		log.Fatal(err)
	}
	view, err := world.ParseDrawing(drawing)
	if err != nil {
		log.Fatal(err)
	}
	return params, view
}

// Player A is heading into the border, and its tail blocks the move down.
func ExampleBot_EvaluatePosition() {
	params, view := loadExample(`
		. . . . a a a a
		. . . . a . .aA>
		. . . . .a.a.a.
		B^b . . . . . .`)
	evaluation, err := bot.New(view.Board, params, bot.DefaultSettings()).EvaluatePosition(view)
	if err != nil {
		log.Fatal(err)
	}
	move := evaluation.BestMove()
	fmt.Println(evaluation.Directions[move], evaluation.Probabilities[move])
	log.Printf("value %.0f points, death risk %.4f", evaluation.Value, evaluation.Risk(move)) // logged to stderr, because both numbers depend on the network's weights
	// Output: up 1
}

// Player B is in a corner, where only one move stays on the board.
func ExampleBot_Predictions() {
	params, view := loadExample(`
		a a a . . . . .
		a A>a . . . . .
		a a a . . . b b
		. . . . . . b B>`)
	player := bot.New(view.Board, params, bot.DefaultSettings())
	player.Move(view)
	for _, prediction := range player.Predictions(view) {
		fmt.Println("up", prediction.Probabilities[world.Up], "down", prediction.Probabilities[world.Down])
	}
	// Output: up 1 down 0
}

// The game ends with the last of each plan's four moves, so OwnPoints is exactly the number of points that the plan scores.
func ExampleBot_RatePlan() {
	params, view := loadExample(`
		. . . . . . . . . . . . . .
		a a A>. . . . . . . . . . .
		a a a . . . . . . . . . b b
		a a a . . . . . . . . . b B^`)
	params.Search.Lambda = 1 // the gain depends only on the evaluation at the end of each playout
	settings := bot.DefaultSettings()
	settings.MaxTicks = view.Tick + 4*int(view.StepTicks(view.Speed))
	player := bot.New(view.Board, params, settings)
	for _, plan := range []routes.Route{
		{world.Right, world.Down, world.Down, world.Left},
		{world.Right, world.Right, world.Right, world.Right},
	} {
		result, err := player.RatePlan(view, 8, plan)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%v: %d points\n", plan, int(result.Breakdown.OwnPoints+0.5))
	}
	// Output:
	// R1 D2 L1: 3 points
	// R4: 0 points
}

// This opponent model predicts that every opponent moves straight ahead with a high probability.
// The program in examples/evaluator replaces the policy in the same way.
func ExampleNewWithEvaluators() {
	params, view := loadExample(`
		a a a . . . . .
		a A>a . . . b b
		a a a . . . B<b
		. . . . . . b b`)
	model := eval.Func(func(position *eval.Position, seat int, _ world.Horizon) eval.Evaluation {
		evaluation := eval.NewUniformEvaluation(position.State(), seat)
		evaluation.Probabilities[0] *= 18 // moving straight ahead becomes 18 times as probable as each turn
		evaluation.Normalize()
		return evaluation
	})
	player := bot.NewWithEvaluators(view.Board, params, bot.DefaultSettings(), bot.Evaluators{NewModel: model.NewEvaluator})
	player.Move(view)
	fmt.Printf("%.2f\n", player.Predictions(view)[0].Probabilities[world.Left])
	// Output: 0.90
}
