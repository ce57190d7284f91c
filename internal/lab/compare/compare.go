// Package compare tests whether one bot is better than another.
package compare

import (
	"context"
	"errors"
	"slices"

	"paperio/arena"
	"paperio/internal/lab/parallel"
	"paperio/internal/lab/results"
	"paperio/internal/lab/stats"
)

// DefaultGain is the default target gain: the effect size that the sequential test is designed to detect, as a
// fraction of the old bot's score.
const DefaultGain = 0.03

// A duplicate is a game pair that repeats the moves of an earlier pair. A comparison stops after
// maxConsecutiveDuplicates duplicates in a row, because further seeds are assumed to produce only duplicates.
const maxConsecutiveDuplicates = 100

// Comparison plays pairs of games that differ only in whether New or Old plays in the compared seat (player slot).
type Comparison struct {
	arena.Setup
	New, Old arena.Entrant
	// Opponents lists the opponents. The list is repeated if it has fewer than Players-1 bots, and rotated if it has more.
	Opponents []arena.Entrant
	Players   int
	Seed      int64 // seed of the first pair
	MaxPairs  int
	Jobs      int
	Measure   Measure // Wins if empty
	Gain      float64 // see DefaultGain
	// Options specify where games are stored. A game that is already in the results file is reused.
	results.Options
}

// gamePair holds two games with the same seed and opponents. Index 0 is the new bot's game, and index 1 is the old bot's.
type gamePair struct {
	games        [2]*results.Game
	seats        [2][]results.Participant
	comparedSeat int
}

var errStopped = errors.New("the sequential test has stopped")

// Run plays at most MaxPairs game pairs, and stops early once the sequential test reaches a verdict.
// If ctx is canceled, the result covers the finished pairs.
func (c *Comparison) Run(ctx context.Context, reportProgress func()) (Result, error) {
	evaluator := NewEvaluator(c.Measure, c.Gain, c.Players)
	recorder, participants, err := results.Open(ctx, c.Setup, append([]arena.Entrant{c.New, c.Old}, c.Opponents...), c.Options)
	if err != nil {
		return evaluator.Result(), err
	}
	playPair := func(ctx context.Context, index int) (gamePair, error) {
		return c.playPair(ctx, recorder, participants, c.Seed+int64(index))
	}
	faults := Faults{map[string]int{}, map[string]map[string]int{}}
	err = parallel.ForEachInOrder(ctx, c.Jobs, c.MaxPairs, playPair, func(pair gamePair) error {
		evaluator.Add(pair.games[0], pair.games[1], pair.comparedSeat)
		faults.add(pair)
		reportProgress()
		if evaluator.Verdict() != stats.Undecided || evaluator.hasReachedDuplicateLimit() {
			return errStopped
		}
		return nil
	})
	if errors.Is(err, errStopped) {
		err = nil
	}
	result := evaluator.Result()
	result.Faults, result.NewGames = faults, recorder.CountNewGames()
	return result, errors.Join(err, recorder.Close())
}

func (c *Comparison) playPair(ctx context.Context, recorder *results.Recorder, participants []results.Participant, seed int64) (gamePair, error) {
	pair := gamePair{comparedSeat: int(uint64(seed) % uint64(c.Players))}
	opponents, setup := c.selectOpponents(participants[len(pair.games):], seed), recorder.Setup()
	var openingLengths []int
	for _, opponent := range opponents {
		openingLengths = append(openingLengths, setup.OpeningLengthOf(opponent.Entrant))
	}
	// New and Old make the same number of random opening moves, even if only one of them is an external command.
	openingLengths = slices.Insert(openingLengths, pair.comparedSeat, min(setup.OpeningLengthOf(c.New), setup.OpeningLengthOf(c.Old)))
	for i, suffix := range [...]string{"-new", "-old"} {
		pair.seats[i] = slices.Insert(slices.Clone(opponents), pair.comparedSeat, participants[i])
		match := results.Match{Seed: seed, Seats: pair.seats[i], OpeningLengths: openingLengths, LogSuffix: suffix}
		if pair.games[i] = recorder.FindGame(match); pair.games[i] != nil {
			continue
		}
		var err error
		if pair.games[i], err = recorder.Play(ctx, match); err != nil {
			return pair, err
		}
	}
	return pair, nil
}

// selectOpponents returns the opponents for seed. If field has more than c.Players-1 bots, it is rotated by one bot every c.Players seeds.
func (c *Comparison) selectOpponents(field []results.Participant, seed int64) []results.Participant {
	seatCount := c.Players - 1
	if len(field) > seatCount {
		firstIndex := uint64(seed) / uint64(c.Players) % uint64(len(field))
		field = slices.Concat(field[firstIndex:], field[:firstIndex])
	}
	field = arena.FillSeats(field, seatCount)
	arena.NewRandomStream(seed, arena.StreamSeats, 1).Shuffle(seatCount, func(i, j int) { field[i], field[j] = field[j], field[i] })
	return field
}

// Faults counts protocol violations, such as crashes and timeouts. ByBot counts at most one fault per seat per game.
type Faults struct {
	ByBot  map[string]int            `json:"faults"`      // by bot name
	ByKind map[string]map[string]int `json:"fault_kinds"` // by bot name and kind of fault
}

func (f Faults) add(pair gamePair) {
	for i, game := range pair.games {
		for seat, participant := range pair.seats[i] {
			name, kinds := participant.Name, game.Faults(seat)
			if len(kinds) == 0 {
				continue
			}
			f.ByBot[name]++
			if f.ByKind[name] == nil {
				f.ByKind[name] = map[string]int{}
			}
			for _, kind := range kinds {
				f.ByKind[name][kind]++
			}
		}
	}
}
