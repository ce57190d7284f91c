package bot

import (
	"errors"
	"fmt"
	"slices"

	"paperio/eval"
	"paperio/internal/opponent"
	"paperio/internal/search"
	"paperio/routes"
	"paperio/world"
)

// ErrNoPolicy is returned by a method that needs a policy if the bot has none.
var ErrNoPolicy = errors.New(`the bot has no policy, expected the parameters of a preset such as "best" or "quick"`)

// Prediction describes an opponent's expected moves, and the accuracy of the predictions so far.
type Prediction struct {
	opponent.Record
	search.Prediction
}

// EvaluatePosition returns the policy's value, move probabilities and death risks for view.Players[0], without playouts.
func (b *Bot) EvaluatePosition(view *world.State) (eval.Evaluation, error) {
	if b.searcher == nil {
		return eval.Evaluation{}, ErrNoPolicy
	}
	return b.searcher.EvaluatePosition(view, b.settings.Horizon(view.Tick)), nil
}

// Predictions returns a prediction for each of view.Players[1:], assuming that the bot plays the move that the last Move(view) chose.
// It returns nil if the bot has no policy, or if Chosen is nil.
func (b *Bot) Predictions(view *world.State) (predictions []Prediction) {
	if b.searcher == nil || b.chosen == nil {
		return nil
	}
	for i, prediction := range b.searcher.PredictOpponents(view, b.scorer.Horizon(), b.chosen.Direction) {
		predictions = append(predictions, Prediction{*b.opponents.Record(view.Players[i+1].Key), prediction})
	}
	return predictions
}

// Rate runs playoutCount playouts, rounded up to a multiple of 8, for each direction in moves, including moves that Move would not search.
// A move's gain (the mean reward of its playouts, in points) does not depend on the other elements of moves.
// Rate returns the updated options, each with its minimum-risk route.
// The time limits in Settings can reduce the playout count. If the bot has no policy, every Option.Search is zero.
func (b *Bot) Rate(view *world.State, playoutCount int, moves ...world.Direction) []Option {
	b.timeManager.startMove(view)
	defer b.timeManager.endMove()
	horizon := b.rateRoutes(view)
	b.scorer.FindBestSafeRoutes()
	for i := range b.options {
		b.scorer.FindMinRiskRoute(b.options[i].Option)
	}
	if b.searcher != nil {
		b.searcher.Observer = b.PlayoutObserver
		b.setSearchResults(b.searcher.RateMoves(view, horizon, b.filterMoves(moves), playoutCount))
	}
	return b.options
}

// ExtendRating increases the playout count of each direction in moves to playoutCount, and returns the same result as Rate would.
// The previous call must be Rate or ExtendRating, and the view must be unchanged. A move that the previous call did not rate is ignored.
func (b *Bot) ExtendRating(playoutCount int, moves ...world.Direction) []Option {
	b.timeManager.resumeMove()
	defer b.timeManager.endMove()
	if b.searcher != nil {
		b.searcher.Observer = b.PlayoutObserver
		b.setSearchResults(b.searcher.ExtendRating(b.filterMoves(moves), playoutCount))
	}
	return b.options
}

// filterMoves returns the elements of moves that have an entry in b.options.
func (b *Bot) filterMoves(moves []world.Direction) (selected search.MoveSet) {
	for i := range b.options {
		selected[b.options[i].Direction] = slices.Contains(moves, b.options[i].Direction)
	}
	return selected
}

// RatePlan runs playoutCount playouts, rounded up to a multiple of 8, in which the bot plays plan and then follows its
// policy. The plan need not pass the safety check. Plans rated on the same view use the same random numbers, so their gains are
// comparable with each other and with the gains from Rate. The time limits in Settings can reduce the playout count.
func (b *Bot) RatePlan(view *world.State, playoutCount int, plan routes.Route) (SearchResult, error) {
	if b.searcher == nil {
		return SearchResult{}, ErrNoPolicy
	}
	if playoutCount < 1 {
		return SearchResult{}, fmt.Errorf("playoutCount is %d, expected at least 1", playoutCount)
	}
	if err := validatePlan(plan, view.Players[0].Direction, b.params.Search.Steps); err != nil {
		return SearchResult{}, err
	}
	b.timeManager.startMove(view)
	defer b.timeManager.endMove()
	b.searcher.Observer = b.PlayoutObserver
	result := *b.searcher.RatePlan(view, b.rateRoutes(view), plan, playoutCount)
	result.Route = slices.Clone(result.Route)
	return result, nil
}

func validatePlan(plan routes.Route, heading world.Direction, maxLength int) error {
	if len(plan) == 0 || len(plan) > maxLength {
		return fmt.Errorf("the plan has %d moves, expected 1 to %d (the parameter playout_steps)", len(plan), maxLength)
	}
	for i, move := range plan {
		if move >= world.Directions {
			return fmt.Errorf("plan[%d] is %d, expected one of the four directions", i, move)
		}
		if move == heading.Opposite() {
			return fmt.Errorf("plan[%d] is %v while the bot is heading %v, expected a move that is not a reversal", i, move, heading)
		}
		heading = move
	}
	return nil
}

// StandardError returns the standard error of the difference between two moves' gains in the last
// Move, Rate or ExtendRating. It returns 0 if either move has no playouts.
func (b *Bot) StandardError(move, otherMove world.Direction) float64 {
	if b.searcher == nil {
		return 0
	}
	return b.searcher.StandardError(move, otherMove)
}
