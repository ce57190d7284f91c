package replay

import (
	"paperio/world"
)

// hasPreCommandDirections reports whether the frames store each player's direction before the tick's command, as
// logs without "visio_version" do. The result is inferred from the first change of direction, because a file that is
// a top-level array of entries has no "visio_version" key, whatever its format version.
func (l *Log) hasPreCommandDirections() bool {
	for i := 1; i < len(l.Frames); i++ {
		if l.Frames[i].Tick != l.Frames[i-1].Tick+1 {
			continue
		}
		for _, current := range l.Frames[i].Players {
			previous := l.Frames[i-1].Player(current.Key)
			if previous == nil || previous.Direction == current.Direction {
				continue
			}
			// A versioned log shows a new direction in the frame of the command, before the player moves.
			// An unversioned log shows it one frame later, after the player has moved in that direction.
			return movedInNewDirection(previous, &current)
		}
	}
	return false
}

func movedInNewDirection(previous, current *Player) bool {
	d := current.Direction
	return (current.Position.X-previous.Position.X)*d.DX()+(current.Position.Y-previous.Position.Y)*d.DY() > 0
}

// convertDirectionsToCommands replaces each player's direction before a frame's command with its direction after the command.
func (l *Log) convertDirectionsToCommands() {
	l.Headings = map[string]world.Direction{}
	for _, p := range l.Frames[0].Players {
		l.Headings[p.Key] = p.Direction
	}
	for i := range l.Frames {
		var unrecordedPlayers []*Player
		for j := range l.Frames[i].Players {
			p := &l.Frames[i].Players[j]
			if !l.isCentered(p) {
				continue
			}
			move, known := l.inferMove(i, p)
			if !known {
				move, known = l.findDeathDirection(l.Frames[i].Tick, p.Key)
			}
			if known {
				p.Direction = move
			} else {
				p.Origin = Unrecorded
				unrecordedPlayers = append(unrecordedPlayers, p)
			}
		}
		if len(unrecordedPlayers) > 0 && i+1 < len(l.Frames) && l.Frames[i+1].Tick == l.Frames[i].Tick+1 {
			l.inferFatalMoves(i, unrecordedPlayers, world.NewState(l.Board))
		}
	}
}

// findDeathDirection returns the direction of the seat with key in its death event at tick, if there is one.
func (l *Log) findDeathDirection(tick int, key string) (move world.Direction, known bool) {
	for _, e := range l.Events {
		if e.isDeathOf(key, tick) && e.Player.Direction != nil {
			return world.ParseDirection(*e.Player.Direction), true
		}
	}
	return world.NoDirection, false
}

// inferFatalMoves searches for directions of the players in dyingPlayers, which are absent from the next frame, such that
// Step produces the next frame's set of living players. It reports whether such directions exist, and if so stores
// them in dyingPlayers.
func (l *Log) inferFatalMoves(frame int, dyingPlayers []*Player, scratch *world.State) bool {
	if len(dyingPlayers) == 0 {
		l.Frames[frame].Load(scratch)
		scratch.Step()
		for i := range scratch.Players {
			if p := &scratch.Players[i]; p.Alive != (l.Frames[frame+1].Player(p.Key) != nil) {
				return false
			}
		}
		return true
	}
	p, heading := dyingPlayers[0], dyingPlayers[0].Direction
	moves := []world.Direction{heading}
	if heading != world.NoDirection {
		moves = append(moves, heading.TurnLeft(), heading.TurnRight())
	}
	for _, move := range moves {
		p.Direction = move
		if l.inferFatalMoves(frame, dyingPlayers[1:], scratch) {
			return true
		}
	}
	p.Direction = heading
	return false
}
