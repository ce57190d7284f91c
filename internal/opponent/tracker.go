package opponent

import (
	"slices"

	"paperio/eval"
	"paperio/internal/features"
	"paperio/world"
)

const (
	// maxGapSteps is the longest interval, in steps, between two views (states that the bot receives) for which the
	// intervening moves can be inferred. A step is the time of a move by one cell.
	maxGapSteps = 2
	// maxDecisionCount limits the number of opponents' moves that are compared with the predictions for one view. The limit is not reached at normal speeds.
	maxDecisionCount = 4 * world.MaxPlayers
	maxRecordCount   = world.MaxPlayers
)

// Config holds the evaluator of each Predictor. The evaluators must be distinct instances.
type Config struct {
	Model, Policy eval.Evaluator
	// Classic is nil to disable ByClassic. See NewClassicEvaluator.
	Classic eval.Evaluator
	// ClassicSteps is the greatest distance from the bot, in steps, at which Classic predicts an opponent.
	ClassicSteps int
	// CheckInterval is the interval, in moves, at which an opponent's moves are compared with the predictions
	// after its Record.LogOdds have converged. Before convergence, every move is compared.
	CheckInterval int
}

// decision is one observed move of an opponent. Its index in Tracker.decisions is also its position's index in each evaluator.
type decision struct {
	record     *Record
	seat       int
	playedMove world.Direction
}

// Tracker stores a Record for each opponent, and updates the records from the bot's successive views.
type Tracker struct {
	evaluators    []eval.Evaluator // by Predictor
	classicSteps  int
	checkInterval int
	records       []Record
	state         *world.State // the previous view; collectDecisions advances it
	position      *eval.Position
	decisions     []decision
}

// NewTracker allocates a tracker for one game on board.
func NewTracker(board world.Board, config Config) *Tracker {
	t := &Tracker{
		evaluators:   []eval.Evaluator{ByModel: config.Model, ByPolicy: config.Policy},
		classicSteps: config.ClassicSteps, checkInterval: config.CheckInterval,
		state: world.NewState(board), position: features.NewPosition(board),
		records: make([]Record, 0, maxRecordCount), decisions: make([]decision, 0, maxDecisionCount),
	}
	if config.Classic != nil {
		t.evaluators = append(t.evaluators, config.Classic)
	}
	return t
}

// Record returns the record of the opponent with key, and creates it on first use.
func (t *Tracker) Record(key string) *Record {
	for i := range t.records {
		if t.records[i].Key == key {
			return &t.records[i]
		}
	}
	if len(t.records) == maxRecordCount {
		t.records = t.records[:0] // only malformed input has more keys than seats
	}
	t.records = append(t.records, Record{Key: key})
	return &t.records[len(t.records)-1]
}

// Records returns a copy of all records.
func (t *Tracker) Records() []Record { return slices.Clone(t.records) }

// SetRecords replaces all records, which must pass ValidateRecords, and discards the previous view.
func (t *Tracker) SetRecords(records []Record) {
	t.records = append(t.records[:0], records...)
	t.state.Players = t.state.Players[:0]
}

// Styles returns the value of eval.Position.Styles for view.
func (t *Tracker) Styles(view *world.State) (styles features.SeatValues) {
	styles[0] = features.PolicyStyle
	for seat := 1; seat < len(view.Players); seat++ {
		styles[seat] = t.Record(view.Players[seat].Key).Style()
	}
	return styles
}

// SelectEvaluator returns the evaluator of the best-fitting predictor for the opponent in seat.
// ByClassic is slow, so ByModel replaces it if the opponent is more than Config.ClassicSteps steps from the bot.
func (t *Tracker) SelectEvaluator(view *world.State, seat int) eval.Evaluator {
	opponent := &view.Players[seat]
	predictor := t.Record(opponent.Key).selectPredictor(len(t.evaluators))
	if predictor == ByClassic && opponent.Cell.Distance(view.Players[0].Cell) > t.classicSteps {
		predictor = ByModel
	}
	return t.evaluators[predictor]
}

// Observe updates the records from the moves that led from the previous view to view.
func (t *Tracker) Observe(view *world.State, horizon world.Horizon) {
	elapsedTicks := world.Ticks(view.Tick - t.state.Tick)
	if len(t.state.Players) > 0 && elapsedTicks > 0 && elapsedTicks <= maxGapSteps*view.StepTicks(view.Speed) {
		t.collectDecisions(view, horizon)
		t.updateRecords()
	}
	t.state.CopyFrom(view)
}

// collectDecisions fills t.decisions by simulating the game from the previous view to view. Comparing the two views is not
// enough, because an opponent at a different speed than the bot moves at ticks for which the bot receives no view.
func (t *Tracker) collectDecisions(view *world.State, horizon world.Horizon) {
	for _, evaluator := range t.evaluators {
		evaluator.Reset()
	}
	t.decisions = t.decisions[:0]
	state := t.state
	t.position.Styles = t.Styles(state)
	for state.Tick < view.Tick && !state.IsOver() && len(t.decisions)+world.MaxPlayers <= maxDecisionCount {
		firstDecisionIndex := len(t.decisions)
		var commands [world.MaxPlayers]world.Direction
		for seat := range state.Players {
			commands[seat] = inferCommand(state, seat, view)
			if seat > 0 && commands[seat] != world.NoDirection {
				t.addDecision(seat, commands[seat])
			}
		}
		t.requestEvaluations(t.decisions[firstDecisionIndex:], horizon)
		for seat := range state.Players {
			state.Players[seat].Steer(commands[seat])
		}
		state.AdvanceToNextMove(view.Tick, nil)
	}
}

// addDecision increments Record.ObservedCount for seat. It appends the move to t.decisions unless Config.CheckInterval skips that move.
func (t *Tracker) addDecision(seat int, playedMove world.Direction) {
	record := t.Record(t.state.Players[seat].Key)
	record.ObservedCount++
	if !record.hasConverged(len(t.evaluators)) || record.ObservedCount%t.checkInterval == 0 {
		t.decisions = append(t.decisions, decision{record, seat, playedMove})
	}
}

// requestEvaluations adds t.state to every evaluator, once for each of decisions.
func (t *Tracker) requestEvaluations(decisions []decision, horizon world.Horizon) {
	if len(decisions) > 0 {
		t.position.Update(t.state)
	}
	for _, decision := range decisions {
		for _, evaluator := range t.evaluators {
			evaluator.Add(t.position, decision.seat, horizon)
		}
	}
}

// inferCommand returns the command that moves the player in seat from its cell in state to its cell in laterView.
// It returns NoDirection if seat needs no command in state, or if the two cells are neither equal nor adjacent.
func inferCommand(state *world.State, seat int, laterView *world.State) world.Direction {
	laterSeat := laterView.FindSeat(state.Players[seat].Key)
	if !state.NeedsCommand(seat) || laterSeat < 0 {
		return world.NoDirection
	}
	startCell, laterPlayer := state.Players[seat].Cell, &laterView.Players[laterSeat]
	if laterPlayer.Cell == startCell {
		return laterPlayer.Direction
	}
	for direction := range world.Directions {
		if state.Neighbor(startCell, direction) == laterPlayer.Cell {
			return direction
		}
	}
	return world.NoDirection
}

func (t *Tracker) updateRecords() {
	for _, evaluator := range t.evaluators {
		evaluator.Run()
	}
	for i, decision := range t.decisions {
		record, model := decision.record, t.evaluators[ByModel].Output(i)
		if model.MoveIndex(decision.playedMove) < 0 || model.IsForced() {
			continue
		}
		record.CheckedCount++
		if selected := t.evaluators[record.selectPredictor(len(t.evaluators))].Output(i); selected.Directions[selected.BestMove()] == decision.playedMove {
			record.CorrectCount++
		}
		for predictor, evaluator := range t.evaluators {
			record.updateLogOdds(Predictor(predictor), evaluator.Output(i).Probability(decision.playedMove), model.Probability(decision.playedMove))
		}
	}
}
