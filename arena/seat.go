package arena

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"paperio/internal/activetime"
	"paperio/replay"
	"paperio/world"
)

// seat is the state of one player's slot, and of the bot assigned to it, during a game.
type seat struct {
	SeatResult
	key        string // the player key, such as "1"
	entrant    Entrant
	contestant Contestant        // nil until the first request
	managed    managedContestant // equal to contestant, or nil if another package implements the Contestant

	forcedMove            world.Direction // NoDirection if there is none, or after takeScriptedMove has returned it
	remainingOpeningMoves int
	openingRandom         *rand.Rand

	disconnection *replay.Fault // nil while connected
	faults        faultList     // set by stopBot
	stderrTail    string        // set by stopBot

	// The command for the current tick, and whether the bot, the random opening or Game.FirstMoves chose it.
	answer Answer
	origin replay.Origin
}

// takeScriptedMove returns the pending move from Game.FirstMoves or from the random opening. If there is
// no such move, it returns NoDirection and replay.Chosen.
// The arena sends the bot no tick message for a scripted move, so a scripted move never overrides a command of the bot.
func (s *seat) takeScriptedMove(state *world.State, seatIndex int) (world.Direction, replay.Origin) {
	if move := s.forcedMove; move != world.NoDirection {
		s.forcedMove = world.NoDirection
		s.remainingOpeningMoves--
		return move, replay.Forced
	}
	if s.remainingOpeningMoves > 0 {
		s.remainingOpeningMoves--
		if move := chooseOpeningMove(state, seatIndex, s.openingRandom); move != world.NoDirection {
			return move, replay.Opening
		}
		s.remainingOpeningMoves = 0
	}
	return world.NoDirection, replay.Chosen
}

// ensureStarted starts the bot before its first request. The startup time of a subprocess therefore counts toward
// its first reply time, as on the contest's server, and the startup does not compete for the CPU with another seat's bot.
func (s *seat) ensureStarted(setup Setup) (err error) {
	if s.contestant == nil {
		s.contestant, err = s.entrant.Join(setup)
		s.managed, _ = s.contestant.(managedContestant)
	}
	return err
}

// requestAnswer sets s.answer, or disconnects the bot if it fails or exceeds a time limit of setup.
func (s *seat) requestAnswer(ctx context.Context, view *world.State, setup Setup) {
	tick, start := view.Tick, activetime.Now()
	answer, err := s.contestant.RequestCommand(ctx, view)
	elapsed := activetime.Since(start)
	s.ReplyCount++
	s.TotalMs += toMilliseconds(elapsed)
	s.MaxMs = max(s.MaxMs, toMilliseconds(elapsed))
	switch hasTimeLimits := !s.entrant.IsHuman; {
	case ctx.Err() != nil:
	case err != nil:
		s.disconnect(faultKind(err.Error()).newFault(tick))
	case hasTimeLimits && elapsed > secondsToDuration(setup.ReplySeconds):
		s.disconnect(faultReplyTimeout.newFault(tick))
	case hasTimeLimits && s.TotalMs > toMilliseconds(secondsToDuration(setup.TotalSeconds)):
		s.disconnect(faultTotalTimeout.newFault(tick))
	default:
		s.answer = answer
	}
}

func toMilliseconds(d time.Duration) float64 {
	return float64(d.Truncate(time.Microsecond)) / float64(time.Millisecond)
}

// disconnect stops the bot immediately, so that a bot in an infinite loop takes no CPU time from the other bots.
func (s *seat) disconnect(fault replay.Fault) {
	s.disconnection = &fault
	s.stopBot(stopDisconnected)
	s.faults.add(fault)
}

func (s *seat) stopBot(reason stopReason) {
	if s.managed != nil {
		s.faults, s.stderrTail = s.managed.stop(reason)
	}
}

// hasNeverReplied reports whether the bot has been sent a tick message, and has not replied in this or any other game.
func (s *seat) hasNeverReplied() bool {
	return s.managed != nil && s.ReplyCount > 0 && !s.managed.hasReplied()
}

// completeResult stops the bot, and adds the final state of player and the bot's faults to s.SeatResult.
func (s *seat) completeResult(player *world.Player) {
	s.Score, s.FinalTailLength = player.Score, player.Tail.Len()
	switch {
	case s.disconnection != nil:
	case player.Alive:
		s.stopBot(stopSurvived)
	default:
		s.stopBot(stopDied)
	}
	slices.SortStableFunc(s.faults, func(a, b replay.Fault) int { return cmp.Compare(a.Tick, b.Tick) })
	for _, fault := range s.faults {
		fault.Seat = s.key
		if fault.Disconnected {
			fault.Stderr = s.stderrTail
		}
		s.FaultDetails = append(s.FaultDetails, fault)
	}
}
