// Package rating compares one player's moves in a recorded game with those of a reference bot, the adviser. It
// assigns each mistake a loss in points and a reason. Packages review and explain both report its results.
package rating

import (
	"math"

	"paperio/routes"
	"paperio/world"
)

// Comparison compares a played move with the adviser's move.
type Comparison struct {
	Played string `json:"played"` // "none" if the bot gave no command
	Better string `json:"better"` // the adviser's move
	// Loss is the value of the move Better minus the value of the move Played, in points. Breakdown's last row has both values.
	Loss float64 `json:"loss"`
	// IsMistake is true if Loss is at least minLoss and is statistically significant. A review lists such moves.
	IsMistake bool `json:"is_mistake"`
	// Reason is the main cause of a mistake's loss, ReasonText is the display text of Reason,
	// and Detail gives the measurements that support Reason.
	Reason     Reason `json:"reason,omitempty"`
	ReasonText string `json:"reason_text,omitempty"`
	Detail     string `json:"detail,omitempty"`
	// Playouts is the number of simulated continuations of each move. It is 0 for a death or a missing command,
	// whose loss is computed without playouts.
	Playouts      int     `json:"playouts"`
	StandardError float64 `json:"standard_error"` // of Loss
	// Breakdown splits the value of each move by cause, in points. Its last row is the total.
	Breakdown []Row `json:"breakdown"`
	// Measurements are means over the playouts of each move, in the unit that each row's name states.
	Measurements []Row `json:"measurements"`
}

// Row is one quantity for both moves of a Comparison.
type Row struct {
	Name   string  `json:"name"`
	Played float64 `json:"played"`
	Better float64 `json:"better"`
}

// Difference returns Better minus Played.
func (r Row) Difference() float64 { return r.Better - r.Played }

// Total returns the last row of c.Breakdown.
func (c *Comparison) Total() Row { return c.Breakdown[len(c.Breakdown)-1] }

func (c *Comparison) setMistake(mainCause cause) {
	c.IsMistake, c.Reason, c.ReasonText, c.Detail = true, mainCause.reason, mainCause.reason.Text(), mainCause.detail
}

// setBreakdown rounds the rows, omits those that are 0 for both moves, appends their total, and sets c.Loss.
func (c *Comparison) setBreakdown(rows ...Row) {
	c.Breakdown = roundRows(rows)
	total := Row{Name: "total"}
	for _, row := range c.Breakdown {
		total.Played = RoundToTenth(total.Played + row.Played)
		total.Better = RoundToTenth(total.Better + row.Better)
	}
	c.Breakdown, c.Loss = append(c.Breakdown, total), RoundToTenth(total.Difference())
}

// roundRows rounds rows to one decimal, and omits those that are then 0 for both moves.
func roundRows(rows []Row) []Row {
	rounded := []Row{}
	for _, row := range rows {
		row.Played, row.Better = RoundToTenth(row.Played), RoundToTenth(row.Better)
		if row.Played != 0 || row.Better != 0 {
			rounded = append(rounded, row)
		}
	}
	return rounded
}

// RoundToTenth rounds value to one decimal. It never returns negative zero.
func RoundToTenth(value float64) float64 { return math.Round(10*value)/10 + 0 }

// Rating is the result for one move of the rated player.
type Rating struct {
	Frame int // the index in the log's frames
	Head  world.Cell
	// Comparison is nil if the move was not compared with the adviser's.
	Comparison *Comparison
	// BetterRoute is a route whose first move is Comparison.Better.
	BetterRoute routes.Route
	// Unverified is set for a mistake that RateGame did not verify because its step budget was exhausted. It is computed
	// from the short playouts of screenMove. Unverified.Better is the highest-rated alternative, which may not be the adviser's move.
	Unverified *Comparison
	// SmallLoss is the loss relative to the policy's most probable move. It is used only if the move is not a mistake.
	// The policy's move is chosen independently of the playouts, so a sum of SmallLoss values has no selection bias.
	// SmallLoss is clamped to ±minLoss to limit outliers.
	SmallLoss float64
}

// IsMistake reports whether r.Comparison is set and marks the move as a mistake.
func (r *Rating) IsMistake() bool { return r.Comparison != nil && r.Comparison.IsMistake }
