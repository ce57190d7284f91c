package main

import (
	"context"
	"slices"

	"github.com/goccy/go-json"

	"paperio/arena"
	"paperio/bot"
	"paperio/protocol"
	"paperio/replay"
	"paperio/world"
)

const (
	// moveInterval is the number of moves between two positions that are sampled from a game. It makes the samples nearly independent.
	moveInterval = 16
	// referenceSeed is the random seed of the reference search. It differs from the seed of the searches
	// that are measured, so that their sampling noise is independent of the noise in the reference search.
	referenceSeed = 1
)

// position is one line of a positions file.
type position struct {
	Tick protocol.Tick `json:"tick"` // includes the bot's memory
	// Gains maps the direction name of each searched move to its expected reward in points, according to the reference search.
	Gains map[string]float64 `json:"gains"`
}

// collector samples positions from games in which one bot uses c.params without playouts, and the other five use c.opponent.
type collector struct {
	params, opponent, reference bot.Params
}

// collectPositions plays games with consecutive seeds until it has written count positions to encoder.
// It writes only positions in which the reference search compares at least two moves.
func (c *collector) collectPositions(ctx context.Context, seed int64, count int, encoder *json.Encoder) error {
	for ; count > 0; seed++ {
		log, playerKey, err := c.playGame(ctx, seed)
		if err != nil {
			return err
		}
		addedCount, err := c.collectFromGame(log, playerKey, count, encoder)
		if err != nil {
			return err
		}
		count -= addedCount
	}
	return nil
}

// playGame returns the log of a game, and the player key of the bot that used c.params.
func (c *collector) playGame(ctx context.Context, seed int64) (*replay.Log, string, error) {
	ownParams := c.params
	ownParams.Search.Playouts = 0
	seats := slices.Repeat([]arena.Entrant{arena.NewBuiltInEntrant("opponent", c.opponent)}, world.MaxPlayers)
	seats[uint64(seed)%world.MaxPlayers] = arena.NewBuiltInEntrant("own", ownParams)
	game := arena.Game{Setup: arena.Final(), Seed: seed, Seats: seats, Log: &replay.Log{}}
	if _, err := game.Play(ctx); err != nil {
		return nil, "", err
	}
	playerKey, err := game.Log.FindSeat("own")
	return game.Log, playerKey, err
}

func (c *collector) collectFromGame(log *replay.Log, playerKey string, maxCount int, encoder *json.Encoder) (count int, err error) {
	referenceParams := c.reference
	referenceParams.Search.Seed = referenceSeed
	reference, moveCount := bot.New(log.Board, referenceParams, bot.DefaultSettings().WithoutTimeLimits()), 0
	for frame := 0; frame < len(log.Frames) && count < maxCount; frame++ {
		if !log.WasMoveRequested(frame, playerKey) {
			continue
		}
		view, err := log.View(log.Frames[frame].Tick, playerKey)
		if err != nil {
			return count, err
		}
		if moveCount++; moveCount%moveInterval != 0 {
			reference.Observe(view)
			continue
		}
		if p := ratePosition(reference, view); len(p.Gains) > 1 {
			if err := encoder.Encode(p); err != nil {
				return count, err
			}
			count++
		}
	}
	return count, nil
}

func ratePosition(reference *bot.Bot, view *world.State) position {
	reference.Move(view)
	p := position{Tick: protocol.TickOf(view), Gains: map[string]float64{}}
	p.Tick.BotMemory = reference.SaveMemory()
	for _, option := range reference.Options() {
		if option.Search.Playouts > 0 {
			p.Gains[option.Direction.String()] = option.Search.Gain
		}
	}
	return p
}
