package selfplay

import (
	"paperio/internal/features"
	"paperio/world"
)

// Encoder writes the observation of a decision, and returns the agent's move directions and action mask.
type Encoder struct {
	Shape []int // the dimensions of one observation, in row-major order
	// Encode is called concurrently from several goroutines.
	Encode func(decision Decision, observation []float32) features.Choices
}

// CountValues returns the number of values in one observation.
func (e Encoder) CountValues() int {
	count := 1
	for _, length := range e.Shape {
		count *= length
	}
	return count
}

// NewInputEncoder returns an Encoder that writes the policy network's inputs, in the given version of the input layout.
func NewInputEncoder(version int) Encoder {
	return Encoder{[]int{features.Width(version)}, func(d Decision, observation []float32) features.Choices {
		return d.Position.Encode(d.Seat, d.Horizon, version, observation)
	}}
}

// The planes of one player, as offsets from firstOwnPlane or firstOpponentPlane.
const (
	territoryPlane = iota
	tailPlane
	headPlane
	playerPlaneCount
)

// The indexes of an observation's planes, in the order of PlaneNames.
const (
	boardPlane            = 0
	firstOwnPlane         = boardPlane + 1
	firstOpponentPlane    = firstOwnPlane + playerPlaneCount
	opponentNextCellPlane = firstOpponentPlane + playerPlaneCount
	speedPlane            = opponentNextCellPlane + 1
	firstBonusPlane       = speedPlane + 1
	timeLeftPlane         = firstBonusPlane + int(world.BonusKindCount)
)

// PlaneNames names the planes that NewPlaneEncoder writes. docs/python.md defines them.
var PlaneNames = [timeLeftPlane + 1]string{
	"board", "own_territory", "own_tail", "own_head", "opponent_territory", "opponent_tail", "opponent_head",
	"opponent_next_cell", "speed", "nitro", "slowdown", "saw", "time_left",
}

// NewPlaneEncoder returns an Encoder that encodes the whole board as square feature planes, large enough for every board of config.
// The board is rotated and mirrored so that move 0 (straight ahead) decreases the row index, and move 1 increases the column index.
func NewPlaneEncoder(config *Config) Encoder {
	side, endTick := max(config.Setup.Cols, config.Setup.Rows), config.Setup.Ticks
	if config.OtherBoardFraction > 0 {
		side = world.MaxSide
	}
	return Encoder{[]int{len(PlaneNames), side, side}, func(d Decision, observation []float32) features.Choices {
		const emptyInputVersion = 0 // this version has no inputs, so Encode computes only the Choices
		choices := d.Position.Encode(d.Seat, d.Horizon, emptyInputVersion, nil)
		state := d.Position.State()
		clear(observation)
		newPlaneWriter(observation, side, state.Board, choices).writeState(state, d.Seat, endTick)
		return choices
	}}
}

// planeWriter maps the cells of a board to the values of an observation.
type planeWriter struct {
	values                   []float32
	planeSize                int
	origin, xStride, yStride int // cell (x, y) has the index origin + x*xStride + y*yStride in a plane
}

func newPlaneWriter(values []float32, side int, board world.Board, choices features.Choices) planeWriter {
	up, right := choices.Directions[0], choices.Directions[1]
	w := planeWriter{values: values, planeSize: side * side, xStride: right.DX() - side*up.DX(), yStride: right.DY() - side*up.DY()}
	w.origin = max(-w.xStride, 0)*(board.Cols-1) + max(-w.yStride, 0)*(board.Rows-1)
	return w
}

func (w planeWriter) setCell(plane int, cell world.Cell, value float32) {
	w.values[plane*w.planeSize+w.origin+cell.X()*w.xStride+cell.Y()*w.yStride] = value
}

func (w planeWriter) writeState(state *world.State, seat, endTick int) {
	timeLeft := float32(endTick-state.Tick) / float32(endTick)
	for y := range state.Rows {
		for x := range state.Cols {
			w.setCell(boardPlane, world.CellAt(x, y), 1)
			w.setCell(timeLeftPlane, world.CellAt(x, y), timeLeft)
		}
	}
	for _, bonus := range state.Bonuses {
		w.setCell(firstBonusPlane+int(bonus.Kind), bonus.Cell, 1)
	}
	for i := range state.Players {
		if player := &state.Players[i]; player.Alive && i != seat {
			w.writePlayer(firstOpponentPlane, player, state.Board)
			if player.Direction == world.NoDirection {
				continue
			}
			if next := state.Neighbor(player.Cell, player.Direction); next != world.NoCell {
				w.setCell(opponentNextCellPlane, next, 1)
			}
		}
	}
	w.writePlayer(firstOwnPlane, &state.Players[seat], state.Board)
}

func (w planeWriter) writePlayer(firstPlane int, player *world.Player, board world.Board) {
	for cell := range player.Territory.All() {
		w.setCell(firstPlane+territoryPlane, cell, 1)
	}
	for _, cell := range player.Tail.Cells {
		w.setCell(firstPlane+tailPlane, cell, 1)
	}
	w.setCell(firstPlane+headPlane, player.Cell, 1)
	w.setCell(speedPlane, player.Cell, float32(player.Speed)/float32(board.Speed))
}
