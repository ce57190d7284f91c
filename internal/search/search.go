// Package search rates moves by playouts: short simulations of the game under its exact rules. In a playout the bot
// follows a plan, which is its policy with a few moves overridden, and each opponent's moves are sampled from an evaluator.
// The policy also estimates the value of each position that a playout reaches. The caller supplies all evaluators.
//
// A view is the game state as the bot receives it. A seat is an index into its Players, and the bot is seat 0.
package search

import (
	"cmp"
	"math"

	"paperio/eval"
	"paperio/internal/features"
	"paperio/routes"
	"paperio/world"
)

// MaxSteps is the upper limit of Config.Steps.
const MaxSteps = 100

// minProbability is the lower bound on a prior whose logarithm is taken, which keeps the logarithm finite.
const minProbability = 1e-30

// Config holds the search's parameters. bot.Table gives the meaning and range of each.
type Config struct {
	Playouts    int
	Steps       int
	Lambda      float64
	NearSteps   int
	MinPrior    float64
	PriorWeight float64
	Confidence  float64
	Plans       int
	Deviations  int
	// Seed selects the random numbers of playouts. It is not in bot.Table, and is 0 when the bot plays a game.
	Seed uint32
}

// DefaultConfig returns the tuned parameters.
func DefaultConfig() Config {
	return Config{
		Playouts: 16, Steps: 15, Lambda: 0.89, NearSteps: 8, MinPrior: 0.001, PriorWeight: 1.25, Confidence: 1.3,
		Plans: 6, Deviations: 2,
	}
}

// Opponents supplies the play styles and the evaluators of the opponents in a view.
type Opponents interface {
	// Styles returns the value of eval.Position.Styles for view.
	Styles(view *world.State) features.SeatValues
	// SelectEvaluator returns the evaluator from which playouts sample the moves of seat.
	SelectEvaluator(view *world.State, seat int) eval.Evaluator
}

// MoveSet is a set of directions.
type MoveSet [world.Directions]bool

// Result is the search's rating of one move. For a move that was not allowed, Prior and Playouts are 0.
type Result struct {
	Prior     float32        // the policy's probability of the move
	Playouts  int            // the number of playouts of the move's best plan
	Gain      float64        // the mean gain of those playouts, in points
	Value     float64        // Gain plus Config.PriorWeight times the logarithm of Prior, minus a penalty for each deviation from the policy
	Route     routes.Route   // the bot's moves in the first playout, until they close a loop
	Breakdown eval.Breakdown // Gain, split by cause
}

// Results holds a Result for each direction.
type Results [world.Directions]Result

// Compare returns a positive number if r is the better move. It orders by Playouts, because
// a move with fewer playouts was eliminated earlier, then by Value, then by Prior.
func (r *Result) Compare(other *Result) int {
	return cmp.Or(cmp.Compare(r.Playouts, other.Playouts), cmp.Compare(r.Value, other.Value), cmp.Compare(r.Prior, other.Prior))
}

// Searcher rates the moves of a view's first player. Search does not allocate.
type Searcher struct {
	// IsTimedOut, if not nil, is called before each batch of playouts. The search stops if it returns true.
	IsTimedOut func() bool
	// Observer, if not nil, observes the playouts of RateMoves, ExtendRating and RatePlan.
	Observer Observer

	config     Config
	policy     eval.Evaluator
	opponents  Opponents
	position   *eval.Position
	simulator  *simulator
	race       *race
	results    Results
	ratedMoves MoveSet // the moves that ExtendRating accepts
}

// New allocates a searcher for games on board. Every evaluator must accept MaxEvaluatorBatch positions.
func New(board world.Board, config Config, policy eval.Evaluator, opponents Opponents) *Searcher {
	s := &Searcher{
		config: config, policy: policy, opponents: opponents,
		position: features.NewPosition(board), simulator: newSimulator(board, config),
	}
	s.race = newRace(config, s.simulator, s.isTimedOut)
	return s
}

// Search rates each allowed move whose prior is at least Config.MinPrior times the highest prior, and stops a move's
// playouts when the move is significantly worse than the best one. The results are valid until the next call.
func (s *Searcher) Search(view *world.State, horizon world.Horizon, allowed MoveSet) *Results {
	s.startSearch(view, horizon, allowed)
	var maxPrior float32
	for move := range s.results {
		maxPrior = max(maxPrior, s.results[move].Prior)
	}
	for move := range world.Directions {
		if result := &s.results[move]; result.Prior > 0 && float64(result.Prior/maxPrior) >= s.config.MinPrior {
			s.race.addCandidate(move, result.Value)
		}
	}
	s.race.run()
	for move, p := range s.race.bestPlans {
		if p != nil {
			p.writeResult(&s.results[move])
		}
	}
	return &s.results
}

// EvaluatePosition returns the policy's evaluation of view, without playouts.
func (s *Searcher) EvaluatePosition(view *world.State, horizon world.Horizon) eval.Evaluation {
	s.loadPosition(view)
	return *s.runPolicy(horizon)
}

// StandardError returns the standard error of the difference between two moves' gains in the last search or rating.
// It returns 0 if either move has no playouts.
func (s *Searcher) StandardError(move, otherMove world.Direction) float64 {
	movePlan, otherPlan := s.race.bestPlans[move], s.race.bestPlans[otherMove]
	if movePlan == nil || otherPlan == nil {
		return 0
	}
	_, standardError := movePlan.comparePaired(otherPlan)
	return standardError
}

// startSearch makes view the root position, initializes each move's Result from its prior, and returns the policy's evaluation of view.
func (s *Searcher) startSearch(view *world.State, horizon world.Horizon, allowed MoveSet) *eval.Evaluation {
	s.setRoot(view, horizon)
	s.race.reset()
	root := s.runPolicy(horizon)
	for move := range world.Directions {
		var prior float32
		if allowed[move] {
			prior = root.Probability(move)
		}
		s.results[move] = Result{Prior: prior, Value: float64(s.config.PriorWeight * math.Log(max(float64(prior), minProbability)))}
	}
	return root
}

func (s *Searcher) setRoot(view *world.State, horizon world.Horizon) {
	s.loadPosition(view)
	s.simulator.setRoot(s.position, horizon, s.policy, s.opponents)
	s.ratedMoves = MoveSet{}
}

func (s *Searcher) loadPosition(view *world.State) {
	s.position.Update(view)
	s.position.Styles = s.opponents.Styles(view)
}

func (s *Searcher) runPolicy(horizon world.Horizon) *eval.Evaluation {
	s.policy.Reset()
	index := s.policy.Add(s.position, 0, horizon)
	s.policy.Run()
	return s.policy.Output(index)
}

func (s *Searcher) isTimedOut() bool { return s.IsTimedOut != nil && s.IsTimedOut() }
