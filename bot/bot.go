// Package bot plays the game. It defines the Player interface, the built-in Bot with its
// presets and parameter files, and Serve, which runs any Player over the protocol.
package bot

import (
	"slices"

	"paperio/eval"
	"paperio/internal/nn"
	"paperio/internal/opponent"
	"paperio/internal/search"
	"paperio/scoring"
	"paperio/world"
)

// The values of opponent.Config.CheckInterval, which is the interval, in moves, at which an opponent's actual move is
// compared with the predicted moves.
// A bot without playouts uses the comparisons only to estimate each opponent's play style, which is an input of the
// policy. If that bot used checkInterval, the comparisons would take a quarter of its CPU time.
const (
	checkInterval              = 4
	checkIntervalWithoutSearch = 16
)

// Bot is the built-in Player. It plays one game, and its Move does not allocate.
type Bot struct {
	// PlayoutObserver, if not nil, is called during each playout of Rate, ExtendRating and RatePlan,
	// whenever a player reaches the center of a cell. It must not modify or retain state.
	PlayoutObserver func(firstMove world.Direction, playoutIndex int, state *world.State)

	params      Params
	settings    Settings
	timeManager timeManager
	scorer      *scoring.Scorer
	// searcher and opponents are nil if the bot has no policy.
	searcher  *search.Searcher
	opponents *opponent.Tracker
	stall     stallDetector

	options []Option
	chosen  *Option
}

// Evaluators overrides the networks in a bot's Params. If a field is nil, the bot uses the network in Params.
type Evaluators struct {
	// NewPolicy creates the evaluator that gives the bot's move probabilities, in the current position and in playouts.
	// That evaluator also gives the values and death risks of positions.
	NewPolicy eval.Factory
	// NewModel creates the evaluator that gives the opponents' move probabilities. A bot without a policy ignores NewModel.
	NewModel eval.Factory
}

// New returns a bot for one game on board.
func New(board world.Board, params Params, settings Settings) *Bot {
	return NewWithEvaluators(board, params, settings, Evaluators{})
}

// NewWithEvaluators returns a bot for one game on board, whose search uses the caller's evaluators.
func NewWithEvaluators(board world.Board, params Params, settings Settings, evaluators Evaluators) *Bot {
	b := &Bot{
		params: params, settings: settings,
		scorer:  scoring.NewScorer(board, params.Classic),
		options: make([]Option, 0, world.Directions),
	}
	b.timeManager.settings = &b.settings
	b.scorer.IsTimedOut = b.timeManager.isTimedOut
	if newPolicy := selectFactory(evaluators.NewPolicy, params.Policy, nil); newPolicy != nil {
		b.createSearcher(board, newPolicy, selectFactory(evaluators.NewModel, params.Model, newPolicy))
	}
	return b
}

// selectFactory returns custom if it is not nil. Otherwise it returns a factory for network, or defaultFactory if network is nil.
func selectFactory(custom eval.Factory, network *nn.Network, defaultFactory eval.Factory) eval.Factory {
	switch {
	case custom != nil:
		return custom
	case network != nil:
		return func(batchSize int) eval.Evaluator { return eval.NewNetworkEvaluator(network, batchSize) }
	}
	return defaultFactory
}

func (b *Bot) createSearcher(board world.Board, newPolicy, newModel eval.Factory) {
	const batchSize = search.MaxEvaluatorBatch
	config := opponent.Config{Model: newModel(batchSize), Policy: newPolicy(batchSize), ClassicSteps: b.params.ClassicSteps, CheckInterval: checkInterval}
	if b.params.Search.Playouts == 0 {
		// Without playouts, route scoring takes a large fraction of the CPU time. The policy needs only each
		// move's risk, so the scorer stops at the first zero-risk route in each direction.
		config.CheckInterval, b.scorer.StopsAtSafeRoute = checkIntervalWithoutSearch, true
	} else if config.ClassicSteps > 0 {
		config.Classic = opponent.NewClassicEvaluator(board, newModel(batchSize), batchSize)
	}
	b.opponents = opponent.NewTracker(board, config)
	b.searcher = search.New(board, b.params.Search, config.Policy, b.opponents)
	b.searcher.IsTimedOut = b.timeManager.isTimedOut
}

// Move implements Player. It generates routes, rates them and chooses a move.
// Serve performs the other steps of a turn: it reads the tick message, converts the message to a view and sends the reply.
func (b *Bot) Move(view *world.State) world.Direction {
	b.timeManager.startMove(view)
	defer b.timeManager.endMove()
	b.Observe(view)
	horizon := b.rateRoutes(view)
	if b.searcher != nil && !b.stall.isStalled(view) {
		b.setSearchResults(b.searcher.Search(view, horizon, b.findAllowedMoves()))
	}
	if !slices.ContainsFunc(b.options, func(o Option) bool { return o.Search.Prior > 0 }) {
		b.scorer.FindBestSafeRoutes() // the classic method chooses the move
	}
	return b.chooseMove(view)
}

// Observe updates the bot's stall detector and opponent statistics from view, without choosing a move. Move calls Observe.
// To reproduce a move of a recorded game, first pass the same player's earlier views to Observe in order.
func (b *Bot) Observe(view *world.State) {
	b.stall.observe(view)
	if b.opponents != nil {
		b.opponents.Observe(view, b.settings.Horizon(view.Tick))
	}
}

// rateRoutes sets b.options to the classic method's ratings, and returns the horizon that the classic method used.
func (b *Bot) rateRoutes(view *world.State) world.Horizon {
	b.scorer.Choose(view, b.settings.Horizon(view.Tick))
	b.options = b.options[:0]
	for _, option := range b.scorer.Options() {
		b.options = append(b.options, Option{Option: option})
	}
	return b.scorer.Horizon()
}

// findAllowedMoves returns the directions of b.options. If Params.Guard is true, it returns only those whose Risk is 0.
func (b *Bot) findAllowedMoves() (allowed search.MoveSet) {
	for i := range b.options {
		allowed[b.options[i].Direction] = b.options[i].Risk == 0 || !b.params.Guard
	}
	return allowed
}

func (b *Bot) setSearchResults(results *search.Results) {
	for i := range b.options {
		b.options[i].Search = results[b.options[i].Direction]
	}
}

func (b *Bot) chooseMove(view *world.State) world.Direction {
	b.chosen = nil
	for i := range b.options {
		if option := &b.options[i]; b.chosen == nil || option.isBetterThan(b.chosen) {
			b.chosen = option
		}
	}
	if b.chosen == nil {
		return LegalMove(view)
	}
	return b.chosen.Direction
}

// Options returns the ratings from the last Move or Rate, one for each move that is not immediately fatal.
// They are valid until the next Move, Rate or RatePlan. After a Move of a bot with a policy and no playouts,
// an option can have any zero-risk route instead of the best one: see scoring.Scorer.StopsAtSafeRoute.
func (b *Bot) Options() []Option { return b.options }

// Chosen returns the option that the last Move chose, or nil if every move was immediately fatal.
func (b *Bot) Chosen() *Option { return b.chosen }

// Scorer returns the classic method's scorer, with the routes and analytics of the last Move or Rate.
func (b *Bot) Scorer() *scoring.Scorer { return b.scorer }

// Debug implements Debugger.
func (b *Bot) Debug() string {
	if b.chosen == nil {
		return "trapped: every move is fatal"
	}
	return b.chosen.String()
}
