package explain

import (
	"fmt"
	"strings"

	"paperio/world"
)

// describeFatalMoves returns the cause of death for each move of view.Players[0]. Every move of that player must be fatal.
func describeFatalMoves(view *world.State) string {
	player := &view.Players[0]
	var causes []string
	for d := range world.Directions {
		switch {
		case d == player.Direction.Opposite():
		case view.Neighbor(player.Cell, d) == world.NoCell:
			causes = append(causes, fmt.Sprintf("%s leaves the board", d))
		default:
			causes = append(causes, fmt.Sprintf("%s crosses its own tail", d))
		}
	}
	return "every move is fatal: " + strings.Join(causes, ", ")
}
