package features

import (
	"paperio/internal/returnpath"
	"paperio/world"
)

const (
	attackInputCount    = 6
	targetOpponentCount = 2 // the number of nearest opponents that encodeTargets covers
	targetInputCount    = 5
	maxGameSteps        = 420 // the cap on the encoded number of remaining steps
)

// encodeTimeAndStyles writes the number of remaining steps, and each opponent's entry of Position.Styles.
func (e *encoder) encodeTimeAndStyles() {
	e.writeScaled(int(e.horizon.End/e.state.StepTicks(e.state.Speed)), 200, maxGameSteps)
	for _, o := range e.opponents {
		e.writeFloat(2*e.Styles[o.seat] - 1)
	}
}

func (e *encoder) encodeAttacks() {
	for i := range e.moves {
		m := &e.moves[i]
		e.writeOptional(attackInputCount, m.legal && e.me.isLoopClosedBy(&m.path), func() { e.encodeAttack(&m.path) })
	}
}

// encodeAttack writes the effect on one opponent, the victim, if the player closes its loop along path. An opponent is cut off
// if that loop captures the last cell of the opponent's return path. The victim is chosen among the nearest opponents,
// first by whether it is cut off, and then by the fraction of its territory that it loses.
func (e *encoder) encodeAttack(path *returnpath.Path) {
	var victim *player
	var isCutOff bool
	var lostFraction float32
	for _, o := range e.getNearestOpponents(detailedOpponentCount) {
		capturedFraction := float32(path.CountClaimedIn(&o.Territory)) / float32(max(o.territorySize, 1))
		cutsOff := o.closeTime < world.Never && path.Claim.Has(o.path.LastCell())
		if cutsOff && !isCutOff || cutsOff == isCutOff && capturedFraction > lostFraction {
			victim, isCutOff, lostFraction = o, cutsOff, capturedFraction
		}
	}
	if victim == nil {
		return
	}
	e.writeFloat(2 * lostFraction)
	e.writeFloat(4 / (2 + float32((1-lostFraction)*float32(victim.territorySize))))
	if !isCutOff {
		return
	}
	endTime := e.me.computeTimeAfterSteps(len(path.Cells))
	e.writeTicks(victim.closeTime - endTime)
	closeTime := e.computeCloseTimeWithout(victim, &path.Claim)
	e.writeTicks(closeTime - victim.closeTime)
	tailDistance := world.MaxCells
	for _, c := range victim.Tail.Cells {
		tailDistance = min(tailDistance, c.Distance(path.LastCell()))
	}
	cutTime := min(endTime+world.Ticks(tailDistance)*e.me.stepTicks, victim.cutTime+e.me.computeTimeAfterSteps(maxEncodedSteps))
	e.writeTicks(closeTime - cutTime)
	e.writeFloat(2 * boolToFloat(endTime < victim.closeTime && cutTime < closeTime))
}

// computeCloseTimeWithout returns the time at which opponent o can close its loop if it loses the cells in capturedCells.
func (e *encoder) computeCloseTimeWithout(o *player, capturedCells *world.Set) world.Ticks {
	var remainingRows [world.MaxSide]uint64
	remaining := remainingRows[:e.state.Rows]
	for y, territoryRow := range o.Territory.Rows() {
		remaining[y] = territoryRow &^ capturedCells.Rows()[y]
	}
	path := &e.detour
	path.Cells = path.Cells[:0]
	e.finder.SearchState = o.searchStart
	e.finder.Find(path, remaining, o.nextCell, o.Direction, returnpath.MaxSteps/2, returnpath.NoSafetyConstraint)
	if !path.Found() {
		return o.computeTimeAfterSteps(returnpath.MaxSteps)
	}
	return o.computeTimeAfterSteps(len(path.Cells) - 1)
}

func (e *encoder) encodeTargets() {
	for _, o := range e.getNearestOpponents(targetOpponentCount) {
		e.writeOptional(targetInputCount, true, func() { e.encodeTarget(o) })
	}
}

// encodeTarget writes opponent o's distance to the border, and three counts of territory cells: o's cells near o's head,
// the encoded player's cells near o's head, and o's cells near the end of o's return path.
func (e *encoder) encodeTarget(o *player) {
	x, y := o.nextCell.X(), o.nextCell.Y()
	edgeDistanceX, edgeDistanceY := min(x, e.state.Cols-1-x), min(y, e.state.Rows-1-y)
	e.writeFloat(3 / float32(2+min(edgeDistanceX, edgeDistanceY)))
	e.writeFloat(4 / float32(2+edgeDistanceX+edgeDistanceY))
	e.writeScaled(countCellsNear(&o.Territory, o.nextCell, 3), 12, 25)
	e.writeScaled(countCellsNear(&e.me.Territory, o.nextCell, 3), 12, 25)
	if o.closeTime < world.Never {
		e.writeFloat(4 / float32(1+countCellsNear(&o.Territory, o.path.LastCell(), 3)))
	}
}
