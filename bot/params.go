package bot

import (
	"fmt"
	"math"

	"paperio/analytics"
	"paperio/internal/nn"
	"paperio/internal/search"
	"paperio/routes"
	"paperio/scoring"
	"paperio/world"
)

// Params holds all parameters and networks of a Bot. Preset and LoadParams return a valid value, and Set changes one parameter.
type Params struct {
	Classic scoring.Config
	// Guard restricts the policy to the moves for which the classic method finds a route without risk.
	Guard  bool
	Search search.Config
	// ClassicSteps is the maximum distance from the bot, in steps, at which playouts predict an opponent's moves by the classic method.
	ClassicSteps int
	// Policy is nil for a bot that plays by the classic method alone.
	Policy *nn.Network
	// Model predicts the opponents' moves in playouts. If Model is nil, Policy predicts them.
	Model *nn.Network
}

// NewPlayer is the Factory of bots with these parameters.
func (p Params) NewPlayer(board world.Board, settings Settings) Player {
	return New(board, p, settings)
}

// Spec describes one parameter.
type Spec struct {
	Name        string
	Min, Max    float64
	TuningStep  float64 // the perturbation size in tuning; 0 marks an integer parameter that is not tuned
	Description string
	getField    func(*Params) any // a pointer to an int, a bool or a float64
}

// Table describes every parameter. The descriptions use these terms:
//   - A step is a move by one cell.
//   - The route tree is the set of move sequences (routes) that package routes defines.
//   - The classic method is the search in package scoring, which rates those routes.
//   - A plan is a first move followed by the policy's moves, a few of which the search may replace with other moves.
var Table = []Spec{
	// The route tree and the safety check.
	{"turns", 1, routes.MaxTurns, 0,
		"Maximum number of turns in a route of the route tree.",
		func(p *Params) any { return &p.Classic.Turns }},
	{"length", 4, routes.MaxLength, 0,
		"Maximum length of a route of the route tree, in cells.",
		func(p *Params) any { return &p.Classic.Length }},
	{"depth", 0, analytics.MaxDepth, 0,
		"Number of steps for which each opponent's possible moves are enumerated exactly. For later steps, the opponent's arrival time at a cell is bounded by its distance.",
		func(p *Params) any { return &p.Classic.Depth }},
	{"work", 100, 1e9, 0,
		"Maximum number of route steps that the classic method evaluates for one move.",
		func(p *Params) any { return &p.Classic.MaxRouteStepCount }},
	{"saw_steps", 0, routes.MaxLength, 0,
		"Number of steps at the start of a route that must avoid the cells that an opponent's saw can hit.",
		func(p *Params) any { return &p.Classic.SawSteps }},
	{"saw_guard", 0, 1, 0,
		"1 counts a route as risky if an opponent's saw could remove all the territory that the bot can return to. 0 disables the check.",
		func(p *Params) any { return &p.Classic.SawGuard }},
	{"escape_steps", 0, 12, 0.7,
		"Minimum number of steps between the end of a route and the earliest capture of its last cell by an opponent.",
		func(p *Params) any { return &p.Classic.EscapeSteps }},
	{"rest_steps", 0, 60, 2,
		"Steps added to the duration of every loop when its points per tick are computed. A higher value favors larger loops.",
		func(p *Params) any { return &p.Classic.OverheadSteps }},

	// The classic method's scoring terms.
	{"nitro_worth", 0, 200, 15,
		"Points added to a route that collects a nitro bonus.",
		func(p *Params) any { return &p.Classic.NitroWeight }},
	{"saw_worth", 0, 200, 15,
		"Points added to a route that collects a saw.",
		func(p *Params) any { return &p.Classic.SawWeight }},
	{"slowdown_cost", 0, 400, 25,
		"Points subtracted from a route that collects a slowdown bonus.",
		func(p *Params) any { return &p.Classic.SlowdownCost }},
	{"head_on_worth", 0, 100, 4,
		"Points added for a possible head-on collision that the bot would win, divided by the number of steps to it.",
		func(p *Params) any { return &p.Classic.HeadOnWeight }},
	{"boundary_worth", -3, 8, 0.4,
		"Points added for each captured cell on the boundary of an opponent's territory.",
		func(p *Params) any { return &p.Classic.BoundaryWeight }},
	{"remote_discount", -2, 3, 0.3,
		"Fraction by which the value of a neutral cell in a corner is reduced. The reduction is 0 at the center of the board.",
		func(p *Params) any { return &p.Classic.RemoteDiscount }},
	{"enclose_worth", 0, 200, 15,
		"Points added to a route that encloses an opponent's head.",
		func(p *Params) any { return &p.Classic.EncloseWeight }},
	{"chase_worth", 0, 100, 4,
		"Points added for reaching an opponent's tail even if the opponent can return to its territory before the tail is cut.",
		func(p *Params) any { return &p.Classic.ChaseWeight }},
	{"chase_steps", 0, 60, 0,
		"Number of steps after an opponent's earliest return to its territory during which chase_worth still applies.",
		func(p *Params) any { return &p.Classic.ChaseSteps }},
	{"breakout_worth", 0, 200, 10,
		"Points added for each captured boundary cell of an opponent that is about to enclose the bot.",
		func(p *Params) any { return &p.Classic.BreakoutWeight }},

	// The policy and its playouts.
	{"guard", 0, 1, 0,
		"1 restricts the policy to the moves for which the classic method finds a route without risk. 0 removes the restriction.",
		func(p *Params) any { return &p.Guard }},
	{"playouts", 0, 10_000, 0,
		"Maximum number of playouts (simulated continuations) of each plan, rounded up to a multiple of 8. With 0, the policy's most probable move is played.",
		func(p *Params) any { return &p.Search.Playouts }},
	{"playout_steps", 1, search.MaxSteps, 0,
		"Length of a playout, in the bot's steps.",
		func(p *Params) any { return &p.Search.Steps }},
	{"fading", 0, 1, 0.02,
		"The lambda of the TD(lambda) return: the weight of each step of a playout relative to the previous step.",
		func(p *Params) any { return &p.Search.Lambda }},
	{"near_steps", 0, 128, 0,
		"Distance, in steps, within which other players' moves invalidate an opponent's cached evaluation. A higher value makes playouts more accurate but slower.",
		func(p *Params) any { return &p.Search.NearSteps }},
	{"classic_steps", 0, 128, 0,
		"Maximum distance from the bot, in steps, at which playouts predict an opponent by the classic method, if that method has predicted its moves most accurately. 0 disables this predictor.",
		func(p *Params) any { return &p.ClassicSteps }},
	{"least_odds", 0, 1, 0.002,
		"Minimum ratio of a move's prior (its probability under the policy) to the highest prior. A move with a lower ratio receives no playouts.",
		func(p *Params) any { return &p.Search.MinPrior }},
	{"odds_weight", 0, 100, 0.3,
		"Points added to a move's value per unit of the natural logarithm of its prior.",
		func(p *Params) any { return &p.Search.PriorWeight }},
	{"doubt", 0, 10, 0.5,
		"Number of standard errors by which a plan's value must be below the best plan's before the plan is eliminated.",
		func(p *Params) any { return &p.Search.Confidence }},
	{"changes", 0, search.MaxDeviations, 0,
		"Maximum number of deviations from the policy in a plan, excluding the plan's first move.",
		func(p *Params) any { return &p.Search.Deviations }},
	{"plans", 0, search.MaxPlans, 0,
		"Number of variants that the search tries for each remaining move after a batch of playouts. A variant adds one deviation from the policy to that move's best plan. Each variant starts with 2 playouts, and each round eliminates the worse half of the variants.",
		func(p *Params) any { return &p.Search.Plans }},
}

// Get returns the parameter's value.
func (s Spec) Get(p *Params) float64 {
	switch field := s.getField(p).(type) {
	case *int:
		return float64(*field)
	case *float64:
		return *field
	case *bool:
		if *field {
			return 1
		}
	}
	return 0
}

// SetClamped sets the parameter to value, clamped to the range from Min to Max.
func (s Spec) SetClamped(p *Params, value float64) {
	value = min(max(value, s.Min), s.Max)
	switch field := s.getField(p).(type) {
	case *int:
		*field = int(value)
	case *float64:
		*field = value
	case *bool:
		*field = value != 0
	}
}

// Set sets the parameter called name. It returns an error if value is outside the range in Table.
func (p *Params) Set(name string, value float64) error {
	for _, spec := range Table {
		switch {
		case spec.Name != name:
			continue
		case !(value >= spec.Min && value <= spec.Max):
			return fmt.Errorf("%s is %v, expected a number from %v to %v", name, value, spec.Min, spec.Max)
		case spec.TuningStep == 0 && value != math.Trunc(value):
			return fmt.Errorf("%s is %v, expected an integer", name, value)
		}
		spec.SetClamped(p, value)
		return nil
	}
	return fmt.Errorf("unknown parameter %.40q, expected a name that `paperlab params` lists", name)
}
