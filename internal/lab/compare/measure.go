package compare

import "math"

// Measure is the quantity by which the results of two bots are compared.
type Measure string

// The measures.
const (
	// Wins is a smoothed win indicator from -1 (loss) to 1 (win): the softsign function of the bot's relative lead.
	// A test on Wins needs far fewer games than a test on win counts. It can also distinguish two bots that both
	// always win or both always lose.
	Wins Measure = "wins"
	// Score is the bot's score.
	Score Measure = "score"
	// Lead is the bot's score minus the highest opponent score.
	Lead Measure = "lead"
)

// halfSaturationLead is the relative lead at which Wins is 0.5. The relative lead is Lead divided by the sum of the
// bot's score and the highest opponent score.
const halfSaturationLead = 0.05

// evaluate returns the value of m for one game. score is the bot's score, and opponentScore is the highest opponent score.
func (m Measure) evaluate(score, opponentScore float64) float64 {
	switch m {
	case Score:
		return score
	case Lead:
		return score - opponentScore
	}
	relativeLead := (score - opponentScore) / (score + opponentScore + 1)
	return relativeLead / (math.Abs(relativeLead) + halfSaturationLead)
}
