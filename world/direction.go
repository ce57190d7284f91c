package world

// Direction is a direction of movement. The four valid values are in counterclockwise order, and can be used as array
// indexes.
type Direction uint8

// The directions. A player has NoDirection until its first command.
const (
	Right Direction = iota
	Up
	Left
	Down
	NoDirection
)

// Directions is the number of valid directions, for use in range loops and array lengths.
const Directions = NoDirection

var (
	directionNames = [...]string{"right", "up", "left", "down", "none"}
	// These arrays have 8 elements, so that indexing them with d&7 needs no bounds check.
	directionX       = [8]int8{Right: 1, Left: -1}
	directionY       = [8]int8{Up: 1, Down: -1}
	directionOffsets = [8]Cell{Right: 1, Up: MaxSide, Left: -1, Down: -MaxSide}
)

// ParseDirection parses a command name. It returns NoDirection for an unknown name.
func ParseDirection(name string) Direction {
	for d := range Directions {
		if directionNames[d] == name {
			return d
		}
	}
	return NoDirection
}

func (d Direction) String() string { return directionNames[d] }

// DX returns the change in the column index for one step in direction d.
func (d Direction) DX() int { return int(directionX[d&7]) }

// DY returns the change in the row index for one step in direction d.
func (d Direction) DY() int { return int(directionY[d&7]) }

// Offset returns the change in a Cell index for one step in direction d. The caller must ensure that the step stays
// on the board.
func (d Direction) Offset() Cell { return directionOffsets[d&7] }

// Opposite returns the reverse of d. The reverse of NoDirection is NoDirection.
func (d Direction) Opposite() Direction {
	if d == NoDirection {
		return d
	}
	return d ^ 2
}

// TurnLeft returns d rotated 90 degrees counterclockwise.
func (d Direction) TurnLeft() Direction { return (d + 1) & 3 }

// TurnRight returns d rotated 90 degrees clockwise.
func (d Direction) TurnRight() Direction { return (d + 3) & 3 }
