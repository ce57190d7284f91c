package rating

import (
	"cmp"
	"slices"

	"paperio/bot"
	"paperio/internal/search"
	"paperio/world"
)

const (
	// A move is tested as an alternative if its prior (policy probability) is at least minRelativePrior times the highest prior.
	minRelativePrior = 0.01
	// The policy network's most probable move is seldom a mistake, so Rater.screening evaluates it only if its loss
	// is at least minPrefilterLoss points in the shorter playouts of Rater.prefilter.
	minPrefilterLoss = 4
	// A move is a candidate mistake if its loss plus one standard error is at least minCandidateLoss points.
	// This threshold is below minLoss, because short playouts underestimate losses.
	minCandidateLoss = 10
)

// mistakeCandidate is a move that may be a mistake, according to one batch of short playouts.
type mistakeCandidate struct {
	index       int // in Rater.moves
	alternative world.Direction
	loss        float64
}

// screenMove rates r.moves[index], which loadMove has loaded, with short playouts.
// If the move may be a mistake, it also returns a candidate for verifyCandidate.
func (r *Rater) screenMove(index int) (Rating, *mistakeCandidate) {
	m := r.moves[index]
	if m.noCommandReason != "" {
		return r.rateMissingCommand(m), nil
	}
	if !r.view.Open(&r.view.Players[0], m.played) {
		return r.rateFatalMove(m, r.adviser.Move(r.view)), nil
	}
	rating, d := r.newRating(m), r.newDecision(m)
	policyMove := r.screening.bot.Move(r.view)
	alternatives := findAlternatives(r.screening.bot.Options(), policyMove, m.played)
	if len(alternatives) == 0 {
		return rating, nil
	}
	if m.played == policyMove && findMaxLossPair(r.prefilter.samplePairs(d, search.BatchSize, alternatives...)).computeLoss() < minPrefilterLoss {
		return rating, nil
	}
	maxLossPair := findMaxLossPair(r.screening.samplePairs(d, search.BatchSize, alternatives...))
	if !r.isEndAmbiguous() {
		rating.SmallLoss = min(max(r.screening.getPair(d, policyMove).computeLoss(), -minLoss), minLoss)
		if maxLossPair.isSignificantMistake() {
			e := newEvidence(maxLossPair)
			rating.Unverified = e.newComparison()
			rating.Unverified.setMistake(e.findCause(maxLossPair.computeLoss(), minorLossFraction))
		}
	}
	if !maxLossPair.mayLoseAtLeast(minCandidateLoss) {
		return rating, nil
	}
	return rating, &mistakeCandidate{index: index, alternative: maxLossPair.betterOption.Direction, loss: maxLossPair.computeLoss()}
}

// findAlternatives returns policyMove and each move whose prior is at least minRelativePrior times that of policyMove.
// The result never includes played.
func findAlternatives(options []bot.Option, policyMove, played world.Direction) (alternatives []world.Direction) {
	maxPrior := findOption(options, policyMove).Search.Prior
	for _, o := range options {
		isProbable := o.Direction == policyMove || maxPrior > 0 && o.Search.Prior >= minRelativePrior*maxPrior
		if isProbable && o.Direction != played {
			alternatives = append(alternatives, o.Direction)
		}
	}
	return alternatives
}

// findMaxLossPair returns the pair in which the played move has the largest loss.
func findMaxLossPair(pairs []*pairSample) *pairSample {
	return slices.MaxFunc(pairs, func(a, b *pairSample) int { return cmp.Compare(a.computeLoss(), b.computeLoss()) })
}
