package bot_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"paperio/bot"
	"paperio/internal/fixture"
	"paperio/world"
)

func runForEachPreset(t *testing.T, test func(t *testing.T, params bot.Params)) {
	for _, name := range []string{"best", "quick", "classic", "simple"} {
		t.Run(name, func(t *testing.T) { test(t, fixture.NewFastPreset(name)) })
	}
}

// playUntilTick lets player control seat 0 until endTick. The other seats receive no commands.
func playUntilTick(s *world.State, player *bot.Bot, endTick int) {
	for view := world.NewState(s.Board); s.Tick < endTick && s.Players[0].Alive; s.Step() {
		if s.Players[0].Centered() {
			view.ViewFrom(s, 0)
			s.Players[0].Steer(player.Move(view))
		}
	}
}

// addStationaryOpponent adds an opponent that never moves.
func addStationaryOpponent(s *world.State, cell world.Cell) {
	p := s.AddPlayer("2")
	p.Cell = cell
	p.Territory.Add(cell)
}

func TestClassicFindsOnlySafeMove(t *testing.T) {
	for _, c := range []struct {
		name, board string
		expected    world.Direction
	}{
		{"returns before its tail is cut", `
			. . . . . . . . . .
			a a a a . . . . . .
			.a. . . . . . . . .
			.a.a.aA>. . . . . .
			. . . . . . . . . .
			. B^. . . . . . . .`, world.Up},
		{"takes the minimum-risk route if no route is safe", `
			. . . . a . . . .
			. . . . . . . . .
			. . . . . . . . .
			. . . . . . . . .
			.a.a.a.aA>. . . .
			.a. . . . . . . .
			a . B^. . . . . .`, world.Up},
		{"avoids a dead end inside its own tail", `
			.a.a.a.a.a.
			.a. . . .a.
			.a. . . .a.
			.a. A<.a.a.
			.a. . . . .
			a . . . . .`, world.Down},
		{"avoids a collision with a player that has no tail", `
			a a a a b b b
			a a a a b b b
			a a A>a B<b b`, world.Up},
		{"avoids a head-on collision if no move is safe", `
			b b a a a b
			b b Bva a b
			b a A>b b b`, world.Right},
	} {
		t.Run(c.name, func(t *testing.T) {
			view := fixture.ParseBoard(c.board)
			if actual := bot.New(view.Board, fixture.NewPreset("classic", nil), bot.DefaultSettings()).Move(view); actual != c.expected {
				t.Errorf("the move is %v, expected %v", actual, c.expected)
			}
		})
	}
}

func TestSawGuardMarksMoveAsRiskyIfSawCanRemoveAllTerritory(t *testing.T) {
	// B's saw ray will cross the only row of A's territory. On the first board B fires the ray from the saw bonus's cell.
	// On the second board B encloses the saw bonus, and fires the ray from the cell that closes the loop.
	for _, drawing := range []string{`
		. . . . . . . . . . . . . .
		. . . . . . . . . . . . . .
		. . . . . . . . . . A^. . .
		b B>. .W. . . . . a .aa a .`, `
		.b.b.bb . . . . . . . . . .
		.b.W. b . . . . . . . . . .
		.b. . b . . . . . . A^. . .
		.bB>. b . . . . . a .aa a .`,
	} {
		checkSawGuard(t, fixture.ParseBoard(drawing))
	}
}

func checkSawGuard(t *testing.T, view *world.State) {
	t.Helper()
	for sawGuard, isRiskExpected := range []bool{false, true} {
		params := fixture.NewPreset("classic", map[string]float64{"saw_guard": float64(sawGuard), "saw_steps": 0})
		player := bot.New(view.Board, params, bot.DefaultSettings())
		player.Move(view)
		options := player.Options()
		if up := options[1]; up.Direction != world.Up || up.Risk > 0 != isRiskExpected {
			t.Errorf("with saw_guard %d, options[1] is %v with Risk %d, expected up with (Risk > 0) == %v", sawGuard, up.Direction, up.Risk, isRiskExpected)
		}
	}
}

func TestMoveAvoidsSawRayWhenNoMoveIsSafe(t *testing.T) {
	view := fixture.ParseBoard(`
		. . . . . Bvb b
		. . . . . .W. .
		. . . . . . . .
		a a a . . . . .
		a a a .a.a.a.a.
		. . . . . . Av.
		. . . . . . . .`)
	for _, preset := range []string{"best", "classic"} {
		player := bot.New(view.Board, fixture.NewPreset(preset, nil), bot.DefaultSettings())
		if move := player.Move(view); move == world.Left || player.Chosen().Risk == 0 {
			t.Errorf("%s moves %v with the risk %d, expected a risky move other than left", preset, move, player.Chosen().Risk)
		}
	}
}

func TestMoveReturnsToTerritoryFartherThanMaxRouteLength(t *testing.T) {
	runForEachPreset(t, func(t *testing.T, params bot.Params) {
		s := fixture.ParseBoard(strings.Repeat(strings.Repeat(". ", 64)+"\n", 4) + "a " + strings.Repeat(".a", 62) + "A>")
		addStationaryOpponent(s, world.CellAt(0, 4))
		playUntilTick(s, bot.New(s.Board, params, bot.DefaultSettings()), 900)
		if own := &s.Players[0]; !own.Alive || own.Score < 126 {
			t.Errorf("alive is %v with %d points, expected true with at least 126", own.Alive, own.Score)
		}
	})
}

func TestMoveLeavesInteriorOfTerritory(t *testing.T) {
	runForEachPreset(t, func(t *testing.T, params bot.Params) {
		row := strings.Repeat("a ", 58) + strings.Repeat(". ", 6) + "\n"
		s := fixture.ParseBoard(row[:2*63] + "B?\n" + strings.Repeat(row, 15) + "A^" + row[2:])
		playUntilTick(s, bot.New(s.Board, params, bot.DefaultSettings()), 6*85)
		if own := &s.Players[0]; own.Score+own.Tail.Len() == 0 {
			t.Errorf("the bot has no points and no tail after 85 steps, expected it to have left its territory, in\n%s", s.Draw(nil))
		}
	})
}

func TestMoveKeepsScoringAgainstStationaryOpponent(t *testing.T) {
	runForEachPreset(t, func(t *testing.T, params bot.Params) {
		s := fixture.Must(world.NewGame(world.StandardBoard(), 1))
		addStationaryOpponent(s, world.CellAt(0, 0))
		player := bot.New(s.Board, params, bot.DefaultSettings())
		playUntilTick(s, player, 30)
		if usedPolicy := player.Chosen().Search.Prior > 0; usedPolicy != (params.Policy != nil) {
			t.Errorf("usedPolicy is %v, expected %v", usedPolicy, !usedPolicy)
		}
		playUntilTick(s, player, 1500)
		if own := &s.Players[0]; !own.Alive || own.Territory.Count() < 200 {
			t.Errorf("alive is %v, expected true and a territory of at least 200 cells, in\n%s", own.Alive, s.Draw(nil))
		}
	})
}

func TestMoveCapturesWholeBoardWithoutOpponents(t *testing.T) {
	runForEachPreset(t, func(t *testing.T, params bot.Params) {
		s := fixture.Must(world.NewGame(world.Board{Cols: 15, Rows: 15, Width: 30, Speed: 5}, 1))
		playUntilTick(s, bot.New(s.Board, params, bot.DefaultSettings()), 4000)
		if own := &s.Players[0]; !own.Alive || own.Territory.Count() < 15*15-2 {
			t.Errorf("alive is %v, expected true and a territory that covers all but at most 2 cells, in\n%s", own.Alive, s.Draw(nil))
		}
	})
}

func TestMoveClosesLoopBeforeMaxTick(t *testing.T) {
	runForEachPreset(t, func(t *testing.T, params bot.Params) {
		for maxTicks, endTicks := range map[int][]int{0: {1500, 2500}, 333: {333}} {
			settings := bot.DefaultSettings()
			settings.MaxTicks = maxTicks
			s := fixture.Must(world.NewGame(world.Board{Cols: 64, Rows: 64, Width: 30, Speed: 2}, 2))
			player, own := bot.New(s.Board, params, settings), &s.Players[0]
			for _, endTick := range endTicks {
				if playUntilTick(s, player, endTick); own.Tail.Len() > 0 || !own.Alive {
					t.Fatalf("after tick %d: alive is %v with a tail of %d cells, expected true with no tail", endTick-1, own.Alive, own.Tail.Len())
				}
			}
			score := own.Score
			if playUntilTick(s, player, s.Tick+4000); own.Score == score {
				t.Errorf("the score stayed at %d for 4000 ticks after the last of endTicks %d, expected an increase", score, endTicks)
			}
		}
	})
}

func TestTimeLimitStopsClassicSearch(t *testing.T) {
	s := fixture.Must(world.NewGame(world.StandardBoard(), 1))
	settings := bot.DefaultSettings()
	settings.ReplyLimit = time.Nanosecond
	params := fixture.NewPreset("classic", map[string]float64{"turns": 6, "length": 60, "work": 1e9})
	player := bot.New(s.Board, params, settings)
	player.Move(s)
	if scorer := player.Scorer(); scorer.RouteStepCount > 100_000 || !player.Chosen().IsLoop {
		t.Errorf("scorer.RouteStepCount is %d and the chosen option is %q, expected at most 100000 and a loop", scorer.RouteStepCount, player.Debug())
	}
}

func TestMoveIsNeverImmediatelyFatal(t *testing.T) {
	runForEachPreset(t, func(t *testing.T, params bot.Params) {
		for seed := range uint64(40) {
			random := rand.New(rand.NewPCG(seed, 0))
			board := world.Board{Cols: 17 + random.IntN(8), Rows: 17 + random.IntN(8), Width: 30, Speed: []int{6, 10, 15, 30}[seed%4]}
			s := fixture.Must(world.NewGame(board, 2+random.IntN(3)))
			player, view := bot.New(board, params, bot.DefaultSettings()), world.NewState(board)
			// Random play reaches positions that the bot would avoid.
			for ; !s.IsOver() && s.Tick < 200; s.Step() {
				for seat := range s.Players {
					if p := &s.Players[seat]; p.Alive && p.Centered() {
						view.ViewFrom(s, seat)
						command, legalMoves := player.Move(view), fixture.ListLegalMoves(s, p)
						if command == p.Direction.Opposite() || len(legalMoves) > 0 && !slices.Contains(legalMoves, command) {
							t.Fatalf("seed %d: the move is %v, expected one of %v in\n%s", seed, command, legalMoves, view.Draw(nil))
						}
					}
				}
				fixture.SteerAtRandom(s, random)
			}
		}
	})
}

func TestActionMaskUsesSameHorizonAsSafetyCheck(t *testing.T) {
	// CloseDeadline (tick QualifierTicks) is one step away, and the territory is three steps away. No route can meet
	// that deadline, so the safety check ignores it.
	// Only the shortest return path avoids a tail cut, so the action mask must still allow only the first move of that path.
	view := fixture.ParseBoard(`
		a a a a . . . . . .
		.a. . . . . . . . .
		.a. . . . . . . . .
		.a.a.aA>. . . . . .
		. . . . . . . . . .
		. . . . . . . . . .
		. . . B^. . . . . .`)
	view.Tick = bot.QualifierTicks - 6
	player := bot.New(view.Board, fixture.NewPreset("quick", nil), bot.DefaultSettings())
	player.Move(view)
	if chosen := player.Chosen(); chosen.Direction != world.Up || chosen.Risk != 0 || chosen.Search.Prior != 1 {
		t.Errorf("the move is %v (%v), expected up with no risk and a prior of 1", chosen.Direction, chosen)
	}
}
