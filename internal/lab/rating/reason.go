package rating

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"paperio/world"
)

// Reason identifies the main cause of a mistake's loss in JSON. It is empty if no cause was found.
type Reason string

// The reasons. docs/review.md defines each one.
const (
	Disconnected Reason = "was disconnected"
	NoCommand    Reason = "stood still"
	HitBorder    Reason = "ran into the border"
	HitOwnTail   Reason = "ran into its own tail"
	Fatal        Reason = "made its death unavoidable"

	LostSafeRoute Reason = "lost its safe way home"
	RaisedRisk    Reason = "walked into danger"
	LeftLoopOpen  Reason = "left a tail open at the end"

	MissedCut    Reason = "passed up a cut"
	MissedKill   Reason = "missed a kill"
	MissedBonus  Reason = "passed up a bonus"
	TookSlowdown Reason = "headed for a slowdown"
	MisaimedSaw  Reason = "fired a saw in a worse direction"
	HitBySaw     Reason = "was hit by a saw"

	LostTerritory  Reason = "left its territory undefended"
	ConcededPoints Reason = "let an opponent score"

	ClosedEarly      Reason = "closed early"
	ClosedLate       Reason = "stayed out too long"
	StayedIdle       Reason = "stayed at home"
	FewerEnemyCells  Reason = "took fewer enemy cells"
	LowerScoringLoop Reason = "chose a poorer loop"
	LowerScoringArea Reason = "moved to a lower-scoring area"
)

// reasonTexts has the display text of each reason whose JSON value is too imprecise to display.
// The JSON values must not change, for backward compatibility.
var reasonTexts = map[Reason]string{
	HitBorder:        "left the board",
	HitOwnTail:       "crossed its own tail",
	LostSafeRoute:    "lost its safe return route",
	RaisedRisk:       "increased its risk of death",
	MissedCut:        "missed a tail cut",
	MissedBonus:      "missed a bonus",
	TookSlowdown:     "took a slowdown",
	ClosedEarly:      "closed its loop too early",
	ClosedLate:       "closed its loop too late",
	StayedIdle:       "idled in its territory",
	LowerScoringLoop: "chose a lower-scoring loop",
}

// Text returns the reason for display.
func (r Reason) Text() string { return cmp.Or(reasonTexts[r], string(r)) }

// Approximate values in points, used only to rank the causes. They are rounded coefficients of a regression
// that predicts the value of a playout's last position.
const (
	nitroValue, sawValue, sawHitValue, slowdownCost = 30, 30, 40, 100
	idleStepCost                                    = 2
	scoredPointValue                                = 0.4  // per point that is already scored instead of pending in an unclosed loop
	nearbyPointValue                                = 0.15 // per point of outcome.nearbyPoints
)

const (
	// An event, such as a kill, or a difference in points is selected as a mistake's reason if it accounts for at least majorLossFraction of the loss.
	majorLossFraction = 1.0 / 3
	// Otherwise the reason is the largest cause of any kind, if it accounts for at least minorLossFraction of the loss.
	minorLossFraction = 0.1
	// A difference between two moves' measurements is ignored if it is below minStepDifference steps or minCellDifference cells.
	minStepDifference, minCellDifference = 2, 2
)

// cause is one difference between the playouts of the played move and those of the better move.
// Its points field is the part of the loss that the difference accounts for.
type cause struct {
	points float64
	reason Reason
	detail string
}

// findCause returns the cause that accounts for at least minLossFraction of loss, or the zero value if there is none. The order
// of precedence is: an event such as a kill, a difference in points, a difference in the playouts' last positions.
func (e *evidence) findCause(loss, minLossFraction float64) cause {
	if e.isLoopOpenAtEnd() {
		return cause{reason: LeftLoopOpen, detail: fmt.Sprintf("the game ends in %d ticks", e.sampler.bot.Scorer().Horizon().CloseDeadline)}
	}
	eventCauses, pointCauses := e.listEventCauses(), []cause{e.findOwnPointsCause(), e.findConcededPointsCause()}
	for _, causes := range [][]cause{eventCauses, pointCauses} {
		if c := findLargestCause(causes); c.points >= majorLossFraction*loss {
			return c
		}
	}
	if c := findLargestCause(slices.Concat(eventCauses, pointCauses, e.listPositionCauses())); c.points >= minLossFraction*loss {
		return c
	}
	return cause{}
}

func findLargestCause(causes []cause) cause {
	return slices.MaxFunc(causes, func(a, b cause) int { return cmp.Compare(a.points, b.points) })
}

// newCause returns a cause whose detail gives each row's value for the played move and for the better move.
func (e *evidence) newCause(points float64, reason Reason, rows ...Row) cause {
	var parts []string
	for _, row := range rows {
		parts = append(parts, fmt.Sprintf("%s: %s instead of %s", row.Name, formatMean(row.Played), formatMean(row.Better)))
	}
	return cause{points, reason, fmt.Sprintf("in %d steps, %s", e.sampler.stepCount, strings.Join(parts, "; "))}
}

// formatMean rounds value to a whole number if its magnitude is 10 or more, and otherwise to one decimal.
func formatMean(value float64) string {
	if math.Abs(value) >= 10 {
		value = math.Round(value)
	}
	return fmt.Sprint(RoundToTenth(value))
}

// hasTailAfterMove reports whether the bot has a tail after the played move.
func (e *evidence) hasTailAfterMove() bool {
	player := &e.view.Players[0]
	return player.Tail.Len() > 0 || !player.Territory.Has(player.Cell+e.played.Offset())
}

// isLoopOpenAtEnd reports whether the played move is riskier than the better move,
// and leaves a tail whose route cannot reach the bot's territory before the game ends.
func (e *evidence) isLoopOpenAtEnd() bool {
	routeTicks := world.Ticks(len(e.playedOption.Route)) * e.view.StepTicks(e.view.Players[0].Speed)
	return e.playedOption.Risk > e.betterOption.Risk && e.hasTailAfterMove() && routeTicks > e.sampler.bot.Scorer().Horizon().CloseDeadline
}

// findRiskCause combines the risk of death in the playouts with the penalty for having no safe return route.
func (e *evidence) findRiskCause() cause {
	deathPoints := e.getDeathPoints()
	if e.computeRiskCost() <= 0 {
		return e.newCause(deathPoints.Difference(), RaisedRisk, deathPoints)
	}
	points := e.computeRiskCost() + max(deathPoints.Difference(), 0)
	detail := fmt.Sprintf("its safest route returns %d ticks too late to be safe", e.playedOption.Risk)
	if IsDeadEnd(e.playedOption.Risk) {
		detail = "no route returns to its territory"
	}
	if e.hasTailAfterMove() && e.betterOption.Risk == 0 {
		return cause{points, LostSafeRoute, detail}
	}
	return cause{points, RaisedRisk, detail}
}

func (e *evidence) listEventCauses() []cause {
	nitro, slowdown, saw := e.getPickups(world.Nitro), e.getPickups(world.Slowdown), e.getPickups(world.Saw)
	hitsDealt, hitsTaken := e.getSawHitsDealt(), e.getSawHitsTaken()
	sawCause := e.newCause(sawHitValue*hitsDealt.Difference(), MisaimedSaw, hitsDealt)
	if saw.Played < saw.Better/2 {
		sawCause = e.newCause(sawValue*saw.Difference()+sawCause.points, MissedBonus, saw, hitsDealt)
	}
	return []cause{
		e.findRiskCause(), e.findKillCause(), sawCause,
		e.newCause(nitroValue*nitro.Difference(), MissedBonus, nitro),
		e.newCause(-slowdownCost*slowdown.Difference(), TookSlowdown, slowdown),
		e.newCause(-sawHitValue*hitsTaken.Difference(), HitBySaw, hitsTaken),
	}
}

func (e *evidence) findKillCause() cause {
	kills := e.findLargestRow(func(seat int) Row {
		return e.newRow("kills of seat "+e.view.Players[seat].Key, func(m *moveEvidence) float64 { return m.killCounts[seat] })
	})
	if RoundToTenth(kills.Better) <= RoundToTenth(kills.Played) {
		return cause{}
	}
	cutCount, reason := e.moves[1].cutCount-e.moves[0].cutCount, MissedKill
	if cutCount >= kills.Difference()/2 {
		reason = MissedCut
	}
	return e.newCause(e.getKillPoints().Difference()+cutCount*float64(e.view.Scores.LineKill), reason, kills)
}

// findOwnPointsCause returns the cause for the difference in the bot's own points.
// Its reason states how the loops of the two moves differ.
func (e *evidence) findOwnPointsCause() cause {
	points, loopSteps, idleSteps, enemyCells := e.getOwnPoints(), e.getFirstLoopSteps(), e.getIdleSteps(), e.getEnemyCells()
	hasTail := e.view.Players[0].Tail.Len() > 0
	switch {
	case hasTail && loopSteps.Difference() >= minStepDifference:
		return e.newCause(points.Difference(), ClosedEarly, points, loopSteps)
	case hasTail && -loopSteps.Difference() >= minStepDifference:
		return e.newCause(points.Difference(), ClosedLate, points, loopSteps)
	case -idleSteps.Difference() >= minStepDifference:
		return e.newCause(points.Difference(), StayedIdle, points, idleSteps)
	case enemyCells.Difference() >= minCellDifference:
		return e.newCause(points.Difference(), FewerEnemyCells, points, enemyCells)
	}
	return e.newCause(points.Difference(), LowerScoringLoop, points)
}

// findConcededPointsCause returns the cause for the opponent that gains the most points from the played move.
func (e *evidence) findConcededPointsCause() (largest cause) {
	for seat := 1; seat < len(e.view.Players); seat++ {
		points := e.getConcededPoints(seat)
		lostCells := e.newRow("cells lost to it", func(m *moveEvidence) float64 { return m.lostCells[seat] })
		switch {
		case points.Difference() <= largest.points:
		case -lostCells.Difference() >= minCellDifference:
			largest = e.newCause(points.Difference(), LostTerritory, points, lostCells)
		default:
			largest = e.newCause(points.Difference(), ConcededPoints, points)
		}
	}
	return largest
}

// listPositionCauses returns the causes that account for points expected after the end of the playouts.
func (e *evidence) listPositionCauses() []cause {
	nearbyPoints, idleSteps, scoredPoints, openLoopPoints := e.getNearbyPoints(), e.getIdleSteps(), e.getScoredPoints(), e.getOpenLoopPoints()
	return []cause{
		e.newCause(nearbyPointValue*nearbyPoints.Difference(), LowerScoringArea, nearbyPoints),
		e.newCause(-idleStepCost*idleSteps.Difference(), StayedIdle, idleSteps),
		e.newCause(scoredPointValue*min(scoredPoints.Difference(), -openLoopPoints.Difference()), ClosedLate, scoredPoints, openLoopPoints),
	}
}

// findLargestRow calls getRow for each opponent's seat, and returns the row with the largest Difference.
// It returns a zero Row if no Difference is positive.
func (e *evidence) findLargestRow(getRow func(seat int) Row) (largest Row) {
	for seat := 1; seat < len(e.view.Players); seat++ {
		if row := getRow(seat); row.Difference() > largest.Difference() {
			largest = row
		}
	}
	return largest
}
