package world_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"paperio/internal/fixture"
	"paperio/world"
)

func TestDeathCauses(t *testing.T) {
	for _, c := range []struct {
		name, board    string
		tickCount      int
		expectedCauses []world.Cause // of player A
		expectedScoreB int
	}{
		{"border collision", `
			. . A>
			. . .
			B?. .`, 1, []world.Cause{world.HitBorder}, 0},
		{"tail cut by an opponent", `
			a .a.a.aA>. .
			. . . . . . .
			. B^. . . . .`, 12, []world.Cause{world.TailCut}, 50},
		{"tail cut by its owner", `
			a .a.a.a.a
			. . A^. .a
			. . .a.a.a
			B?. . . .`, 6, []world.Cause{world.TailCut}, 0},
		{"head-on collision kills the player with the longer tail", `
			a .aA>. . B<
			. . . . . .
			. . . . . .`, 7, []world.Cause{world.HeadOn}, 0},
		{"no territory", `
			. . . . . . . .
			b ab.bB>b . . .
			. .a.a.a.aA>. .`, 7, []world.Cause{world.NoTerritory}, 7},
		{"enclosure", `
			.b.b.b.b.b.b.b.
			.ba A>a a . Bv.
			b b b b b b b a`, 6, []world.Cause{world.Enclosed}, 30},
		{"saw hit", `
			. . . . . . .
			B>.W. . . A?.
			. . . . . . .`, 6, []world.Cause{world.HitBySaw}, 150},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := fixture.ParseBoard(c.board)
			for range c.tickCount {
				s.Step()
			}
			var causes []world.Cause
			for _, death := range s.Deaths {
				causes = append(causes, death.Cause)
			}
			if !slices.Equal(causes, c.expectedCauses) || s.Players[0].Alive || s.Players[1].Score != c.expectedScoreB {
				t.Errorf("causes of death are %v and player B's score is %d, expected %v and %d; board:\n%s", causes, s.Players[1].Score, c.expectedCauses, c.expectedScoreB, s.Draw(nil))
			}
		})
	}
}

func TestRandomGamesPreserveInvariants(t *testing.T) {
	const gameCount = 150
	rejectedCount := 0
	for seed := range uint64(gameCount) {
		random := rand.New(rand.NewPCG(seed, 0))
		board := world.Board{Cols: 17 + random.IntN(48), Rows: 17 + random.IntN(48), Width: 30, Speed: []int{3, 5, 10, 15, 30}[random.IntN(5)]}
		s, err := world.NewGame(board, 1+random.IntN(6))
		if err != nil {
			rejectedCount++ // the starting territories do not fit on some elongated boards
			continue
		}
		for !s.IsOver() && s.Tick < 400 {
			before := s.Clone()
			fixture.SteerAtRandom(s, random)
			s.Step()
			if c := world.CellAt(random.IntN(board.Cols), random.IntN(board.Rows)); s.CanSpawnAt(c) {
				s.Bonuses = append(s.Bonuses, world.Bonus{Kind: world.BonusKind(random.IntN(3)), Cell: c, Steps: 10})
			}
			if err := s.CheckInvariants(); err != nil {
				t.Fatalf("seed %d, tick %d: %v", seed, s.Tick, err)
			}
			for seat := range s.Players {
				if current, previous := &s.Players[seat], &before.Players[seat]; current.Score < previous.Score || current.Alive && !previous.Alive || !current.Alive && !current.Territory.Empty() {
					t.Fatalf("seed %d, tick %d: player %d changed from score %d, alive %t to score %d, alive %t, with %d cells; "+
						"expected no score decrease, no revival and no territory after death",
						seed, s.Tick, seat, previous.Score, previous.Alive, current.Score, current.Alive, current.Territory.Count())
				}
			}
		}
	}
	if rejectedCount > gameCount/5 {
		t.Errorf("NewGame rejected %d of %d boards, expected at most %d", rejectedCount, gameCount, gameCount/5)
	}
}

func TestNewGameRejectsInvalidBoards(t *testing.T) {
	for _, b := range []world.Board{
		{Cols: 9, Rows: 9, Width: 30, Speed: 5}, {Cols: 42, Rows: 9, Width: 30, Speed: 5}, {Cols: 65, Rows: 31, Width: 30, Speed: 5},
		{Cols: 31, Rows: 31, Width: 15, Speed: 5}, {Cols: 31, Rows: 31, Width: 30, Speed: 7}, {},
	} {
		if _, err := world.NewGame(b, 6); err == nil {
			t.Errorf("NewGame accepted six players on %+v, expected an error", b)
		}
	}
}

func TestDrawingRoundTrip(t *testing.T) {
	const drawing = "a .a.aba. .N\n. . . Av. bS\nB?b . . . .W\n"
	if actual := fixture.ParseBoard(drawing).Draw(nil); actual != drawing {
		t.Errorf("Draw returned\n%sexpected the parsed drawing\n%s", actual, drawing)
	}
}
