package rating

import (
	"math/bits"

	"paperio/eval"
	"paperio/internal/features"
	"paperio/world"
)

// nearbySteps is the Manhattan distance from the bot's head within which outcome.nearbyPoints counts cells.
const nearbySteps = 6

// outcome holds means over the playouts (simulated continuations) of one move. The rated bot is player 0.
type outcome struct {
	// reward is the undiscounted reward of a whole playout. In contrast, bot.SearchResult.Breakdown uses the lambda-return.
	reward eval.Components

	// These are totals over a playout.
	firstLoopSteps, idleSteps float64
	cutCount                  float64                   // opponents' tails that the bot cut
	killCounts                [world.MaxPlayers]float64 // by victim
	scoredPoints              float64
	enemyCells                float64                   // opponents' cells that are now in the bot's territory or tail
	lostCells                 [world.MaxPlayers]float64 // the bot's cells that each opponent has captured

	// These are the points available in the last position of a playout.
	openLoopPoints float64 // for closing the loop by the shortest route
	nearbyPoints   float64 // for claiming every cell within nearbySteps of the head
}

// playoutTrace holds the last state of a playout, and the counters that cannot be derived from that state.
type playoutTrace struct {
	lastState                           *world.State
	firstLoopSteps, idleSteps, cutCount int
	hasTail, hasClosedLoop              bool
}

// outcomeRecorder observes the playouts from one root position, and measures their outcomes.
type outcomeRecorder struct {
	root     *world.State
	traces   [world.Directions][maxPlayouts]playoutTrace
	position *features.Position
}

func newOutcomeRecorder(board world.Board) *outcomeRecorder {
	r := &outcomeRecorder{position: features.NewPosition(board)}
	for move := range r.traces {
		for i := range r.traces[move] {
			r.traces[move][i].lastState = world.NewState(board)
		}
	}
	return r
}

// reset prepares for playouts from root, which must not be modified until the last call of measureOutcome for them.
func (r *outcomeRecorder) reset(root *world.State) {
	r.root = root
	for move := range r.traces {
		for i := range r.traces[move] {
			trace := &r.traces[move][i]
			*trace = playoutTrace{lastState: trace.lastState, hasTail: root.Players[0].Tail.Len() > 0}
		}
	}
}

// recordState updates the trace of one playout with state. It is the callback for bot.Bot.PlayoutObserver.
func (r *outcomeRecorder) recordState(firstMove world.Direction, playoutIndex int, state *world.State) {
	trace := &r.traces[firstMove][playoutIndex]
	trace.lastState.CopyFrom(state)
	for _, death := range state.Deaths {
		if death.Cause == world.TailCut && death.OtherSeat == 0 && death.Seat != 0 {
			trace.cutCount++
		}
	}
	if !state.NeedsCommand(0) {
		return
	}
	if !trace.hasClosedLoop {
		trace.firstLoopSteps++
	}
	hadTail := trace.hasTail
	trace.hasTail = state.Players[0].Tail.Len() > 0
	switch {
	case hadTail && !trace.hasTail:
		trace.hasClosedLoop = true
	case !trace.hasTail:
		trace.idleSteps++
	}
}

// measureOutcome averages the first playoutCount playouts of move, in a game that ends at endTick.
func (r *outcomeRecorder) measureOutcome(move world.Direction, playoutCount, endTick int) (o outcome) {
	r.position.Update(r.root)
	reward := eval.NewReward(r.position, 0, endTick)
	addToMean := func(mean *float64, value int) { *mean += float64(value) / float64(playoutCount) }
	for _, trace := range r.traces[move][:playoutCount] {
		state, player := trace.lastState, &trace.lastState.Players[0]
		r.position.Update(state)
		o.reward.AddScaled(new(reward.SplitGain(r.position)), 1/float32(playoutCount))
		addToMean(&o.firstLoopSteps, trace.firstLoopSteps)
		addToMean(&o.idleSteps, trace.idleSteps)
		addToMean(&o.cutCount, trace.cutCount)
		addToMean(&o.scoredPoints, player.Score-r.root.Players[0].Score)
		for seat := 1; seat < len(state.Players); seat++ {
			opponent, rootTerritory := &state.Players[seat], &r.root.Players[seat].Territory
			if !opponent.Alive && opponent.KilledBy == 0 {
				addToMean(&o.killCounts[seat], 1)
			}
			addToMean(&o.enemyCells, player.Territory.IntersectionCount(rootTerritory)+player.Tail.Set.IntersectionCount(rootTerritory))
			addToMean(&o.lostCells[seat], opponent.Territory.IntersectionCount(&r.root.Players[0].Territory))
		}
		if player.Alive && state.Tick < endTick {
			addToMean(&o.openLoopPoints, int(r.position.Points()[0])-player.Score)
			addToMean(&o.nearbyPoints, countNearbyPoints(state))
		}
	}
	return o
}

// countNearbyPoints returns the points for claiming every cell within nearbySteps of player 0's head.
func countNearbyPoints(state *world.State) int {
	player := &state.Players[0]
	cellCount, enemyCellCount := 0, 0
	for y := max(player.Cell.Y()-nearbySteps, 0); y <= min(player.Cell.Y()+nearbySteps, state.Rows-1); y++ {
		columnRadius := nearbySteps - max(y-player.Cell.Y(), player.Cell.Y()-y)
		claimable := world.ColumnMask(player.Cell.X(), columnRadius) & state.RowMask() &^ player.Territory.Rows()[y]
		cellCount += bits.OnesCount64(claimable)
		for seat := 1; seat < len(state.Players); seat++ {
			enemyCellCount += bits.OnesCount64(claimable & state.Players[seat].Territory.Rows()[y])
		}
	}
	return state.Scores.ClaimPoints(cellCount, enemyCellCount)
}
