package features_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"paperio/eval"
	"paperio/internal/features"
	"paperio/internal/fixture"
	"paperio/internal/nn"
	"paperio/world"
)

var infiniteHorizon = world.Horizon{CloseDeadline: world.Never, End: world.Never}

func encodeSeat(s *world.State, seat int, horizon world.Horizon) (features.Choices, []float32) {
	position, inputs := features.NewPosition(s.Board), make([]float32, features.Width(features.LatestVersion))
	position.Update(s)
	return position.Encode(seat, horizon, features.LatestVersion, inputs), inputs
}

func evaluateView(n *nn.Network, view *world.State) eval.Evaluation {
	position, evaluator := features.NewPosition(view.Board), eval.NewNetworkEvaluator(n, 1)
	position.Update(view)
	evaluator.Add(position, 0, infiniteHorizon)
	evaluator.Run()
	return *evaluator.Output(0)
}

func TestEncodeMasksUnsafeMoves(t *testing.T) {
	const openLoop = `
		. . . . . . . . . .
		a a a a . . . . . .
		.a. . . . . . . . .
		.a.a.aA>. . . . . .
		. . . . . . . . . .
		. . . . . . . . . .
		. . . . . . . . . .`
	for _, c := range []struct {
		name, board   string
		closeDeadline world.Ticks
		expected      string
	}{
		{"all moves when no opponent is near", openLoop, world.Never, "down right up"},
		{"only the return path when the game may end", openLoop, 12, "up"},
		{"only the return path when an opponent can cut the tail", openLoop[:len(openLoop)-19] + ". B^. . . . . . . .", world.Never, "up"},
		{"all legal moves when no move is safe", `
			. . . . a . . . .
			. . . . . . . . .
			. . . . . . . . .
			.a.a.a.aA>. . . .
			a B^. . . . . . .`, world.Never, "down right up"},
		{"no head-on collision when neither player has a tail", `
			a a a a b b b
			a a a a b b b
			a a A>a B<b b`, world.Never, "up"},
	} {
		choices, _ := encodeSeat(fixture.ParseBoard(c.board), 0, world.Horizon{CloseDeadline: c.closeDeadline, End: c.closeDeadline})
		var allowed []string
		for move, isAllowed := range choices.Allowed {
			if isAllowed {
				allowed = append(allowed, choices.Directions[move].String())
			}
		}
		slices.Sort(allowed)
		if strings.Join(allowed, " ") != c.expected {
			t.Errorf("%s: the allowed moves are %v, expected %s", c.name, allowed, c.expected)
		}
	}
}

func TestPointsIncludeReturnPath(t *testing.T) {
	s := fixture.ParseBoard(`
		a a a . . .
		.ab b . . B^
		.a.aA>. . b`)
	position := features.NewPosition(s.Board)
	position.Update(s)
	// Four neutral tail cells, one opponent cell on the return path, and one enclosed opponent cell.
	if actual := position.Points(); actual != (features.SeatValues{4 + 5 + 5}) {
		t.Errorf("the points are %v, expected 14 for seat 0", actual)
	}
}

// mirrorState returns a copy of s that is transposed if diagonal is true, and flipped horizontally otherwise.
func mirrorState(s *world.State, diagonal bool) *world.State {
	mirrorCell := func(c world.Cell) world.Cell {
		if diagonal {
			return world.CellAt(c.Y(), c.X())
		}
		return world.CellAt(s.Cols-1-c.X(), c.Y())
	}
	mirrored := world.NewState(s.Board)
	for _, p := range s.Players {
		mirroredPlayer := mirrored.AddPlayer(p.Key)
		mirroredPlayer.Cell, mirroredPlayer.Direction = mirrorCell(p.Cell), (2-p.Direction)&3
		if diagonal {
			mirroredPlayer.Direction = p.Direction ^ 1
		}
		for c := range p.Territory.All() {
			mirroredPlayer.Territory.Add(mirrorCell(c))
		}
		for _, c := range p.Tail.Cells {
			mirroredPlayer.Tail.Append(mirrorCell(c))
		}
	}
	return mirrored
}

func TestSymmetricPositionsHaveEqualInputsInAllVersions(t *testing.T) {
	// Neither position has a tie between two paths, because tie-breaking depends on the board's orientation.
	const openLoop = `
		. . . . . . . . .
		. . . . . . . b b
		. . . . . . . B<b
		. . . . . . . b b
		. a a a . . . . .
		. .a. . b . . . .
		. .a.aA>. . . . .
		. . . . . . . . .
		. . . . . . . . .`
	const enclosure = `
		. . . . . . . . .
		. a a a a a . . .
		. a b b b a . . .
		. a b b b a . . .
		. a b b b .a. . .
		. a b b b Av. . .
		. a Bvb b . . . .
		. a a b . . . . .
		. . a a . . . . .`
	for _, drawing := range []string{openLoop, enclosure} {
		state := fixture.ParseBoard(drawing)
		_, expected := encodeSeat(state, 0, infiniteHorizon)
		for mirrorIndex := range 8 {
			state = mirrorState(state, mirrorIndex%2 == 0)
			_, actual := encodeSeat(state, 0, infiniteHorizon)
			for index := range expected {
				if actual[index] != expected[index] {
					t.Fatalf("input %d is %v, expected %v, in\n%s", index, actual[index], expected[index], state.Draw(nil))
				}
			}
		}
	}
}

func TestInputsAreBoundedAndAllowedMovesLegalInRandomPlay(t *testing.T) {
	for seed := range uint64(24) {
		random := rand.New(rand.NewPCG(seed, 0))
		board := world.Board{Cols: []int{20, 31, 64}[seed%3], Rows: []int{64, 20}[seed%2], Width: 30, Speed: []int{10, 15, 30, 30}[seed%4]}
		s := fixture.Must(world.NewGame(board, 1+random.IntN(4)))
		s.Bonuses = append(s.Bonuses, world.Bonus{Kind: world.BonusKind(seed % 3), Cell: s.Players[0].Cell + 1, Steps: 10})
		for ; !s.IsOver() && s.Tick < 100; s.Step() {
			for seat := range s.Players {
				if !s.NeedsCommand(seat) {
					continue
				}
				choices, inputs := encodeSeat(s, seat, infiniteHorizon)
				if i := slices.IndexFunc(inputs, func(x float32) bool { return !(math.Abs(float64(x)) < 16) }); i >= 0 {
					t.Fatalf("seed %d: input %d is %v, expected a magnitude below 16", seed, i, inputs[i])
				}
				legalMoves := fixture.ListLegalMoves(s, &s.Players[seat])
				for move, d := range choices.Directions {
					if choices.Allowed[move] && len(legalMoves) > 0 && !slices.Contains(legalMoves, d) {
						t.Fatalf("seed %d: seat %d is allowed the move %v, expected only legal moves, in\n%s", seed, seat, d, s.Draw(nil))
					}
				}
			}
			fixture.SteerAtRandom(s, random)
		}
	}
}

func BenchmarkEncode(b *testing.B) {
	views := fixture.LoadViews(b, "game-100", 3)
	position, inputs := features.NewPosition(views[0].Board), make([]float32, features.Width(features.LatestVersion))
	for _, version := range []int{features.BasicVersion, features.LatestVersion} {
		b.Run(fmt.Sprint("version ", version), func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				position.Update(views[i%len(views)])
				position.Encode(0, infiniteHorizon, version, inputs)
			}
		})
	}
}
