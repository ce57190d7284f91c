package replay

import (
	"fmt"
	"sort"

	"paperio/world"
)

// Load sets s to the game state that f records.
func (f *Frame) Load(s *world.State) {
	s.Reset()
	s.Tick, s.Bonuses = f.Tick, append(s.Bonuses, f.Bonuses...)
	for i := range f.Players {
		f.Players[i].load(s.AddPlayer(f.Players[i].Key), s.Board)
	}
}

func (p *Player) load(target *world.Player, b world.Board) {
	target.Score, target.Direction, target.Effects = p.Score, p.Direction, append(target.Effects, p.Effects...)
	target.SetPosition(b, p.Position)
	target.InferSpeed(b)
	copy(target.Territory.Rows(), p.Territory)
	for _, c := range p.Tail {
		target.Tail.Append(c)
	}
}

// FrameAt returns the index of the last frame whose tick is at most tick.
func (l *Log) FrameAt(tick int) (int, error) {
	firstTick, lastTick := l.Frames[0].Tick, l.Frames[len(l.Frames)-1].Tick
	if tick < firstTick || tick > lastTick {
		return 0, fmt.Errorf("there is no tick %d: the ticks are %d to %d", tick, firstTick, lastTick)
	}
	return sort.Search(len(l.Frames), func(i int) bool { return l.Frames[i].Tick > tick }) - 1, nil
}

// FindMoveFrame returns the index of the frame in which the seat with key began the one-cell move that is in
// progress at tick.
func (l *Log) FindMoveFrame(tick int, key string) (int, error) {
	frame, err := l.FrameAt(tick)
	if err != nil {
		return 0, err
	}
	for ; frame >= 0; frame-- {
		p := l.Frames[frame].Player(key)
		if p == nil {
			return 0, fmt.Errorf("seat %q is dead at tick %d", key, tick)
		}
		if l.isCentered(p) {
			return frame, nil
		}
	}
	return 0, fmt.Errorf("seat %q is between cells at tick %d, and no earlier frame has it on a cell center", key, tick)
}

func (l *Log) isCentered(p *Player) bool {
	_, centered := l.Board.CellCenteredAt(p.Position)
	return centered
}

// View returns the state that was sent to seat for the one-cell move that is in progress at tick. The argument
// seat is a seat number or a bot name; see FindSeat.
func (l *Log) View(tick int, seat string) (*world.State, error) {
	key, err := l.FindSeat(seat)
	if err != nil {
		return nil, err
	}
	frame, err := l.FindMoveFrame(tick, key)
	if err != nil {
		return nil, err
	}
	game, view := world.NewState(l.Board), world.NewState(l.Board)
	l.LoadBeforeCommands(frame, game)
	view.ViewFrom(game, game.FindSeat(key))
	return view, view.CheckInvariants()
}

// Command returns the move that the seat with key began in l.Frames[frame], for any format version. The
// move is unknown if the player is dead or between cells, or if the file does not record it.
func (l *Log) Command(frame int, key string) (move world.Direction, known bool) {
	p := l.Frames[frame].Player(key)
	switch {
	case p == nil || !l.isCentered(p) || p.Origin == Unrecorded:
		return world.NoDirection, false
	case l.IsBotInput:
		return l.inferMove(frame, p)
	}
	return p.Direction, true
}

// WasMoveRequested reports whether the bot in the seat with key received a request for a move in l.Frames[frame].
func (l *Log) WasMoveRequested(frame int, key string) bool {
	p := l.Frames[frame].Player(key)
	return p != nil && l.isCentered(p) && (p.Origin == Chosen || p.Origin == Unrecorded)
}

// inferMove infers the move of player p, which is on a cell center, from p's position in the next frame. The move
// is known only if that position is at most one cell away.
func (l *Log) inferMove(frame int, p *Player) (move world.Direction, known bool) {
	if frame+1 == len(l.Frames) {
		return world.NoDirection, false
	}
	nextRecord := l.Frames[frame+1].Player(p.Key)
	if nextRecord == nil {
		return world.NoDirection, false
	}
	d := nextRecord.Direction
	dx, dy := nextRecord.Position.X-p.Position.X, nextRecord.Position.Y-p.Position.Y
	forwardDistance := dx*d.DX() + dy*d.DY()
	if forwardDistance < 0 || forwardDistance > l.Board.Width || dx != forwardDistance*d.DX() || dy != forwardDistance*d.DY() {
		return world.NoDirection, false
	}
	return d, true
}

// LoadBeforeCommands sets s to the state of l.Frames[frame] before that frame's commands were applied, for any
// format version.
func (l *Log) LoadBeforeCommands(frame int, s *world.State) {
	l.Frames[frame].Load(s)
	for i := range s.Players {
		if p := &s.Players[i]; p.Centered() && !l.IsBotInput {
			p.Direction = l.inferHeading(frame, p)
		}
	}
}

// inferHeading returns the direction of player p, which is on a cell center, before the commands of frame.
func (l *Log) inferHeading(frame int, p *world.Player) world.Direction {
	if frame > 0 {
		if previousRecord := l.Frames[frame-1].Player(p.Key); previousRecord != nil {
			return previousRecord.Direction
		}
	}
	if heading, recorded := l.Headings[p.Key]; recorded {
		return heading
	}
	if l.Frames[frame].Tick == 1 {
		return world.NoDirection
	}
	for d := range world.Directions {
		if n := p.Tail.Len(); n >= 2 && p.Tail.Cells[n-2]+d.Offset() == p.Cell {
			return d
		}
	}
	return p.Direction
}
