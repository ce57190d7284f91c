package scoring

import (
	"paperio/routes"
	"paperio/world"
)

// Horizon.CloseDeadline can add risk to a route only if that deadline is less than nearEndSteps steps in the future.
const nearEndSteps = 2 * world.MaxSide

// Option is a candidate direction for the player's next step, with the best route that starts in that direction.
type Option struct {
	Direction world.Direction
	// Plan is the best loop under worst-case opponent moves or, if there is no loop, the safest walk. A walk is a
	// short route that need not close a loop.
	Plan
	IsLoop bool // Plan is a loop

	// likelyFatal marks a step that is almost certainly fatal although its Risk is only a few ticks. Any other risky
	// step is fatal only if an opponent makes the worst-case moves.
	likelyFatal bool
}

// IsBetterThan reports whether o ranks above other. At equal risk, any loop ranks above a walk.
func (o *Option) IsBetterThan(other *Option) bool {
	if o.likelyFatal != other.likelyFatal {
		return other.likelyFatal
	}
	if o.Risk == other.Risk && o.IsLoop != other.IsLoop {
		return o.IsLoop
	}
	return o.Rating.IsBetterThan(other.Rating)
}

// Choose generates and rates the routes of view.Players[0], which must be on a cell center. It returns the best
// option, or nil if every step is immediately fatal. The options are valid until the next call.
func (s *Scorer) Choose(view *world.State, horizon world.Horizon) *Option {
	best := s.planOptions(view, horizon)
	if best == nil || best.Risk == 0 || horizon.CloseDeadline >= nearEndSteps*view.StepTicks(s.me.Speed) {
		return best
	}
	// The game may continue past CloseDeadline. Plan again without that deadline, and use the result if its risk is lower.
	risk := best.Risk
	best = s.planOptions(view, world.Horizon{CloseDeadline: world.Never, End: horizon.End})
	if best.Risk < risk {
		return best
	}
	return s.planOptions(view, horizon)
}

// FindBestSafeRoutes replaces the route of each zero-risk option of the last Choose call with the best route in its direction.
// It does nothing unless StopsAtSafeRoute is true, because Choose has otherwise found the best routes already.
func (s *Scorer) FindBestSafeRoutes() {
	for _, o := range s.options {
		if s.StopsAtSafeRoute && o.Risk == 0 {
			s.FindPlan(o)
		}
	}
}

// Options returns the options of the last Choose call, one for each step that is not immediately fatal.
func (s *Scorer) Options() []*Option { return s.options }

// Horizon returns the horizon with which the routes were rated. Choose may have set its CloseDeadline to
// world.Never.
func (s *Scorer) Horizon() world.Horizon { return s.horizon }

func (s *Scorer) planOptions(view *world.State, horizon world.Horizon) *Option {
	s.Prepare(view, horizon)
	s.options = s.options[:0]
	for d := range world.Directions {
		if view.Open(s.me, d) {
			s.findPlan(&s.byDirection[d], s.StopsAtSafeRoute)
			s.options = append(s.options, &s.byDirection[d])
		}
	}
	best := s.findBestOption()
	if best == nil || best.Risk == 0 {
		return best
	}
	for _, o := range s.options {
		s.FindMinRiskRoute(o)
	}
	return s.findBestOption()
}

func (s *Scorer) findBestOption() (best *Option) {
	for _, o := range s.options {
		if best == nil || o.IsBetterThan(best) {
			best = o
		}
	}
	return best
}

// NewOption allocates an option for direction d, with capacity for any route on the scorer's board.
func (s *Scorer) NewOption(d world.Direction) Option {
	return Option{Direction: d, Plan: Plan{Route: make(routes.Route, 0, len(s.stepTimes[0]))}}
}

// FindPlan sets o.Plan to the best zero-risk loop of the route tree that starts with o.Direction. If there is none and
// the player has a tail, the plan is the best path back to the territory, which may be risky. If neither exists, the
// plan is the safest walk (a short route that need not close a loop).
func (s *Scorer) FindPlan(o *Option) { s.findPlan(o, false) }

func (s *Scorer) findPlan(o *Option, stopsAtSafeRoute bool) {
	o.reset()
	s.search.stopsAtSafeRoute = stopsAtSafeRoute
	s.searchTree(&o.Plan, o.Direction, 0)
	if !o.Found() && s.me.Tail.Len() > 0 {
		s.findReturnPath(&o.Plan, o.Direction)
	}
	o.IsLoop = o.Found()
	if !o.IsLoop {
		s.findSafeWalk(&o.Plan, o.Direction)
	}
	o.likelyFatal = o.Risk > 0 && (s.losesCollision(o.Direction) || s.entersSawRay(o.Direction))
}

// losesCollision reports whether a step in direction d enters the cell of an opponent whose tail is not longer than
// the player's. The player would die in that head-on collision.
func (s *Scorer) losesCollision(d world.Direction) bool {
	for i := range s.Analytics.Opponents {
		if o := &s.Analytics.Opponents[i]; o.Cell == s.me.Cell+d.Offset() && o.Tail.Len() <= s.me.Tail.Len() {
			return true
		}
	}
	return false
}

// entersSawRay reports whether a saw ray can cross the next cell in direction d by the time the player reaches it.
func (s *Scorer) entersSawRay(d world.Direction) bool {
	return s.Analytics.Saw[s.me.Cell+d.Offset()] <= s.view.TicksToNextCell(s.me)
}

// FindMinRiskRoute searches the route tree again for the lowest-risk loop that starts with o.Direction. It is needed
// only when no option is safe.
func (s *Scorer) FindMinRiskRoute(o *Option) {
	if o.IsLoop && o.Risk > 0 {
		s.searchTree(&o.Plan, o.Direction, o.Risk)
		o.likelyFatal = o.likelyFatal && o.Risk > 0
	}
}
