package world

// Cause is a cause of death.
type Cause uint8

// The causes of death.
const (
	HitBorder Cause = iota
	TailCut
	HeadOn
	NoTerritory
	Enclosed
	HitBySaw
	CauseCount // the number of causes
)

var causeNames = [...]string{
	"faced the border", "line crossed by other player", "faced with other player",
	"has no territory", "eaten by other player", "killed by saw",
}

// String returns the event name that the engine writes to its log.
func (c Cause) String() string { return causeNames[c] }

// NoSeat is the sentinel seat value that means no player. A seat is an index into State.Players.
const NoSeat = -1

// Death is one cause of a player's death. A player can die of several causes in one tick.
type Death struct {
	Seat      int // the index of the dead player in State.Players
	Cause     Cause
	OtherSeat int // the other player involved, or NoSeat

	// The tail lengths of both players at the moment of death. Game logs record them.
	TailLength, OtherTailLength int
}

func (s *State) killPlayer(seat int, cause Cause, otherSeat int) {
	s.Players[seat].dying, s.Players[seat].KilledBy = true, otherSeat
	death := Death{Seat: seat, Cause: cause, OtherSeat: otherSeat, TailLength: s.Players[seat].Tail.Len()}
	if otherSeat != NoSeat {
		death.OtherTailLength = s.Players[otherSeat].Tail.Len()
	}
	s.Deaths = append(s.Deaths, death)
}

// findDeaths calls killPlayer for every cause of death that applies to a player, except Enclosed and HitBySaw.
func (s *State) findDeaths() {
	var positions [MaxPlayers]Point
	var livingSeats [MaxPlayers]int
	livingCount := 0
	for seat, p := range s.livingPlayers {
		positions[seat], livingSeats[livingCount] = p.Position(s.Board), seat
		livingCount++
	}
	for _, seat := range livingSeats[:livingCount] {
		p := &s.Players[seat]
		if !s.Contains(positions[seat]) {
			s.killPlayer(seat, HitBorder, NoSeat)
			p.KilledBy = seat
		}
		for _, otherSeat := range livingSeats[:livingCount] {
			if otherPlayer := &s.Players[otherSeat]; otherPlayer.Centered() && p.Tail.IsCutAt(otherPlayer.Cell) {
				s.killPlayer(seat, TailCut, otherSeat)
				if otherSeat != seat {
					otherPlayer.pendingScore += s.Scores.LineKill
				}
			}
		}
		for _, otherSeat := range livingSeats[:livingCount] {
			if otherSeat != seat && s.SquaresOverlap(positions[seat], positions[otherSeat]) && p.Tail.Len() >= s.Players[otherSeat].Tail.Len() {
				s.killPlayer(seat, HeadOn, otherSeat)
			}
		}
		if !p.Territory.Has(p.Cell) && p.Territory.Empty() {
			s.killPlayer(seat, NoTerritory, NoSeat)
			p.KilledBy = p.territoryTakenBy
		}
	}
}

// findEnclosingSeat returns the seat of the first opponent that encloses s.Players[seat] with the cells that it
// captures in this tick, or NoSeat.
func (s *State) findEnclosingSeat(seat int) int {
	p := &s.Players[seat]
	if p.Direction == NoDirection || p.Cell == NoCell {
		return NoSeat
	}
	previousCell := s.Neighbor(p.Cell, p.Direction.Opposite())
	for otherSeat, otherPlayer := range s.livingPlayers {
		if otherSeat != seat && otherPlayer.claiming && otherPlayer.claim.Has(p.Cell) && (!p.Centered() || otherPlayer.claim.Has(previousCell)) {
			return otherSeat
		}
	}
	return NoSeat
}
