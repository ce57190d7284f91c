package train

import (
	"math/rand/v2"

	"paperio/bot"
	"paperio/internal/nn"
	"paperio/internal/selfplay"
	"paperio/world"
)

// noSample marks an agent whose last decision is not in the current batch.
const noSample = -1

// worker fills batches from one environment, on one core. It is that environment's selfplay.Observer.
type worker struct {
	task        Task
	environment *selfplay.Environment
	random      *rand.Rand
	gradient    *nn.Network // the gradient of the worker's last batch
	statistics  Statistics

	batch *batch // the batch that the worker is filling
	// lastSampleIndex holds, for each agent, the index in batch.samples of its last decision, or noSample.
	lastSampleIndex []int
	// pendingAgents lists the agents whose latest sample has no move yet.
	pendingAgents []int
	// teachers holds one teacher for each agent in the current game, because a bot keeps per-seat state between moves.
	teachers []*teacher
}

// teacher is a bot that provides the target moves for one seat.
type teacher struct {
	bot  *bot.Bot
	view *world.State
}

func newWorker(task Task, config selfplay.Config, network *nn.Network) (*worker, error) {
	environment, err := selfplay.New(config)
	return &worker{
		task: task, environment: environment, gradient: nn.New(network.Widths()...),
		lastSampleIndex: make([]int, config.CountAgents()), teachers: make([]*teacher, config.CountAgents()),
	}, err
}

// reset starts new games, with random as the only source of randomness.
func (w *worker) reset(stage Stage, random *rand.Rand) {
	w.random, w.statistics = random, Statistics{}
	clear(w.teachers)
	w.environment.SetFractions(float64(stage.SelfPlayFraction), float64(stage.RestartFraction))
	w.environment.Reset(random)
}

// fillBatch steps the environment until b is full. It samples the learner's moves from the network's probabilities.
func (w *worker) fillBatch(b *batch, stage Stage) {
	w.batch = b
	b.reset()
	for agent := range w.lastSampleIndex {
		w.lastSampleIndex[agent] = noSample
	}
	w.environment.SetFractions(float64(stage.SelfPlayFraction), float64(stage.RestartFraction))
	for len(b.samples)+len(w.lastSampleIndex) <= cap(b.samples) {
		w.pendingAgents = w.pendingAgents[:0]
		w.environment.Observe(w)
		b.evaluator.Run()
		for _, agent := range w.pendingAgents {
			s, evaluation := &b.samples[w.lastSampleIndex[agent]], b.evaluator.Output(w.lastSampleIndex[agent])
			s.playedMove = evaluation.SampleMove(w.random.Float32())
			w.environment.SetMove(agent, evaluation.Directions[s.playedMove])
			if w.task.Teacher != nil {
				w.statistics.addPrediction(s.targetMove == evaluation.BestMove())
			}
		}
		w.environment.Step()
	}
}

// AddOutcome implements selfplay.Observer.
func (w *worker) AddOutcome(outcome selfplay.Outcome) {
	index := w.lastSampleIndex[outcome.Agent]
	if index == noSample || outcome.Status == selfplay.Truncated {
		w.lastSampleIndex[outcome.Agent] = noSample
		return
	}
	s := &w.batch.samples[index]
	s.reward, s.died = outcome.Reward, outcome.Status == selfplay.Died
	if outcome.Status != selfplay.Continued {
		s.nextIndex, w.lastSampleIndex[outcome.Agent] = terminal, noSample
	}
}

// AddDecision implements selfplay.Observer.
func (w *worker) AddDecision(decision selfplay.Decision) {
	b := w.batch
	index := b.evaluator.Add(decision.Position, decision.Seat, decision.Horizon)
	b.samples = append(b.samples, sample{nextIndex: truncated, deathCost: decision.DeathCost})
	if previous := w.lastSampleIndex[decision.Agent]; previous != noSample {
		b.samples[previous].nextIndex = index
	}
	w.lastSampleIndex[decision.Agent] = index
	w.pendingAgents = append(w.pendingAgents, decision.Agent)
	if w.task.Teacher != nil {
		b.samples[index].targetMove = b.evaluator.Output(index).MoveIndex(w.queryTeacher(decision))
	}
}

// AddGameResult implements selfplay.Observer.
func (w *worker) AddGameResult(result selfplay.GameResult) {
	w.statistics.addGame(result)
	clear(w.teachers[result.Game*world.MaxPlayers:][:world.MaxPlayers])
}

func (w *worker) queryTeacher(decision selfplay.Decision) world.Direction {
	state := decision.Position.State()
	if w.teachers[decision.Agent] == nil {
		w.teachers[decision.Agent] = &teacher{bot.New(state.Board, *w.task.Teacher, w.task.Setup.BotSettings().WithoutTimeLimits()), world.NewState(state.Board)}
	}
	t := w.teachers[decision.Agent]
	t.view.ViewFrom(state, decision.Seat)
	return t.bot.Move(t.view)
}
