// Package runstate makes tuning and training runs resumable. It owns the state file and the output file of a run.
//
// A run proceeds in rounds whose games depend only on the seed and the round index, and saves its
// state after each round. It can therefore stop and resume, on any number of cores, with the same result.
package runstate

import (
	"math/rand/v2"

	"paperio/arena"
)

// Run holds the settings that tuning and training have in common.
type Run struct {
	Setup     arena.Setup
	Start     Bot   // the bot that the run starts from
	Opponents []Bot // the opponents
	Seed      int64
	GameCount int // the total number of games, including games played before resuming
	JobCount  int
	// OutputPath is overwritten with the current result after each round. The state file is OutputPath+".state".
	OutputPath string
	// ReportProgress is called after each round with the number of games played so far and a summary of the round.
	ReportProgress func(gameCount int, summary string)
	// Notify is called with messages for the user.
	Notify func(message string)
}

// NewRandom returns the run's random stream for a game index.
func (r *Run) NewRandom(gameIndex int) *rand.Rand {
	return arena.NewRandomStream(r.Seed, arena.StreamTuning, gameIndex)
}

func (r *Run) getStatePath() string { return r.OutputPath + ".state" }

// Summary describes a finished run.
type Summary struct {
	GameCount int     `json:"played"`
	History   []Round `json:"history"`
	// OutputEdited is true if the user has modified the output file, which then differs from the run's result.
	OutputEdited bool `json:"edited"`
}

// Round is one point of a learning curve. Fields that do not apply to the run's method are nil.
// The learner is the bot that is being tuned or trained, and the teacher is the bot that it imitates.
type Round struct {
	GameCount     int                `json:"games"`                 // games played by the end of the round
	Score         *float64           `json:"score,omitempty"`       // mean score of the learner's seats
	OpponentScore *float64           `json:"field_score,omitempty"` // mean score of the opponents' seats
	DeathRate     *float64           `json:"deaths,omitempty"`      // fraction of the learner's seats that died
	Accuracy      *float64           `json:"accuracy,omitempty"`    // fraction of the teacher's moves that the learner predicted correctly
	Params        map[string]float64 `json:"params,omitempty"`      // values of the tuned parameters
}
