package world

import (
	"fmt"
)

// Scores holds the points that the engine awards for each event.
type Scores struct {
	Neutral  int // capturing an unowned cell
	Enemy    int // capturing an opponent's cell
	LineKill int // cutting an opponent's tail
	Saw      int // hitting an opponent's territory with a saw
	SawKill  int // killing an opponent with a saw
}

// StandardScores returns the point values that the contest used.
func StandardScores() Scores {
	return Scores{Neutral: 1, Enemy: 5, LineKill: 50, Saw: 30, SawKill: 150}
}

// ClaimPoints returns the points for claiming cellCount cells, of which enemyCellCount belonged to opponents.
func (s Scores) ClaimPoints(cellCount, enemyCellCount int) int {
	return s.Neutral*cellCount + (s.Enemy-s.Neutral)*enemyCellCount
}

// State is the state of a game between two ticks.
type State struct {
	Board
	Scores  Scores
	Tick    int      // the number of the tick that the next Step simulates, starting at 1
	Players []Player // a player's index is called its seat; a dead player remains, with Alive false
	Bonuses []Bonus

	// The events of the last Step. The next Step reuses both slices.
	Deaths  []Death
	SawHits []SawHit

	sawRemovedCells []Cell             // backing array of SawHit.Removed
	playerBuffer    [MaxPlayers]Player // backing array of Players
}

// NewState returns a state at tick 1 with no players. It allocates buffers for MaxPlayers players.
func NewState(b Board) *State {
	// These capacities are sufficient for typical games, so that CopyFrom and Step do not allocate in a search.
	const listCapacity, tailCapacity = 8, 256
	s := &State{
		Board: b, Scores: StandardScores(), Tick: 1, Bonuses: make([]Bonus, 0, listCapacity),
		Deaths: make([]Death, 0, listCapacity), SawHits: make([]SawHit, 0, listCapacity), sawRemovedCells: make([]Cell, 0, b.Cols*b.Rows),
	}
	for i := range s.playerBuffer {
		s.playerBuffer[i] = Player{
			Territory: NewSet(b), Tail: Tail{make([]Cell, 0, tailCapacity), NewSet(b)}, Effects: make([]Effect, 0, listCapacity), claim: NewSet(b),
		}
	}
	s.Players = s.playerBuffer[:0]
	return s
}

// Reset removes the players and the bonuses.
func (s *State) Reset() {
	s.Players, s.Bonuses, s.Deaths, s.SawHits = s.playerBuffer[:0], s.Bonuses[:0], s.Deaths[:0], s.SawHits[:0]
}

// AddPlayer appends a living player without territory. A state holds at most MaxPlayers players.
func (s *State) AddPlayer(key string) *Player {
	s.Players = s.playerBuffer[:len(s.Players)+1]
	p := &s.Players[len(s.Players)-1]
	*p = Player{
		Key: key, Alive: true, Direction: NoDirection, Speed: s.Speed, territoryTakenBy: NoSeat,
		Territory: p.Territory, Tail: p.Tail, Effects: p.Effects[:0], claim: p.claim,
	}
	p.Territory.Clear()
	p.Tail.Clear()
	return p
}

// CopyFrom makes s equal to other, which must have the same board.
func (s *State) CopyFrom(other *State) {
	s.copyExceptPlayers(other)
	for i := range other.Players {
		s.addPlayerCopy(&other.Players[i])
	}
}

// Clone returns an independent copy.
func (s *State) Clone() *State {
	clone := NewState(s.Board)
	clone.CopyFrom(s)
	return clone
}

// ViewFrom sets s to the view of game.Players[seat], which is exactly the information that the protocol sends to that
// player: the player itself first, with the key Me, then the other living players in seat order.
func (s *State) ViewFrom(game *State, seat int) {
	s.copyExceptPlayers(game)
	s.addPlayerCopy(&game.Players[seat]).Key = Me
	for i := range game.Players {
		if i != seat && game.Players[i].Alive {
			s.addPlayerCopy(&game.Players[i])
		}
	}
	for i := range s.Players {
		s.Players[i].InferSpeed(s.Board)
		s.Players[i].territoryTakenBy = NoSeat
	}
}

func (s *State) copyExceptPlayers(other *State) {
	s.Reset()
	s.Scores, s.Tick, s.Bonuses = other.Scores, other.Tick, append(s.Bonuses, other.Bonuses...)
}

func (s *State) addPlayerCopy(p *Player) *Player {
	s.Players = s.playerBuffer[:len(s.Players)+1]
	added := &s.Players[len(s.Players)-1]
	added.copyFrom(p)
	return added
}

// FindSeat returns the index of the player with key, or -1.
func (s *State) FindSeat(key string) int {
	for seat := range s.Players {
		if s.Players[seat].Key == key {
			return seat
		}
	}
	return -1
}

// CheckInvariants returns an error if two territories overlap.
func (s *State) CheckInvariants() error {
	for seat := range s.Players {
		for otherSeat := range seat {
			if p, q := &s.Players[otherSeat], &s.Players[seat]; p.Territory.IntersectionCount(&q.Territory) > 0 {
				return fmt.Errorf("the territories of players %q and %q overlap", p.Key, q.Key)
			}
		}
	}
	return nil
}
