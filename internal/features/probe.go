package features

import (
	"paperio/internal/returnpath"
	"paperio/world"
)

// segment is a straight run of steps. Its direction is in the player's frame: 0 ahead, 1 right, 2 left and 3 back.
type segment struct{ direction, steps int }

// probeShapes are fixed extensions of the player's current loop. A probe is the simulation of one extension.
// A probe computes the points that the extension would gain, which the map inputs are too coarse to show.
var probeShapes = [...][2]segment{
	{{0, 3}}, {{0, 7}}, {{1, 3}}, {{1, 7}}, {{2, 4}},
	{{0, 3}, {1, 4}}, {{0, 6}, {1, 7}}, {{0, 3}, {2, 4}}, {{1, 4}, {3, 4}},
}

// probeResult is the loop that a probe found, if any.
type probeResult struct {
	cells []world.Cell
	steps int
}

const (
	probeInputCount        = 5
	forecastOpponentCount  = 2 // the number of nearest opponents that encodeForecastSlack covers
	enclosingOpponentCount = 2 // the number of nearest opponents that encodeEncirclements covers
	encirclementInputCount = 5
)

func (e *encoder) encodeProbes() {
	for i, segments := range probeShapes {
		e.writeOptional(probeInputCount, true, func() { e.runProbe(segments, &e.probeResults[i]) })
	}
}

func (e *encoder) encodeEncirclements() {
	for _, o := range e.getNearestOpponents(enclosingOpponentCount) {
		e.encodeEncirclement(o)
	}
}

// runProbe follows each segment until it ends or is blocked, then follows the shortest return path, and encodes that loop.
func (e *encoder) runProbe(segments [2]segment, result *probeResult) {
	me, finder, path := e.me, &e.finder, &e.detour
	directions := e.listRelativeDirections()
	finder.SearchState = me.searchStart
	c, heading, stepsInTerritory, isLoopClosed := me.Cell, me.heading, 0, false
	path.Cells = path.Cells[:0]
	for _, currentSegment := range segments {
		for range currentSegment.steps {
			next := e.state.Neighbor(c, directions[currentSegment.direction])
			if isLoopClosed || next == world.NoCell || !finder.Passable.Has(next) || directions[currentSegment.direction] == heading.Opposite() {
				break
			}
			c, heading = next, directions[currentSegment.direction]
			if onTerritory := me.Territory.Has(c); onTerritory && me.Tail.Len()+len(path.Cells) == 0 {
				stepsInTerritory++
			} else {
				path.Cells, isLoopClosed = append(path.Cells, c), onTerritory
				finder.ExtendLoop(c)
			}
		}
	}
	if len(path.Cells) > 0 {
		path.Cells = path.Cells[:len(path.Cells)-1]
		finder.Find(path, me.Territory.Rows(), c, heading, returnpath.MaxSteps, returnpath.NoSafetyConstraint)
		e.encodeProbe(path, stepsInTerritory)
	}
	result.cells, result.steps = append(result.cells[:0], path.Cells...), stepsInTerritory+len(path.Cells)
}

// runExitCellProbe encodes the return path to the connected component of the territory that contains exitCell,
// the cell next to which the tail starts. A return path to another component may be shorter but enclose no cells.
func (e *encoder) runExitCellProbe() {
	me, finder, path := e.me, &e.finder, &e.detour
	if me.exitCell == world.NoCell {
		return
	}
	var componentRows [world.MaxSide]uint64
	component := componentRows[:e.state.Rows]
	component[me.exitCell.Y()] = 1 << me.exitCell.X()
	world.FloodFill(component, me.Territory.Rows())
	finder.SearchState = me.searchStart
	for y, territoryRow := range me.Territory.Rows() {
		finder.Passable.Remove(y, territoryRow&^component[y])
	}
	path.Cells = path.Cells[:0]
	finder.Find(path, component, me.Cell, me.heading, returnpath.MaxSteps/2, returnpath.NoSafetyConstraint)
	if path.Found() {
		path.Cells = append(path.Cells[:0], path.Cells[1:]...)
	}
	e.encodeProbe(path, 0)
}

func (e *encoder) encodeProbe(path *returnpath.Path, stepsInTerritory int) {
	me := e.me
	if !me.isLoopClosedBy(path) {
		return
	}
	e.computeClaim(path, me)
	steps, cutTime := stepsInTerritory+len(path.Cells), me.cutTime
	for _, o := range e.getNearestOpponents(detailedOpponentCount) {
		cutTime = o.computeArrivalTime(path.Cells, cutTime)
	}
	gain, extraSteps := path.Points-me.path.Points, steps-max(len(me.path.Cells)-1, 0)
	e.writeScaled(gain, 50, 200)
	e.writeScaled(4*gain/(max(extraSteps, 0)+2), 24, 80)
	e.writeScaled(extraSteps, 8, 24)
	e.writeTicks(cutTime - me.computeTimeAfterSteps(steps))
	e.writeScaled(path.CountClaimedIn(&e.enemyClaims), 10, 40)
}

// encodeSafeTerritory encodes the shortest path to a cell of the player's territory that no opponent's current loop would capture.
func (e *encoder) encodeSafeTerritory() {
	me, finder, path := e.me, &e.finder, &e.detour
	var remainingRows [world.MaxSide]uint64
	remaining := remainingRows[:e.state.Rows]
	for y, territoryRow := range me.Territory.Rows() {
		remaining[y] = territoryRow &^ e.enemyClaims.Rows()[y]
	}
	finder.SearchState = me.searchStart
	path.Cells = path.Cells[:0]
	finder.Find(path, remaining, me.Cell, me.heading, returnpath.MaxSteps/2, returnpath.NoSafetyConstraint)
	if !path.Found() {
		e.writeFloat(3)
		return
	}
	e.writeFloat(0)
	e.writeScaled(len(path.Cells)-len(me.path.Cells), 3, 9)
	e.writeTicks(me.cutTime - me.computeTimeAfterSteps(len(path.Cells)-1))
}

// encodeEncirclement writes the proximity of opponent o's territory or tail in each direction from the player's head.
func (e *encoder) encodeEncirclement(o *player) {
	blockedSideCount := 0
	for _, d := range e.listRelativeDirections() {
		var proximity float32
		for c, steps := e.state.Neighbor(e.me.Cell, d), 1; c != world.NoCell && steps <= maxEncodedSteps; c, steps = e.state.Neighbor(c, d), steps+1 {
			if o.Territory.Has(c) || o.Tail.Set.Has(c) {
				proximity, blockedSideCount = 8/float32(5+steps), blockedSideCount+1
				break
			}
		}
		e.writeFloat(proximity)
	}
	e.writeScaled(max(blockedSideCount-2, 0), 1, 2)
}
