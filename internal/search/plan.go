package search

import (
	"cmp"
	"math"
	"slices"

	"paperio/eval"
	"paperio/routes"
	"paperio/world"
)

const (
	// MaxDeviations is the upper limit of Config.Deviations.
	MaxDeviations = 4
	// maxProposalCount limits the number of proposals recorded for one plan.
	maxProposalCount = 64
)

// deviation overrides one move of the policy: if the bot is on cell at tick, it plays move, provided that eval.Evaluation.Allowed includes move.
type deviation struct {
	tick int
	cell world.Cell
	move world.Direction
}

// proposal is a candidate deviation: an alternative to the policy's move in a position that the plan's playouts reached.
type proposal struct {
	deviation
	priority float32 // higher for a more probable move, an earlier tick, and a position that more playouts reached
}

// plan decides the bot's moves in a playout: firstMove, then forcedMoves, then the policy's moves with a few deviations.
type plan struct {
	firstMove   world.Direction
	forcedMoves routes.Route // set only by RatePlan
	deviations  []deviation  // sorted by tick
	valueOffset float64      // added to the mean gain, in points: the weighted log-prior of firstMove, minus deviationPenalty per deviation

	// cachePartition and observer are set only by RateMoves, ExtendRating and RatePlan.
	cachePartition uint64
	observer       Observer

	gains        []float32 // by playout index; playouts with equal indexes use the same random numbers in every plan
	breakdownSum eval.Breakdown
	proposals    []proposal
	route        routes.Route // the bot's moves in the first playout
}

func newPlan(config Config) plan {
	return plan{
		deviations: make([]deviation, 0, MaxDeviations), gains: make([]float32, 0, config.Playouts+BatchSize),
		proposals: make([]proposal, 0, maxProposalCount), route: make(routes.Route, 0, config.Steps),
	}
}

func (p *plan) reset(firstMove world.Direction, valueOffset float64) {
	*p = plan{
		firstMove: firstMove, valueOffset: valueOffset,
		deviations: p.deviations[:0], gains: p.gains[:0], proposals: p.proposals[:0], route: p.route[:0],
	}
}

// chooseMove returns the bot's move in state, as an index into evaluation.Directions.
// moveCount is the number of moves that the bot has made in the playout, and must be positive.
func (p *plan) chooseMove(state *world.State, evaluation *eval.Evaluation, moveCount int) int {
	if moveCount <= len(p.forcedMoves) {
		if move := evaluation.MoveIndex(p.forcedMoves[moveCount-1]); move >= 0 {
			return move
		}
	}
	for _, d := range p.deviations {
		if d.tick != state.Tick || d.cell != state.Players[0].Cell {
			continue
		}
		if move := evaluation.MoveIndex(d.move); move >= 0 && evaluation.Allowed[move] {
			return move
		}
	}
	return evaluation.BestMove()
}

// addProposals records the alternatives to the policy's move in state, if state.Tick is after the tick of the plan's last deviation.
func (p *plan) addProposals(state *world.State, evaluation *eval.Evaluation, weight float32) {
	if len(p.deviations) > 0 && state.Tick <= p.deviations[len(p.deviations)-1].tick {
		return
	}
	bestMove := evaluation.BestMove()
	for move, probability := range evaluation.Probabilities {
		if move == bestMove || probability == 0 {
			continue
		}
		alternative := deviation{state.Tick, state.Players[0].Cell, evaluation.Directions[move]}
		priority := float32(weight * float32(math.Sqrt(float64(probability))))
		if i := slices.IndexFunc(p.proposals, func(existing proposal) bool { return existing.deviation == alternative }); i >= 0 {
			p.proposals[i].priority += priority
		} else if len(p.proposals) < cap(p.proposals) {
			p.proposals = append(p.proposals, proposal{alternative, priority})
		}
	}
}

// popProposal removes and returns the deviation with the highest priority.
func (p *plan) popProposal() deviation {
	best := slices.MaxFunc(p.proposals, func(a, b proposal) int { return cmp.Compare(a.priority, b.priority) })
	p.proposals = slices.DeleteFunc(p.proposals, func(existing proposal) bool { return existing.deviation == best.deviation })
	return best.deviation
}

// addPlayout records the result of a finished playout.
func (p *plan) addPlayout(finished *playout) {
	if len(p.gains) == 0 {
		p.route = append(p.route, finished.routes[0]...)
	}
	p.gains = append(p.gains, finished.result.weightedAverage.gain)
	finished.result.writeBreakdown(&finished.breakdown)
	p.breakdownSum.AddScaled(&finished.breakdown, 1)
}

// writeResult sets every field of result except Prior.
func (p *plan) writeResult(result *Result) {
	*result = Result{Prior: result.Prior, Playouts: len(p.gains), Gain: p.meanGain(), Value: p.value(), Route: p.route}
	result.Breakdown.AddScaled(&p.breakdownSum, 1/float32(max(len(p.gains), 1)))
}

func (p *plan) meanGain() float64 {
	var sum float64
	for _, gain := range p.gains {
		sum += float64(gain)
	}
	return sum / float64(max(len(p.gains), 1))
}

func (p *plan) value() float64 { return p.meanGain() + p.valueOffset }

// comparePaired returns p's value minus other's value, and the standard error of that difference.
// It uses only the playout indexes that both plans have run.
func (p *plan) comparePaired(other *plan) (difference, standardError float64) {
	count := min(len(p.gains), len(other.gains))
	if count == 0 {
		return 0, 0
	}
	var sum, sumOfSquares float64
	for i, gain := range p.gains[:count] {
		delta := float64(gain - other.gains[i])
		sum += delta
		sumOfSquares += float64(delta * delta)
	}
	mean := sum / float64(count)
	variance := max(sumOfSquares/float64(count)-float64(mean*mean), 0)
	return mean + p.valueOffset - other.valueOffset, math.Sqrt(variance / float64(count))
}
