// Package explain describes how a bot chooses its move in one position, as data, as text and as a PNG image.
package explain

import (
	"slices"

	"paperio/bot"
	"paperio/internal/lab/rating"
	"paperio/routes"
	"paperio/scoring"
	"paperio/world"
)

// Analysis is the evaluation of one position by the adviser, which is the bot that rates moves.
type Analysis struct {
	Tick int `json:"tick"`
	Played
	// Verdict compares the played move with the adviser's move, as text without a final period.
	Verdict string `json:"verdict"`
	Adviser string `json:"adviser"`
	Command string `json:"command"` // the adviser's move
	Debug   string `json:"debug"`   // the adviser's debug text
	// FatalMoveCauses gives the cause of death for each move if every move is fatal, and is otherwise empty.
	FatalMoveCauses string `json:"trapped,omitempty"`
	// Comparison rates the played move against Command. It is nil if the two moves are equal,
	// if the seat's bot did not choose the played move, or if the adviser has no policy network.
	Comparison *rating.Comparison `json:"comparison,omitempty"`
	Head       Coordinates        `json:"head"`
	// Options starts with the adviser's move. It excludes reversals, and includes an immediately fatal move only if it was played.
	Options []Option `json:"options"`
	// DisplayedTerms holds indices into Route.Terms. It lists scoring.TermPoints, and each term that is nonzero in any route.
	DisplayedTerms []int        `json:"terms_in_play"`
	Matrices       []Matrix     `json:"matrices"`
	Predictions    []Prediction `json:"predictions"`

	view *world.State
}

// Coordinates is the column and row of a cell.
type Coordinates [2]int

// GetCoordinates returns the coordinates of c.
func GetCoordinates(c world.Cell) Coordinates { return Coordinates{c.X(), c.Y()} }

func (p Coordinates) toCell() world.Cell { return world.CellAt(p[0], p[1]) }

// Option is one candidate move.
type Option struct {
	Direction string `json:"direction"`
	// Prior is the policy network's probability for the move, or 0 if the network did not evaluate the move.
	// Gain is the mean reward of the move's playouts (simulated continuations), in points. Value is Gain plus the
	// search's penalty for a low Prior. Gain and Value are nil if the move was not rated.
	Prior    float32  `json:"odds"`
	Playouts int      `json:"playouts"`
	Gain     *float64 `json:"gain"`
	Value    *float64 `json:"value"`
	Routes   []Route  `json:"routes"`
}

// Route is a sequence of moves with its score and risk. Its Kind is "playout", "loop", "walk" or "fatal".
type Route struct {
	Kind  string `json:"kind"`
	Steps string `json:"steps"`
	// ClosesLoop is true if the route closes a loop by returning to the player's territory. Score is then the sum of
	// Terms divided by Ticks, and Claim lists the cells that the loop captures.
	ClosesLoop bool          `json:"closes"`
	Risk       world.Ticks   `json:"risk"`
	Score      float64       `json:"score"`
	Ticks      world.Ticks   `json:"ticks"`
	Terms      []Term        `json:"terms"`
	Cells      []Coordinates `json:"cells"`
	Claim      []Coordinates `json:"claim"`
}

// Term is one summand of a route's score, in points.
type Term struct {
	Name   string  `json:"name"`
	Points float64 `json:"points"`
}

// AnalyzeView calls player.Move on view, and describes the candidate moves that player rated.
func AnalyzeView(view *world.State, player *bot.Bot) *Analysis {
	command := player.Move(view)
	head := view.Players[0].Cell
	a := &Analysis{
		Tick: view.Tick, Command: command.String(), Debug: player.Debug(),
		Head: GetCoordinates(head), Options: []Option{}, view: view,
	}
	scorer := player.Scorer()
	scorer.FindBestSafeRoutes()
	for _, o := range player.Options() {
		index := len(a.Options)
		if o.Direction == command {
			index = 0
		} else {
			scorer.FindMinRiskRoute(o.Option) // player.Move skips this search if a safe move exists
		}
		a.Options = slices.Insert(a.Options, index, describeOption(scorer, o, head))
	}
	for term := range int(scoring.TermCount) {
		isNonzero := func(r Route) bool { return r.Terms[term].Points != 0 }
		if term == 0 || slices.ContainsFunc(a.Options, func(o Option) bool { return slices.ContainsFunc(o.Routes, isNonzero) }) {
			a.DisplayedTerms = append(a.DisplayedTerms, term)
		}
	}
	if len(a.Options) == 0 {
		a.FatalMoveCauses = describeFatalMoves(view)
	}
	a.Predictions = describePredictions(player.Predictions(view))
	a.Matrices = describeMatrices(scorer.Analytics, view.Board)
	return a
}

func describeOption(scorer *scoring.Scorer, o bot.Option, head world.Cell) Option {
	option := Option{Direction: o.Direction.String(), Prior: o.Search.Prior, Playouts: o.Search.Playouts}
	if o.Search.Playouts > 0 {
		option.Gain, option.Value, option.Routes = new(o.Search.Gain), new(o.Search.Value), []Route{describeRoute(scorer, "playout", o.Search.Route, head)}
	}
	kind := "walk"
	if o.IsLoop {
		kind = "loop"
	}
	plan := describeRoute(scorer, kind, o.Route, head)
	plan.Risk = o.Risk
	if !plan.ClosesLoop {
		plan.Score = o.Score
	}
	option.Routes = append(option.Routes, plan)
	return option
}

func describeRoute(scorer *scoring.Scorer, kind string, steps routes.Route, head world.Cell) Route {
	breakdown := scorer.Explain(steps)
	route := Route{
		Kind: kind, Steps: steps.String(), ClosesLoop: len(breakdown.Claim) > 0, Risk: breakdown.Risk, Ticks: breakdown.Ticks,
		Cells: ToCoordinates(steps.Cells(head)), Claim: ToCoordinates(breakdown.Claim),
	}
	for term, points := range breakdown.Terms {
		route.Terms = append(route.Terms, Term{scoring.Term(term).String(), points})
		if route.ClosesLoop {
			// breakdown.Score is exact only for the routes that the scorer generates, so recompute the score from the terms.
			route.Score += points / float64(breakdown.Ticks)
		}
	}
	return route
}

// ToCoordinates returns the column and row of each cell.
func ToCoordinates(cells []world.Cell) []Coordinates {
	coordinates := make([]Coordinates, len(cells))
	for i, c := range cells {
		coordinates[i] = GetCoordinates(c)
	}
	return coordinates
}

// OpponentKeys returns the keys of the players that DrawBoard labels B, C and so on.
func (a *Analysis) OpponentKeys() (keys []string) {
	for i := range a.view.Players[1:] {
		keys = append(keys, a.view.Players[i+1].Key)
	}
	return keys
}

// getChosenRoute returns the first route of the adviser's move, or an empty route if every move is fatal.
func (a *Analysis) getChosenRoute() Route {
	if len(a.Options) == 0 {
		return Route{}
	}
	return a.Options[0].Routes[0]
}

// DrawBoard returns the position as text, with the chosen route as '*' and the cells that it encloses as '+'.
func (a *Analysis) DrawBoard() string {
	marks := map[world.Cell]byte{}
	for _, coordinates := range a.getChosenRoute().Claim {
		if !a.view.Players[0].Tail.Set.Has(coordinates.toCell()) {
			marks[coordinates.toCell()] = '+'
		}
	}
	for _, coordinates := range a.getChosenRoute().Cells {
		marks[coordinates.toCell()] = '*'
	}
	return a.view.Draw(marks)
}
