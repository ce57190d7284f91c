package rating

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"paperio/bot"
	"paperio/internal/search"
	"paperio/world"
)

// ErrNoPolicy is returned for an adviser (the reference bot) that cannot run playouts (simulated continuations).
var ErrNoPolicy = errors.New("the adviser has no policy network, expected an adviser with a policy, such as best")

// The playout lengths of a Rater's samplers, in steps of the bot. They do not depend on the adviser's playout length.
const prefilterSteps, screeningSteps, standardSteps, extendedSteps = 4, 9, 13, 24

// screeningNearSteps is the upper bound on the parameter near_steps for the prefilter and screening samplers.
// With a lower value, playouts reuse more cached evaluations of opponents.
const screeningNearSteps = 3

// To bound its time, RateGame verifies candidate mistakes in descending order of loss until it has used its budget of
// stepBudgetPerMove * max(move count, minBudgetMoves) playout steps. A contest game has about minBudgetMoves moves.
const stepBudgetPerMove, minBudgetMoves = 300, 420

// stepsPerSearchPlayout is the approximate cost, in playout steps, of each playout that the adviser's search
// reports. The cost includes the plans that the search discards, and the search's slower predictions of opponents' moves.
const stepsPerSearchPlayout = 100

// nearEndSteps is the number of remaining steps below which the game length affects the rating of a move.
const nearEndSteps = 40

// Rater rates the moves of one seat (player position) in one log.
type Rater struct {
	*record
	history *History
	adviser *bot.Bot
	// These samplers differ in the length of their playouts. They use the game length that the bots in the logged game received.
	prefilter, screening, standard, extended *sampler
	// actualLengthSampler is like standard, but uses the actual game length. It is nil if the bots received that length.
	actualLengthSampler *sampler

	game, view  *world.State // the position of the move that is being rated
	searchSteps int          // the cost of the adviser's searches in verifyCandidate, in playout steps
}

// NewRater returns a Rater for the seat of history.
func NewRater(history *History) (*Rater, error) {
	board, params, settings := history.log.Board, history.params, history.settings
	if params.Policy == nil {
		return nil, ErrNoPolicy
	}
	fastParams := params
	fastParams.Search.NearSteps = min(params.Search.NearSteps, screeningNearSteps)
	r := &Rater{
		record: newRecord(history.log, history.key, settings), history: history, adviser: history.NewAdviser(),
		prefilter: newSampler(board, fastParams, settings, prefilterSteps), screening: newSampler(board, fastParams, settings, screeningSteps),
		standard: newSampler(board, params, settings, standardSteps), extended: newSampler(board, params, settings, extendedSteps),
		game: world.NewState(board), view: world.NewState(board),
	}
	if settings.MaxTicks != r.endTick {
		settings.MaxTicks = r.endTick
		r.actualLengthSampler = newSampler(board, params, settings, standardSteps)
	}
	return r, nil
}

// MoveCount returns the number of moves that the seat's bot chose.
func (r *Rater) MoveCount() int { return len(r.moves) }

// RateGame rates the player's moves in order. If the player died, it stops at the move that made the death unavoidable.
// It calls reportProgress with the completed and the total units of work.
func (r *Rater) RateGame(ctx context.Context, reportProgress func(completed, total int)) (ratings []Rating, err error) {
	fatalRating, err := r.findFatalMove()
	if err != nil {
		return nil, err
	}
	var candidates []*mistakeCandidate
	for i := 0; i < len(r.moves) && (fatalRating == nil || r.moves[i].frame < fatalRating.Frame); i++ {
		if err := errors.Join(ctx.Err(), r.loadMove(i)); err != nil {
			return nil, err
		}
		rating, candidate := r.screenMove(i)
		if ratings = append(ratings, rating); candidate != nil {
			candidates = append(candidates, candidate)
		}
		reportProgress(i, 2*len(r.moves))
	}
	slices.SortStableFunc(candidates, func(a, b *mistakeCandidate) int { return cmp.Compare(b.loss, a.loss) })
	stepBudget := stepBudgetPerMove * max(len(r.moves), minBudgetMoves)
	for i := 0; i < len(candidates) && r.countUsedSteps() < stepBudget; i++ {
		if err := errors.Join(ctx.Err(), r.loadMove(candidates[i].index)); err != nil {
			return nil, err
		}
		r.verifyCandidate(candidates[i], &ratings[candidates[i].index])
		reportProgress(len(r.moves)+i*len(r.moves)/len(candidates), 2*len(r.moves))
	}
	if fatalRating != nil {
		ratings = append(ratings, *fatalRating)
	}
	return ratings, nil
}

// countUsedSteps returns the number of playout steps that count toward the step budget of RateGame.
func (r *Rater) countUsedSteps() int {
	return r.searchSteps + r.prefilter.usedSteps + r.screening.usedSteps + r.standard.usedSteps + r.extended.usedSteps
}

// RateFrame rates the move that begins in frame. For a mistake, the Comparison is the same as in RateGame. Any other move
// that differs from the adviser's also has a Comparison. The result is nil if the seat's bot chose no move in frame.
func (r *Rater) RateFrame(frame int) (*Rating, error) {
	index := slices.IndexFunc(r.moves, func(m move) bool { return m.frame == frame })
	if index < 0 {
		return nil, nil
	}
	var fatalRating *Rating
	var err error
	if index >= len(r.moves)-maxFatalMoveAge {
		if fatalRating, err = r.findFatalMove(); err != nil || fatalRating != nil && fatalRating.Frame == frame {
			return fatalRating, err
		}
	}
	if err := r.loadMove(index); err != nil {
		return nil, err
	}
	m := r.moves[index]
	rating := r.newRating(m)
	if fatalRating == nil || frame < fatalRating.Frame {
		var candidate *mistakeCandidate
		if rating, candidate = r.screenMove(index); candidate != nil {
			r.verifyCandidate(candidate, &rating)
		}
	}
	if rating.Comparison == nil {
		r.addDisplayComparison(&rating, m)
	}
	return &rating, nil
}

// loadMove loads the position of r.moves[index], and restores the memory for that move (see History)
// in r.adviser and in the bot of every sampler.
func (r *Rater) loadMove(index int) (err error) {
	m := &r.moves[index]
	r.log.LoadBeforeCommands(m.frame, r.game)
	r.view.ViewFrom(r.game, r.game.FindSeat(r.key))
	if err := r.view.CheckInvariants(); err != nil {
		return err
	}
	if m.memory == nil {
		if m.memory, err = r.history.GetMemory(m.frame); err != nil {
			return err
		}
	}
	for _, b := range []*bot.Bot{r.adviser, r.prefilter.bot, r.screening.bot, r.standard.bot, r.extended.bot} {
		if err := b.RestoreMemory(m.memory); err != nil {
			return err
		}
	}
	if r.actualLengthSampler != nil {
		err = r.actualLengthSampler.bot.RestoreMemory(m.memory)
		r.actualLengthSampler.bot.SetMaxTicks(r.endTick)
	}
	return err
}

func (r *Rater) newRating(m move) Rating { return Rating{Frame: m.frame, Head: r.view.Players[0].Cell} }

func (r *Rater) newDecision(m move) decision {
	openLoop, restOfGame := r.estimateDeathCost(r.view)
	return decision{view: r.view, played: m.played, deathCost: openLoop + restOfGame}
}

// verifyCandidate sets rating.Comparison if the move loaded by loadMove is significantly worse than the adviser's move.
// The adviser's search costs more than the playouts, so it runs only after playouts have confirmed
// that the move is significantly worse than candidate.alternative.
func (r *Rater) verifyCandidate(candidate *mistakeCandidate, rating *Rating) {
	rating.Unverified = nil
	d := r.newDecision(r.moves[candidate.index])
	sample := r.standard.confirmMistake(d, candidate.alternative)
	if sample == nil {
		return
	}
	advice := r.adviser.Move(r.view)
	for _, option := range r.adviser.Options() {
		r.searchSteps += stepsPerSearchPlayout * option.Search.Playouts
	}
	if advice == d.played {
		return
	}
	if advice != candidate.alternative {
		sample = r.standard.confirmMistake(d, advice)
	}
	// A bot that does not know the game's length may assume either the contest's game length or the actual one.
	// Near the end of the game, the move must therefore be rated as a mistake with both lengths.
	if sample == nil || r.isEndAmbiguous() && r.actualLengthSampler.confirmMistake(d, advice) == nil {
		return
	}
	e := newEvidence(sample)
	rating.Comparison, rating.BetterRoute = e.newComparison(), e.getBetterRoute()
	rating.Comparison.setMistake(r.explainLoss(e))
}

// explainLoss returns the cause of a mistake. If no cause in the playouts of e accounts for majorLossFraction of the loss, most of
// the loss comes from the value estimates of the playouts' last positions. explainLoss then runs longer playouts to find the cause.
func (r *Rater) explainLoss(e *evidence) cause {
	loss := e.computeLoss()
	if c := e.findCause(loss, majorLossFraction); c.reason != "" {
		return c
	}
	extendedEvidence := newEvidence(r.extended.samplePairs(e.decision, search.BatchSize, e.betterOption.Direction)[0])
	for _, c := range []cause{extendedEvidence.findCause(loss, majorLossFraction), e.findCause(loss, minorLossFraction), extendedEvidence.findCause(loss, minorLossFraction)} {
		if c.reason != "" {
			return c
		}
	}
	return cause{}
}

// addDisplayComparison sets rating.Comparison for m if m differs from the adviser's move.
// m must be the move loaded by loadMove, and must not be a mistake.
func (r *Rater) addDisplayComparison(rating *Rating, m move) {
	if advice := r.adviser.Move(r.view); advice != m.played && r.view.Open(&r.view.Players[0], m.played) {
		e := newEvidence(r.standard.samplePairs(r.newDecision(m), maxPlayouts, advice)[0])
		rating.Comparison, rating.BetterRoute = e.newComparison(), e.getBetterRoute()
	}
}

// isEndAmbiguous reports whether the game length that the bots assume differs from the actual one,
// and fewer than nearEndSteps steps remain after the move loaded by loadMove, according to the shorter of the two lengths.
func (r *Rater) isEndAmbiguous() bool {
	assumedDeadline := r.history.settings.Horizon(r.view.Tick).CloseDeadline
	actualDeadline := bot.Settings{MaxTicks: r.endTick}.Horizon(r.view.Tick).CloseDeadline
	return r.actualLengthSampler != nil && assumedDeadline != actualDeadline && min(assumedDeadline, actualDeadline) < nearEndSteps*r.view.StepTicks(r.view.Speed)
}
