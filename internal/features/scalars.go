package features

import (
	"paperio/internal/returnpath"
	"paperio/world"
)

const (
	detailedOpponentCount = 3  // the number of nearest opponents that get additional inputs, such as those of encodeInteraction
	maxEncodedSteps       = 12 // the upper bound, in steps, to which distances and times are clamped
	maxEncodedPoints      = 400
)

// The number of inputs for one item of each kind.
const (
	moveInputCount        = 21
	opponentInputCount    = 10
	interactionInputCount = 19
	bonusInputCount       = 6
)

func (e *encoder) encodeMoves() {
	for i := range e.moves {
		e.writeOptional(moveInputCount, e.moves[i].legal, func() { e.encodeMove(&e.moves[i]) })
	}
}

func (e *encoder) encodeOpponents() {
	weights := e.computeOpponentWeights(e.me.seat)
	for i, o := range e.opponents {
		e.encodeOpponent(o, weights[o.seat])
		if i < detailedOpponentCount {
			e.writeOptional(interactionInputCount, true, func() { e.encodeInteraction(o) })
		}
	}
}

func (e *encoder) encodeBonuses() {
	for kind := range world.BonusKindCount {
		bonus := e.findNearestBonus(kind)
		e.writeOptional(bonusInputCount, bonus != world.NoCell, func() { e.encodeBonus(bonus) })
	}
}

func (e *encoder) encodeSelf() {
	me := e.me
	e.writeFloat(1) // a constant input, whose weights act as the biases
	e.writeBool(me.Tail.Len() > 0)
	e.writeScaled(me.Tail.Len(), 12, 48)
	e.writeScaled(me.path.Points, 60, maxEncodedPoints)
	e.writeScaled(me.territorySize, 100, 400)
	e.writeFloat(20 / float32(8+me.territorySize))
	threatenedCount := me.Territory.IntersectionCount(&e.enemyClaims)
	e.writeScaled(threatenedCount, 20, 100)
	e.writeFloat(2 * float32(threatenedCount) / float32(max(me.territorySize, 1)))
	e.writeScaled(me.path.CountClaimedIn(&e.enemyClaims), 8, 40)
	e.writeTicks(me.cutTime)
	e.writeScaled(me.RemainingSteps(world.Nitro), 15, 50)
	e.writeScaled(me.RemainingSteps(world.Slowdown), 15, 50)
	e.writeCellOffset(me.tailStart())
}

func (e *encoder) encodeLines() {
	for _, d := range e.listRelativeDirections() {
		e.encodeLine(d)
	}
}

// encodeLine writes the inputs for the cells in a straight line from the head in direction d.
func (e *encoder) encodeLine(d world.Direction) {
	me := e.me
	var edgeDistance, boundaryDistance, enemyCellCount, tailExtent int
	onTerritory := me.Territory.Has(me.Cell)
	for c := e.state.Neighbor(me.Cell, d); c != world.NoCell && edgeDistance < 2*maxEncodedSteps; c = e.state.Neighbor(c, d) {
		edgeDistance++
		if boundaryDistance == 0 && me.Territory.Has(c) != onTerritory {
			boundaryDistance = edgeDistance
		}
		if edgeDistance <= maxEncodedSteps && e.enemyTerritory.Has(c) {
			enemyCellCount++
		}
	}
	for _, c := range me.Tail.Cells {
		tailExtent = max(tailExtent, (c.X()-me.Cell.X())*d.DX()+(c.Y()-me.Cell.Y())*d.DY())
	}
	e.writeScaled(edgeDistance, 12, 2*maxEncodedSteps)
	e.writeFloat(2 / float32(1+edgeDistance))
	e.writeFloat(float32(min(boundaryDistance, 1)) * 6 / float32(3+boundaryDistance))
	e.writeScaled(enemyCellCount, 6, maxEncodedSteps)
	e.writeScaled(tailExtent, 5, 20)
}

func (e *encoder) encodeGame() {
	stepTicks, lead := e.state.StepTicks(e.state.Speed), 1<<30
	for _, o := range e.opponents {
		lead = min(lead, e.me.points()-o.points())
	}
	e.writeScaled(lead, 500, 1000)
	e.writeScaled(world.MaxPlayers-1-len(e.opponents), 1, 4)
	e.writeScaled(e.state.Cols*e.state.Rows-e.owned.Count(), 400, 900)
	e.writeScaled(30-min(int(e.horizon.CloseDeadline/stepTicks), 30), 12, 30)
	e.writeScaled(120-min(int(e.horizon.End/stepTicks), 120), 60, 120)
}

func (e *encoder) encodeMove(m *move) {
	me := e.me
	e.writeFloat(1)
	e.writeBool(m.safe)
	e.writeBool(me.Territory.Has(m.cell) && me.Tail.Len() > 0)
	e.writeBool(e.enemyClaims.Has(m.cell))
	e.writeScaled(e.countStepsFromOpponents(m.cell), 6, maxEncodedSteps)
	if !m.path.Found() {
		return
	}
	pathEnd := m.path.LastCell()
	e.writeScaled(len(m.path.Cells)-1, 5, 20)
	e.writeScaled(m.path.Points-me.path.Points, 12, 60)
	e.writeScaled(m.path.Points-me.path.Points, 60, maxEncodedPoints)
	e.writeTicks(m.slack)
	e.writeBool(m.slack >= 0 && m.slack < me.stepTicks)
	e.writeBool(m.slack >= me.stepTicks && m.slack < 2*me.stepTicks)
	e.writeCellOffset(pathEnd)
	e.writeScaled(e.countStepsFromOpponents(pathEnd), 6, maxEncodedSteps)
	e.writeBool(e.enemyClaims.Has(pathEnd))
	e.writeScaled(m.path.CountClaimedIn(&e.enemyClaims), 8, 40)
	e.writeScaled(m.path.ClaimedCount-me.path.ClaimedCount, 4, 16)
	var enclosedPathEndCount, enclosedHeadCount, enclosedExitCellCount int
	for _, o := range e.opponents {
		if o.closeTime < world.Never && m.path.Claim.Has(o.path.LastCell()) {
			enclosedPathEndCount++
		}
		if m.path.Claim.Has(o.nextCell) {
			enclosedHeadCount++
		}
		if m.path.Claim.Has(o.exitCell) {
			enclosedExitCellCount++
		}
	}
	e.writeScaled(2*enclosedPathEndCount, 1, 2)
	e.writeScaled(2*enclosedHeadCount, 1, 2)
	e.writeScaled(2*enclosedExitCellCount, 1, 2)
	e.writeScaled(countRemainingCellsNear(&e.enemyTerritory, &m.path.Claim, pathEnd, 5), 25, 100)
}

func (e *encoder) encodeOpponent(o *player, weight float32) {
	right, ahead := e.getRelativeOffset(o.nextCell)
	e.writeFloat(8 / float32(4+abs(right)+abs(ahead)))
	e.writeScaled(right, 10, 24)
	e.writeScaled(ahead, 10, 24)
	right, ahead = e.rotateOffset(o.heading.DX(), o.heading.DY())
	e.writeFloat(float32(right))
	e.writeFloat(float32(ahead))
	e.writeScaled(o.path.Points, 80, maxEncodedPoints)
	e.writeScaled(len(o.path.Cells), 6, 20)
	e.writeFloat(4 * weight)
	e.writeFloat(2 * float32(e.me.stepTicks-o.stepTicks) / float32(e.me.stepTicks))
	e.writeScaled(o.path.CountClaimedIn(&e.me.Territory), 15, 80)
}

// encodeInteraction writes the relative position of opponent o, and the threats between o and the player.
func (e *encoder) encodeInteraction(o *player) {
	me := e.me
	right, ahead := e.getRelativeOffset(o.nextCell)
	distance := abs(right) + abs(ahead)
	e.writeFloat(4 * float32(right) / float32(2+distance*distance/4))
	e.writeFloat(4 * float32(ahead) / float32(2+distance*distance/4))
	headingRight, headingAhead := e.rotateOffset(o.heading.DX(), o.heading.DY())
	e.writeFloat(-1.5 * float32(right*headingRight+ahead*headingAhead) / float32(max(distance, 1)))
	e.writeFloat(float32(o.waitTicks) / float32(o.stepTicks))
	e.writeScaled(o.Tail.Len(), 12, 48)
	e.writeScaled(o.Tail.Len()-me.Tail.Len(), 3, 3)
	e.writeFloat(20 / float32(8+o.territorySize))
	e.writeTicks(o.tailArrivals[me.seat])
	e.writeScaled(me.path.CountClaimedIn(&o.Territory), 15, 80)
	e.writeBool(o.Territory.Has(me.Cell))
	if o.closeTime == world.Never {
		return
	}
	e.writeFloat(1)
	e.writeTicks(me.tailArrivals[o.seat] - o.closeTime)
	e.writeTicks(o.cutTime - o.closeTime)
	e.writeTicks(o.closeTime - min(me.closeTime, me.computeTimeAfterSteps(returnpath.MaxSteps)))
	e.writeCellOffset(o.path.LastCell())
	e.writeCellOffset(o.tailStart())
	e.writeFloat(2 * boolToFloat(o.path.Claim.Has(me.Cell)))
}

func (e *encoder) encodeBonus(c world.Cell) {
	right, ahead := e.getRelativeOffset(c)
	distance := float32(abs(right) + abs(ahead))
	e.writeFloat(8 / (3 + distance))
	e.writeFloat(12 * float32(right) / (4 + distance*distance))
	e.writeFloat(12 * float32(ahead) / (4 + distance*distance))
	e.writeFloat(8 / float32(3+e.countStepsFromOpponents(c)))
	e.writeFloat(2 * boolToFloat(e.me.path.Claim.Has(c)))
	e.writeFloat(2 * boolToFloat(e.enemyClaims.Has(c)))
}

func (e *encoder) findNearestBonus(kind world.BonusKind) world.Cell {
	nearest := world.NoCell
	for _, bonus := range e.state.Bonuses {
		if bonus.Kind == kind && (nearest == world.NoCell || bonus.Cell.Distance(e.me.Cell) < nearest.Distance(e.me.Cell)) {
			nearest = bonus.Cell
		}
	}
	return nearest
}

// countStepsFromOpponents returns the minimum number of steps in which an opponent can reach c.
func (e *encoder) countStepsFromOpponents(c world.Cell) int {
	steps := 2 * maxEncodedSteps
	for _, o := range e.opponents {
		steps = min(steps, o.countStepsTo(c))
	}
	return steps
}
