// Package bench benchmarks the bot and the game simulation on fixed inputs.
package bench

import (
	"bytes"
	"context"
	_ "embed" // for the go:embed directive
	"fmt"
	"hash/fnv"
	"time"

	"paperio/arena"
	"paperio/bot"
	"paperio/internal/files"
	"paperio/replay"
	"paperio/world"
)

// positions holds the tick messages that one player received in a game between contest bots.
//
//go:embed positions.jsonl.gz
var positions []byte

// LoadViews returns the benchmark positions.
func LoadViews() ([]*world.State, error) {
	text, err := files.NewTextReader(bytes.NewReader(positions))
	if err != nil {
		return nil, err
	}
	log, err := replay.Read(text)
	if err != nil {
		return nil, err
	}
	views := make([]*world.State, len(log.Frames))
	for i := range views {
		views[i] = world.NewState(log.Board)
		log.Frames[i].Load(views[i])
	}
	return views, nil
}

// Result is one bot's benchmark result.
type Result struct {
	Bot            string  `json:"bot"`
	Positions      int     `json:"positions"`
	MeanMs         float64 `json:"mean_ms"`   // mean time per move, in the fastest pass over the positions
	RouteStepCount int     `json:"work"`      // mean number of route steps evaluated per move
	MoveHash       string  `json:"signature"` // hash of the chosen moves
}

// MeasureBot measures the time that a bot takes to choose a move for each of views. It iterates over views passCount
// times, and reports the fastest pass.
func MeasureBot(name string, params bot.Params, views []*world.State, passCount int) Result {
	result := Result{Bot: name, Positions: len(views)}
	for pass := range passCount {
		player, digest, routeStepCount := bot.New(views[0].Board, params, bot.DefaultSettings().WithoutTimeLimits()), fnv.New64a(), 0
		startTime := time.Now()
		for _, view := range views {
			_, _ = digest.Write([]byte{byte(player.Move(view))}) // hash.Hash.Write never returns an error
			routeStepCount += player.Scorer().RouteStepCount
		}
		if meanMs := 1000 * time.Since(startTime).Seconds() / float64(len(views)); pass == 0 || meanMs < result.MeanMs {
			result.MeanMs = meanMs
		}
		result.RouteStepCount, result.MoveHash = routeStepCount/len(views), fmt.Sprintf("%016x", digest.Sum64())
	}
	return result
}

// MeasureSimulation returns the time to replay one full six-player game without bots, as the minimum of passCount runs.
func MeasureSimulation(ctx context.Context, passCount int) (time.Duration, error) {
	classic, err := arena.ParseEntrant("classic")
	if err != nil {
		return 0, err
	}
	game := arena.Game{Setup: arena.Final(), Seed: 1, Seats: arena.FillSeats([]arena.Entrant{classic}, world.MaxPlayers), Log: &replay.Log{}}
	if _, err := game.Play(ctx); err != nil {
		return 0, err
	}
	minDuration := time.Hour
	for range passCount {
		startTime := time.Now()
		if _, err := game.Log.Replay(); err != nil {
			return 0, err
		}
		minDuration = min(minDuration, time.Since(startTime))
	}
	return minDuration, nil
}
