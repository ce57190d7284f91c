package selfplay

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"paperio/arena"
	"paperio/internal/features"
	"paperio/internal/fixture"
	"paperio/world"
)

// recordingObserver records the outcomes and results of an environment, and plays a random allowed move for each decision.
type recordingObserver struct {
	environment *Environment
	random      *rand.Rand
	inputs      []float32

	isAwaitingOutcome  map[int]bool
	protocolErrorCount int
	outcomes           []Outcome
	results            []GameResult
}

func newObservedEnvironment(config Config) (*Environment, *recordingObserver) {
	e := fixture.Must(New(config))
	e.Reset(rand.New(rand.NewPCG(1, 1)))
	inputs := make([]float32, features.Width(features.BasicVersion))
	return e, &recordingObserver{environment: e, random: rand.New(rand.NewPCG(2, 2)), inputs: inputs, isAwaitingOutcome: map[int]bool{}}
}

func (o *recordingObserver) AddOutcome(outcome Outcome) {
	if !o.isAwaitingOutcome[outcome.Agent] {
		o.protocolErrorCount++
	}
	o.isAwaitingOutcome[outcome.Agent], o.outcomes = false, append(o.outcomes, outcome)
}

func (o *recordingObserver) AddDecision(d Decision) {
	if o.isAwaitingOutcome[d.Agent] {
		o.protocolErrorCount++
	}
	o.isAwaitingOutcome[d.Agent] = true
	choices := d.Position.Encode(d.Seat, d.Horizon, features.BasicVersion, o.inputs)
	move := o.random.IntN(features.MoveCount)
	for !choices.Allowed[move] {
		move = (move + 1) % features.MoveCount
	}
	o.environment.SetMove(d.Agent, choices.Directions[move])
}

func (o *recordingObserver) AddGameResult(result GameResult) { o.results = append(o.results, result) }

func newBasicConfig(playerCount, ticks int, opponents ...Opponent) Config {
	config := Config{Setup: arena.Final(), Opponents: opponents, GameCount: 1, PlayerCount: playerCount}
	config.Setup.Ticks, config.Setup.Tell = ticks, true
	if len(opponents) > 0 {
		config.MinOpponentCount, config.MaxOpponentCount = playerCount-1, playerCount-1
	}
	return config
}

func TestEachDecisionGetsExactlyOneOutcome(t *testing.T) {
	config := newBasicConfig(4, 600, NewPassiveOpponent(), NewModelOpponent(fixture.NewPreset("quick", nil).Model))
	config.GameCount, config.MinOpponentCount, config.Setup.BonusChance, config.Setup.Cols, config.Setup.Rows = 8, 0, 20, 15, 15
	config.RestartFraction, config.FewerPlayersFraction, config.OtherBoardFraction, config.SoloSteps = 0.5, 0.5, 0.2, 5
	e, observer := newObservedEnvironment(config)
	for range 1500 {
		e.Observe(observer)
		e.Step()
	}
	if observer.protocolErrorCount > 0 {
		t.Errorf("an agent received two consecutive decisions or outcomes %d times, expected 0", observer.protocolErrorCount)
	}
	for _, status := range []Status{Continued, Finished, Died, Truncated} {
		if !slices.ContainsFunc(observer.outcomes, func(o Outcome) bool { return o.Status == status }) {
			t.Errorf("no outcome has status %d, expected at least one", status)
		}
	}
}

func TestRewardsAgainstPassiveOpponentSumToScore(t *testing.T) {
	e, observer := newObservedEnvironment(newBasicConfig(2, 120, NewPassiveOpponent()))
	for e.Observe(observer); len(observer.results) == 0; e.Observe(observer) {
		e.Step()
	}
	result, sum := observer.results[0], float32(0)
	for _, outcome := range observer.outcomes {
		sum += outcome.Reward + 1 // each reward has a baseline of 1 subtracted
	}
	learner := slices.Index(result.IsLearner[:], true)
	if score, opponent := result.State.Players[learner].Score, result.State.Players[1-learner]; score == 0 || sum != float32(score) || !opponent.Alive || opponent.Score != 0 {
		t.Errorf("the rewards sum to %v, expected the score %d; the passive opponent has %d points", sum, score, opponent.Score)
	}
}

func TestEpisodeEndsWhenLastOpponentDies(t *testing.T) {
	for soloSteps, expectedResultCount := range map[int]int{0: 1, 10: 0} {
		config := newBasicConfig(2, 2500, NewPassiveOpponent())
		config.SoloSteps = soloSteps
		e, observer := newObservedEnvironment(config)
		e.Observe(observer)
		e.Step()
		g := &e.games[0]
		g.state.Players[slices.IndexFunc(g.seats[:], func(s seat) bool { return s.opponent != nil })].Alive = false
		e.Observe(observer)
		if status := observer.outcomes[0].Status; status != Finished || len(observer.results) != expectedResultCount {
			t.Errorf("solo_steps %d: status %d and %d results, expected Finished and %d", soloSteps, status, len(observer.results), expectedResultCount)
		}
	}
}

func TestOpponentsAreSampledByWeightAndOnlyModelHasPlannerStyle(t *testing.T) {
	quick := fixture.NewPreset("quick", nil)
	policy := NewFastOpponent("quick", quick)
	policy.Weight = 3
	e, _ := newObservedEnvironment(newBasicConfig(world.MaxPlayers, 2500, policy, NewModelOpponent(quick.Model)))
	var opponentCount, modelCount float64
	for range 1000 {
		g := &e.games[0]
		e.startGame(g, 1)
		for i, s := range g.seats {
			if s.opponent == nil {
				continue
			}
			opponentCount++
			if s.opponent.isModel {
				modelCount++
			}
			if isPlanner := g.styles[i] == features.PlannerStyle; isPlanner != s.opponent.isModel {
				t.Fatalf("opponent %q has style %v, expected PlannerStyle only for the model", s.opponent.Name, g.styles[i])
			}
		}
	}
	if modelFraction := modelCount / opponentCount; math.Abs(modelFraction-0.25) > 0.05 {
		t.Errorf("the fraction of opponent seats assigned to the opponent model is %.2f, expected 0.25", modelFraction)
	}
}
