package scoring_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"paperio/internal/fixture"
	"paperio/routes"
	"paperio/scoring"
	"paperio/world"
)

// steerPursuers steers each opponent toward the first player's head or tail. With probability 1/8, an opponent makes
// a random legal move instead.
func steerPursuers(s *world.State, random *rand.Rand) {
	targets := append(slices.Clone(s.Players[0].Tail.Cells), s.Players[0].Cell)
	computeTargetDistance := func(from world.Cell) int {
		return from.Distance(slices.MinFunc(targets, func(a, b world.Cell) int { return from.Distance(a) - from.Distance(b) }))
	}
	for seat := 1; seat < len(s.Players); seat++ {
		p := &s.Players[seat]
		if !s.NeedsCommand(seat) {
			continue
		}
		moves := fixture.ListLegalMoves(s, p)
		random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
		if random.IntN(8) > 0 {
			slices.SortStableFunc(moves, func(a, b world.Direction) int {
				return computeTargetDistance(p.Cell+a.Offset()) - computeTargetDistance(p.Cell+b.Offset())
			})
		}
		if len(moves) > 0 {
			p.Steer(moves[0])
		}
	}
}

func playRoute(s *world.State, route routes.Route, random *rand.Rand) {
	for me := &s.Players[0]; me.Alive && (len(route) > 0 || !me.Centered()); s.Step() {
		if me.Centered() {
			me.Steer(route[0])
			route = route[1:]
		}
		steerPursuers(s, random)
	}
}

func TestZeroRiskRouteSurvivesPursuers(t *testing.T) {
	random, routeCount := rand.New(rand.NewPCG(1, 1)), 0
	config := scoring.Classic()
	config.Depth = config.Length // at this depth, package analytics finds every capture that can occur during a route
	for _, view := range fixture.LoadViews(t, "game-100", 13) {
		view.Bonuses = nil
		s := scoring.NewScorer(view.Board, config)
		s.Choose(view, infiniteHorizon)
		for _, o := range s.Options() {
			if o.Risk > 0 || !o.IsLoop {
				continue
			}
			game := view.Clone()
			playRoute(game, o.Route, random)
			routeCount++
			if !game.Players[0].Alive {
				t.Fatalf("route %v causes the deaths %v, expected player A to survive; initial board:\n%s", o.Route, game.Deaths, view.Draw(nil))
			}
		}
	}
	if routeCount < 300 {
		t.Errorf("simulated %d routes, expected at least 300", routeCount)
	}
}
