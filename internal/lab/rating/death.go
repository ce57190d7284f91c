package rating

import (
	"fmt"
	"slices"

	"paperio/bot"
	"paperio/routes"
	"paperio/world"
)

const (
	// maxFatalMoveAge is the number of moves before a death that findFatalMove examines.
	maxFatalMoveAge = 60
	// minSurvivalSteps is the number of steps after the recorded death tick for which the player must stay alive
	// for an alternative move to count as avoiding the death.
	minSurvivalSteps = 4
)

// IsDeadEnd reports whether a route with the given risk cannot return to the player's territory.
// The risk of such a route is about world.Never/2.
func IsDeadEnd(risk world.Ticks) bool { return risk >= world.Never/4 }

// findFatalMove rates the move that made the rated player's death unavoidable, or returns nil if there is none.
// It selects the last move for which both conditions hold: the adviser (the reference bot) chooses a safer move,
// and the player survives after that safer move when the opponents make their recorded moves.
func (r *Rater) findFatalMove() (*Rating, error) {
	if _, isDisconnected := r.log.DisconnectedAt(r.key); r.deathTick == 0 || isDisconnected {
		return nil, nil
	}
	for i := len(r.moves) - 1; i >= max(len(r.moves)-maxFatalMoveAge, 0); i-- {
		if err := r.loadMove(i); err != nil {
			return nil, err
		}
		m, advice := r.moves[i], r.adviser.Move(r.view)
		if m.noCommandReason != "" || advice == m.played || !hasSaferMove(r.adviser, m.played) {
			continue
		}
		if rating := r.rateFatalMove(m, advice); r.survivesAfter(advice) {
			return &rating, nil
		}
	}
	return nil, nil
}

// hasSaferMove reports whether the move that adviser last chose is safer than played. That is the case if the chosen move's
// risk is 0, or if the chosen move has a route back to the player's territory and played has none.
func hasSaferMove(adviser *bot.Bot, played world.Direction) bool {
	chosen, playedOption := adviser.Chosen(), findOption(adviser.Options(), played)
	return chosen != nil && (chosen.Risk == 0 || !IsDeadEnd(chosen.Risk) && (playedOption == nil || IsDeadEnd(playedOption.Risk)))
}

// survivesAfter reports whether the rated player survives beyond its recorded death tick if it plays firstMove in r.game and then
// the policy network's moves, while the opponents make their recorded moves. survivesAfter overwrites r.game and r.view.
func (r *Rater) survivesAfter(firstMove world.Direction) bool {
	game := r.game
	seat, startTick := game.FindSeat(r.key), game.Tick
	endTick := min(r.deathTick+minSurvivalSteps*int(game.StepTicks(game.Speed)), r.endTick)
	for game.Tick < endTick && game.Players[seat].Alive {
		if game.Tick == startTick {
			game.Players[seat].Steer(firstMove)
		} else if game.NeedsCommand(seat) {
			r.view.ViewFrom(game, seat)
			game.Players[seat].Steer(r.standard.bot.Move(r.view))
		}
		r.applyOpponentCommands(seat)
		game.Step()
	}
	return game.Players[seat].Alive
}

// applyOpponentCommands applies the recorded commands of every player except seat. It does nothing after the log's last frame.
func (r *Rater) applyOpponentCommands(seat int) {
	frame, err := r.log.FrameAt(r.game.Tick)
	if err != nil {
		return
	}
	for i := range r.game.Players {
		p := &r.game.Players[i]
		if command, isKnown := r.log.Command(frame, p.Key); isKnown && i != seat {
			p.Steer(command)
		}
	}
}

// rateFatalMove assigns the cost of a death to m, unless the adviser found no route in m's position.
// advice is the result of the last call of r.adviser.Move.
func (r *Rater) rateFatalMove(m move, advice world.Direction) Rating {
	if r.adviser.Chosen() == nil {
		return r.newRating(m)
	}
	player, reason := &r.view.Players[0], Fatal
	if r.view.Neighbor(player.Cell, m.played) == world.NoCell {
		reason = HitBorder
	} else if !r.view.Open(player, m.played) {
		reason = HitOwnTail
	}
	return r.rateFixedCost(m, advice, reason, r.describeDeath(), r.getDeathRows()...)
}

// rateMissingCommand assigns to m the cost of the ticks for which the bot gave no command.
func (r *Rater) rateMissingCommand(m move) Rating {
	advice := r.adviser.Move(r.view)
	if m.noCommandReason == Disconnected {
		detail := fmt.Sprintf("no command from tick %d on", r.view.Tick)
		return r.rateFixedCost(m, advice, Disconnected, detail, r.getDeathRows()...)
	}
	detail := fmt.Sprintf("no command for %d ticks", m.stationaryTicks)
	return r.rateFixedCost(m, advice, NoCommand, detail, Row{Name: ownPointsRow, Played: -r.estimatePoints(m.stationaryTicks)})
}

func (r *Rater) getDeathRows() []Row {
	openLoop, restOfGame := r.estimateDeathCost(r.view)
	return []Row{{Name: "open loop", Played: -openLoop}, {Name: "rest of the game", Played: -restOfGame}}
}

// rateFixedCost rates a move whose loss is known without playouts. advice is the result of the last call of r.adviser.Move.
func (r *Rater) rateFixedCost(m move, advice world.Direction, reason Reason, detail string, breakdown ...Row) Rating {
	comparison := &Comparison{Played: m.played.String(), Better: advice.String(), Measurements: []Row{}}
	comparison.setBreakdown(breakdown...)
	if comparison.Loss >= minLoss {
		comparison.setMistake(cause{reason: reason, detail: detail})
	}
	rating := r.newRating(m)
	rating.Comparison, rating.BetterRoute = comparison, routes.Route{advice}
	if chosen := r.adviser.Chosen(); chosen != nil {
		rating.BetterRoute = slices.Clone(chosen.Route)
	}
	return rating
}
