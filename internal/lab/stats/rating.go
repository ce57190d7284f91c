package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

const (
	eloPerLogit = 400 / math.Ln10
	// priorDraws is the number of virtual draws against an average bot. They make the rating finite for a bot that never loses.
	priorDraws = 1
	// equalStrengthVariance is the variance of the outcome of one game between equal bots.
	equalStrengthVariance = 0.25
	maxIterations         = 200
	maxNewtonStep         = 2 // logits per iteration
	tolerance             = 1e-9
)

// SeatScore is one player's result in a game.
type SeatScore struct {
	Bot   int // index of the bot
	Score int
}

// Game is a game that occurred CopyCount times with identical moves.
type Game struct {
	Seats     []SeatScore
	CopyCount int
}

// Rating is a bot's strength on the Elo scale.
type Rating struct {
	Interval
	// Group is the lowest bot index in the bot's connected component of the graph that links bots that played each other.
	// Ratings have a mean of 0 in each group, and ratings from different groups are not comparable.
	Group int
}

// FitRatings fits a Bradley-Terry model to every pair of seats in every game. The ratings of a Rating.Group have no confidence
// intervals if a subset of its bots has always scored more than its other bots, because the rating difference is then unbounded.
func FitRatings(botCount int, games []Game) []Rating {
	m := newModel(botCount, games)
	covariance := m.estimateCovariance(m.fitLogits(), games)
	sampleSizes := make([]Mean, botCount)
	for _, game := range games {
		for seat, seatScore := range game.Seats {
			if !slices.ContainsFunc(game.Seats[:seat], func(s SeatScore) bool { return s.Bot == seatScore.Bot }) {
				sampleSizes[seatScore.Bot].AddCopies(0, game.CopyCount)
			}
		}
	}
	ratings, isRated := make([]Rating, botCount), make([]bool, botCount)
	for firstBot := range botCount {
		if isRated[firstBot] {
			continue
		}
		group, isBounded := m.findGroup(firstBot)
		for _, bot := range group {
			value, variance := m.computeCenteredLogit(bot, group, covariance)
			ratings[bot], isRated[bot] = Rating{Interval{Value: eloPerLogit * value}, firstBot}, true
			if sampleSize := sampleSizes[bot].computeEffectiveSampleSize(); isBounded && sampleSize >= MinGames {
				ratings[bot].Interval = computeRatingInterval(value, variance, sampleSize)
			}
		}
	}
	return ratings
}

// model holds the pairwise win counts, and the Bradley-Terry strengths fitted to them.
type model struct {
	wins   *mat.Dense // indexed by winner and loser; a tie counts 0.5
	logits []float64
}

func newModel(botCount int, games []Game) *model {
	m := &model{wins: mat.NewDense(botCount, botCount, nil), logits: make([]float64, botCount)}
	for _, game := range games {
		for _, a := range game.Seats {
			for _, b := range game.Seats {
				if a.Bot != b.Bot {
					m.wins.RawRowView(a.Bot)[b.Bot] += float64(game.CopyCount) * getOutcome(a, b)
				}
			}
		}
	}
	return m
}

// getOutcome returns 1 if a has a higher score than b, 0 if a has a lower score, and 0.5 for a tie.
func getOutcome(a, b SeatScore) float64 {
	switch {
	case a.Score > b.Score:
		return 1
	case a.Score < b.Score:
		return 0
	}
	return 0.5
}

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

func (m *model) countPairings(a, b int) float64 { return m.wins.At(a, b) + m.wins.At(b, a) }

// fitLogits runs Newton's method, and returns the Cholesky factorization of the information matrix.
func (m *model) fitLogits() *mat.Cholesky {
	var factors mat.Cholesky
	var step mat.VecDense
	for range maxIterations {
		gradient, information := m.computeDerivatives()
		factors.Factorize(information) // the prior keeps the matrix positive definite
		_ = factors.SolveVecTo(&step, gradient)
		stepSize := step.Norm(math.Inf(1))
		floats.AddScaled(m.logits, maxNewtonStep/max(stepSize, maxNewtonStep), step.RawVector().Data)
		if stepSize < tolerance {
			break
		}
	}
	return &factors
}

func (m *model) computeDerivatives() (*mat.VecDense, *mat.SymDense) {
	botCount := len(m.logits)
	gradient, information := make([]float64, botCount), mat.NewSymDense(botCount, nil)
	for a, logitA := range m.logits {
		probability := logistic(logitA)
		gradient[a] = priorDraws * (0.5 - probability)
		curvature := priorDraws * probability * (1 - probability)
		for b, logitB := range m.logits {
			if pairingCount := m.countPairings(a, b); pairingCount > 0 {
				probability := logistic(logitA - logitB)
				gradient[a] += m.wins.At(a, b) - pairingCount*probability
				curvature += pairingCount * probability * (1 - probability)
				information.SetSym(a, b, -pairingCount*probability*(1-probability))
			}
		}
		information.SetSym(a, a, curvature)
	}
	return mat.NewVecDense(botCount, gradient), information
}
