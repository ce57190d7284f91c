// Package selfplay is a batched reinforcement-learning environment. It plays many games concurrently, samples
// opponents from a pool, replays positions that led to a kill or a death, and computes eval.Reward. It contains no
// learning code: package train and the Python binding both alternate between Observe and Step.
package selfplay

import (
	"math/rand/v2"

	"paperio/bot"
	"paperio/eval"
	"paperio/internal/features"
	"paperio/replay"
	"paperio/world"
)

// Decision is a request for the move of one seat that the learner controls. The learner is the policy that is being trained.
type Decision struct {
	// Agent identifies the seat: game*world.MaxPlayers + Seat.
	Agent int
	// Position is valid only during the call of AddDecision.
	Position *features.Position
	Seat     int
	Horizon  world.Horizon
	// DeathCost is the penalty, in points, for a death in this position. Outcome.Reward excludes it.
	DeathCost float32
}

// Status indicates whether an agent's episode continues after a move.
type Status uint8

// The values of Status.
const (
	Continued Status = iota // the agent's next Decision follows immediately
	Finished                // the game ended, or the last opponent died
	Died
	Truncated // the game was stopped early, so the return (the sum of future rewards) is unknown
)

// Outcome is the result of an agent's last move.
type Outcome struct {
	Agent  int
	Reward float32
	Status Status
}

// GameResult describes a game that has ended. It is valid only during the call of AddGameResult.
type GameResult struct {
	Game      int
	State     *world.State
	IsLearner [world.MaxPlayers]bool
	// IsStandard is true for a game with Config.PlayerCount players on the board of Config.Setup, played from tick 1.
	IsStandard bool
	// Log is nil unless Config.RecordLogs is set.
	Log *replay.Log
}

// Observer receives the outcomes, decisions and game results from Observe. An agent's Outcome comes before its next Decision.
type Observer interface {
	AddOutcome(Outcome)
	AddDecision(Decision)
	AddGameResult(GameResult)
}

// Environment is a batch of games. It is not safe for concurrent use; create one for each core.
type Environment struct {
	config   Config
	settings bot.Settings
	pool     []*poolMember
	buffers  *boardBuffers // shared by the games on the board of Config.Setup
	games    []game
	restarts []restart
	random   *rand.Rand
}

// New returns an environment for a valid config. Call Reset before Observe.
func New(config Config) (*Environment, error) {
	if err := config.Validate(); err != nil {
		return nil, err
	}
	e := &Environment{
		config: config, settings: config.Setup.BotSettings().WithoutTimeLimits(),
		buffers: newBoardBuffers(config.Setup.Board()), games: make([]game, config.GameCount),
	}
	for _, opponent := range config.Opponents {
		e.pool = append(e.pool, newPoolMember(opponent, config.CountAgents()))
	}
	return e, nil
}

// Reset starts new games. From then on, random is the environment's only source of randomness.
func (e *Environment) Reset(random *rand.Rand) {
	e.random, e.restarts = random, nil
	for i := range e.games {
		tick := 1
		if e.config.StaggerStart {
			tick += random.IntN(e.config.Setup.Ticks - 1)
		}
		e.startGame(&e.games[i], tick)
	}
}

// SetFractions changes Config.SelfPlayFraction and Config.RestartFraction for the games that start later.
func (e *Environment) SetFractions(selfPlayFraction, restartFraction float64) {
	e.config.SelfPlayFraction, e.config.RestartFraction = selfPlayFraction, restartFraction
}

// Observe reports the outcomes of the last Step, replaces the games that have ended, and reports a Decision for each
// learner seat that needs a move. Players move at different speeds, so a call may report no Decision for a game.
func (e *Environment) Observe(observer Observer) {
	for i := range e.games {
		g := &e.games[i]
		g.updatePosition()
		if e.config.RestartFraction > 0 && g.truncationTick == 0 {
			e.collectRestarts(g)
		}
		if isOver := e.reportOutcomes(i, observer); isOver {
			e.replaceGame(i, observer)
			g.updatePosition()
		}
		e.reportDecisions(i, observer)
		g.observedTick = g.state.Tick
	}
	for _, member := range e.pool {
		member.chooseMoves(e.random)
	}
}

// SetMove sets the command of an agent that had a Decision in the last Observe.
func (e *Environment) SetMove(agent int, direction world.Direction) {
	e.games[agent/world.MaxPlayers].seats[agent%world.MaxPlayers].command = direction
}

// Step applies the commands, and plays each game until one of its players needs a new command.
func (e *Environment) Step() {
	for i := range e.games {
		e.games[i].advance(e.config.Setup.Ticks)
	}
}

func (g *game) updatePosition() {
	g.buffers.position.Styles = g.styles
	g.buffers.position.Update(g.state)
}

// reportOutcomes reports the Outcome of each completed learner move, and returns whether the game is over.
func (e *Environment) reportOutcomes(gameIndex int, observer Observer) (isOver bool) {
	g := &e.games[gameIndex]
	state := g.state
	hasEnded := state.Tick >= e.config.Setup.Ticks || !g.hasLivingLearner()
	isTruncated := g.truncationTick > 0 && state.Tick >= g.truncationTick
	isOver = hasEnded || isTruncated
	for i := range state.Players {
		s, status := &g.seats[i], Continued
		switch {
		case !s.isAwaitingOutcome:
			continue
		case !state.Players[i].Alive:
			status = Died
		case hasEnded:
			status = Finished
		case s.reward.AreOpponentsEliminated(state):
			status = Finished
			isOver = isOver || e.config.SoloSteps == 0 || g.isRestart
			g.truncationTick = state.Tick + g.convertStepsToTicks(e.config.SoloSteps)
		case isTruncated:
			status = Truncated
		case !state.NeedsCommand(i):
			continue
		}
		s.isAwaitingOutcome = false
		observer.AddOutcome(Outcome{gameIndex*world.MaxPlayers + i, s.reward.Gain(g.buffers.position, 1), status})
	}
	return isOver
}

// replaceGame reports the result of a game that is over, and replaces the game with a stored restart position or a new game.
func (e *Environment) replaceGame(gameIndex int, observer Observer) {
	g := &e.games[gameIndex]
	if !g.isRestart {
		result := GameResult{Game: gameIndex, State: g.state, IsStandard: g.isStandard, Log: g.log}
		for i := range g.state.Players {
			result.IsLearner[i] = g.seats[i].opponent == nil
		}
		if g.log != nil {
			g.log.End(g.state)
		}
		observer.AddGameResult(result)
	}
	if float64(gameIndex) < e.config.RestartFraction*float64(len(e.games)) && len(e.restarts) > 0 {
		e.restartGame(g)
	} else {
		e.startGame(g, 1)
	}
}

// reportDecisions reports a Decision for each learner seat that needs a move, and requests a command from each opponent that needs one.
func (e *Environment) reportDecisions(gameIndex int, observer Observer) {
	g := &e.games[gameIndex]
	position, horizon := g.buffers.position, e.settings.Horizon(g.state.Tick)
	for i := range g.state.Players {
		switch s := &g.seats[i]; {
		case !g.state.NeedsCommand(i):
		case s.opponent == nil:
			s.command, s.isAwaitingOutcome, s.reward = world.NoDirection, true, eval.NewReward(position, i, e.config.Setup.Ticks)
			observer.AddDecision(Decision{gameIndex*world.MaxPlayers + i, position, i, horizon, s.reward.DeathCost(g.state)})
		case s.opponent.evaluator != nil:
			s.opponent.evaluator.Add(position, i, horizon)
			s.opponent.commands = append(s.opponent.commands, &s.command)
		default:
			s.command = g.requestMove(i, e.settings)
		}
	}
}
