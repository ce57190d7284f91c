package search

import (
	"slices"

	"paperio/eval"
	"paperio/internal/features"
	"paperio/world"
)

const (
	// BatchSize is the number of playouts that a candidate plan receives in each round of the search.
	BatchSize = 8
	// maxLockstepPlayouts is the number of playouts that advance together: a batch for each direction.
	maxLockstepPlayouts = int(world.Directions) * BatchSize
	// MaxEvaluatorBatch is the greatest number of positions that an evaluator receives between two calls of Reset.
	MaxEvaluatorBatch = maxLockstepPlayouts * world.MaxPlayers
	// A plan can change the bot's move in a playout only if the move's zero-based index is at most maxDeviationStep.
	maxDeviationStep = 8
)

// simulator runs playouts in lockstep, so that each evaluator receives its positions in batches.
type simulator struct {
	config   Config
	playouts [maxLockstepPlayouts]playout

	root       *world.State
	horizon    world.Horizon
	endTick    int
	reward     eval.Reward
	evaluators []eval.Evaluator // by seat (player index; the bot is 0); several seats can share an evaluator

	cache         cache
	isPartitioned bool // if true, each plan writes only to its own cachePartition
	requests      []request
	outputIndexes map[uint64]int // for each requested key, the index of its position in its evaluator

	position      *eval.Position
	loadedPlayout *playout // the playout from whose current state s.position was computed, or nil

	// predictions is nil except in PredictOpponents. If it is not nil, opponents play their most probable moves.
	predictions []Prediction
}

func newSimulator(board world.Board, config Config) *simulator {
	s := &simulator{
		config: config, evaluators: make([]eval.Evaluator, 0, world.MaxPlayers), position: features.NewPosition(board),
		cache: newCache(), requests: make([]request, 0, MaxEvaluatorBatch), outputIndexes: make(map[uint64]int, MaxEvaluatorBatch),
	}
	for i := range s.playouts {
		s.playouts[i] = newPlayout(board, config.Steps)
	}
	return s
}

// setRoot sets the position from which playouts start, and the evaluator of each seat.
func (s *simulator) setRoot(root *eval.Position, horizon world.Horizon, policy eval.Evaluator, opponents Opponents) {
	s.root, s.horizon, s.position.Styles = root.State(), horizon, root.Styles
	s.endTick = s.root.Tick + int(horizon.End)
	s.reward = eval.NewReward(root, 0, s.endTick)
	s.evaluators = append(s.evaluators[:0], policy)
	for seat := 1; seat < len(s.root.Players); seat++ {
		s.evaluators = append(s.evaluators, opponents.SelectEvaluator(s.root, seat))
	}
	s.cache.clear()
	s.isPartitioned = false
}

// addPlayouts adds playoutCount playouts, at most BatchSize, to each plan.
func (s *simulator) addPlayouts(plans []*plan, playoutCount int) {
	for chunk := range slices.Chunk(plans, maxLockstepPlayouts/playoutCount) {
		playouts := s.playouts[:len(chunk)*playoutCount]
		for i := range playouts {
			plan := chunk[i/playoutCount]
			playouts[i].reset(s.root, plan, len(plan.gains)+i%playoutCount, s.config.Seed)
		}
		s.runPlayouts(playouts)
		for i := range playouts {
			playouts[i].plan.addPlayout(&playouts[i])
		}
	}
}

func (s *simulator) runPlayouts(playouts []playout) {
	for isRunning := true; isRunning; {
		s.evaluatePlayouts(playouts)
		isRunning = false
		for i := range playouts {
			if p := &playouts[i]; !p.isFinished {
				s.advancePlayout(p)
				isRunning = isRunning || !p.isFinished
			}
		}
	}
}

// advancePlayout moves every seat that needs a command, and advances the state until a seat needs the next one.
func (s *simulator) advancePlayout(p *playout) {
	state := p.state
	if state.NeedsCommand(0) {
		move := s.chooseOwnMove(p)
		if p.moveCount == s.config.Steps {
			p.isFinished = true
			return
		}
		p.applyMove(0, move)
		p.moveCount++
	}
	for seat := 1; seat < len(state.Players); seat++ {
		if state.NeedsCommand(seat) {
			p.applyMove(seat, s.chooseOpponentMove(p, seat))
		}
	}
	state.AdvanceToNextMove(s.endTick, nil)
	p.countBonuses()
	if p.plan.observer != nil {
		p.plan.observer(p.plan.firstMove, p.index, state)
	}
	if !state.Players[0].Alive || state.Tick >= s.endTick || s.reward.AreOpponentsEliminated(state) {
		s.finishTerminalPlayout(p)
	}
}

// chooseOwnMove returns the bot's next move, and adds the policy's estimate to p.result.
func (s *simulator) chooseOwnMove(p *playout) world.Direction {
	if p.moveCount == 0 {
		return p.plan.firstMove
	}
	evaluation := &p.evaluations[0]
	if p.moveCount <= maxDeviationStep && s.config.Deviations > 0 {
		p.plan.addProposals(p.state, evaluation, p.result.weight)
	}
	move := p.plan.chooseMove(p.state, evaluation, p.moveCount)
	riskCost := float32(evaluation.Risk(move) * s.reward.DeathCost(p.state))
	p.result.addEstimate(&estimate{gain: evaluation.Value - riskCost, components: p.components, deathRisk: -riskCost}, float32(s.config.Lambda))
	return evaluation.Directions[move]
}

func (s *simulator) chooseOpponentMove(p *playout, seat int) world.Direction {
	evaluation := &p.evaluations[seat]
	if s.predictions != nil {
		s.predictions[seat].recordFirstEvaluation(evaluation)
		return evaluation.Directions[evaluation.BestMove()]
	}
	return evaluation.Directions[evaluation.SampleMove(p.samplers[seat].sampleUniform())]
}

// finishTerminalPlayout ends a playout in which the bot has died, no opponent remains or the last tick is reached, and adds its exact gain to p.result.
func (s *simulator) finishTerminalPlayout(p *playout) {
	p.isFinished = true
	s.position.Update(p.state)
	finalEstimate := estimate{components: s.reward.SplitGain(s.position)}
	if !p.state.Players[0].Alive {
		finalEstimate.deathCost = -s.reward.DeathCost(p.state)
	}
	finalEstimate.gain = finalEstimate.components.Gain(p.moveCount) + finalEstimate.deathCost
	p.result.addEstimate(&finalEstimate, float32(s.config.Lambda))
}
