package explain

import (
	"slices"

	"paperio/internal/lab/rating"
	"paperio/routes"
	"paperio/scoring"
	"paperio/world"
)

// addComparison sets a.Comparison by rating the played move against the adviser's move, as "paperlab review" does.
// The rating and the adviser's search use different playouts, so addComparison also replaces the search results in
// a.Options. The Value of the played move and the Value of the adviser's move then differ by exactly Comparison.Loss.
func (a *Analysis) addComparison(p loggedPosition) error {
	rater, err := rating.NewRater(p.history)
	if err != nil {
		return err
	}
	result, err := rater.RateFrame(p.frame)
	if err != nil || result == nil || result.Comparison == nil {
		return err
	}
	c := result.Comparison
	a.Comparison = c
	played := world.ParseDirection(c.Played)
	if played == world.NoDirection {
		return nil
	}
	if !slices.ContainsFunc(a.Options, func(o Option) bool { return o.Direction == c.Played }) {
		a.Options = append(a.Options, describeFatalOption(played))
	}
	for i := range a.Options {
		switch o := &a.Options[i]; o.Direction {
		case c.Played:
			o.Playouts, o.Gain, o.Value = c.Playouts, new(c.Total().Played), new(c.Total().Played)
		case c.Better:
			o.Playouts, o.Gain, o.Value = c.Playouts, new(c.Total().Better), new(c.Total().Better)
		default:
			o.Playouts, o.Gain, o.Value = 0, nil, nil
		}
	}
	return nil
}

// describeFatalOption returns the option for an immediately fatal move. Its route has no cells, since the move may leave the board.
func describeFatalOption(move world.Direction) Option {
	route := Route{Kind: "fatal", Steps: routes.Route{move}.String(), Risk: world.Never, Cells: []Coordinates{}, Claim: []Coordinates{}}
	for term := range scoring.TermCount {
		route.Terms = append(route.Terms, Term{Name: term.String()})
	}
	return Option{Direction: move.String(), Routes: []Route{route}}
}
