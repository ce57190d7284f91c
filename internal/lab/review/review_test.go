package review_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"paperio/arena"
	"paperio/bot"
	"paperio/internal/fixture"
	"paperio/internal/lab/explain"
	"paperio/internal/lab/rating"
	"paperio/internal/lab/review"
	"paperio/replay"
	"paperio/world"
)

func newAdviser(name string) explain.Adviser {
	return explain.Adviser{Name: name, Params: fixture.NewPreset(name, nil)}
}

func newEntrants(names ...string) (entrants []arena.Entrant) {
	for _, name := range names {
		entrants = append(entrants, arena.NewBuiltInEntrant(name, fixture.NewPreset(name, nil)))
	}
	return entrants
}

func recordGame(t *testing.T, game arena.Game) *replay.Log {
	t.Helper()
	game.Log = &replay.Log{}
	if _, err := game.Play(t.Context()); err != nil {
		t.Fatal(err)
	}
	return game.Log
}

// openingMoveCount is the number of random opening moves of every bot in playGame.
const openingMoveCount = 4

// playGame plays a game whose length is passed to the bots. The seed determines the seat assignment.
func playGame(t *testing.T, seed, ticks int, entrants ...arena.Entrant) *replay.Log {
	t.Helper()
	setup := arena.Final()
	setup.Ticks, setup.Tell, setup.Opening = ticks, true, openingMoveCount
	setup.ReplySeconds, setup.TotalSeconds = 3600, 3600 // prevents timeouts on a heavily loaded machine
	return recordGame(t, arena.Game{Setup: setup, Seed: int64(seed + 1), Seats: arena.AssignSeats(entrants, int64(seed+1))})
}

func mustReview(t *testing.T, log *replay.Log, seat string) *review.Seat {
	t.Helper()
	result, err := review.RateSeat(t.Context(), log, seat, newAdviser("best"), nil)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// scriptedPlayer plays the moves in a string such as "RRUL", and then returns NoDirection. It panics at '!', and returns NoDirection at '.'.
type scriptedPlayer struct{ moves string }

func (s *scriptedPlayer) Move(*world.State) world.Direction {
	if s.moves == "" {
		return world.NoDirection
	}
	move := s.moves[0]
	s.moves = s.moves[1:]
	if move == '!' {
		panic("scripted crash")
	}
	return world.Direction(slices.Index([]byte("RULD."), move))
}

// playScripts plays a game with one scriptedPlayer per script. The game starts from the position in asciiBoard,
// or from the standard start position if asciiBoard is empty. If passGameLength is true, the bots receive the game length.
func playScripts(t *testing.T, asciiBoard string, ticks int, passGameLength bool, scripts ...string) *replay.Log {
	t.Helper()
	game := arena.Game{Setup: arena.Final()}
	game.Ticks, game.Tell, game.Opening, game.BuiltInOpening, game.BonusChance = ticks, passGameLength, 0, 0, 0
	if asciiBoard != "" {
		game.Start = fixture.ParseBoard(asciiBoard)
		game.Cols, game.Rows = game.Start.Cols, game.Start.Rows
		for i := range game.Start.Players {
			game.Start.Players[i].Key = string(rune('1' + i))
		}
	}
	for _, moves := range scripts {
		game.Seats = append(game.Seats, arena.InProcess("script", func(world.Board, bot.Settings) bot.Player { return &scriptedPlayer{moves} }))
	}
	return recordGame(t, game)
}

// circlingMoves keeps a player within a 2x2 square, if it is heading right or has not moved.
const circlingMoves = "RULDRULDRULDRULDRULDRULDRULDRULDRULDRULDRULDRULD"

func TestHighestLossMistakeHasExpectedReason(t *testing.T) {
	const opponentCanCut = `
		. . . . . . . . . . . . . .
		. . . . . . . . . . . . . .
		a a a . . . . . . . b b b .
		a a A>. . . . . . . B<b b .
		a a a . . . . . . . b b b .
		. . . . . . . . . . . . . .
		. . . . . . . . . . . . . .
		. . . . . . . . . . . . . .
		. . . . . . . . . . . . . .
		. . . . . . . . . . . . . .`
	const botCanCut = `
		. . . . . . . . . . . . . . . .
		. . . . . . . . . . . . . . . .
		a a a . . . . . . . . . . . . .
		a a a . . . . . . . . . . b b b
		a a A>.b.b.b.b.b.b.b.b.b.bb b b
		a a a .b. . . . . . . . . b b b
		. . . .b. . . . . . . . . . . .
		. . . .b.b.b.b.b.b.b.b.b. . . .
		. . . . . . . . . . . .b. . . .
		. . . . . . . . . . . Bv. . . .
		. . . . . . . . . . . . . . . .
		. . . . . . . . . . . . . . . .`
	const nearBorder = `
		. . . . . . . . . . . . . . . . . . . .
		. . . . . . . . . . . . . . . . . b b b
		a a a . . . . . . . . . . . . . . b B>b
		a a a . . . . . . . . . . . . . . b b b
		a a A>. . . . . . . . . . . . . . . . .
		. . . . . . . . . . . . . . . . . . . .`
	for _, c := range []struct {
		name, asciiBoard string
		ticks            int
		scripts          []string
		reason           rating.Reason
		minTick, maxTick int
		played           string
	}{
		{"own tail", "", 200, []string{"UUUURDL", circlingMoves}, rating.HitOwnTail, 37, 37, "left"},
		{"border", nearBorder, 200, []string{"DD", circlingMoves}, rating.HitBorder, 7, 7, "down"},
		{"dead end", "", 200, []string{"UUUUUURRRDDLLUR", circlingMoves}, rating.Fatal, 79, 79, "up"},
		{"cut by an opponent", opponentCanCut, 200, []string{"RRDDDDLLLU", "LLLLLLLLUU"}, rating.Fatal, 1, 19, ""},
		{"missed cut", botCanCut, 200, []string{"ULDRULDRULDRULDRULDRULDRULDRULDRULDR", "RRUUUU" + circlingMoves}, rating.MissedCut, 1, 25, "up"}, // the bot misses two chances to cut the tail
		{"crash", "", 600, []string{"RU!", circlingMoves}, rating.Disconnected, 13, 13, "none"},
		{"no command", "", 200, []string{"", circlingMoves}, rating.NoCommand, 1, 1, "none"},
	} {
		t.Run(c.name, func(t *testing.T) {
			log := playScripts(t, c.asciiBoard, c.ticks, true, c.scripts...)
			seat := mustReview(t, log, "1")
			if len(seat.Mistakes) == 0 {
				t.Fatal("got 0 mistakes, expected at least 1")
			}
			m := seat.Mistakes[0]
			if m.Reason != c.reason || m.Tick < c.minTick || m.Tick > c.maxTick || c.played != "" && m.Played != c.played || m.Better == m.Played {
				t.Errorf("the mistake with the highest loss is %+v, expected the reason %q at a tick from %d to %d", m, c.reason, c.minTick, c.maxTick)
			}
			for _, m := range seat.Mistakes {
				checkRoute(t, log.Board, m.Head, m.Played, m.PlayedRoute)
				checkRoute(t, log.Board, m.Head, m.Better, m.BetterRoute)
				checkExplainAgrees(t, log, "1", m)
			}
		})
	}
}

// checkExplainAgrees checks that explain.AnalyzeMove, at the tick of m, returns the comparison and the better move of m.
// It also checks that the values of the better move and the played move differ by m.Loss.
func checkExplainAgrees(t *testing.T, log *replay.Log, seat string, m review.Mistake) {
	t.Helper()
	a := fixture.Must(explain.AnalyzeMove(log, m.Tick, seat, newAdviser("best")))
	if diff := cmp.Diff(&m.Comparison, a.Comparison); diff != "" || a.Command != m.Better {
		t.Fatalf("tick %d: explain advises %s, expected %s; comparison (-review +explain):\n%s", m.Tick, a.Command, m.Better, diff)
	}
	if m.Played == world.NoDirection.String() {
		return
	}
	values := map[string]float64{}
	for _, o := range a.Options {
		if o.Value != nil && o.Playouts == m.Playouts {
			values[o.Direction] = *o.Value
		}
	}
	if len(values) != 2 || math.Abs(values[m.Better]-values[m.Played]-m.Loss) > 1e-6 {
		t.Errorf("tick %d: the values are %v, expected %s to exceed %s by %v", m.Tick, values, m.Better, m.Played, m.Loss)
	}
}

// checkRoute checks that route starts with move, and that its cells are adjacent and on the board.
func checkRoute(t *testing.T, board world.Board, head explain.Coordinates, move string, route []explain.Coordinates) {
	t.Helper()
	cell := board.At(head[0], head[1])
	if d := world.ParseDirection(move); d != world.NoDirection && board.Neighbor(cell, d) != world.NoCell {
		if len(route) == 0 || route[0] != explain.GetCoordinates(cell+d.Offset()) {
			t.Errorf("route is %v from %v, expected its first move to be %s", route, head, move)
		}
	}
	for _, coordinates := range route {
		next := board.At(coordinates[0], coordinates[1])
		if next == world.NoCell || next.Distance(cell) != 1 {
			t.Fatalf("route %v from %v is discontinuous at %v, expected adjacent cells on the board", route, head, coordinates)
		}
		cell = next
	}
}

func TestOpenTailIsMistakeOnlyIfGameLengthWasKnown(t *testing.T) {
	for _, passGameLength := range []bool{true, false} {
		seat := mustReview(t, playScripts(t, "", 111, passGameLength, "LLLLLUUUURRRRRRRUUU", circlingMoves), "1")
		if actual := slices.ContainsFunc(seat.Mistakes, func(m review.Mistake) bool { return m.Reason == rating.LeftLoopOpen }); actual != passGameLength {
			t.Errorf("the review has a LeftLoopOpen mistake: %v, expected %v; the mistakes are %+v", actual, passGameLength, seat.Mistakes)
		}
	}
}

func TestReviewIsDeterministicAndSkipsOpening(t *testing.T) {
	log := playGame(t, 1, 120, newEntrants("simple", "classic")...)
	seat := mustReview(t, log, "simple")
	if expected := 120/6 - openingMoveCount; seat.Moves != expected { // a move takes 6 ticks
		t.Errorf("rated %d moves, expected %d", seat.Moves, expected)
	}
	if diff := cmp.Diff(seat, mustReview(t, log, "simple")); diff != "" {
		t.Error(diff)
	}
	if _, err := review.RateSeat(t.Context(), log, "1", newAdviser("classic"), nil); !errors.Is(err, rating.ErrNoPolicy) {
		t.Errorf("with the adviser classic, got error %v, expected ErrNoPolicy", err)
	}
	canceledContext, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := review.RateSeat(canceledContext, log, "1", newAdviser("best"), nil); !errors.Is(err, context.Canceled) {
		t.Errorf("with a canceled context, got error %v, expected context.Canceled", err)
	}
}

func TestProjectedScoreDropsAtDeathAndEndsAtFinalScore(t *testing.T) {
	dyingBot := arena.InProcess("dying", func(world.Board, bot.Settings) bot.Player { return &scriptedPlayer{"ULDRULDR"} })
	log := playGame(t, 0, 600, append(newEntrants("classic", "classic"), dyingBot)...)
	deadKey := fixture.Must(log.FindSeat("dying"))
	for _, projection := range review.ProjectScores(log) {
		score, _ := log.FinalScore(projection.Key)
		if actual := projection.Points[len(projection.Points)-1]; actual != score || projection.Points[0] <= 0 {
			t.Errorf("seat %s: the projection runs from %d to %d, expected a positive start and the final score %d",
				projection.Key, projection.Points[0], actual, score)
		}
		if projection.Key != deadKey {
			continue
		}
		deathIndex := slices.Index(projection.Ticks, log.LastTick(deadKey)+1)
		if deathIndex < 1 || projection.Points[deathIndex] != score || projection.Points[deathIndex-1] <= score {
			t.Errorf("the projection is %v, expected a drop to %d after tick %d", projection, score, log.LastTick(deadKey))
		}
	}
}

func TestReportAveragesGames(t *testing.T) {
	// Seat 1 closes one loop of four cells and then dies. Seat 2 stays in its territory.
	log := playScripts(t, "", 200, true, "RUURDDLLLLLLLLLLLLLLL", circlingMoves)
	ownEntry := review.NewEntry("a", log, "1")
	ownEntry.Review = mustReview(t, log, "1")
	bestEntry := review.NewEntry("a", log, review.FindBestSeat(log, []string{"1"}))
	report := review.NewReport("best", []review.LogEntries{{Reviewed: []*review.Entry{ownEntry, ownEntry}, Best: bestEntry}})
	expected := review.Summary{Games: 2, Score: 4, Deaths: 2, Loops: 1, LoopSteps: 4, LoopCells: 4, LoopPoints: 4}
	actual := *report.Summary
	actual.Losses, actual.IdlePercent = nil, 0
	if diff := cmp.Diff(expected, actual); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff(review.Summary{Games: 1, IdlePercent: 100}, *report.BestSeat); diff != "" {
		t.Error(diff)
	}
	sum := report.Summary.Losses.Small
	for _, loss := range report.Summary.Losses.ByReason {
		sum += loss
	}
	if total := report.Summary.Losses.Total; total != ownEntry.Review.Loss || max(sum-total, total-sum) > 1 || len(report.Mistakes) != 2*len(ownEntry.Review.Mistakes) {
		t.Errorf("the report's losses are %+v, expected them to match the review %+v", report.Summary.Losses, ownEntry.Review)
	}
}

func TestReportSeparatesVersions(t *testing.T) {
	log := playScripts(t, "", 200, true, "RUURDDLLLLLLLLLLLLLLL", circlingMoves)
	seat := mustReview(t, log, "1")
	var logs []review.LogEntries
	for _, version := range []string{"aaaaaa000000", "bbbbbb000000", "aaaaaa000000", ""} {
		log.Versions = map[string]string{"1": version}
		ownEntry := review.NewEntry("a", log, "1")
		ownEntry.Review = seat
		logs = append(logs, review.LogEntries{Reviewed: []*review.Entry{ownEntry}, Best: review.NewEntry("a", log, "2")})
	}
	report := review.NewReport("best", logs)
	gameCounts := map[string][2]int{}
	for _, version := range report.Versions {
		gameCounts[version.Bot] = [2]int{version.Summary.Games, version.BestSeat.Games}
	}
	expected := map[string][2]int{"script@aaaaaa": {2, 2}, "script@bbbbbb": {1, 1}, "script@unknown": {1, 1}}
	if diff := cmp.Diff(expected, gameCounts); diff != "" || report.Summary != nil {
		t.Errorf("report.Summary is %v, expected nil; game counts:\n%s", report.Summary, diff)
	}
}
