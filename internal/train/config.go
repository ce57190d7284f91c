package train

import (
	"math"

	"paperio/arena"
	"paperio/bot"
	"paperio/eval"
	"paperio/internal/features"
	"paperio/internal/nn"
	"paperio/internal/selfplay"
	"paperio/world"
)

// Task specifies the game setup, the opponents and the objective of a training run.
type Task struct {
	Setup arena.Setup
	// Opponents lists the opponent bots. A bot that has a policy uses only the policy, with no safety check or search.
	Opponents []bot.Params
	// Model, if set, is an opponent model that is added to the opponent pool. It predicts the moves of route-planning bots
	// far faster than those bots compute their moves.
	Model *nn.Network
	// Teacher, if set, is a bot whose moves the network learns to predict, instead of maximizing the reward.
	Teacher *bot.Params
}

// Config holds every hyperparameter of the learner.
type Config struct {
	// InputVersion and HiddenWidths define the architecture of a new network. An existing network retains its hidden layers.
	InputVersion int
	HiddenWidths []int

	// Environment configures the games of each worker. Its Setup and Opponents are set from the Task, and its
	// SelfPlayFraction and RestartFraction from the current Stage.
	Environment selfplay.Config
	// ModelWeight and PassiveWeight are the sampling weights of Task.Model and of selfplay.NewPassiveOpponent in the
	// opponent pool. The weights of the bots in Task.Opponents sum to 1.
	ModelWeight, PassiveWeight float64
	// SamplesPerGame is the batch capacity divided by Environment.GameCount.
	SamplesPerGame int

	Loss      LossConfig
	Optimizer OptimizerConfig

	// The hyperparameters change linearly during a run, and end at LastStage. They start at FirstStage for a new
	// network, and at ResumedStage for a trained one.
	FirstStage, ResumedStage, LastStage Stage
	// A run of fewer than FullRateGameCount games scales ResumedStage.LearningRate by sqrt(gameCount/FullRateGameCount).
	FullRateGameCount float64
}

// LossConfig holds the hyperparameters of the actor-critic objective.
type LossConfig struct {
	Discount     float32 // the per-move discount factor of the value
	RiskDiscount float32 // the per-move discount factor of the risk of death
	TraceDecay   float32 // lambda of generalized advantage estimation
	// ValueWeight and RiskWeight scale the gradients of the value and risk outputs, relative to the policy gradient.
	ValueWeight, RiskWeight float32
	// RiskErrorFraction * deathCost * sample.riskError is subtracted from each move's advantage.
	// This penalizes a risk that the network does not yet predict.
	RiskErrorFraction float32
}

// OptimizerConfig holds the hyperparameters of Muon.
type OptimizerConfig struct {
	Momentum        float32
	WeightDecay     float32
	OutputRateScale float32 // the last layer's learning rate, as a multiple of the other layers' learning rate
}

// Stage holds the hyperparameters that change during a run.
type Stage struct {
	LearningRate float32
	// Temperature is the entropy weight, in points. The optimal policy plays a move with probability proportional to
	// exp(the move's value / Temperature).
	Temperature      float32
	DeathCostScale   float32
	SelfPlayFraction float32 // the fraction of games in which the learner controls every seat
	// RestartFraction is selfplay.Config.RestartFraction. Restarts give a new network more examples of kills and deaths, but
	// make it overestimate both. The fraction is therefore not interpolated: LastStage applies to the whole second half of a run.
	RestartFraction float32
}

// NewPolicyConfig returns the settings for training a policy by reinforcement learning.
func NewPolicyConfig() Config {
	return Config{
		InputVersion: features.LatestVersion, HiddenWidths: []int{512, 384, 256, 128},
		Environment: selfplay.Config{
			GameCount: 8, PlayerCount: world.MaxPlayers, MinOpponentCount: 2, MaxOpponentCount: 5,
			MixedPoolFraction: 0.3, HiddenStyleFraction: 0.1, FewerPlayersFraction: 0.4, OtherBoardFraction: 0.05,
			SoloSteps: 60, StaggerStart: true,
		},
		ModelWeight: 0.35, PassiveWeight: 0.12, SamplesPerGame: 256,
		Loss:      LossConfig{Discount: 0.985, RiskDiscount: 0.95, TraceDecay: 0.85, ValueWeight: 0.5, RiskWeight: 150, RiskErrorFraction: 0.3},
		Optimizer: OptimizerConfig{Momentum: 0.9, WeightDecay: 0.02, OutputRateScale: 0.4},
		// With a DeathCostScale of 1, a new network learns only to stay in its territory.
		FirstStage:        Stage{LearningRate: 0.015, Temperature: 2.5, DeathCostScale: 0.3, SelfPlayFraction: 0.85, RestartFraction: 0.25},
		ResumedStage:      Stage{LearningRate: 0.004, Temperature: 2.2, DeathCostScale: 1, SelfPlayFraction: 0.15},
		LastStage:         Stage{LearningRate: 0.0001, Temperature: 1.2, DeathCostScale: 1, SelfPlayFraction: 0.5},
		FullRateGameCount: 40_000,
	}
}

// NewImitationConfig returns the settings for imitating a teacher. Batches are small, because the teacher's moves
// are slow to compute and, as training targets, have no sampling noise to average out.
// The network is small because the search evaluates it for every opponent in each playout.
func NewImitationConfig() Config {
	c := NewPolicyConfig()
	c.InputVersion, c.HiddenWidths = features.BasicVersion, []int{256, 192, 128}
	c.Environment.GameCount, c.Environment.MinOpponentCount, c.Environment.MaxOpponentCount = 1, 1, 3
	c.Environment.FewerPlayersFraction, c.Environment.SoloSteps, c.PassiveWeight = 0.15, 0, 0
	c.FirstStage = Stage{LearningRate: 0.025, SelfPlayFraction: 0.4}
	c.ResumedStage = Stage{LearningRate: 0.012, SelfPlayFraction: 0.4}
	c.LastStage = Stage{LearningRate: 0.0005, SelfPlayFraction: 0.4}
	c.FullRateGameCount = 1600
	return c
}

func (t Task) chooseConfig() Config {
	if t.Teacher != nil {
		return NewImitationConfig()
	}
	return NewPolicyConfig()
}

// buildEnvironmentConfig completes c.Environment with the task's setup and opponent pool.
func (c *Config) buildEnvironmentConfig(task Task) selfplay.Config {
	config := c.Environment
	config.Setup = task.Setup
	addOpponent := func(opponent selfplay.Opponent, weight float64) {
		if opponent.Weight = weight; weight > 0 {
			config.Opponents = append(config.Opponents, opponent)
		}
	}
	for _, params := range task.Opponents {
		addOpponent(selfplay.NewFastOpponent("field", params), 1/float64(len(task.Opponents)))
	}
	if task.Model != nil {
		addOpponent(selfplay.NewModelOpponent(task.Model), c.ModelWeight)
	}
	if len(task.Opponents) > 0 {
		addOpponent(selfplay.NewPassiveOpponent(), c.PassiveWeight)
	}
	return config
}

func (c *Config) listLayerWidths() []int {
	widths := append([]int{features.Width(c.InputVersion)}, c.HiddenWidths...)
	return append(widths, eval.OutputCount)
}

// computeStage returns the hyperparameters at progress, from 0 to 1, in a run of gameCount games.
func (c *Config) computeStage(isTrained bool, gameCount, progress float64) Stage {
	firstStage, lastStage := c.FirstStage, c.LastStage
	if isTrained {
		firstStage = c.ResumedStage
		firstStage.LearningRate *= float32(min(math.Sqrt(gameCount/c.FullRateGameCount), 1))
	}
	restartFraction := firstStage.RestartFraction
	if progress >= 0.5 {
		restartFraction = lastStage.RestartFraction
	}
	interpolate := func(from, to float32) float32 { return from + (to-from)*float32(progress) }
	return Stage{
		LearningRate: interpolate(firstStage.LearningRate, lastStage.LearningRate), Temperature: interpolate(firstStage.Temperature, lastStage.Temperature),
		DeathCostScale: interpolate(firstStage.DeathCostScale, lastStage.DeathCostScale), SelfPlayFraction: interpolate(firstStage.SelfPlayFraction, lastStage.SelfPlayFraction),
		RestartFraction: restartFraction,
	}
}
