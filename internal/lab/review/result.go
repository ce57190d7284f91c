// Package review lists a seat's moves with the highest loss in a recorded game, and aggregates them over games.
package review

import (
	"paperio/internal/lab/explain"
	"paperio/internal/lab/rating"
	"paperio/replay"
)

// Other is the key in Overview.LossByReason for mistakes whose Reason is empty.
const Other rating.Reason = "other"

// Seat is the review of one seat's game.
type Seat struct {
	Overview
	Mistakes []Mistake `json:"mistakes"` // in descending order of loss
}

// Overview is a review without its list of mistakes.
type Overview struct {
	Key       string `json:"seat"`
	Name      string `json:"name,omitempty"`
	Adviser   string `json:"adviser"`
	Score     int    `json:"score"`
	DeathTick int    `json:"died,omitempty"` // the tick of the seat's death, or 0
	// Faults are the bot's protocol violations, crashes and timeouts that the log records.
	Faults []replay.Fault `json:"faults,omitempty"`
	// Moves counts the moves that the bot chose, which excludes random opening moves and forced moves.
	Moves int `json:"moves"`
	// Loss is the total of the points lost: the sum of LossByReason, plus SmallLoss.
	Loss float64 `json:"loss"`
	// LossByReason sums the losses of the listed and the unlisted mistakes.
	LossByReason map[rating.Reason]float64 `json:"loss_by_reason"`
	// UnlistedMistakes counts the mistakes that are not in Seat.Mistakes because the playout step budget was exhausted
	// before they were verified. Mistakes are verified in descending order of loss.
	UnlistedMistakes int `json:"unlisted_mistakes"`
	// SmallLoss sums the losses that are too small or too uncertain to count as mistakes.
	SmallLoss float64 `json:"small_loss"`
}

// Mistake is a move that was significantly worse than the adviser's.
type Mistake struct {
	Tick int `json:"tick"`
	rating.Comparison

	// Head is the player's cell before the move. PlayedRoute is the seat's route in the log, and BetterRoute
	// is the route of the move Better. Both routes start with a neighbor of Head.
	Head        explain.Coordinates   `json:"head"`
	PlayedRoute []explain.Coordinates `json:"played_route"`
	BetterRoute []explain.Coordinates `json:"better_route"`
}

// ScoreProjection is one seat's projected final score: Points[i] is the score that the seat
// reaches if, from Ticks[i] on, it scores at the rate of the game's average player.
type ScoreProjection struct {
	Key    string `json:"seat"`
	Ticks  []int  `json:"ticks"`
	Points []int  `json:"points"`
}
