package features

import "paperio/world"

// The side lengths, in cells, of the full-resolution maps (one input for each cell) of input version 6.
const (
	territoryDetailSide  = 15
	enemyClaimDetailSide = 11
	nearDetailSide       = 9
)

// The number of one-hot bins for each quantity. Each bin is one step wide.
const (
	slackBinCount    = 7
	pathBinCount     = 8
	distanceBinCount = 12
	// binnedOpponentCount is the number of nearest opponents whose quantities are binned.
	binnedOpponentCount = 2

	tailCutBinInputCount = MoveCount*(slackBinCount+pathBinCount) + binnedOpponentCount*(distanceBinCount+slackBinCount)
)

// countRingCells returns the number of cells in a square of side length outerSide that lie outside a centered square of side length innerSide.
func countRingCells(outerSide, innerSide int) int { return outerSide*outerSide - innerSide*innerSide }

// drawRing encodes set with one input for each cell of the square of side length outerSide around the player's head.
// It omits the centered square of side length innerSide, which an earlier input version already encodes.
func (e *encoder) drawRing(set *world.Set, outerSide, innerSide int) {
	var square [territoryDetailSide * territoryDetailSide]float32
	e.fillCells(e.newMapLayout(square[:], outerSide), set, outerSide)
	ring, border := e.reserveInputs(countRingCells(outerSide, innerSide)), (outerSide-innerSide)/2
	for y := range outerSide {
		row := square[y*outerSide:][:outerSide]
		if y >= border && y < outerSide-border {
			ring, row = ring[copy(ring, row[:border]):], row[outerSide-border:]
		}
		ring = ring[copy(ring, row):]
	}
}

// drawNearHeads writes a square map of side length nearDetailSide around the player's head, and marks each opponent's head in it.
func (e *encoder) drawNearHeads() {
	const side, radius = nearDetailSide, nearDetailSide / 2
	cells := e.reserveInputs(side * side)
	for _, opponent := range e.opponents {
		if right, ahead := e.getRelativeOffset(opponent.nextCell); max(abs(right), abs(ahead)) <= radius {
			cells[(ahead+radius)*side+right+radius] = 2
		}
	}
}

// writeOneHot writes binCount inputs, and sets the input at index to 1. It clamps index to the valid range.
func (e *encoder) writeOneHot(index, binCount int) {
	e.reserveInputs(binCount)[min(max(index, 0), binCount-1)] = 1
}

// writeSlackBins writes slack as one-hot bins of one step each. Slack is the earliest time at which an opponent
// can cut a tail, minus the time at which its loop closes. The first bin represents any negative value.
func (e *encoder) writeSlackBins(slack world.Ticks) {
	e.writeOneHot(int((slack+e.me.stepTicks)/e.me.stepTicks), slackBinCount)
}

// encodeTailCutBins writes, as one-hot bins, the quantities that determine whether a loop closes before its tail can be cut.
func (e *encoder) encodeTailCutBins() {
	for i := range e.moves {
		m := &e.moves[i]
		e.writeOptional(slackBinCount+pathBinCount, m.path.Found(), func() {
			e.writeSlackBins(m.slack)
			e.writeOneHot(len(m.path.Cells)-1, pathBinCount)
		})
	}
	for _, opponent := range e.getNearestOpponents(binnedOpponentCount) {
		e.writeOneHot(opponent.nextCell.Distance(e.me.Cell)-1, distanceBinCount)
		e.writeOptional(slackBinCount, opponent.closeTime < world.Never, func() { e.writeSlackBins(opponent.cutTime - opponent.closeTime) })
	}
}
