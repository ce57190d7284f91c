package world

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A drawing is an ASCII board with two characters for each cell, top row first:
//
//	". "  neutral cell
//	"a "  territory of the first player; "b " is the second player's, and so on
//	"A>"  head of the first player, moving right ('>' '^' '<' 'v', or '?' before its first move)
//	".a"  tail of the first player on a neutral cell; "ba" is its tail on the second player's territory
//	".N"  nitro on a neutral cell; 'S' is slowdown and 'W' is the saw
//
// A head symbol does not show who owns its cell. ParseDrawing adds that cell to the player's territory if the player
// has no tail.
const (
	directionSymbols = ">^<v?"
	bonusSymbols     = "NSW"
	parsedBonusSteps = 20 // duration of a parsed bonus, in one-cell moves
)

// Draw returns the board as a drawing. For each cell c in marks, marks[c] replaces the second character of c, unless
// c holds a head.
func (s *State) Draw(marks map[Cell]byte) string {
	symbols := make([][2]byte, s.CellIndexCount())
	for c := range symbols {
		symbols[c] = [2]byte{'.', ' '}
	}
	for seat, p := range s.livingPlayers {
		for c := range p.Territory.All() {
			symbols[c][0] = 'a' + byte(seat)
		}
		for c := range p.Tail.Set.All() {
			symbols[c][1] = 'a' + byte(seat)
		}
	}
	for _, bonus := range s.Bonuses {
		symbols[bonus.Cell][1] = bonusSymbols[bonus.Kind]
	}
	for c, mark := range marks {
		symbols[c][1] = mark
	}
	for seat, p := range s.livingPlayers {
		symbols[p.Cell] = [2]byte{'A' + byte(seat), directionSymbols[p.Direction]}
	}
	var text strings.Builder
	for y := s.Rows - 1; y >= 0; y-- {
		var line []byte
		for x := range s.Cols {
			line = append(line, symbols[CellAt(x, y)][:]...)
		}
		text.WriteString(strings.TrimRight(string(line), " ") + "\n")
	}
	return text.String()
}

// ParseDrawing is the inverse of Draw. The state has the cell width and speed of StandardBoard. Each tail is traced
// backward from its head, so a tail must not be adjacent to itself.
func ParseDrawing(drawing string) (*State, error) {
	lines := strings.Split(strings.TrimSpace(drawing), "\n")
	board := StandardBoard()
	board.Cols, board.Rows = (len(strings.TrimSpace(lines[0]))+1)/2, len(lines)
	if err := board.Validate(); err != nil {
		return nil, err
	}
	s := NewState(board)
	for i, line := range lines {
		line = strings.TrimSpace(line) + " "
		if len(line)/2 != board.Cols {
			return nil, fmt.Errorf("row %d of the drawing has %d cells, expected %d", i+1, len(line)/2, board.Cols)
		}
		for x := range board.Cols {
			s.parseCell(CellAt(x, board.Rows-1-i), line[2*x], line[2*x+1])
		}
	}
	for _, p := range s.livingPlayers {
		if err := s.traceTail(p); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// parseCell adds to s the contents of cell c, whose two characters in the drawing are owner and mark.
func (s *State) parseCell(c Cell, owner, mark byte) {
	if p := s.getOrAddPlayer(owner - 'A'); p != nil {
		p.Cell, p.Direction = c, Direction(strings.IndexByte(directionSymbols[:4]+string(mark), mark))
		return
	}
	if p := s.getOrAddPlayer(owner - 'a'); p != nil {
		p.Territory.Add(c)
	}
	if p := s.getOrAddPlayer(mark - 'a'); p != nil {
		p.Tail.Set.Add(c)
	}
	if kind := strings.IndexByte(bonusSymbols, mark); kind >= 0 {
		s.Bonuses = append(s.Bonuses, Bonus{BonusKind(kind), c, parsedBonusSteps})
	}
}

// getOrAddPlayer returns s.Players[seat], after appending players until that index exists. It returns nil if seat is
// MaxPlayers or more.
func (s *State) getOrAddPlayer(seat byte) *Player {
	if seat >= MaxPlayers {
		return nil
	}
	for len(s.Players) <= int(seat) {
		s.AddPlayer(strconv.Itoa(len(s.Players) + 1))
	}
	return &s.Players[seat]
}

// traceTail fills p.Tail.Cells from the unordered p.Tail.Set.
func (s *State) traceTail(p *Player) error {
	if p.Tail.Set.Empty() {
		p.Territory.Add(p.Cell)
		return nil
	}
	cells := []Cell{p.Cell}
	for heading := p.Direction; !p.Tail.Set.Empty(); {
		current := cells[len(cells)-1]
		candidates := []Direction{heading, heading.TurnLeft(), heading.TurnRight()}
		index := slices.IndexFunc(candidates, func(d Direction) bool { return p.Tail.Set.Has(s.Neighbor(current, d.Opposite())) })
		if index < 0 {
			return fmt.Errorf("the tail of player %s is disconnected at %v, expected one path to the head", p.Key, current)
		}
		heading = candidates[index]
		cells = append(cells, s.Neighbor(current, heading.Opposite()))
		p.Tail.Set.Remove(cells[len(cells)-1])
	}
	for _, c := range slices.Backward(cells) {
		p.Tail.Append(c)
	}
	return nil
}
