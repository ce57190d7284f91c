package scoring

import (
	"slices"

	"paperio/routes"
	"paperio/world"
)

// Breakdown is a route's rating with the value of each term.
type Breakdown struct {
	Rating
	Terms [TermCount]float64 // in points; the terms for captured cells are summed over Claim
	Ticks world.Ticks        // the divisor of Score: the route's duration plus the time already spent on the loop
	Claim []world.Cell       // the cells that the route captures
}

// Explain rates route, which must stay on the board, and returns the value of each term. Unlike Choose, it allocates
// memory.
func (s *Scorer) Explain(route routes.Route) Breakdown {
	finalState, closed := s.simulateRoute(route)
	breakdown := Breakdown{Rating: Rating{Risk: s.computeRisk(&finalState)}, Ticks: s.elapsed + finalState.time}
	breakdown.Terms[TermBonus], breakdown.Terms[TermHeadOn], breakdown.Terms[TermChase] = float64(finalState.terms.bonus), float64(finalState.terms.headOn), float64(finalState.terms.chase)
	if !closed {
		return breakdown
	}
	breakdown.Rating = s.rateRoute(&finalState)
	tail := slices.Clone(s.me.Tail.Cells)
	for _, c := range route.Cells(s.me.Cell) {
		if len(tail) > 0 || !s.cells[c].isTerritory {
			tail = append(tail, c)
		}
	}
	s.board.Claim(&s.claim, &s.me.Territory, tail)
	breakdown.Claim = slices.Collect(s.claim.All())
	s.forEachCellValue(func(c world.Cell, term Term, points float64) {
		if s.claim.Has(c) {
			breakdown.Terms[term] += points
		}
	})
	return breakdown
}
