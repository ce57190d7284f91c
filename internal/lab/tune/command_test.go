package tune

import (
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"

	"paperio/arena"
	"paperio/internal/fixture"
)

// getProgramPath returns the quoted path of a program that exists on every platform. The mock games of newSyntheticGame never execute that program.
func getProgramPath() string { return shellquote.Join(fixture.Must(os.Executable())) }

// The optimal values of the synthetic objective's parameters: an integer, a floating-point number of small magnitude, and a boolean.
const (
	optimalRest   = 15
	optimalRisk   = 0.00002
	optimalSwitch = 1
)

// playCommandGame scores a command by the distance of its parameters from their optimal values, with 30% noise.
// The opponents score 30 times as much as the command with optimal parameters, to simulate a weak bot against strong presets.
var playCommandGame = newSyntheticGame(func(seed int64, seat int, entrant arena.Entrant) float64 {
	if entrant.Params != nil {
		return 30_000
	}
	var rest, switchValue int
	var risk float64
	_, arguments, _ := strings.Cut(entrant.ID, " --rest ")
	fixture.Must(fmt.Sscanf(arguments, "%d --risk=%f --switch %d", &rest, &risk, &switchValue))
	restError, riskError := float64(rest-optimalRest)/20, (risk-optimalRisk)/0.0001
	loss := restError*restError + riskError*riskError + 0.1*math.Abs(float64(switchValue-optimalSwitch))
	return 1000 * math.Exp(-2*loss) * (1 + 0.3*arena.NewRandomStream(seed, arena.StreamSeats, seat).NormFloat64())
})

func TestCommandConvergesToKnownOptimum(t *testing.T) {
	template := fixture.Must(ParseTemplate(
		"mine="+getProgramPath()+" --rest {rest} --risk={risk} --switch {switch}",
		[]string{"rest=6:0:20", "risk=8e-5:0:1e-4", "switch=0:0:1"}))
	run := newTestRun(t, fixture.Must(template.ParseBots([]string{"simple"})), 400)
	result := fixture.Must(tuneCommand(t.Context(), run, template, playCommandGame))
	values := result.TunedValues
	if math.Abs(values["rest"]-optimalRest) > 1 || math.Abs(values["risk"]-optimalRisk) > 0.00001 || values["switch"] != optimalSwitch {
		t.Errorf("the tuned values are %v, expected rest %v ± 1, risk %v ± 0.00001 and switch %v", values, optimalRest, optimalRisk, optimalSwitch)
	}
	if expected := " --rest 6 --risk=0.00008 --switch 0"; !strings.HasSuffix(result.Matchup.Baseline.ID, expected) {
		t.Errorf("the starting bot's command is %q, expected the suffix %q", result.Matchup.Baseline.ID, expected)
	}
}

func TestExpandPlaceholders(t *testing.T) {
	template := fixture.Must(ParseTemplate(`env n={n} sh -c 'bot ${n} {n}{x} {"a": 1}'`, []string{"n=-3:-5:5", "x=1.0:0:2"}))
	const expected = `env n=-3 sh -c 'bot ${n} -31 {"a": 1}'`
	if actual := expandPlaceholders(template.argument, template.startValues); actual != expected {
		t.Errorf("got %s, expected %s", actual, expected)
	}
	if n, x := template.parameters[0], template.parameters[1]; !n.Integer || x.Integer {
		t.Errorf("Integer is %v for n and %v for x, expected true and false", n.Integer, x.Integer)
	}
}

func TestInvalidTemplateIsRejected(t *testing.T) {
	for _, test := range []struct{ argument, declarations, expected string }{
		{"bot {a}", "a=1:2", "expected NAME=START:MIN:MAX"},
		{"bot {a}", "a=1:0:2:3", "expected NAME=START:MIN:MAX"},
		{"bot {a}", "a=x:0:2", `"x" is not a number`},
		{"bot {a}", "a=NaN:0:2", `"NaN" is not a number`},
		{"bot {a}", "a=1:0:Inf", `"Inf" is not a number`},
		{"bot {a}", "a=1:1:1", "MAX is 1, expected more than MIN"},
		{"bot {a}", "a=0:6:20", "START is 0, expected a value from 6 to 20"},
		{"bot {a}", "a=1:0:2 a=1:0:2", "given twice"},
		{"bot {a} {b}", "a=1:0:2", "{b} is not declared"},
		{"bot ${a}", "a=1:0:2", "expected the placeholder {a}"},
		{"classic", "rest_steps=1:0:2", "takes --only"},
		{"A={a} bot", "a=1:0:2", "use env"},
		{"mine=A={a} bot", "a=1:0:2", "use env"},
	} {
		if _, err := ParseTemplate(test.argument, strings.Fields(test.declarations)); err == nil || !strings.Contains(err.Error(), test.expected) {
			t.Errorf("%q with %q: got %v, expected an error containing %q", test.argument, test.declarations, err, test.expected)
		}
	}
}
