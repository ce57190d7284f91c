package features

import (
	"slices"

	"paperio/internal/returnpath"
	"paperio/world"
)

const (
	enclosureOpponentCount = 2 // the number of nearest opponents that encodeEnclosures covers

	// The number of inputs that one call of encodeEnclosure, encodeOwnEnclosure and encodeThreat writes, respectively.
	enclosureInputCount    = 13
	ownEnclosureInputCount = MoveCount + scenarioCount + 2
	threatInputCount       = MoveCount + 2

	// A victim's remaining territory is counted within remainingTerritoryRadius steps of the end of its return path.
	remainingTerritoryRadius = 5
)

// enclosure is an attacker's shortest loop around the cell where a victim's return path ends. Such a loop is the most common
// cause of death of the contest's bots: a bot extends its territory into an opponent's, and the opponent encloses that extension.
type enclosure struct {
	isCached  bool
	path      returnpath.Path // the loop's cells outside the attacker's territory, followed by its last cell; empty if there is no loop
	firstCell world.Cell      // the cell of the first step, which may be in the attacker's territory
	stepCount int
}

// findEnclosure returns the attacker's enclosure of victim. The result is cached until the next Update.
func (p *Position) findEnclosure(attacker, victim *player) *enclosure {
	loop := &attacker.enclosures[victim.seat]
	if loop.isCached {
		return loop
	}
	loop.isCached, loop.path.Cells = true, loop.path.Cells[:0]
	if victim.path.Found() {
		p.encloser.Find(&loop.path, attacker.Player, victim.path.LastCell())
	}
	if !loop.path.Found() {
		return loop
	}
	loop.firstCell, loop.stepCount = loop.path.Cells[1], len(loop.path.Cells)-1
	pathEnd := loop.path.LastCell()
	loop.path.Cells = append(slices.DeleteFunc(loop.path.Cells, attacker.Territory.Has), pathEnd)
	p.computeClaim(&loop.path, attacker)
	return loop
}

func (e *encoder) encodeEnclosures() {
	for _, o := range e.getNearestOpponents(enclosureOpponentCount) {
		ownLoop, opponentLoop := e.findEnclosure(e.me, o), e.findEnclosure(o, e.me)
		e.writeOptional(enclosureInputCount, ownLoop.path.Found(), func() { e.encodeEnclosure(ownLoop, e.me, o) })
		e.writeOptional(ownEnclosureInputCount, ownLoop.path.Found(), func() { e.encodeOwnEnclosure(ownLoop) })
		e.writeOptional(enclosureInputCount, opponentLoop.path.Found(), func() { e.encodeEnclosure(opponentLoop, o, e.me) })
		e.writeOptional(threatInputCount, opponentLoop.path.Found(), func() { e.encodeThreat(opponentLoop) })
	}
}

// encodeEnclosure writes the time at which loop closes, whether victim can cut loop before that time, and how much territory victim would keep.
func (e *encoder) encodeEnclosure(loop *enclosure, attacker, victim *player) {
	path, closeTime := &loop.path, attacker.computeTimeAfterSteps(loop.stepCount)
	returnTime := victim.computeTimeAfterSteps(len(victim.path.Cells) - 1)
	e.writeFloat(1)
	e.writeFloat(8 / float32(2+loop.stepCount))
	e.writeScaled(loop.stepCount-len(attacker.path.Cells), 5, returnpath.MaxEnclosureSteps)
	e.writeScaled(path.Points-attacker.path.Points, 80, maxEncodedPoints)
	e.writeTicks(closeTime - returnTime)
	e.writeTicks(victim.computeArrivalTime(path.Cells, victim.tailArrivals[attacker.seat]) - closeTime)
	headAfterReturn := newMovingHead(victim.path.LastCell(), world.NoDirection, returnTime, victim.stepTicks)
	e.writeTicks(headAfterReturn.computeArrivalTime(path.Cells, headAfterReturn.computeArrivalTime(attacker.Tail.Cells, world.Never)) - closeTime)
	e.writeBool(path.Claim.Has(victim.nextCell))
	e.writeScaled(victim.Tail.Len()-path.CountClaimedIn(&victim.Tail.Set), 4, 8)
	e.writeFloat(2 * float32(path.CountClaimedIn(&victim.Territory)) / float32(max(victim.territorySize, 1)))
	e.writeFloat(4 / float32(2+countRemainingCellsNear(&victim.Territory, &path.Claim, victim.path.LastCell(), remainingTerritoryRadius)))
	e.writeCellOffset(path.LastCell())
}

// encodeOwnEnclosure writes which move starts loop (the encoded player's enclosure), and whether an opponent can cut loop.
func (e *encoder) encodeOwnEnclosure(loop *enclosure) {
	for i := range e.moves {
		e.writeFloat(boolToFloat(e.moves[i].cell == loop.firstCell) * 8 / float32(2+loop.stepCount))
	}
	e.encodeForecastSlack(loop.path.Cells, loop.stepCount)
	cutTime := e.me.cutTime
	for _, o := range e.getNearestOpponents(detailedOpponentCount) {
		cutTime = o.computeArrivalTime(loop.path.Cells, cutTime)
	}
	e.writeTicks(cutTime - e.me.computeTimeAfterSteps(loop.stepCount))
	e.writeBool(cutTime >= e.me.computeTimeAfterSteps(loop.stepCount))
}

// encodeThreat writes which moves have a return path that ends inside loop (an opponent's enclosure), and the midpoint of loop.
func (e *encoder) encodeThreat(loop *enclosure) {
	for i := range e.moves {
		path := &e.moves[i].path
		e.writeFloat(boolToFloat(path.Found() && loop.path.Claim.Has(path.LastCell())) * 8 / float32(2+loop.stepCount))
	}
	e.writeCellOffset(loop.path.Cells[len(loop.path.Cells)/2])
}
