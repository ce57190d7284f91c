package features

import (
	"paperio/internal/returnpath"
	"paperio/world"
)

// MoveCount is the number of moves available to a player: straight ahead, and a turn to either side.
const MoveCount = 3

// Choices is a player's moves, in the order of a network's outputs.
type Choices struct {
	Directions [MoveCount]world.Direction
	// Allowed is the action mask. It marks the moves that are estimated to be safe.
	// If there are none, it marks the moves that are not immediately fatal.
	// In the interior of the player's territory, Allowed is further restricted to the moves toward
	// the nearest cell that the player does not own.
	Allowed [MoveCount]bool
}

// IsForced reports whether only one move is allowed.
func (c *Choices) IsForced() bool {
	count := 0
	for _, allowed := range c.Allowed {
		if allowed {
			count++
		}
	}
	return count == 1
}

// encoder writes a position in one player's frame of reference: rotated so that the
// player's heading is up, and mirrored so that its tail lies to the right. The network
// therefore learns only one of a position's eight symmetric forms.
type encoder struct {
	*Position
	me             *player
	opponents      []*player // nearest first
	horizon        world.Horizon
	rightDirection world.Direction // the board direction that points to the right in the player's frame
	// The rotation matrix from board offsets to the player's frame.
	rightX, rightY, aheadX, aheadY int
	cropped                        [maxCropSide]uint64
	moves                          [MoveCount]move
	detour                         returnpath.Path // scratch space for path searches

	enemyTerritory, enemyClaims, enemyTails world.Set
	reachableEnemyCells                     world.Set                  // the opponents' cells in the player's Voronoi region
	straightClaims                          world.Set                  // the cells that the nearest opponents would capture in scenarioStraight
	forecastCutTimes                        [scenarioCount]world.Ticks // the earliest cut of the player's tail in each forecast scenario
	probeResults                            [len(probeShapes)]probeResult
	inputs                                  []float32
	writeOffset                             int // the index of the next input
}

func newEncoder(p *Position, b world.Board) encoder {
	e := encoder{
		Position: p, opponents: make([]*player, 0, world.MaxPlayers), detour: returnpath.New(b),
		enemyTerritory: world.NewSet(b), enemyClaims: world.NewSet(b), enemyTails: world.NewSet(b),
		reachableEnemyCells: world.NewSet(b), straightClaims: world.NewSet(b),
	}
	for i := range e.moves {
		e.moves[i].path = returnpath.New(b)
	}
	for i := range e.probeResults {
		e.probeResults[i].cells = make([]world.Cell, 0, cap(e.detour.Cells))
	}
	return e
}

// Encode writes seat's network inputs, in the given input version, to inputs, and returns the seat's moves. The player must be centered on a cell.
func (p *Position) Encode(seat int, horizon world.Horizon, version int, inputs []float32) Choices {
	e := &p.encoder
	e.me, e.horizon = &p.seats[seat], horizon
	e.findOpponents()
	e.chooseMirroring()
	choices := e.analyzeMoves()
	clear(inputs)
	e.inputs, e.writeOffset = inputs, 0
	for _, groups := range versions[:version+1] {
		for i := range groups {
			end := e.writeOffset + groups[i].size
			groups[i].write(e)
			e.skipInputsTo(end)
		}
	}
	return choices
}

func (e *encoder) analyzeMoves() Choices {
	c := Choices{Directions: [...]world.Direction{e.me.heading, e.rightDirection, e.rightDirection.Opposite()}}
	var legal [MoveCount]bool
	for i, d := range c.Directions {
		e.analyzeMove(&e.moves[i], d)
		c.Allowed[i], legal[i] = e.moves[i].safe, e.moves[i].legal
	}
	var noMoves [MoveCount]bool
	if c.Allowed == noMoves {
		c.Allowed = legal
	}
	if c.Allowed == noMoves {
		c.Allowed[0] = true
		return c
	}
	e.maskInteriorMoves(&c)
	return c
}

// findOpponents sorts the opponents by distance, and computes the unions of their territories, claims and tails.
func (e *encoder) findOpponents() {
	e.opponents = e.opponents[:0]
	e.enemyTerritory.CopyFrom(&e.owned)
	e.enemyTerritory.Subtract(&e.me.Territory)
	e.enemyClaims.Clear()
	e.enemyTails.Clear()
	for _, o := range e.living {
		if o == e.me {
			continue
		}
		e.enemyClaims.Union(&o.path.Claim)
		e.enemyTails.Union(&o.Tail.Set)
		e.opponents = append(e.opponents, o)
		distance := o.nextCell.Distance(e.me.Cell)
		for i := len(e.opponents) - 1; i > 0 && distance < e.opponents[i-1].nextCell.Distance(e.me.Cell); i-- {
			e.opponents[i], e.opponents[i-1] = e.opponents[i-1], o
		}
	}
}

// getNearestOpponents returns the count nearest opponents, or all if there are fewer.
func (e *encoder) getNearestOpponents(count int) []*player {
	return e.opponents[:min(len(e.opponents), count)]
}

// chooseMirroring mirrors the frame so that the centroid of the player's tail is on the right.
// If there is no tail, or the lateral offset of its centroid is 0, the nearest opponent with a nonzero lateral offset is used instead.
func (e *encoder) chooseMirroring() {
	me := e.me
	e.setRightDirection(me.heading.TurnRight())
	lateralSum := 0
	for _, c := range me.Tail.Cells {
		right, _ := e.getRelativeOffset(c)
		lateralSum += right
	}
	for i := 0; lateralSum == 0 && i < len(e.opponents); i++ {
		lateralSum, _ = e.getRelativeOffset(e.opponents[i].nextCell)
	}
	if lateralSum < 0 {
		e.setRightDirection(e.rightDirection.Opposite())
	}
}

func (e *encoder) setRightDirection(d world.Direction) {
	e.rightDirection = d
	e.rightX, e.rightY = d.DX(), d.DY()
	e.aheadX, e.aheadY = e.me.heading.DX(), e.me.heading.DY()
}

// listRelativeDirections returns the board directions that are ahead, right, left and back in the player's frame.
func (e *encoder) listRelativeDirections() [world.Directions]world.Direction {
	return [...]world.Direction{e.me.heading, e.rightDirection, e.rightDirection.Opposite(), e.me.heading.Opposite()}
}

// rotateOffset converts the board offset (dx, dy) to the player's frame.
func (e *encoder) rotateOffset(dx, dy int) (right, ahead int) {
	return dx*e.rightX + dy*e.rightY, dx*e.aheadX + dy*e.aheadY
}

// getRelativeOffset returns the offset of c from the player's head, in the player's frame.
func (e *encoder) getRelativeOffset(c world.Cell) (right, ahead int) {
	return e.rotateOffset(c.X()-e.me.Cell.X(), c.Y()-e.me.Cell.Y())
}
