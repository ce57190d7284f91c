package search

import (
	"cmp"
	"slices"

	"paperio/world"
)

// MaxPlans is the upper limit of Config.Plans.
const MaxPlans = 16

// screeningPlayoutCount is the number of playouts that a new variant of a plan receives before the first elimination.
const screeningPlayoutCount = 2

// Thresholds for comparing plans, in points.
const (
	// deviationPenalty is subtracted from a plan's value for each deviation (a move that differs from the policy's), because most deviations gain nothing.
	deviationPenalty = 1
	// improvementMargin is added to the elimination threshold of a move's best plan while a deviation can still improve that plan.
	improvementMargin = 8
	// indifferenceMargin is subtracted from the elimination threshold when a plan is compared with
	// the best plan of the same first move, so that only one of several nearly equal plans remains.
	indifferenceMargin = 4
)

// race is a racing algorithm: it runs the same playouts for every candidate plan, and eliminates the plans that are significantly worse than the best.
type race struct {
	config     Config
	simulator  *simulator
	isTimedOut func() bool

	planPool      []plan
	usedPlanCount int
	candidates    []*plan
	variants      []*plan
	// bestPlans holds the best plan of each first move, or nil. The entry of an eliminated move is not cleared.
	bestPlans [world.Directions]*plan
}

func newRace(config Config, simulator *simulator, isTimedOut func() bool) *race {
	r := &race{config: config, simulator: simulator, isTimedOut: isTimedOut}
	r.planPool = make([]plan, int(world.Directions)*(1+config.Plans*config.Deviations))
	for i := range r.planPool {
		r.planPool[i] = newPlan(config)
	}
	r.candidates, r.variants = make([]*plan, 0, len(r.planPool)), make([]*plan, 0, config.Plans)
	return r
}

func (r *race) reset() {
	r.usedPlanCount, r.candidates = 0, r.candidates[:0]
	clear(r.bestPlans[:])
}

func (r *race) allocatePlan(firstMove world.Direction, valueOffset float64) *plan {
	p := &r.planPool[r.usedPlanCount]
	r.usedPlanCount++
	p.reset(firstMove, valueOffset)
	return p
}

// addCandidate adds and returns the plan that plays firstMove and then follows the policy.
func (r *race) addCandidate(firstMove world.Direction, valueOffset float64) *plan {
	p := r.allocatePlan(firstMove, valueOffset)
	r.candidates = append(r.candidates, p)
	return p
}

// run adds batches of playouts until all candidates have the same first move, or Config.Playouts or the time limit is reached.
// After each of the first Config.Deviations batches, a plan can receive one more deviation.
func (r *race) run() {
	for batch := 0; r.hasMultipleFirstMoves() && batch*BatchSize < r.config.Playouts && !r.isTimedOut(); batch++ {
		r.simulator.addPlayouts(r.candidates, BatchSize)
		r.updateBestPlans()
		if batch < r.config.Deviations {
			r.eliminateCandidates(improvementMargin)
			r.expandBestPlans()
		}
		r.eliminateCandidates(0)
	}
}

// hasMultipleFirstMoves reports whether the candidates differ in their first moves.
func (r *race) hasMultipleFirstMoves() bool {
	return slices.ContainsFunc(r.candidates, func(p *plan) bool { return p.firstMove != r.candidates[0].firstMove })
}

func (r *race) updateBestPlans() {
	var isUpdated MoveSet
	for _, p := range r.candidates {
		if !isUpdated[p.firstMove] || p.value() > r.bestPlans[p.firstMove].value() {
			r.bestPlans[p.firstMove], isUpdated[p.firstMove] = p, true
		}
	}
}

// eliminateCandidates removes the candidates that are significantly worse than the best one.
// For the best plan of each first move, the significance threshold is raised by margin points.
func (r *race) eliminateCandidates(margin float64) {
	best := slices.MaxFunc(r.candidates, func(a, b *plan) int { return cmp.Compare(a.value(), b.value()) })
	r.candidates = slices.DeleteFunc(r.candidates, func(p *plan) bool {
		if bestOfMove := r.bestPlans[p.firstMove]; p != bestOfMove {
			return r.isSignificantlyBetter(best, p, 0) || r.isSignificantlyBetter(bestOfMove, p, -indifferenceMargin)
		}
		return r.isSignificantlyBetter(best, p, margin)
	})
}

func (r *race) isSignificantlyBetter(p, other *plan, margin float64) bool {
	difference, standardError := p.comparePaired(other)
	return difference > float64(r.config.Confidence*standardError)+margin
}

// expandBestPlans calls expandPlan for the best plan of each first move that has not been eliminated.
func (r *race) expandBestPlans() {
	for _, p := range r.bestPlans {
		if r.hasMultipleFirstMoves() && slices.Contains(r.candidates, p) {
			r.expandPlan(p)
		}
	}
	r.updateBestPlans()
}

// expandPlan evaluates up to Config.Plans variants of parent, each with one more deviation.
// It uses successive halving: each round doubles the variants' playout count, and discards the worse half and every variant
// that is not better than parent. The variants that remain when they have as many playouts as parent become candidates.
func (r *race) expandPlan(parent *plan) {
	r.variants = r.variants[:0]
	for len(r.variants) < r.config.Plans && len(parent.proposals) > 0 {
		p := r.allocatePlan(parent.firstMove, parent.valueOffset-deviationPenalty)
		p.deviations = append(append(p.deviations, parent.deviations...), parent.popProposal())
		r.variants = append(r.variants, p)
	}
	for maxVariantCount := r.config.Plans / 2; len(r.variants) > 0 && len(r.variants[0].gains) < len(parent.gains); maxVariantCount /= 2 {
		if r.isTimedOut() {
			return
		}
		r.simulator.addPlayouts(r.variants, min(max(len(r.variants[0].gains), screeningPlayoutCount), BatchSize))
		r.variants = slices.DeleteFunc(r.variants, func(p *plan) bool {
			difference, _ := p.comparePaired(parent)
			return difference <= 0
		})
		slices.SortStableFunc(r.variants, func(a, b *plan) int { return cmp.Compare(b.value(), a.value()) })
		r.variants = r.variants[:min(len(r.variants), max(maxVariantCount, 1))]
	}
	r.candidates = append(r.candidates, r.variants...)
}
