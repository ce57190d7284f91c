package rating

import (
	"slices"

	"paperio/bot"
	"paperio/internal/search"
	"paperio/world"
)

// A move is a mistake if its loss is at least minLoss points and at least minZScore standard errors.
const (
	minLoss   = 15
	minZScore = 2
)

// A confirmed mistake's Comparison is based on between minPlayouts and maxPlayouts playouts of each of the two compared moves.
const minPlayouts, maxPlayouts = 16, 48

// The opponent model seldom attacks, so playouts underestimate the risk of a move with no safe return route. estimateDeathProbability
// therefore assigns such a move a probability of death that is linear in its risk, up to maxDeathProbability.
// In recorded games, 7 of 278 such moves ended in death. On average, their safest routes
// reached the territory 15 ticks too late to be safe.
const (
	minDeathProbability     = 0.01
	deathProbabilityPerTick = 0.001
	maxDeathProbability     = 0.2
)

// sampler estimates the values of moves by playouts (simulated continuations) of stepCount steps.
type sampler struct {
	bot       *bot.Bot // uses the adviser's networks; bot.Move returns the policy's move without running playouts
	stepCount int      // the number of steps in each playout
	usedSteps int      // the total number of steps in all playouts so far
	outcomes  *outcomeRecorder
}

func newSampler(board world.Board, params bot.Params, settings bot.Settings, stepCount int) *sampler {
	params.Search.Playouts, params.Search.Steps = 0, stepCount
	s := &sampler{bot: bot.New(board, params, settings), stepCount: stepCount, outcomes: newOutcomeRecorder(board)}
	s.bot.PlayoutObserver = s.outcomes.recordState
	return s
}

// decision is a played move that is not immediately fatal, with the position in which it was played.
type decision struct {
	view      *world.State
	played    world.Direction
	deathCost float64 // in points
}

// pairSample holds the playout results of a played move and of another move. It is valid until its sampler runs playouts again.
type pairSample struct {
	decision
	sampler                    *sampler
	playedOption, betterOption bot.Option
	standardError              float64 // of the difference in gain
}

// samplePairs runs playoutCount playouts of d.played and of each alternative, and returns a pair for each alternative.
func (s *sampler) samplePairs(d decision, playoutCount int, alternatives ...world.Direction) (pairs []*pairSample) {
	s.outcomes.reset(d.view)
	s.usedSteps += (len(alternatives) + 1) * playoutCount * s.stepCount
	s.bot.Rate(d.view, playoutCount, append(slices.Clone(alternatives), d.played)...)
	for _, alternative := range alternatives {
		pairs = append(pairs, s.getPair(d, alternative))
	}
	return pairs
}

func (s *sampler) getPair(d decision, better world.Direction) *pairSample {
	return &pairSample{
		decision: d, sampler: s, standardError: s.bot.StandardError(better, d.played),
		playedOption: *findOption(s.bot.Options(), d.played), betterOption: *findOption(s.bot.Options(), better),
	}
}

// confirmMistake runs batches of playouts of d.played and better until the loss of d.played is statistically significant.
// It returns nil if d.played is not a mistake.
func (s *sampler) confirmMistake(d decision, better world.Direction) *pairSample {
	p := s.samplePairs(d, search.BatchSize, better)[0]
	for playoutCount := search.BatchSize; playoutCount < minPlayouts || !p.isSignificantMistake(); playoutCount += search.BatchSize {
		if !p.mayLoseAtLeast(minLoss) || playoutCount == maxPlayouts {
			return nil
		}
		s.usedSteps += 2 * search.BatchSize * s.stepCount
		s.bot.ExtendRating(playoutCount+search.BatchSize, d.played, better)
		p = s.getPair(d, better)
	}
	return p
}

// mayLoseAtLeast reports whether the loss plus one standard error is at least points.
func (p *pairSample) mayLoseAtLeast(points float64) bool {
	return p.computeLoss()+p.standardError >= points
}

func (p *pairSample) isSignificantMistake() bool {
	return p.computeRiskCost() >= minLoss || p.computeLoss() >= max(minLoss, minZScore*p.standardError)
}

// computeRiskCost returns the played move's penalty for having no safe return route minus the better move's penalty, in points.
func (p *pairSample) computeRiskCost() float64 {
	return p.deathCost * (estimateDeathProbability(p.playedOption.Risk) - estimateDeathProbability(p.betterOption.Risk))
}

// estimateDeathProbability converts risk to a probability of death.
// risk is the number of ticks by which a move's safest route reaches the territory too late to be safe.
func estimateDeathProbability(risk world.Ticks) float64 {
	if risk == 0 {
		return 0
	}
	return min(minDeathProbability+deathProbabilityPerTick*float64(risk), maxDeathProbability)
}

// computeLoss returns the better move's value minus the played move's value, in points. If the played move is riskier,
// a negative difference in gain (expected reward) is clamped to 0, because playouts overestimate the gain of a risky move.
func (p *pairSample) computeLoss() float64 {
	gainDifference, riskCost := p.betterOption.Search.Gain-p.playedOption.Search.Gain, p.computeRiskCost()
	if riskCost > 0 {
		gainDifference = max(gainDifference, 0)
	}
	return gainDifference + riskCost
}

// findOption returns the option for direction, or nil if that move is immediately fatal.
func findOption(options []bot.Option, direction world.Direction) *bot.Option {
	if i := slices.IndexFunc(options, func(o bot.Option) bool { return o.Direction == direction }); i >= 0 {
		return &options[i]
	}
	return nil
}
