// Package opponent predicts opponents' moves. It has several predictors, and a
// Tracker that learns during a game which of them fits each opponent best.
package opponent

// Predictor identifies a method of predicting an opponent's moves.
type Predictor int

// The predictors.
const (
	ByModel   Predictor = iota // the opponent model, which imitates the contest's bots
	ByPolicy                   // the bot's own policy
	ByClassic                  // the classic method (package scoring), run for the opponent; several times slower than the others
	predictorCount
)

func (p Predictor) String() string { return [...]string{"model", "policy", "classic"}[p] }
