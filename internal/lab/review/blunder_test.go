package review_test

import (
	"math/rand/v2"
	"slices"

	"paperio/bot"
	"paperio/internal/fixture"
	"paperio/internal/lab/rating"
	"paperio/world"
)

const (
	// An injected costly turn loses at least minBlunderLoss points in two measurements by referenceRater:
	// one with screeningPlayouts playouts, and one with referencePlayouts playouts.
	minBlunderLoss                       = 30
	referenceSteps                       = 18
	screeningPlayouts, referencePlayouts = 8, 64
	// After an injected unsafe turn, the safest route reaches the territory at least minBlunderRisk ticks too late to be safe.
	minBlunderRisk = 19
	// An eligible unsafe turn is injected with probability 1/unsafeTurnSamplingInterval.
	unsafeTurnSamplingInterval = 4
	// minBlunderInterval is the minimum number of moves between two blunders.
	minBlunderInterval = 8
)

// referenceRater measures losses independently of the review, with longer playouts and a different random seed.
type referenceRater struct{ *bot.Bot }

func newReferenceRater(board world.Board, settings bot.Settings) referenceRater {
	params := fixture.NewPreset("quick", nil)
	params.Search.Steps = referenceSteps
	return referenceRater{bot.New(board, params, settings.WithoutTimeLimits())}
}

func (r referenceRater) measureLoss(view *world.State, better, played world.Direction, playoutCount int) float64 {
	// The tick determines the random seed of the playouts. The tick is decremented by 1 for screeningPlayouts and by 2 for
	// referencePlayouts, so that these two measurements and the review all use different random numbers.
	shifted := view.Clone()
	shifted.Tick--
	if playoutCount == referencePlayouts {
		shifted.Tick--
	}
	options := r.Rate(shifted, playoutCount, better, played)
	return findOption(options, better).Search.Gain - findOption(options, played).Search.Gain
}

// blunderingPlayer plays a preset's moves, except for occasional blunders and a fatal move late in the game.
type blunderingPlayer struct {
	player *bot.Bot
	rater  referenceRater
	random *rand.Rand
	// No unsafe turn is injected from unsafeTurnEndTick on, because a late death costs few points.
	// Fatal moves are injected from firstFatalTick on.
	unsafeTurnEndTick, firstFatalTick int
	cooldownMoves                     int
	blunderKinds                      map[int]string // by tick
}

func newBlunderingPlayer(board world.Board, settings bot.Settings, preset string, seed int) *blunderingPlayer {
	return &blunderingPlayer{
		player: bot.New(board, fixture.NewPreset(preset, nil), settings.WithoutTimeLimits()), rater: newReferenceRater(board, settings),
		random: rand.New(rand.NewPCG(uint64(seed), 0)), blunderKinds: map[int]string{},
		unsafeTurnEndTick: settings.MaxTicks - 600, firstFatalTick: settings.MaxTicks * 4 / 5,
	}
}

func (p *blunderingPlayer) Move(view *world.State) world.Direction {
	presetMove := p.player.Move(view)
	p.cooldownMoves--
	if p.cooldownMoves > 0 || p.player.Chosen() == nil || p.player.Chosen().Risk > 0 {
		return presetMove
	}
	heading := view.Players[0].Direction
	alternatives := slices.DeleteFunc([]world.Direction{heading, heading.TurnLeft(), heading.TurnRight()}, func(d world.Direction) bool { return d == presetMove })
	blunder := alternatives[p.random.IntN(len(alternatives))]
	kind := p.classifyBlunder(view, presetMove, blunder)
	if kind == "" {
		return presetMove
	}
	p.blunderKinds[view.Tick], p.cooldownMoves = kind, minBlunderInterval
	return blunder
}

// classifyBlunder returns the kind of blunder that move is, or "" if move should not be injected.
func (p *blunderingPlayer) classifyBlunder(view *world.State, presetMove, move world.Direction) string {
	if !view.Open(&view.Players[0], move) {
		if view.Tick >= p.firstFatalTick {
			return "an immediately fatal move"
		}
		return ""
	}
	isCostly := func(playoutCount int) bool {
		return p.rater.measureLoss(view, presetMove, move, playoutCount) >= minBlunderLoss
	}
	switch risk := findOption(p.rater.Rate(view, 0), move).Risk; {
	case rating.IsDeadEnd(risk) && view.Tick >= p.firstFatalTick:
		return "a dead end"
	case risk >= minBlunderRisk && !rating.IsDeadEnd(risk) && view.Tick < p.unsafeTurnEndTick && p.random.IntN(unsafeTurnSamplingInterval) == 0:
		return "an unsafe turn"
	case risk == 0 && isCostly(screeningPlayouts) && isCostly(referencePlayouts):
		return "a safe but costly turn"
	}
	return ""
}

func findOption(options []bot.Option, d world.Direction) bot.Option {
	return options[slices.IndexFunc(options, func(o bot.Option) bool { return o.Direction == d })]
}
