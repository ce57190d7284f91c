package features

import (
	"paperio/internal/returnpath"
	"paperio/world"
)

// player is a living player, with the analysis of its shortest return path to its territory.
type player struct {
	*world.Player
	seat int
	movingHead
	heading  world.Direction
	forecast forecast
	// enclosures caches, for each seat, this player's shortest loop around the end of that seat's return path.
	enclosures [world.MaxPlayers]enclosure

	searchStart returnpath.SearchState
	path        returnpath.Path
	closeTime   world.Ticks // the time at which path closes the loop; world.Never if there is no loop or no path
	// tailArrivals is the earliest time at which this player can reach each seat's current tail.
	tailArrivals  [world.MaxPlayers]world.Ticks
	cutTime       world.Ticks // the earliest time at which an opponent can reach this player's tail
	territorySize int
	// exitCell is the territory cell next to the first tail cell, or world.NoCell. If an opponent captures it, the loop encloses few cells.
	exitCell world.Cell
}

func (p *player) reset(statePlayer *world.Player, seat int, b world.Board) {
	p.Player, p.seat, p.territorySize = statePlayer, seat, statePlayer.Territory.Count()
	p.movingHead = newMovingHead(statePlayer.NextCenter(), statePlayer.Direction, 0, b.StepTicks(statePlayer.Speed))
	if !statePlayer.Centered() {
		p.waitTicks = b.TicksToNextCell(statePlayer)
	}
	p.heading, p.forecast.isCached = statePlayer.Direction, false
	if statePlayer.Direction == world.NoDirection {
		p.heading = world.Up
		if 2*statePlayer.Cell.Y() > b.Rows {
			p.heading = world.Down
		}
	}
	for seat := range p.enclosures {
		p.enclosures[seat].isCached = false
	}
	p.exitCell = p.findExitCell(b)
	p.searchStart.Reset(b, statePlayer)
}

// points returns the player's score plus the points for the cells that its return path would capture.
func (p *player) points() int { return p.Score + p.path.Points }

// isLoopClosedBy reports whether path, a return path, closes a loop.
func (p *player) isLoopClosedBy(path *returnpath.Path) bool {
	return path.Found() && p.Tail.Len()+len(path.Cells) >= 2
}

// tailStart returns the first tail cell, or the head's next cell if there is no tail.
func (p *player) tailStart() world.Cell {
	if p.Tail.Len() == 0 {
		return p.nextCell
	}
	return p.Tail.Cells[0]
}

func (p *player) findExitCell(b world.Board) world.Cell {
	for d := range world.Directions {
		if c := b.Neighbor(p.tailStart(), d); p.Tail.Len() > 0 && p.Territory.Has(c) {
			return c
		}
	}
	return world.NoCell
}

func abs(n int) int { return max(n, -n) }
