package selfplay

import (
	"math/rand/v2"

	"paperio/bot"
	"paperio/eval"
	"paperio/internal/features"
	"paperio/internal/nn"
	"paperio/world"
)

// opponentInverseTemperature is the exponent applied to the move probabilities of an opponent that uses a network.
// The opponent's moves remain random, but it usually plays the most probable move.
const opponentInverseTemperature = 3

// Opponent is a member of the opponent pool.
type Opponent struct {
	Name string
	// Weight is the sampling weight. The probability of sampling the opponent is proportional to it.
	Weight float64

	style       float32     // see features.Position.Styles
	network     *nn.Network // if not nil, evaluates all of the opponent's seats in one batch
	newPlayer   bot.Factory // used if network is nil
	isStateless bool        // all seats can share one Player
	isModel     bool        // network is an opponent model: see NewModelOpponent
}

// NewBotOpponent returns an opponent that plays exactly as the bot with these parameters does.
func NewBotOpponent(name string, params bot.Params) Opponent {
	o := Opponent{Name: name, Weight: 1, style: features.PolicyStyle, newPlayer: params.NewPlayer}
	if params.Policy == nil {
		o.style, o.isStateless = features.PlannerStyle, true
	}
	return o
}

// NewFastOpponent is NewBotOpponent, except that a bot with a policy uses only the policy, with no safety check or search.
func NewFastOpponent(name string, params bot.Params) Opponent {
	if params.Policy == nil {
		return NewBotOpponent(name, params)
	}
	return Opponent{Name: name, Weight: 1, style: features.PolicyStyle, network: params.Policy}
}

// NewModelOpponent returns an opponent that uses an opponent model, a network that imitates route-planning bots at a fraction of their cost.
func NewModelOpponent(model *nn.Network) Opponent {
	return Opponent{Name: "model", Weight: 1, style: features.PlannerStyle, network: model, isModel: true}
}

// NewPassiveOpponent returns an opponent that always turns left, so it never leaves its starting territory.
func NewPassiveOpponent() Opponent {
	newPlayer := func(world.Board, bot.Settings) bot.Player { return passivePlayer{} }
	return Opponent{Name: "passive", Weight: 1, style: features.PlannerStyle, newPlayer: newPlayer, isStateless: true}
}

type passivePlayer struct{}

func (passivePlayer) Move(view *world.State) world.Direction {
	return view.Players[0].Direction.TurnLeft()
}

// poolMember is an Opponent with the buffers that one Environment needs for it.
type poolMember struct {
	Opponent
	evaluator *eval.NetworkEvaluator // nil if the opponent has no network
	commands  []*world.Direction     // for each position in evaluator, the seat.command that receives the chosen move
}

func newPoolMember(opponent Opponent, seatCount int) *poolMember {
	m := &poolMember{Opponent: opponent}
	if opponent.network != nil {
		m.evaluator = eval.NewNetworkEvaluator(opponent.network, seatCount)
	}
	return m
}

// chooseMoves runs the network on the positions added since the last call, and writes a sampled move for each to m.commands.
func (m *poolMember) chooseMoves(random *rand.Rand) {
	if m.evaluator == nil {
		return
	}
	m.evaluator.Run()
	for i, command := range m.commands {
		evaluation := m.evaluator.Output(i)
		evaluation.Sharpen(opponentInverseTemperature)
		*command = evaluation.Directions[evaluation.SampleMove(random.Float32())]
	}
	m.evaluator.Reset()
	m.commands = m.commands[:0]
}

// sampleOpponent returns a random member of the pool, with probability proportional to its Weight.
func (e *Environment) sampleOpponent() *poolMember {
	var totalWeight float64
	for _, m := range e.pool {
		totalWeight += m.Weight
	}
	remainder := e.random.Float64() * totalWeight
	for _, m := range e.pool {
		if remainder -= m.Weight; remainder < 0 {
			return m
		}
	}
	return e.pool[len(e.pool)-1]
}
