package scoring

import "paperio/world"

// Term is one component of a route's points.
type Term int

// TermPoints is the points that the game's rules award. The other terms are heuristic, and their weights are in Config.
const (
	TermPoints   Term = iota
	TermBonus         // bonuses picked up
	TermHeadOn        // a possible head-on collision that the player would win
	TermBoundary      // captured cells on the boundary of an opponent's territory
	TermRemote        // the discount on neutral cells far from the board's center
	TermEnclose       // enclosed heads of opponents
	TermChase         // reaching an opponent's tail
	TermBreakout      // captured boundary cells of an opponent that can soon enclose the player
	TermCount         // the number of terms
)

var termNames = [TermCount]string{
	"points", "bonus", "head-on", "boundary", "remote", "enclose", "chase", "breakout",
}

func (t Term) String() string { return termNames[t] }

// TermBreakout applies to an opponent that can enclose the player within breakoutSteps steps.
const breakoutSteps = 8

// valueLayer is a set of cells that have the same value for one term: capturing any of them adds points to that term.
type valueLayer struct {
	term   Term
	points float64
	cells  world.Set
}

// cellValues holds the value of capturing each cell, by term.
type cellValues struct {
	layers         []valueLayer
	neutral        world.Set
	centerDistance []float64 // distance from the board's center: 0 at the center, 1 in a corner
}

// layerCount is the number of addLayer calls in computeCellValues.
const layerCount = int(world.BonusKindCount) + 4

func newCellValues(b world.Board) cellValues {
	values := cellValues{layers: make([]valueLayer, layerCount), neutral: world.NewSet(b), centerDistance: make([]float64, b.CellIndexCount())}
	for i := range values.layers {
		values.layers[i].cells = world.NewSet(b)
	}
	for y := range b.Rows {
		for x := range b.Cols {
			dx, dy := 2*x-(b.Cols-1), 2*y-(b.Rows-1)
			values.centerDistance[world.CellAt(x, y)] = float64(max(dx, -dx)+max(dy, -dy)) / float64(b.Cols+b.Rows-2)
		}
	}
	return values
}

func (v *cellValues) addLayer(term Term, points float64) *world.Set {
	v.layers = v.layers[:len(v.layers)+1]
	added := &v.layers[len(v.layers)-1]
	added.term, added.points = term, points
	added.cells.Clear()
	return &added.cells
}

// computeCellValues fills s.cellValues with the terms that depend on captured cells.
func (s *Scorer) computeCellValues() {
	values, config := &s.cellValues, &s.config
	values.layers = values.layers[:0]
	enemy := values.addLayer(TermPoints, float64(s.view.Scores.Enemy))
	boundary := values.addLayer(TermBoundary, config.BoundaryWeight)
	breakout := values.addLayer(TermBreakout, config.BreakoutWeight)
	heads := values.addLayer(TermEnclose, config.EncloseWeight)
	for i := range s.Analytics.Opponents {
		o := &s.Analytics.Opponents[i]
		enemy.Union(&o.Territory)
		addBoundary(boundary, &o.Territory, s.board)
		if o.Captures[s.me.Cell] <= breakoutSteps && o.Tail.Len() > 0 {
			addBoundary(breakout, &o.Territory, s.board)
		}
		heads.Add(o.Cell)
	}
	for kind, points := range [...]float64{
		world.Nitro: config.NitroWeight, world.Slowdown: -config.SlowdownCost, world.Saw: config.SawWeight,
	} {
		cells := values.addLayer(TermBonus, points)
		for _, bonus := range s.view.Bonuses {
			if bonus.Kind == world.BonusKind(kind) {
				cells.Add(bonus.Cell)
			}
		}
	}
	for y, territoryRow := range s.me.Territory.Rows() {
		values.neutral.Rows()[y] = s.board.RowMask() &^ territoryRow &^ enemy.Rows()[y]
	}
}

// addBoundary adds to result the cells of territory that are adjacent to a board cell outside territory.
func addBoundary(result, territory *world.Set, b world.Board) {
	var outside [world.MaxSide]uint64
	for y, row := range territory.Rows() {
		outside[y] = b.RowMask() &^ row
	}
	for y, row := range territory.Rows() {
		result.Rows()[y] |= row & world.AdjacentMask(outside[:b.Rows], y)
	}
}

// forEachCellValue calls visit for every term of every cell outside the player's territory.
func (s *Scorer) forEachCellValue(visit func(c world.Cell, term Term, points float64)) {
	neutral := float64(s.view.Scores.Neutral)
	discount := neutral * s.config.RemoteDiscount
	if len(s.view.Players) == 1 {
		discount = 0 // the center is valuable only because it is near opponents
	}
	for c := range s.cellValues.neutral.All() {
		visit(c, TermPoints, neutral)
		visit(c, TermRemote, -discount*s.cellValues.centerDistance[c])
	}
	for i := range s.cellValues.layers {
		if layer := &s.cellValues.layers[i]; layer.points != 0 {
			for c := range layer.cells.All() {
				visit(c, layer.term, layer.points)
			}
		}
	}
}

// getBonusValue returns the points for picking up the bonuses on the territory cell c.
func (s *Scorer) getBonusValue(c world.Cell) (points float64) {
	for i := range s.cellValues.layers {
		if layer := &s.cellValues.layers[i]; layer.term == TermBonus && layer.cells.Has(c) {
			points += layer.points
		}
	}
	return points
}
