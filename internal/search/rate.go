package search

import (
	"slices"

	"paperio/routes"
	"paperio/world"
)

// A rating runs a fixed number of playouts for each of the caller's moves. Unlike Search, it eliminates no move,
// and it does not try deviations from the policy after the first move.
//
// Playouts share the cached evaluations of distant opponents (Config.NearSteps), so in Search a move's gain depends slightly on
// which other moves filled the cache. A rating removes that dependence. It always simulates a reference plan, which starts
// with the policy's most probable move, and every other plan shares evaluations only with the reference plan.

// Observer receives the state of a playout whenever a player has reached a cell. It must not modify or retain state.
type Observer func(firstMove world.Direction, playoutIndex int, state *world.State)

// RateMoves runs playoutCount playouts, rounded up to a multiple of BatchSize, for each direction in moves.
// A move's gain does not depend on the other moves. The results are valid until the next call.
func (s *Searcher) RateMoves(view *world.State, horizon world.Horizon, moves MoveSet, playoutCount int) *Results {
	reference := s.startRating(view, horizon, moves)
	for move := range world.Directions {
		if moves[move] && move != reference.firstMove {
			s.addRatedPlan(move)
		}
	}
	s.ratedMoves = moves
	return s.ExtendRating(moves, playoutCount)
}

// ExtendRating increases the playout count of each direction in moves to playoutCount, with the same results as RateMoves.
// The previous call on s must be RateMoves or ExtendRating, and a move that it did not rate is ignored.
// The view that was passed to RateMoves must be unchanged.
func (s *Searcher) ExtendRating(moves MoveSet, playoutCount int) *Results {
	for move := range moves {
		s.ratedMoves[move] = s.ratedMoves[move] && moves[move]
	}
	if s.ratedMoves == (MoveSet{}) {
		return &s.results
	}
	s.race.candidates = slices.DeleteFunc(s.race.candidates, func(p *plan) bool {
		return p.cachePartition != referencePartition && !s.ratedMoves[p.firstMove]
	})
	for _, p := range s.race.candidates {
		p.observer = nil
		if s.ratedMoves[p.firstMove] {
			p.observer, s.race.bestPlans[p.firstMove] = s.Observer, p
		}
	}
	s.runRating(playoutCount)
	for _, p := range s.race.candidates {
		if s.ratedMoves[p.firstMove] {
			p.writeResult(&s.results[p.firstMove])
		}
	}
	return &s.results
}

// RatePlan rates the plan that plays moves, even if eval.Evaluation.Allowed excludes them, and then follows the policy.
// moves must have from 1 to Config.Steps elements and no reversal. The result is valid until the next call.
func (s *Searcher) RatePlan(view *world.State, horizon world.Horizon, moves routes.Route, playoutCount int) *Result {
	var firstMoves MoveSet
	firstMoves[moves[0]] = true
	s.startRating(view, horizon, firstMoves)
	p := s.addRatedPlan(moves[0])
	p.forcedMoves, p.observer = moves[1:], s.Observer
	s.runRating(playoutCount)
	p.writeResult(&s.results[p.firstMove])
	return &s.results[p.firstMove]
}

// startRating sets the root position, and returns the reference plan, which starts with the policy's most probable move.
// That plan is the first candidate, so it requests its evaluations before the other plans do.
func (s *Searcher) startRating(view *world.State, horizon world.Horizon, moves MoveSet) *plan {
	root := s.startSearch(view, horizon, moves)
	s.simulator.isPartitioned = true
	return s.addRatedPlan(root.Directions[root.BestMove()])
}

func (s *Searcher) addRatedPlan(firstMove world.Direction) *plan {
	p := s.race.addCandidate(firstMove, s.results[firstMove].Value)
	p.cachePartition = uint64(len(s.race.candidates) - 1)
	return p
}

func (s *Searcher) runRating(playoutCount int) {
	for plans := s.race.candidates; len(plans[0].gains) < playoutCount && !s.isTimedOut(); {
		s.simulator.addPlayouts(plans, BatchSize)
	}
}
