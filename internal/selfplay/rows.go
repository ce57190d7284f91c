package selfplay

import (
	"slices"

	"paperio/internal/features"
	"paperio/replay"
	"paperio/world"
)

// DecisionRow is a Decision, without its observation. It holds no pointer, so it can be shared with C.
type DecisionRow struct {
	Agent     int32
	DeathCost float32
	features.Choices
}

// OutcomeRow is an Outcome that can be shared with C.
type OutcomeRow struct {
	Agent int32
	// Reward is Gain, minus the decision's DeathCost if Status is Died.
	Reward float32
	// Gain is Outcome.Reward.
	Gain   float32
	Status Status
}

// ResultRow is a GameResult that can be shared with C.
type ResultRow struct {
	Game, PlayerCount  int32
	Scores             [world.MaxPlayers]int32
	IsAlive, IsLearner [world.MaxPlayers]bool
	IsStandard         bool
}

// Rows is the output of one Reset or Step of a Vector, sorted by game index.
type Rows struct {
	Observations []float32 // Encoder.CountValues values for each of Decisions
	Decisions    []DecisionRow
	Outcomes     []OutcomeRow
	Results      []ResultRow
}

// RowCounts holds the lengths of the slices of a Rows. It can be shared with C.
type RowCounts struct{ Decisions, Outcomes, Results int64 }

// shard is one Environment of a Vector, with the Observer that collects its rows.
type shard struct {
	*Environment
	Rows
	encoder     Encoder
	firstGame   int           // the index, in the Vector, of the shard's first game
	deathCosts  []float32     // the DeathCost of each agent's last decision
	logs        []*replay.Log // for each game index, the log of the most recently finished game
	destination []float32     // the buffer that receives Observations during Vector.CopyRows
}

func newShard(environment *Environment, encoder Encoder, firstGame int) *shard {
	return &shard{
		Environment: environment, encoder: encoder, firstGame: firstGame,
		deathCosts: make([]float32, environment.config.CountAgents()), logs: make([]*replay.Log, environment.config.GameCount),
	}
}

// collectRows replaces s.Rows with the output of Observe.
func (s *shard) collectRows() {
	s.Rows = Rows{s.Observations[:0], s.Decisions[:0], s.Outcomes[:0], s.Results[:0]}
	s.Observe(s)
}

// AddOutcome implements Observer.
func (s *shard) AddOutcome(o Outcome) {
	row := OutcomeRow{Agent: int32(s.firstGame*world.MaxPlayers + o.Agent), Reward: o.Reward, Gain: o.Reward, Status: o.Status}
	if o.Status == Died {
		row.Reward -= s.deathCosts[o.Agent]
	}
	s.Outcomes = append(s.Outcomes, row)
}

// AddDecision implements Observer.
func (s *shard) AddDecision(d Decision) {
	start, size := len(s.Observations), s.encoder.CountValues()
	s.Observations = slices.Grow(s.Observations, size)[:start+size]
	choices := s.encoder.Encode(d, s.Observations[start:])
	s.Decisions = append(s.Decisions, DecisionRow{int32(s.firstGame*world.MaxPlayers + d.Agent), d.DeathCost, choices})
	s.deathCosts[d.Agent] = d.DeathCost
}

// AddGameResult implements Observer.
func (s *shard) AddGameResult(r GameResult) {
	row := ResultRow{Game: int32(s.firstGame + r.Game), PlayerCount: int32(len(r.State.Players)), IsLearner: r.IsLearner, IsStandard: r.IsStandard}
	for i := range r.State.Players {
		row.Scores[i], row.IsAlive[i] = int32(r.State.Players[i].Score), r.State.Players[i].Alive
	}
	s.Results, s.logs[r.Game] = append(s.Results, row), r.Log
}
