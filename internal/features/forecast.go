package features

import (
	"paperio/internal/returnpath"
	"paperio/world"
)

// straightSteps is the number of steps that a player moves straight ahead in scenarioStraight, before it returns to its territory.
const straightSteps = 3

// A scenario is one of an opponent's two most probable routes. In scenarioStraight it moves straight ahead and then
// returns to its territory. In scenarioReturn it returns immediately.
const (
	scenarioStraight = iota
	scenarioReturn
	scenarioCount // the number of scenarios
)

// The number of inputs that one call of encodeForecast and encodePathEnd writes, respectively.
const (
	forecastInputCount = 9 + scenarioCount
	pathEndInputCount  = 4 + scenarioCount
)

// forecast holds a player's predicted route in each scenario. The inputs that do not use a forecast assume worst-case opponent moves.
type forecast struct {
	isCached     bool
	straightPath returnpath.Path            // the path of scenarioStraight
	heads        [scenarioCount]movingHead  // the head after the straight steps (scenarioStraight) or after the return (scenarioReturn)
	cutTimes     [scenarioCount]world.Ticks // the earliest time at which each element of heads can reach the encoded player's tail
}

// computeForecast fills opponent.forecast. The result is cached until the next Update.
func (p *Position) computeForecast(opponent *player) {
	result, finder := &opponent.forecast, &p.finder
	if result.isCached {
		return
	}
	result.isCached, result.straightPath.Cells, finder.SearchState = true, result.straightPath.Cells[:0], opponent.searchStart
	c, steps := opponent.nextCell, 0
	for ; steps < straightSteps; steps++ {
		next, onTerritory := p.state.Neighbor(c, opponent.heading), opponent.Territory.Has(c)
		if next == world.NoCell || !finder.Passable.Has(next) || onTerritory && opponent.Tail.Len()+len(result.straightPath.Cells) > 0 {
			break
		}
		if !onTerritory {
			result.straightPath.Cells = append(result.straightPath.Cells, c)
			finder.ExtendLoop(c)
		}
		c = next
	}
	finder.Find(&result.straightPath, opponent.Territory.Rows(), c, opponent.heading, returnpath.MaxSteps, returnpath.NoSafetyConstraint)
	p.computeClaim(&result.straightPath, opponent)
	result.heads = [...]movingHead{scenarioStraight: newMovingHead(c, opponent.heading, opponent.computeTimeAfterSteps(steps), opponent.stepTicks), scenarioReturn: opponent.movingHead}
	if opponent.closeTime < world.Never {
		result.heads[scenarioReturn] = newMovingHead(opponent.path.LastCell(), world.NoDirection, opponent.closeTime, opponent.stepTicks)
	}
}

// mergeForecasts sets e.straightClaims to the union of the cells that the nearest opponents would capture in
// scenarioStraight, and e.forecastCutTimes to the minimum of those opponents' cut times in each scenario.
func (e *encoder) mergeForecasts() {
	e.straightClaims.Clear()
	e.forecastCutTimes = [...]world.Ticks{world.Never, world.Never}
	for _, o := range e.getNearestOpponents(detailedOpponentCount) {
		e.computeForecast(o)
		e.straightClaims.Union(&o.forecast.straightPath.Claim)
		for i := range e.forecastCutTimes {
			o.forecast.cutTimes[i] = o.forecast.heads[i].computeArrivalTime(e.me.Tail.Cells, world.Never)
			e.forecastCutTimes[i] = min(e.forecastCutTimes[i], o.forecast.cutTimes[i])
		}
	}
}

func (e *encoder) encodeForecasts() {
	e.mergeForecasts()
	e.drawBlocks(&e.straightClaims)
	e.drawCells(&e.straightClaims, 5)
	for _, o := range e.getNearestOpponents(detailedOpponentCount) {
		e.writeOptional(forecastInputCount, true, func() { e.encodeForecast(o) })
	}
}

func (e *encoder) encodeForecast(o *player) {
	me, straightPath := e.me, &o.forecast.straightPath
	e.writeFloat(float32(o.nextCell.Distance(me.Cell)%2) - 0.5) // the parity of the distance determines whether the two heads can reach a cell simultaneously
	for _, cutTime := range o.forecast.cutTimes {
		e.writeTicks(cutTime)
	}
	if !o.isLoopClosedBy(straightPath) {
		return
	}
	e.writeScaled(straightPath.Points-o.path.Points, 30, 120)
	e.writeScaled(straightPath.CountClaimedIn(&me.Territory), 15, 80)
	e.writeScaled(straightPath.CountClaimedIn(&me.path.Claim), 8, 40)
	e.writeFloat(2 * boolToFloat(straightPath.Claim.Has(me.Cell)))
	e.writeFloat(2 * boolToFloat(straightPath.Claim.Has(me.exitCell)))
	e.writeScaled(len(straightPath.Cells), 6, 20)
	e.writeCellOffset(straightPath.LastCell())
}

func (e *encoder) encodePathEnds() {
	for i := range e.moves {
		path := &e.moves[i].path
		e.writeOptional(pathEndInputCount, path.Found(), func() { e.encodePathEnd(path) })
	}
}

// encodePathEnd writes how many of the player's cells are near the end of path.
// Most deaths occur when a player returns to its territory and an opponent then captures that part of the territory.
func (e *encoder) encodePathEnd(path *returnpath.Path) {
	const radius = 2
	pathEnd, territory := path.LastCell(), &e.me.Territory
	e.writeScaled(countCellsNear(territory, pathEnd, radius), 6, 13)
	e.writeFloat(4 / float32(2+countRemainingCellsNear(territory, &e.straightClaims, pathEnd, radius)))
	e.writeFloat(4 / float32(2+countRemainingCellsNear(territory, &e.enemyClaims, pathEnd, radius)))
	e.writeBool(e.straightClaims.Has(pathEnd))
	e.encodeForecastSlack(path.Cells[:len(path.Cells)-1], len(path.Cells))
}

func (e *encoder) encodeProbeForecasts() {
	for i := range e.probeResults {
		p := &e.probeResults[i]
		e.writeOptional(scenarioCount, len(p.cells) > 0, func() { e.encodeForecastSlack(p.cells, p.steps) })
	}
}

// encodeForecastSlack writes the slack in each scenario. The slack is the earliest time at which an opponent can reach
// an element of cells or the player's tail, minus the time that the player needs for the given number of steps.
func (e *encoder) encodeForecastSlack(cells []world.Cell, steps int) {
	for i, cutTime := range e.forecastCutTimes {
		for _, o := range e.getNearestOpponents(forecastOpponentCount) {
			cutTime = o.forecast.heads[i].computeArrivalTime(cells, cutTime)
		}
		e.writeTicks(cutTime - e.me.computeTimeAfterSteps(steps))
	}
}
