package analytics_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"paperio/analytics"
	"paperio/internal/fixture"
	"paperio/world"
)

// bruteForce computes the exact event times of one opponent by simulating all its move sequences.
type bruteForce struct {
	times                map[string]map[world.Cell]world.Ticks // by matrix name and cell
	minTailLengthOnEnter map[world.Cell]int
	start                *world.State
	stateBuffers         []*world.State
}

// recordTime stores time for c in the named matrix if it is the earliest so far, and reports whether time was stored.
func (exact *bruteForce) recordTime(matrix string, c world.Cell, time world.Ticks) bool {
	if exact.times[matrix] == nil {
		exact.times[matrix] = map[world.Cell]world.Ticks{}
	}
	previousTime, known := exact.times[matrix][c]
	if !known || time < previousTime {
		exact.times[matrix][c] = time
	}
	return !known || time < previousTime
}

func (exact *bruteForce) simulateMoves(s *world.State, stepsLeft int) {
	if stepsLeft == 0 {
		return
	}
	previous := &s.Players[0]
	moves := []world.Direction{previous.Direction}
	if previous.Centered() {
		moves = fixture.ListLegalMoves(s, previous)
	}
	for _, d := range moves {
		next := exact.stateBuffers[stepsLeft-1]
		next.CopyFrom(s)
		p := &next.Players[0]
		p.Steer(d)
		for next.Step(); p.Alive && !p.Centered(); {
			next.Step()
		}
		if !p.Alive {
			continue
		}
		startTime, endTime := world.Ticks(s.Tick-exact.start.Tick), world.Ticks(next.Tick-exact.start.Tick)
		exact.recordTime("arrive", p.Cell, endTime)
		exact.recordTime("exit", previous.Cell, endTime)
		if exact.recordTime("enter", p.Cell, startTime+1) || exact.times["enter"][p.Cell] == startTime+1 && previous.Tail.Len() < exact.minTailLengthOnEnter[p.Cell] {
			exact.minTailLengthOnEnter[p.Cell] = previous.Tail.Len()
		}
		if previous.Tail.Len() > 0 && p.Tail.Len() == 0 {
			if exact.start.Players[0].Territory.Has(p.Cell) {
				exact.recordTime("target", p.Cell, endTime)
			}
			for c := range p.Territory.All() {
				if !previous.Territory.Has(c) {
					exact.recordTime("capture", c, endTime)
				}
			}
		}
		if slices.ContainsFunc(p.Effects, func(effect world.Effect) bool { return effect.Kind == world.Saw }) {
			for c := s.Neighbor(p.Cell, d); c != world.NoCell; c = s.Neighbor(c, d) {
				exact.recordTime("saw", c, endTime)
			}
		}
		exact.simulateMoves(next, stepsLeft-1)
	}
}

// isolateOpponent returns view reduced to its first two players, and a state that holds only the second player.
func isolateOpponent(view *world.State) (twoPlayerState, opponentOnlyState *world.State) {
	twoPlayerState = view.Clone()
	twoPlayerState.Players = twoPlayerState.Players[:2]
	opponentOnlyState = world.NewState(view.Board)
	opponentOnlyState.ViewFrom(twoPlayerState, 1)
	opponentOnlyState.Players = opponentOnlyState.Players[:1]
	return twoPlayerState, opponentOnlyState
}

type errorStats struct{ cellCount, exactCount, errorTicks, falsePositiveCount int }

// compareWithBruteForce fails if a matrix entry is later than the exact time, and accumulates in stats
// the difference in ticks between the exact time and each other entry.
func compareWithBruteForce(t *testing.T, view *world.State, depth int, stats map[string]*errorStats) {
	t.Helper()
	twoPlayerState, opponentOnlyState := isolateOpponent(view)
	exact := bruteForce{times: map[string]map[world.Cell]world.Ticks{}, minTailLengthOnEnter: map[world.Cell]int{}, start: opponentOnlyState}
	for range depth {
		exact.stateBuffers = append(exact.stateBuffers, world.NewState(view.Board))
	}
	exact.simulateMoves(opponentOnlyState, depth)
	a := analytics.New(view.Board, depth)
	a.Update(twoPlayerState)
	o, targets := &a.Opponents[0], a.CaptureTargets()
	for name, getTime := range map[string]func(world.Cell) world.Ticks{
		"arrive": func(c world.Cell) world.Ticks { return a.Arrive[c] }, "enter": o.ReentryTime, "exit": o.ExitTime,
		"capture": func(c world.Cell) world.Ticks { return a.Capture[c] },
		"target":  func(c world.Cell) world.Ticks { return targets[c] },
		"saw":     func(c world.Cell) world.Ticks { return a.Saw[c] },
	} {
		if stats[name] == nil {
			stats[name] = &errorStats{}
		}
		matrixStats := stats[name]
		for i := range view.Cols * view.Rows {
			c := world.CellAt(i%view.Cols, i/view.Cols)
			exactTime, isReachable := exact.times[name][c]
			switch {
			case !isReachable && getTime(c) < o.TimeAfterSteps(uint8(depth)):
				matrixStats.falsePositiveCount++
			case !isReachable:
			case getTime(c) > exactTime:
				t.Fatalf("the %s time at %v is %d, expected at most %d, for player B in\n%s", name, c, getTime(c), exactTime, twoPlayerState.Draw(nil))
			case name == "enter" && getTime(c) == exactTime && o.MinTailLength(c, exactTime) > exact.minTailLengthOnEnter[c]:
				t.Fatalf("the tail length on entering %v is %d, expected at most %d, for player B in\n%s", c, o.MinTailLength(c, exactTime), exact.minTailLengthOnEnter[c], twoPlayerState.Draw(nil))
			default:
				matrixStats.cellCount, matrixStats.errorTicks = matrixStats.cellCount+1, matrixStats.errorTicks+int(exactTime-getTime(c))
				if getTime(c) == exactTime {
					matrixStats.exactCount++
				}
			}
		}
	}
}

func loadRecordedViews(t *testing.T) (views []*world.State) {
	for game, tickInterval := range map[string]int{"game-100": 41, "game-1100": 67, "game-1201": 47, "game-1400": 53} {
		views = append(views, fixture.LoadViews(t, game, tickInterval)...)
	}
	// Map iteration order is random, so sort by tick and then by score.
	slices.SortStableFunc(views, func(a, b *world.State) int { return (a.Tick-b.Tick)*1e6 + a.Players[0].Score - b.Players[0].Score })
	return slices.DeleteFunc(views, func(v *world.State) bool { return len(v.Players) < 2 || v.Players[1].Direction == world.NoDirection })
}

func checkExactFractions(t *testing.T, stats map[string]*errorStats, minFractions map[string]float64) {
	t.Helper()
	for name, minFraction := range minFractions {
		s := stats[name]
		fraction := float64(s.exactCount) / float64(s.cellCount)
		t.Logf("%-8s %5d cells, %5.1f%% exact, mean underestimate %.2f ticks; %d unreachable cells reported as reachable",
			name, s.cellCount, 100*fraction, float64(s.errorTicks)/float64(s.cellCount), s.falsePositiveCount)
		if !(fraction >= minFraction) {
			t.Errorf("the %s matrix is exact in %.1f%% of cells, expected at least %.1f%%", name, 100*fraction, 100*minFraction)
		}
	}
}

func TestMatricesMatchBruteForce(t *testing.T) {
	stats := map[string]*errorStats{}
	for i, view := range loadRecordedViews(t) {
		view.Bonuses = nil
		depth := 7
		if i%16 == 0 {
			depth = 10
		}
		compareWithBruteForce(t, view, depth, stats)
	}
	checkExactFractions(t, stats, map[string]float64{"arrive": 1, "enter": 1, "exit": 0.95, "target": 0.95, "capture": 0.8})
}

func TestMatricesMatchBruteForceWithBonuses(t *testing.T) {
	stats, random := map[string]*errorStats{}, rand.New(rand.NewPCG(1, 2))
	for _, view := range loadRecordedViews(t) {
		view.Bonuses = nil
		for opponentCell := view.Players[1].Cell; len(view.Bonuses) < 3; {
			if c := view.At(opponentCell.X()-3+random.IntN(7), opponentCell.Y()-3+random.IntN(7)); c != world.NoCell && c != opponentCell {
				view.Bonuses = append(view.Bonuses, world.Bonus{Kind: world.BonusKind(random.IntN(3)), Cell: c, Steps: 10})
			}
		}
		compareWithBruteForce(t, view, 7, stats)
	}
	checkExactFractions(t, stats, map[string]float64{"arrive": 0.6, "enter": 0.6, "exit": 0.3, "target": 0.4, "capture": 0.4, "saw": 0.4})
}

func TestArrivalBeyondDepthUsesManhattanDistance(t *testing.T) {
	view := fixture.ParseBoard(`
		A?. . . . . . . .
		. . . . . . . . .
		. . . . . . b .bB>`)
	a := analytics.New(view.Board, 2)
	a.Update(view)
	for c, expected := range map[world.Cell]world.Ticks{world.CellAt(8, 1): 6, world.CellAt(7, 0): 18, world.CellAt(0, 2): 60} {
		if a.Arrive[c] != expected {
			t.Errorf("the arrival time at %v is %d, expected %d", c, a.Arrive[c], expected)
		}
	}
}

func TestSlowdownDelaysExitTime(t *testing.T) {
	view := fixture.ParseBoard(`
		A?. . . .
		. . . . .
		. B>. . .`)
	view.Players[1].Effects = []world.Effect{{Kind: world.Slowdown, Steps: 5}}
	view.Players[1].InferSpeed(view.Board)
	a := analytics.New(view.Board, 4)
	a.Update(view)
	enter, _ := a.EnterTime(world.CellAt(3, 0))
	exit, tailLength := a.ExitTime(world.CellAt(3, 0))
	if enter != 11 || exit != 30 || tailLength != 1 {
		t.Errorf("enter time %d, exit time %d and tail length %d; expected 11, 30 and 1", enter, exit, tailLength)
	}
}
