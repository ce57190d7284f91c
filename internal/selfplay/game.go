package selfplay

import (
	"fmt"

	"paperio/bot"
	"paperio/eval"
	"paperio/internal/features"
	"paperio/replay"
	"paperio/world"
)

// minBoardSide is the minimum side length, in cells, of a board sampled for Config.OtherBoardFraction.
const minBoardSide = 15

// game is one game in progress.
type game struct {
	state   *world.State
	buffers *boardBuffers
	spawner *world.Spawner
	seats   [world.MaxPlayers]seat
	styles  features.SeatValues
	log     *replay.Log // nil unless Config.RecordLogs is set

	isStandard     bool // the game has Config.PlayerCount players on the board of Config.Setup, and started at tick 1
	isRestart      bool // the game replays a stored position that led to a kill or a death
	truncationTick int  // the tick at which the game is truncated, or 0 for no truncation
	observedTick   int  // the tick of the last Observe
	snapshots      []snapshot
}

// seat is one player of a game.
type seat struct {
	opponent *poolMember // nil for the learner
	player   bot.Player  // set at the first move of an opponent that has no network; otherwise nil
	command  world.Direction

	isAwaitingOutcome bool        // the learner's last decision has no Outcome yet
	reward            eval.Reward // measures the reward since the learner's last decision
}

// boardBuffers holds scratch buffers for one board size. Games share the buffers to improve CPU cache locality.
type boardBuffers struct {
	position         *features.Position
	view             *world.State
	statelessPlayers map[*poolMember]bot.Player
}

func newBoardBuffers(board world.Board) *boardBuffers {
	return &boardBuffers{features.NewPosition(board), world.NewState(board), map[*poolMember]bot.Player{}}
}

// startGame replaces g with a new game that begins at tick.
func (e *Environment) startGame(g *game, tick int) {
	config := &e.config
	state := e.sampleInitialState()
	state.Tick = tick
	*g = game{state: state, buffers: e.buffers, spawner: config.Setup.NewSpawner(e.random.Int64()), observedTick: tick}
	if state.Board != config.Setup.Board() {
		g.buffers = newBoardBuffers(state.Board)
	}
	g.isStandard = tick == 1 && len(state.Players) == config.PlayerCount && g.buffers == e.buffers
	e.assignOpponentSeats(g)
	hidesStyles := e.random.Float64() < config.HiddenStyleFraction
	for i := range state.Players {
		switch opponent := g.seats[i].opponent; {
		case hidesStyles:
			g.styles[i] = features.UnknownStyle
		case opponent == nil:
			g.styles[i] = features.PolicyStyle
		default:
			g.styles[i] = opponent.style
		}
	}
	if config.RecordLogs {
		g.log = g.newLog()
	}
}

// sampleInitialState returns the initial state of a game with a sampled board and player count. If the starting
// territories do not fit on the sampled board, it uses the configured board and player count.
func (e *Environment) sampleInitialState() *world.State {
	board, playerCount := e.config.Setup.Board(), e.config.PlayerCount
	if playerCount > 1 && e.random.Float64() < e.config.FewerPlayersFraction {
		playerCount = 1 + e.random.IntN(playerCount-1)
	}
	if e.random.Float64() < e.config.OtherBoardFraction {
		board.Cols = minBoardSide + e.random.IntN(world.MaxSide-minBoardSide+1)
		board.Rows = board.Cols
	}
	state, err := world.NewGame(board, playerCount)
	if err != nil {
		state, _ = world.NewGame(e.config.Setup.Board(), e.config.PlayerCount) // Config.Validate has checked this board and player count
	}
	return state
}

func (e *Environment) assignOpponentSeats(g *game) {
	config, playerCount := &e.config, len(g.state.Players)
	if len(e.pool) == 0 || playerCount == 1 || e.random.Float64() < config.SelfPlayFraction {
		return
	}
	opponentCount := config.MinOpponentCount + e.random.IntN(config.MaxOpponentCount-config.MinOpponentCount+1)
	opponentCount = max(opponentCount*playerCount/config.PlayerCount, min(opponentCount, 1))
	isMixed := e.random.Float64() < config.MixedPoolFraction
	var opponent *poolMember
	for _, i := range e.random.Perm(playerCount)[:opponentCount] {
		if opponent == nil || isMixed {
			opponent = e.sampleOpponent()
		}
		g.seats[i].opponent = opponent
	}
}

// requestMove returns the command of an opponent that has no network.
func (g *game) requestMove(seatIndex int, settings bot.Settings) world.Direction {
	s, buffers := &g.seats[seatIndex], g.buffers
	if s.player == nil {
		s.player = buffers.statelessPlayers[s.opponent]
	}
	if s.player == nil {
		s.player = s.opponent.newPlayer(g.state.Board, settings)
		if s.opponent.isStateless {
			buffers.statelessPlayers[s.opponent] = s.player
		}
	}
	buffers.view.ViewFrom(g.state, seatIndex)
	return s.player.Move(buffers.view)
}

// advance applies the seats' commands, and plays ticks until a player needs a command or the game ends.
func (g *game) advance(endTick int) {
	for i := range g.state.Players {
		if g.state.NeedsCommand(i) {
			g.state.Players[i].Steer(g.seats[i].command)
		}
	}
	if g.log == nil {
		g.state.AdvanceToNextMove(endTick, g.spawner)
		return
	}
	for isFirstTick := true; isFirstTick || g.state.Tick < endTick && !g.state.AnyNeedsCommand() && !g.state.IsOver(); isFirstTick = false {
		g.log.AddFrame(g.state)
		g.state.Advance(g.spawner)
		g.log.AddDeaths(g.state)
	}
}

func (g *game) newLog() *replay.Log {
	log := &replay.Log{Board: g.state.Board, Names: map[string]string{}}
	for i := range g.state.Players {
		name, key := "learner", g.state.Players[i].Key
		if opponent := g.seats[i].opponent; opponent != nil {
			name = opponent.Name
		}
		log.Names[key] = fmt.Sprintf("%s #%s", name, key)
	}
	return log
}

func (g *game) hasLivingLearner() bool {
	for i := range g.state.Players {
		if g.state.Players[i].Alive && g.seats[i].opponent == nil {
			return true
		}
	}
	return false
}

func (g *game) convertStepsToTicks(steps int) int {
	return steps * int(g.state.StepTicks(g.state.Speed))
}
