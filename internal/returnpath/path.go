package returnpath

import (
	"math/bits"

	"paperio/world"
)

// Path is a path back to a player's territory, together with its claim: the cells that the player captures by
// following it.
type Path struct {
	Cells        []world.Cell // from the start cell to a territory cell; empty if there is no path
	Claim        world.Set
	ClaimedCount int // the number of cells in Claim
	Points       int // the game points for capturing Claim

	low, high int // Claim is within the rows [low, high)
}

// New allocates a path with enough capacity for any search result on board b.
func New(b world.Board) Path {
	return Path{Cells: make([]world.Cell, 0, 2*MaxSteps), Claim: world.NewSet(b)}
}

// Found reports whether the path exists.
func (p *Path) Found() bool { return len(p.Cells) > 0 }

// LastCell returns the territory cell on which the path ends.
func (p *Path) LastCell() world.Cell { return p.Cells[len(p.Cells)-1] }

// ComputeClaim sets Claim, ClaimedCount and Points to the result of closing the loop that tail forms with territory.
// The argument allTerritories is the union of all players' territories.
func (p *Path) ComputeClaim(s *world.State, territory, allTerritories *world.Set, tail []world.Cell) {
	p.low, p.high = s.Claim(&p.Claim, territory, tail)
	p.ClaimedCount = p.CountClaimedIn(&p.Claim)
	p.Points = s.Scores.ClaimPoints(p.ClaimedCount, p.CountClaimedIn(allTerritories))
}

// SetClaimToTail is the counterpart of ComputeClaim for a path that closes no loop. It sets Claim to tail and Points
// to 0.
func (p *Path) SetClaimToTail(tail *world.Tail) {
	p.Claim.CopyFrom(&tail.Set)
	p.low, p.high, p.Points = 0, 0, 0
	if tail.Len() > 0 {
		p.high = len(p.Claim.Rows())
	}
	p.ClaimedCount = p.CountClaimedIn(&p.Claim)
}

// CountClaimedIn returns the number of cells of set that are in Claim.
func (p *Path) CountClaimedIn(set *world.Set) (count int) {
	claimed := p.Claim.Rows()[p.low:p.high]
	for y, row := range set.Rows()[p.low:][:len(claimed)] {
		count += bits.OnesCount64(row & claimed[y])
	}
	return count
}
