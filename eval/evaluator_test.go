package eval_test

import (
	"slices"
	"testing"

	"paperio/bot"
	"paperio/eval"
	"paperio/internal/features"
	"paperio/internal/fixture"
	"paperio/world"
)

func TestUniformEvaluationExcludesFatalMoves(t *testing.T) {
	for drawing, expected := range map[string][world.Directions]float32{
		"a a A>\n. . .\n. . .":   {world.Down: 1},
		". . .\na a A>\n. . .":   {world.Up: 0.5, world.Down: 0.5},
		". .aA>\n. .a.a\n. . a ": {world.Right: 1}, // every move is fatal
	} {
		evaluation := eval.NewUniformEvaluation(fixture.ParseBoard(drawing), 0)
		for direction := range world.Directions {
			if actual := evaluation.Probability(direction); actual != expected[direction] {
				t.Errorf("%v has the probability %v, expected %v, in\n%s", direction, actual, expected[direction], drawing)
			}
		}
	}
}

func TestEncodeMatchesNetworkEvaluatorInputs(t *testing.T) {
	view, policy := fixture.ParseBoard("a a A>. .\n. . . . .\n. . . b B^"), fixture.NewPreset("quick", nil).Policy
	position, horizon := features.NewPosition(view.Board), bot.DefaultSettings().Horizon(view.Tick)
	position.Update(view)
	evaluator := eval.NewNetworkEvaluator(policy, 1)
	evaluator.Add(position, 0, horizon)
	inputs := make([]float32, eval.CountInputs(policy.InputVersion))
	choices := position.Encode(0, horizon, policy.InputVersion, inputs)
	if expected := evaluator.Activations[0].Row(0); !slices.Equal(inputs, expected) || choices != evaluator.Output(0).Choices {
		t.Errorf("the inputs are %v with the choices %v, expected %v with %v", inputs, choices, expected, evaluator.Output(0).Choices)
	}
}
