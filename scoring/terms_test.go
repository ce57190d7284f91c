package scoring_test

import (
	"math"
	"strings"
	"testing"

	"paperio/internal/fixture"
	"paperio/routes"
	"paperio/scoring"
	"paperio/world"
)

func parseRoute(steps string) (r routes.Route) {
	for _, step := range steps {
		r = append(r, world.Direction(strings.IndexRune("RULD", step)))
	}
	return r
}

// roundNumberWeights is the "classic" preset with round-number weights, which keep the expected values simple.
var roundNumberWeights = fixture.NewPreset("classic", map[string]float64{
	"nitro_worth": 30, "saw_worth": 40, "slowdown_cost": 100, "head_on_worth": 12, "boundary_worth": 0.5,
	"remote_discount": 1, "enclose_worth": 25, "chase_worth": 7, "breakout_worth": 20, "escape_steps": 0,
})

func TestTerms(t *testing.T) {
	for _, c := range []struct {
		name, board, route string
		term               scoring.Term
		expectedPoints     float64
	}{
		{"neutral cells score 1 and enemy cells 5", `
			. b b . . . . .
			. b . . . . . .
			A^a a . . . . B?`, "UURRDD", scoring.TermPoints, 3 + 3*5},
		{"bonuses on the route or enclosed by it", `
			.N. .S
			. .W.
			A^a a`, "UURRDD", scoring.TermBonus, 30 + 40 - 100},
		{"a bonus on the player's own territory", `
			. . .
			. . .
			A>aNa`, "RURD", scoring.TermBonus, 30},
		{"a collision in two steps with an opponent whose tail is longer", `
			. . . . . . . . . .
			A>a . . B<.b.b.b.bb
			. a . . . . . . . .`, "RRDL", scoring.TermHeadOn, 12.0 / 2},
		{"the boundary term excludes interior cells", `
			. . . . . . . . .
			. . b b b . . . .
			. A>b b b . . . .
			. a b b b . . . B?`, "RRDLL", scoring.TermBoundary, 2 * 0.5},
		{"the discount cancels the value of a neutral corner cell", `
			. . B?
			a . .
			. A<.`, "LU", scoring.TermRemote, -1},
		{"an enclosed head", `
			. . . . .
			. . B?. .
			. . . . .
			A^a a a a`, "UUURRRRDDD", scoring.TermEnclose, 25},
		{"a tail that its owner can close before the cut", `
			. . . b B<.b
			. . . . . .b
			. . a A>. .b
			. . a a . .b
			. . a . . b`, "RRDLL", scoring.TermChase, 7},
		{"a tail that its owner cannot close in time", `
			B<.b.b.b.b.b
			. . . . . .b
			. . a A>. .b
			. . a a . .b
			. . a . . b`, "RRDLL", scoring.TermChase, 50},
		{"the boundary of an opponent that can enclose the player", `
			.b.b.b.b.bB>.
			.b. . . . . .
			.b. Ava . . .
			b b b b b b b`, "DRU", scoring.TermBreakout, 2 * 20},
	} {
		t.Run(c.name, func(t *testing.T) {
			if actual := newPreparedScorer(fixture.ParseBoard(c.board), roundNumberWeights).Explain(parseRoute(c.route)).Terms[c.term]; math.Abs(actual-c.expectedPoints) > 1e-6 {
				t.Errorf("term %v is %v, expected %v", c.term, actual, c.expectedPoints)
			}
		})
	}
}

func TestExplainComputesRisk(t *testing.T) {
	for _, c := range []struct {
		name, board, route string
		expectedRisk       world.Ticks
	}{
		{"closing the loop in the tick of the earliest cut is safe", `
			a . . . . . .
			. . . . . . .
			. . A<.a. . .
			. . . a . . B<`, "LLUU", 0},
		{"the tail can be cut two steps before the loop closes", `
			a . . . . .
			. . . . . .
			. . A<.a. B<
			. . . a . .`, "LLUU", 12},
		{"the last cell can be captured before the player arrives", `
			. . . . b .b.b.b.b.b
			a .aA>. b a . . . .b
			. . . . b b b b b B<`, "RRR", 13},
		{"two heads without tails can collide", `
			. . . . .
			A>a b B<.
			. . . . .`, "RR", 12},
		{"a saw ray can cross the route", `
			A>a a . . . .
			. . . . . . .
			. . . . . . .
			. . . . . . .
			. .W. . . . .
			. B^. . . . .`, "R", 1},
	} {
		t.Run(c.name, func(t *testing.T) {
			if actual := newPreparedScorer(fixture.ParseBoard(c.board), roundNumberWeights).Explain(parseRoute(c.route)).Risk; actual != c.expectedRisk {
				t.Errorf("the risk is %d, expected %d", actual, c.expectedRisk)
			}
		})
	}
}
