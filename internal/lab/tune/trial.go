package tune

import (
	"context"

	"paperio/arena"
	"paperio/internal/lab/spsa"
	"paperio/world"
)

// A game has pairCount pairs of candidates. A candidate is a copy of the tuned bot with perturbed parameter values.
// The other seats are filled from run.Opponents, the opponent pool.
const (
	pairCount      = 2
	candidateCount = 2 * pairCount
)

// trial is the result of one tuning game. In each pair of candidates, one played with the Plus values
// of the pair's perturbation, and the other with the Minus values.
type trial struct {
	perturbations [pairCount]spsa.Perturbation
	candidates    []arena.SeatResult // the Plus and Minus candidates of the first pair, then those of the second pair
	opponents     []arena.SeatResult
}

// playTrial plays one tuning game. Its perturbations, opponents and seat order are drawn from the random stream for gameIndex.
func (t *tuner) playTrial(ctx context.Context, gameIndex int) (result trial, err error) {
	random := t.run.NewRandom(gameIndex)
	var entrants []arena.Entrant
	for pairIndex := range result.perturbations {
		perturbation := t.optimizer.Perturb(random)
		result.perturbations[pairIndex] = perturbation
		for _, values := range []spsa.Values{perturbation.Plus, perturbation.Minus} {
			candidate, err := t.target.newEntrant(values)
			if err != nil {
				return trial{}, err
			}
			entrants = append(entrants, candidate)
		}
	}
	seats := random.Perm(world.MaxPlayers) // the seat index of each entrant
	for len(entrants) < len(seats) {
		entrants = append(entrants, t.run.Opponents[random.IntN(len(t.run.Opponents))].Entrant)
	}
	game := &arena.Game{Setup: t.run.Setup, Seed: t.run.Seed + int64(gameIndex), Seats: make([]arena.Entrant, len(seats))}
	for i, seat := range seats {
		game.Seats[seat] = entrants[i]
	}
	outcome, err := t.playGame(game, ctx)
	if err != nil {
		return trial{}, err
	}
	var seatResults []arena.SeatResult
	for _, seat := range seats {
		seatResults = append(seatResults, outcome.Players[seat])
	}
	result.candidates, result.opponents = seatResults[:candidateCount], seatResults[candidateCount:]
	return result, nil
}

// listSamples returns the scores of each pair of candidates.
func (t *trial) listSamples() (samples []spsa.Sample) {
	for pairIndex, perturbation := range t.perturbations {
		plus, minus := t.candidates[2*pairIndex], t.candidates[2*pairIndex+1]
		samples = append(samples, spsa.Sample{Perturbation: perturbation, PlusScore: float64(plus.Score), MinusScore: float64(minus.Score)})
	}
	return samples
}

func sumScores(seatResults []arena.SeatResult) (total float64) {
	for _, seatResult := range seatResults {
		total += float64(seatResult.Score)
	}
	return total
}
