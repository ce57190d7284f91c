package selfplay

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"paperio/internal/features"
	"paperio/replay"
	"paperio/world"
)

// The shard size depends only on the Config, so that results do not depend on the number of cores.
const (
	maxGamesPerShard = 32
	minShardCount    = 16 // applies only if there are at least this many games
)

// ErrNotReset is returned by Step and CopyRows before the first Reset, and after a panic until the next Reset.
var ErrNotReset = errors.New("the environment has no games in progress: call reset first")

// ErrPanic is wrapped by the error that RecoverPanic creates from a panic.
var ErrPanic = errors.New("panic in the Go library")

// RecoverPanic converts a panic to an error that wraps ErrPanic. Call it with defer.
func RecoverPanic(err *error) {
	if value := recover(); value != nil {
		*err = fmt.Errorf("%w: %v\n%s", ErrPanic, value, debug.Stack())
	}
}

// Vector splits the games of a Config among Environments, runs the Environments on all cores, and returns flat arrays.
// Its methods must not be called concurrently.
type Vector struct {
	// AllowsMaskedMoves makes Step accept the moves that Choices.Allowed excludes.
	AllowsMaskedMoves bool

	shards                   []*shard
	gameCount, gamesPerShard int
	isRunning                bool
}

// NewVector returns a vector for a valid config. Call Reset before Step.
func NewVector(config Config, encoder Encoder) (*Vector, error) {
	if err := config.Validate(); err != nil {
		return nil, err
	}
	v := &Vector{gameCount: config.GameCount, gamesPerShard: min(max(config.GameCount/minShardCount, 1), maxGamesPerShard)}
	if config.RestartFraction > 0 {
		v.gamesPerShard = maxGamesPerShard // each shard rounds its number of restarted games up, so small shards would exceed RestartFraction
	}
	for firstGame := 0; firstGame < v.gameCount; firstGame += v.gamesPerShard {
		config.GameCount = min(v.gamesPerShard, v.gameCount-firstGame)
		environment, err := New(config)
		if err != nil {
			return nil, err
		}
		v.shards = append(v.shards, newShard(environment, encoder, firstGame))
	}
	return v, nil
}

// Reset starts new games from seed.
func (v *Vector) Reset(seed uint64) error {
	return v.runShards(func(s *shard) {
		clear(s.logs)
		s.Reset(rand.New(rand.NewPCG(seed, uint64(s.firstGame/v.gamesPerShard))))
		s.collectRows()
	})
}

// Step plays one move for each DecisionRow of the last Reset or Step. A move is an index into that row's Directions.
// If a move is invalid, no game advances.
func (v *Vector) Step(moves []int64) error {
	if !v.isRunning {
		return ErrNotReset
	}
	if expected := v.CountRows().Decisions; int64(len(moves)) != expected {
		return fmt.Errorf("got %d actions, expected %d, one for each decision", len(moves), expected)
	}
	index := 0
	for _, s := range v.shards {
		for _, decision := range s.Decisions {
			move := moves[index]
			if move < 0 || move >= features.MoveCount {
				return fmt.Errorf("actions[%d] is %d, expected 0 to %d", index, move, features.MoveCount-1)
			}
			if !decision.Allowed[move] && !v.AllowsMaskedMoves {
				return fmt.Errorf("actions[%d] is %d, expected an action that its mask %v allows", index, move, decision.Allowed)
			}
			s.SetMove(int(decision.Agent)-s.firstGame*world.MaxPlayers, decision.Directions[move])
			index++
		}
	}
	return v.runShards(func(s *shard) {
		s.Step()
		s.collectRows()
	})
}

// CountRows returns the number of rows that the last Reset or Step produced.
func (v *Vector) CountRows() (counts RowCounts) {
	for _, s := range v.shards {
		counts.Decisions += int64(len(s.Decisions))
		counts.Outcomes += int64(len(s.Outcomes))
		counts.Results += int64(len(s.Results))
	}
	return counts
}

// CopyRows copies the rows of the last Reset or Step to destination, whose slices must hold CountRows entries.
func (v *Vector) CopyRows(destination Rows) error {
	if !v.isRunning {
		return ErrNotReset
	}
	for _, s := range v.shards {
		s.destination, destination.Observations = destination.Observations[:len(s.Observations)], destination.Observations[len(s.Observations):]
		destination.Decisions = destination.Decisions[copy(destination.Decisions, s.Decisions):]
		destination.Outcomes = destination.Outcomes[copy(destination.Outcomes, s.Outcomes):]
		destination.Results = destination.Results[copy(destination.Results, s.Results):]
	}
	return v.runShards(func(s *shard) {
		copy(s.destination, s.Observations)
		s.destination = nil // the memory may belong to the C caller, so Go must not retain it
	})
}

// GetLastLog returns the log of the most recently finished game at index game. Reset discards all logs.
func (v *Vector) GetLastLog(game int) (*replay.Log, error) {
	if game < 0 || game >= v.gameCount {
		return nil, fmt.Errorf("game is %d, expected 0 to %d", game, v.gameCount-1)
	}
	s := v.shards[game/v.gamesPerShard]
	switch log := s.logs[game-s.firstGame]; {
	case !s.config.RecordLogs:
		return nil, errors.New("record_logs is false, expected true to save a log")
	case log == nil:
		return nil, fmt.Errorf("game %d has not ended since the last reset, so it has no log", game)
	default:
		return log, nil
	}
}

// runShards calls run for each shard, on all cores. The calling goroutine is one of the workers,
// so no goroutine is started if there is only one shard or one core. After a panic, Reset must be called before Step.
func (v *Vector) runShards(run func(*shard)) error {
	errs := make([]error, min(runtime.GOMAXPROCS(0), len(v.shards)))
	var nextIndex atomic.Int64
	runWorker := func(worker int) {
		defer RecoverPanic(&errs[worker])
		for i := nextIndex.Add(1) - 1; i < int64(len(v.shards)); i = nextIndex.Add(1) - 1 {
			run(v.shards[i])
		}
	}
	var group sync.WaitGroup
	for worker := 1; worker < len(errs); worker++ {
		group.Go(func() { runWorker(worker) })
	}
	runWorker(0)
	group.Wait()
	err := errors.Join(errs...)
	v.isRunning = err == nil
	return err
}
