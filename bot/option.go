package bot

import (
	"fmt"

	"paperio/internal/search"
	"paperio/scoring"
)

// Option is one move with its ratings by the classic method (the route search of package scoring) and by the playout search.
type Option struct {
	*scoring.Option
	// Search.Prior and Search.Playouts are 0 if the move was not searched.
	Search SearchResult
}

// SearchResult is the rating of a move by the policy and its playouts. Its fields are:
//   - Prior: the policy's probability of the move
//   - Playouts: the number of playouts
//   - Gain: the mean reward of the playouts, in points
//   - Breakdown: Gain, split by cause
//   - Value: Gain plus a multiple of log(Prior), minus a penalty for each later move that deviates from the policy
//   - Route: the bot's moves in the first playout
type SearchResult = search.Result

// isBetterThan compares the Search fields of o and other, and breaks a tie by the classic method's ratings.
func (o *Option) isBetterThan(other *Option) bool {
	if order := o.Search.Compare(&other.Search); order != 0 {
		return order > 0
	}
	return o.IsBetterThan(other.Option)
}

// String returns a summary that fits in protocol.MaxDebugLength characters.
func (o *Option) String() string {
	switch result := &o.Search; {
	case result.Playouts > 0:
		return fmt.Sprintf("prior %.2f, gain %.0f in %d playouts, first playout %.40s; classic route %.50s risk %d", result.Prior, result.Gain, result.Playouts, result.Route, o.Route, o.Risk)
	case result.Prior > 0:
		return fmt.Sprintf("prior %.2f; classic route %.120s risk %d", result.Prior, o.Route, o.Risk)
	case o.IsLoop:
		return fmt.Sprintf("loop %.120s score %.3f risk %d", o.Route, o.Score, o.Risk)
	default:
		return fmt.Sprintf("walk %s score %.0f risk %d", o.Route, o.Score, o.Risk)
	}
}
