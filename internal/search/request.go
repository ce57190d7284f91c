package search

import (
	"paperio/eval"
	"paperio/world"
)

const (
	// A partitioned cache key holds its partition in the low partitionBits bits, so partitions never evict each other's entries.
	partitionBits = 2
	// referencePartition is the partition of the plan that starts with the policy's most probable move. Every plan can read its entries.
	referencePartition = 0
)

// request is an evaluation that a playout needs from the next run of an evaluator.
type request struct {
	key     uint64
	playout *playout
	seat    int
	// isReadOnly is true if key is in another plan's partition.
	isReadOnly bool
}

// evaluatePlayouts sets playout.evaluations for every seat (player index; the bot is 0) that needs a command.
func (s *simulator) evaluatePlayouts(playouts []playout) {
	for _, evaluator := range s.evaluators {
		evaluator.Reset()
	}
	clear(s.outputIndexes)
	s.requests, s.loadedPlayout = s.requests[:0], nil
	for i := range playouts {
		if !playouts[i].isFinished {
			s.requestEvaluations(&playouts[i])
		}
	}
	for _, evaluator := range s.evaluators {
		evaluator.Run()
	}
	for _, r := range s.requests {
		p, evaluation := r.playout, &r.playout.evaluations[r.seat]
		*evaluation = *s.evaluators[r.seat].Output(s.outputIndexes[r.key])
		if r.seat == 0 {
			// The cached value includes the gain since the root position, so that a cache hit does not require a call of loadPosition.
			evaluation.Value += p.components.Gain(p.moveCount)
		}
		if !r.isReadOnly {
			s.cache.put(r.key, evaluation, &p.components)
		}
	}
}

func (s *simulator) requestEvaluations(p *playout) {
	if p.state.NeedsCommand(0) && p.moveCount > 0 {
		s.requestEvaluation(p, 0, p.hashPosition(0, world.MaxCells))
		if p.moveCount == s.config.Steps {
			return
		}
	}
	for seat := 1; seat < len(p.state.Players); seat++ {
		if p.state.NeedsCommand(seat) {
			s.requestEvaluation(p, seat, p.hashPosition(seat, s.config.NearSteps))
		}
	}
}

// requestEvaluation copies seat's evaluation from the cache, or else appends a request for it.
func (s *simulator) requestEvaluation(p *playout, seat int, hash uint64) {
	r := request{key: hash, playout: p, seat: seat}
	if s.isPartitioned {
		r.key = hash<<partitionBits | referencePartition
		if _, isRequested := s.outputIndexes[r.key]; isRequested || s.cache.get(r.key) != nil {
			r.isReadOnly = p.plan.cachePartition != referencePartition
		} else {
			r.key |= p.plan.cachePartition
		}
	}
	if entry := s.cache.get(r.key); entry != nil {
		p.evaluations[seat] = entry.evaluation
		if seat == 0 {
			p.components = entry.components
		}
		return
	}
	if _, isRequested := s.outputIndexes[r.key]; !isRequested {
		horizon := s.horizon.After(world.Ticks(p.state.Tick - s.root.Tick))
		s.outputIndexes[r.key] = s.evaluators[seat].Add(s.loadPosition(p), seat, horizon)
	}
	if seat == 0 {
		p.components = s.reward.SplitGain(s.loadPosition(p))
	}
	s.requests = append(s.requests, r)
}

// loadPosition returns the eval.Position of p.state. It is computed lazily, because it is not needed if all of p's evaluations are cached.
func (s *simulator) loadPosition(p *playout) *eval.Position {
	if s.loadedPlayout != p {
		s.position.Update(p.state)
		s.loadedPlayout = p
	}
	return s.position
}
