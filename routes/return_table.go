package routes

import "paperio/world"

const unreachableSteps = 100 // greater than MaxLength

// The cell types of a ReturnTable.
const (
	cellOutside uint8 = iota
	cellTerritory
	cellBlocked
)

// ReturnTable lets a search prune the branches of a Tree that cannot close a loop, that is, return to the player's
// territory. For each cell, direction and number of remaining turns, it holds the minimum length of a route that
// starts at the cell with a step in that direction, and ends by entering the territory from outside.
type ReturnTable struct {
	board     world.Board
	cellTypes [world.MaxCells]uint8
	steps     [][world.Directions][world.MaxCells]uint8 // indexed by remaining turns
}

// NewReturnTable allocates a table for b and tree.
func NewReturnTable(b world.Board, tree *Tree) *ReturnTable {
	return &ReturnTable{board: b, steps: make([][world.Directions][world.MaxCells]uint8, tree.Turns+1)}
}

// MinSteps returns the minimum length of a route that starts at the cell from, takes node as its first step and closes a
// loop. The result exceeds node.Length if there is no such route.
func (t *ReturnTable) MinSteps(from world.Cell, node *Node) uint8 {
	return t.steps[node.Turns][node.Direction&3][from&(world.MaxCells-1)]
}

// Update fills the table for routes of at most maxLength steps that start on head, end on territory and avoid
// tail.
func (t *ReturnTable) Update(head world.Cell, maxLength int, territory, tail *world.Set) {
	left, right := max(head.X()-maxLength, 0), min(head.X()+maxLength, t.board.Cols-1)
	bottom, top := max(head.Y()-maxLength, 0), min(head.Y()+maxLength, t.board.Rows-1)
	cols, rows := right-left+1, top-bottom+1
	for y := bottom; y <= top; y++ {
		cellTypes, territoryRow, tailRow := t.cellTypes[world.CellAt(left, y):][:cols], territory.Rows()[y]>>left, tail.Rows()[y]>>left
		for x := range cellTypes {
			cellTypes[x] = uint8(max(territoryRow&1*uint64(cellTerritory), tailRow&1*uint64(cellBlocked)))
			territoryRow, tailRow = territoryRow>>1, tailRow>>1
		}
	}
	for turns := range t.steps {
		// Before its first turn, a route is on the row or the column of the cell head.
		beforeFirstTurn := turns == len(t.steps)-1
		for y := bottom; y <= top; y++ {
			if !beforeFirstTurn || y == head.Y() {
				t.fillLine(turns, world.Right, world.CellAt(right, y), cols)
				t.fillLine(turns, world.Left, world.CellAt(left, y), cols)
			}
		}
		for x := left; x <= right; x++ {
			if !beforeFirstTurn || x == head.X() {
				t.fillLine(turns, world.Up, world.CellAt(x, top), rows)
				t.fillLine(turns, world.Down, world.CellAt(x, bottom), rows)
			}
		}
	}
}

var allUnreachable = func() (steps [world.MaxCells]uint8) {
	for c := range steps {
		steps[c] = unreachableSteps
	}
	return steps
}()

// fillLine fills the entries for direction d in one row or column. It visits cellCount cells, starting at edge and
// moving opposite to d.
func (t *ReturnTable) fillLine(turns int, d world.Direction, edge world.Cell, cellCount int) {
	const indexMask = world.MaxCells - 1 // masking the index eliminates bounds checks
	steps, afterLeftTurn, afterRightTurn := &t.steps[turns][d], &allUnreachable, &allUnreachable
	if turns > 0 {
		afterLeftTurn, afterRightTurn = &t.steps[turns-1][d.TurnLeft()], &t.steps[turns-1][d.TurnRight()]
	}
	minSteps, nextType, backwardOffset := uint32(unreachableSteps), cellBlocked, -d.Offset()
	for c := edge; cellCount > 0; c, cellCount = (c+backwardOffset)&indexMask, cellCount-1 {
		cellType := t.cellTypes[c&indexMask]
		minSteps = min(minSteps+1, unreachableSteps)
		if nextType == cellBlocked {
			minSteps = unreachableSteps
		}
		if nextType == cellTerritory && cellType != cellTerritory {
			minSteps = 1
		}
		steps[c&indexMask] = uint8(minSteps)
		minSteps, nextType = min(minSteps, uint32(afterLeftTurn[c&indexMask]), uint32(afterRightTurn[c&indexMask])), cellType
	}
}
