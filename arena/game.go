package arena

import (
	"cmp"
	"context"
	"fmt"
	"hash/fnv"
	"slices"
	"sync"

	"paperio/replay"
	"paperio/world"
)

// Game describes one game. Play runs it.
type Game struct {
	Setup
	Seed  int64
	Seats []Entrant // one bot for each player, in player order
	// OpeningLengths, if set, is the number of random opening moves for each seat. It overrides Setup.Opening and Setup.BuiltInOpening.
	OpeningLengths []int
	// Start, if set, is the position to continue from, as returned by replay.Log.Position.
	// The game then has no random opening moves, and the bots of dead players are not started.
	Start *world.State
	// History, if set, is the log that Start was taken from. Its frames before Start.Tick are copied to Log if they pass verification.
	History *replay.Log
	// FirstMoves maps a zero-based seat index to a move that replaces the seat's first command.
	FirstMoves map[int]world.Direction
	// AllowNoReply suppresses the *NoReplyError for a bot that never replies, so that the game continues.
	AllowNoReply bool
	// Log, if set, is overwritten with the record of the game.
	Log *replay.Log
	// OnTick, if set, is called with the state after each tick.
	OnTick func(*world.State)
}

// Outcome is the result of a game.
type Outcome struct {
	Seed  int64 `json:"seed"`
	Ticks int   `json:"ticks"` // number of ticks played
	// MovesHash is a hash of every player's direction on every tick. It is used to detect duplicate games.
	MovesHash string       `json:"moves"`
	Players   []SeatResult `json:"players"` // in seat order
}

// SeatResult is the result of one seat.
type SeatResult struct {
	Name            string   `json:"name"`
	Score           int      `json:"score"`
	Died            int      `json:"died,omitempty"`     // tick of death, or 0
	Causes          []string `json:"causes,omitempty"`   // causes of death, in the format of DescribeCause
	FinalTailLength int      `json:"unbanked,omitempty"` // tail length at the end of the game
	// OpeningLength is the number of random opening moves assigned to the seat. The opening ends early if no move is safe.
	OpeningLength int            `json:"opening,omitempty"`
	ReplyCount    int            `json:"replies"` // number of tick messages sent to the bot
	TotalMs       float64        `json:"total_ms"`
	MaxMs         float64        `json:"max_ms"`
	Faults        []string       `json:"faults,omitempty"`        // the text of each fault; set only in results files
	FaultDetails  []replay.Fault `json:"fault_details,omitempty"` // the first fault of each kind
}

// InitialState returns the state in which the game starts, or an error if the game is invalid.
func (g *Game) InitialState() (*world.State, error) {
	if g.Start == nil {
		if g.OpeningLengths != nil && len(g.OpeningLengths) != len(g.Seats) {
			return nil, fmt.Errorf("got %d opening lengths, expected one for each of %d seats", len(g.OpeningLengths), len(g.Seats))
		}
		if err := validateOpeningLengths(g.OpeningLengths...); err != nil {
			return nil, err
		}
		return world.NewGame(g.Board(), len(g.Seats))
	}
	switch {
	case len(g.Seats) != len(g.Start.Players):
		return nil, fmt.Errorf("got %d bots, expected one for each of the start position's %d seats", len(g.Seats), len(g.Start.Players))
	case g.Start.Board != g.Board():
		return nil, fmt.Errorf("the setup has the board %+v, expected the start position's board %+v", g.Board(), g.Start.Board)
	case g.Start.Tick >= g.Ticks:
		return nil, fmt.Errorf("the game length is %d ticks, expected more than the start tick %d", g.Ticks, g.Start.Tick)
	}
	return g.Start.Clone(), g.validateRanges()
}

// Play runs the game. Bots start and compute one at a time, so that they do not compete for the
// CPU. Reply times exclude any time for which this process is suspended. If ctx is canceled, or
// the returned error is a *NoReplyError, the outcome and g.Log still cover the ticks that were played.
func (g *Game) Play(ctx context.Context) (Outcome, error) {
	state, err := g.InitialState()
	if err != nil {
		return Outcome{}, err
	}
	seats, recorder := g.newSeats(state), g.newLogRecorder(state)
	movesHash, err := g.runTicks(ctx, state, seats, recorder)
	finishSeats(seats, state)
	if err != nil {
		return Outcome{}, err
	}
	recorder.recordEnd(state, seats)
	outcome := Outcome{Seed: g.Seed, Ticks: state.Tick - 1, MovesHash: movesHash}
	for _, s := range seats {
		outcome.Players = append(outcome.Players, s.SeatResult)
	}
	return outcome, cmp.Or(ctx.Err(), g.checkAllReplied(seats))
}

func (g *Game) newSeats(state *world.State) []*seat {
	openingLengths := g.OpeningLengths
	if g.Start != nil {
		openingLengths = make([]int, len(g.Seats))
	} else if openingLengths == nil {
		openingLengths = g.OpeningLengthsOf(g.Seats)
	}
	seats := make([]*seat, len(g.Seats))
	for i, entrant := range g.Seats {
		player := &state.Players[i]
		seats[i] = &seat{
			SeatResult: SeatResult{Name: entrant.Name, Died: player.DiedAt, OpeningLength: openingLengths[i]},
			key:        player.Key, entrant: entrant, forcedMove: world.NoDirection,
			remainingOpeningMoves: openingLengths[i], openingRandom: NewRandomStream(g.Seed, streamOpening, i),
		}
		if move, isForced := g.FirstMoves[i]; isForced {
			seats[i].forcedMove = move
		}
	}
	return seats
}

// runTicks advances state until the game ends or ctx is canceled. It fails only if a bot cannot be started.
func (g *Game) runTicks(ctx context.Context, state *world.State, seats []*seat, recorder *logRecorder) (movesHash string, err error) {
	view, hash, spawner := world.NewState(state.Board), fnv.New64a(), g.newSpawnerAt(state.Tick)
	directions := make([]byte, len(seats))
	for state.Tick < g.Ticks && !state.IsOver() && !g.isNoReplyErrorCertain(seats) {
		if err := g.collectAnswers(ctx, state, seats, view); err != nil {
			return "", err
		}
		if ctx.Err() != nil {
			break // some answers are missing
		}
		for i, s := range seats {
			state.Players[i].Steer(s.answer.Command)
			directions[i] = byte(state.Players[i].Direction)
		}
		_, _ = hash.Write(directions) // hash.Hash.Write never returns an error
		recorder.recordFrame(state, seats)
		state.Advance(spawner)
		recorder.recordDeaths(state)
		addDeathsToResults(state, seats)
		if g.OnTick != nil {
			g.OnTick(state)
		}
	}
	return fmt.Sprintf("%016x", hash.Sum64()), nil
}

// collectAnswers sets each seat's answer for the current tick. view is a scratch buffer.
func (g *Game) collectAnswers(ctx context.Context, state *world.State, seats []*seat, view *world.State) error {
	for i, s := range seats {
		s.answer, s.origin = Answer{Command: world.NoDirection}, replay.Chosen
		if !state.NeedsCommand(i) || s.disconnection != nil {
			continue
		}
		s.answer.Command, s.origin = s.takeScriptedMove(state, i)
		if s.origin != replay.Chosen {
			continue
		}
		if err := s.ensureStarted(g.Setup); err != nil {
			return err
		}
		view.ViewFrom(state, i)
		s.requestAnswer(ctx, view, g.Setup)
	}
	return nil
}

// isNoReplyErrorCertain reports whether a bot was disconnected before its first reply, so that Play will return a *NoReplyError.
func (g *Game) isNoReplyErrorCertain(seats []*seat) bool {
	return !g.AllowNoReply && slices.ContainsFunc(seats, func(s *seat) bool { return s.disconnection != nil && s.hasNeverReplied() })
}

func (g *Game) checkAllReplied(seats []*seat) error {
	index := slices.IndexFunc(seats, (*seat).hasNeverReplied)
	if g.AllowNoReply || index < 0 {
		return nil
	}
	s := seats[index]
	return &NoReplyError{Name: s.Name, Faults: s.FaultDetails, Stderr: s.stderrTail}
}

func addDeathsToResults(state *world.State, seats []*seat) {
	for _, death := range state.Deaths {
		s := seats[death.Seat]
		s.Died = state.Tick - 1
		if cause := describeCause(death.Cause.String(), death.OtherSeat == death.Seat); !slices.Contains(s.Causes, cause) {
			s.Causes = append(s.Causes, cause)
		}
	}
}

// finishSeats stops all bots concurrently, and completes their results.
func finishSeats(seats []*seat, state *world.State) {
	var group sync.WaitGroup
	for i, s := range seats {
		group.Go(func() { s.completeResult(&state.Players[i]) })
	}
	group.Wait()
}
