package rating

import (
	"fmt"
	"slices"

	"paperio/bot"
	"paperio/routes"
	"paperio/world"
)

const ownPointsRow = "own points"

// moveEvidence holds the search result and the mean playout outcome of one move.
type moveEvidence struct {
	*bot.Option
	outcome
}

// evidence holds the playout results of a played move and of the better move that it is compared with.
type evidence struct {
	*pairSample
	moves [2]moveEvidence // the played move, then the better one
}

func newEvidence(p *pairSample) *evidence {
	e, endTick := &evidence{pairSample: p}, p.view.Tick+int(p.sampler.bot.Scorer().Horizon().End)
	for i, option := range []*bot.Option{&p.playedOption, &p.betterOption} {
		e.moves[i] = moveEvidence{option, p.sampler.outcomes.measureOutcome(option.Direction, option.Search.Playouts, endTick)}
	}
	return e
}

// newComparison returns a Comparison that is not marked as a mistake.
func (e *evidence) newComparison() *Comparison {
	c := &Comparison{
		Played: e.played.String(), Better: e.betterOption.Direction.String(), Playouts: e.playedOption.Search.Playouts,
		StandardError: RoundToTenth(e.standardError), Measurements: roundRows(e.listMeasurements()),
	}
	c.setBreakdown(e.listBreakdown()...)
	return c
}

// getBetterRoute returns the better move's safest route if the played move is riskier than the better move.
// Otherwise it returns the route of the better move's first playout.
func (e *evidence) getBetterRoute() routes.Route {
	if e.playedOption.Risk > e.betterOption.Risk {
		return slices.Clone(e.betterOption.Route)
	}
	return slices.Clone(e.betterOption.Search.Route)
}

// newRow returns a Row with the results of measure for the played move and for the better move.
func (e *evidence) newRow(name string, measure func(*moveEvidence) float64) Row {
	return Row{Name: name, Played: measure(&e.moves[0]), Better: measure(&e.moves[1])}
}

// listBreakdown splits each move's value by cause. The sum of Row.Difference over the rows equals e.computeLoss().
func (e *evidence) listBreakdown() []Row {
	rows := []Row{e.getOwnPoints()}
	for seat := 1; seat < len(e.view.Players); seat++ {
		rows = append(rows, e.getConcededPoints(seat))
	}
	futurePoints := e.newRow(fmt.Sprintf("expected after %d steps", e.sampler.stepCount), func(m *moveEvidence) float64 {
		return m.Search.Gain - float64(m.reward.Sum()) - m.getDeathPoints()
	})
	riskPenalty := Row{Name: "no safe return route", Better: -e.deathCost * estimateDeathProbability(e.betterOption.Risk)}
	riskPenalty.Played = e.betterOption.Search.Gain + riskPenalty.Better - e.computeLoss() - e.playedOption.Search.Gain
	return append(rows, e.getKillPoints(), e.getDeathPoints(), riskPenalty, futurePoints)
}

// listMeasurements returns the rows of Comparison.Measurements. findCause uses these quantities in addition to the breakdown.
func (e *evidence) listMeasurements() []Row {
	lostCells := e.newRow("own cells lost", func(m *moveEvidence) float64 { return sumValues(m.lostCells[:]) })
	killCount := e.newRow("opponents killed", func(m *moveEvidence) float64 { return sumValues(m.killCounts[:]) })
	return []Row{
		e.getFirstLoopSteps(), e.getIdleSteps(), e.getEnemyCells(), lostCells, killCount,
		e.getPickups(world.Nitro), e.getPickups(world.Slowdown), e.getPickups(world.Saw), e.getSawHitsDealt(), e.getSawHitsTaken(),
		e.getScoredPoints(), e.getOpenLoopPoints(), e.getNearbyPoints(),
	}
}

func (m *moveEvidence) getDeathPoints() float64 {
	return float64(m.Search.Breakdown.DeathCost + m.Search.Breakdown.DeathRisk)
}

func (e *evidence) getOwnPoints() Row {
	return e.newRow(ownPointsRow, func(m *moveEvidence) float64 { return float64(m.reward.OwnPoints) })
}

func (e *evidence) getConcededPoints(seat int) Row {
	name := "conceded to seat " + e.view.Players[seat].Key
	return e.newRow(name, func(m *moveEvidence) float64 { return float64(m.reward.OpponentPoints[seat]) })
}

func (e *evidence) getKillPoints() Row {
	return e.newRow("kills", func(m *moveEvidence) float64 { return float64(m.reward.Kills) })
}

func (e *evidence) getDeathPoints() Row {
	return e.newRow("risk of death", (*moveEvidence).getDeathPoints)
}

func (e *evidence) getFirstLoopSteps() Row {
	return e.newRow("steps until a loop closes", func(m *moveEvidence) float64 { return m.firstLoopSteps })
}

func (e *evidence) getIdleSteps() Row {
	return e.newRow("idle steps", func(m *moveEvidence) float64 { return m.idleSteps })
}

func (e *evidence) getEnemyCells() Row {
	return e.newRow("enemy cells taken", func(m *moveEvidence) float64 { return m.enemyCells })
}

func (e *evidence) getPickups(kind world.BonusKind) Row {
	name := [world.BonusKindCount]string{world.Nitro: "nitro", world.Slowdown: "slowdown", world.Saw: "saw"}[kind] + " pickups"
	return e.newRow(name, func(m *moveEvidence) float64 { return float64(m.Search.Breakdown.Bonuses[0][kind]) })
}

func (e *evidence) getSawHitsDealt() Row {
	return e.newRow("saw hits on opponents", func(m *moveEvidence) float64 { return sumValues(m.Search.Breakdown.SawHits[0][:]) })
}

func (e *evidence) getSawHitsTaken() Row {
	return e.newRow("saw hits by opponents", func(m *moveEvidence) (hitCount float64) {
		for _, hitsByVictim := range m.Search.Breakdown.SawHits {
			hitCount += float64(hitsByVictim[0])
		}
		return hitCount
	})
}

func (e *evidence) getScoredPoints() Row {
	return e.newRow("points scored", func(m *moveEvidence) float64 { return m.scoredPoints })
}

func (e *evidence) getOpenLoopPoints() Row {
	return e.newRow("points in the open loop at the end", func(m *moveEvidence) float64 { return m.openLoopPoints })
}

func (e *evidence) getNearbyPoints() Row {
	name := fmt.Sprintf("points within %d cells at the end", nearbySteps)
	return e.newRow(name, func(m *moveEvidence) float64 { return m.nearbyPoints })
}

func sumValues[T float32 | float64](values []T) (sum float64) {
	for _, value := range values {
		sum += float64(value)
	}
	return sum
}
