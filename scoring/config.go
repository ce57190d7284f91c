package scoring

// Config holds the search settings and the scoring weights of Scorer. Fields whose names end in Weight or Cost are in
// game points. The parameter table in package bot gives the range of each field.
type Config struct {
	Turns, Length     int     // maximum number of turns and of steps (one-cell moves) in a route
	Depth             int     // search depth, in steps, of the enumeration of each opponent's moves
	MaxRouteStepCount int     // maximum number of route steps evaluated for one move
	SawSteps          int     // number of steps at the start of a route that must avoid possible saw rays
	SawGuard          bool    // treat a route as risky if a saw could remove all the territory that the player can return to
	EscapeSteps       float64 // minimum time, in steps, from the end of a route until an opponent can capture the route's last cell
	OverheadSteps     float64 // steps added to each loop's duration when its points per tick are computed

	NitroWeight    float64 // for picking up a nitro
	SawWeight      float64 // for picking up a saw
	SlowdownCost   float64 // for picking up a slowdown
	HeadOnWeight   float64 // for a possible head-on collision that the player would win
	BoundaryWeight float64 // for each captured cell on the boundary of an opponent's territory
	RemoteDiscount float64 // fraction subtracted from the value of a neutral corner cell; the discount falls linearly to 0 at the board's center
	EncloseWeight  float64 // for enclosing an opponent's head
	ChaseWeight    float64 // for reaching an opponent's tail, if the opponent can close its loop by the time the player arrives
	ChaseSteps     int     // ChaseWeight applies only if the player arrives at most this number of steps after the opponent can close its loop
	BreakoutWeight float64 // for each captured boundary cell of an opponent that can soon enclose the player
}

// Classic returns the Config of the "classic" preset: the strategy of the contest's second-place bot, with tuned weights.
func Classic() Config {
	return Config{
		Turns: 3, Length: 25, Depth: 10, MaxRouteStepCount: 1e6, SawSteps: 4, EscapeSteps: 2,

		NitroWeight:    21.7,
		SawWeight:      37.9,
		SlowdownCost:   59.1,
		HeadOnWeight:   8.9,
		BoundaryWeight: 0.107,
		RemoteDiscount: 1.02,
		EncloseWeight:  18,
		ChaseWeight:    3.71,
		ChaseSteps:     2,
		BreakoutWeight: 12.5,
	}
}
