package arena_test

import (
	"bytes"
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/goccy/go-json"

	"paperio/arena"
	"paperio/bot"
	"paperio/internal/fixture"
	"paperio/protocol"
	"paperio/replay"
	"paperio/world"
)

// roundTripLog encodes log and returns the decoded copy.
func roundTripLog(t *testing.T, log *replay.Log) *replay.Log {
	t.Helper()
	var buffer bytes.Buffer
	if err := log.Write(&buffer); err != nil {
		t.Fatal(err)
	}
	return fixture.Must(replay.Read(&buffer))
}

type legalPlayer struct{}

func (legalPlayer) Move(view *world.State) world.Direction { return bot.LegalMove(view) }

var legalEntrant = arena.InProcess("legal", func(world.Board, bot.Settings) bot.Player { return legalPlayer{} })

// playBranch plays 30 ticks from the position that history has at the given tick, and returns the new log.
func playBranch(t *testing.T, history *replay.Log, tick int) *replay.Log {
	t.Helper()
	game := arena.Game{Setup: arena.Final(), Log: &replay.Log{}, History: history, Start: fixture.Must(history.Position(tick))}
	game.Cols, game.Rows, game.Width, game.Speed = history.Board.Cols, history.Board.Rows, history.Board.Width, history.Board.Speed
	game.Ticks, game.Seats = tick+30, arena.FillSeats([]arena.Entrant{legalEntrant}, len(game.Start.Players))
	fixture.Must(game.Play(t.Context()))
	return roundTripLog(t, game.Log)
}

func TestBranchFromLogPassesVerification(t *testing.T) {
	for _, name := range []string{"game-1201", "game-1507", "game-1821", "hole-filled", "unversioned"} {
		history := fixture.Must(replay.Open(fixture.Path("games/" + name + ".visio.gz")))
		ticks := []int{1, len(history.Frames) / 2, len(history.Frames)}
		for _, frame := range history.Frames {
			if len(frame.Saw) > 0 && len(ticks) < 4 {
				ticks = append(ticks, frame.Tick)
			}
		}
		for _, tick := range ticks {
			log := playBranch(t, history, tick)
			if err := log.Verify(world.StandardScores()); err != nil || log.Frames[0].Tick != 1 {
				t.Errorf("%s from tick %d: the verification error is %v and the log starts at tick %d, expected nil and tick 1", name, tick, err, log.Frames[0].Tick)
			}
			if origin := log.Frames[0].Players[0].Origin; (origin == replay.Copied) != (tick > 1) {
				t.Errorf("%s from tick %d: the first move has the origin %q, expected replay.Copied if and only if the branch starts after tick 1", name, tick, origin)
			}
		}
	}
}

func TestBranchFromSavedTickPassesVerification(t *testing.T) {
	for _, view := range fixture.LoadViews(t, "game-100", 199) {
		saved := fixture.Must(replay.Read(bytes.NewReader(fixture.Must(json.Marshal(protocol.TickOf(view))))))
		log := playBranch(t, saved, view.Tick)
		secondBranch := playBranch(t, log, view.Tick+1)
		if err := errors.Join(log.Verify(world.StandardScores()), secondBranch.Verify(world.StandardScores())); err != nil {
			t.Errorf("tick %d: %v", view.Tick, err)
		}
		if actual, expected := fixture.Must(log.Position(view.Tick)).Draw(nil), fixture.Must(saved.Position(view.Tick)).Draw(nil); actual != expected {
			t.Errorf("the log starts with\n%s\nexpected\n%s", actual, expected)
		}
	}
}

func TestBranchWithSameBotsReproducesScores(t *testing.T) {
	log, outcome := playLoggedGame(t, "simple", 1)
	game := arena.Game{Setup: arena.Final(), Seed: 1, Start: fixture.Must(log.Position(200))}
	game.Ticks, game.BonusChance = log.Setup.Ticks, log.Setup.BonusChance
	game.Seats = arena.FillSeats(fixture.Must(arena.ParseEntrants([]string{"simple"})), 6)
	for seat, result := range fixture.Must(game.Play(t.Context())).Players {
		if result.Score != outcome.Players[seat].Score {
			t.Errorf("seat %d scores %d, expected %d", seat+1, result.Score, outcome.Players[seat].Score)
		}
	}
}

func TestLogRecordsMoveOriginsAndBotSettings(t *testing.T) {
	game := arena.Game{Setup: arena.Final(), Log: &replay.Log{}, Seats: []arena.Entrant{legalEntrant}, FirstMoves: map[int]world.Direction{0: world.Down}}
	game.Ticks, game.Opening, game.Tell = 20, 2, true
	fixture.Must(game.Play(t.Context()))
	log := roundTripLog(t, game.Log)
	for frame, expected := range map[int]replay.Origin{0: replay.Forced, 6: replay.Opening, 12: replay.Chosen} {
		if actual := log.Frames[frame].Players[0].Origin; actual != expected {
			t.Errorf("the move origin in frame %d is %q, expected %q", frame, actual, expected)
		}
	}
	if move, _ := log.Command(0, "1"); move != world.Down || arena.RecordedBotSettings(log) != game.BotSettings() || game.BotSettings().MaxTicks != 20 {
		t.Errorf("the first move is %v and the settings are %+v, expected down and MaxTicks 20", move, arena.RecordedBotSettings(log))
	}
}

func TestCanceledContextPlaysNoTick(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	game := arena.Game{Setup: arena.Final(), Log: &replay.Log{}, Seats: []arena.Entrant{legalEntrant}}
	if outcome, err := game.Play(ctx); !errors.Is(err, context.Canceled) || outcome.Ticks != 0 || len(game.Log.Frames) != 0 {
		t.Errorf("got %+v and error %v, expected Ticks 0 and context.Canceled", outcome, err)
	}
}

func TestLogOfCanceledGameIsMarkedAsStopped(t *testing.T) {
	for cancelTick, expected := range map[int]bool{10: true, 20: false} {
		ctx, cancel := context.WithCancel(t.Context())
		game := arena.Game{Setup: arena.Final(), Log: &replay.Log{}, Seats: []arena.Entrant{legalEntrant}}
		game.Ticks = 20
		game.OnTick = func(state *world.State) {
			if state.Tick == cancelTick {
				cancel()
			}
		}
		_, _ = game.Play(ctx)
		cancel()
		if actual := roundTripLog(t, game.Log).IsStopped(); actual != expected {
			t.Errorf("canceled before tick %d of 20: IsStopped is %v, expected %v", cancelTick, actual, expected)
		}
	}
}

func TestPanicIsReportedAsFault(t *testing.T) {
	panicking := arena.InProcess("broken", func(world.Board, bot.Settings) bot.Player { panic("no weights") })
	game := arena.Game{Setup: arena.Final(), Seats: []arena.Entrant{panicking}}
	_, err := game.Play(t.Context())
	if _, ok := errors.AsType[*arena.NoReplyError](err); !ok || !strings.Contains(err.Error(), "panicked (no weights)") {
		t.Errorf("got error %v, expected a NoReplyError with the panic value", err)
	}
}
