package opponent

import (
	"fmt"
	"math"
	"slices"
)

const (
	// smoothingEpsilon is added to both probabilities of a likelihood ratio, which bounds the effect of one move on Record.LogOdds.
	smoothingEpsilon = 0.03
	// maxLogOdds bounds a predictor's log-odds, so that a record adapts quickly if the opponent changes its behavior.
	maxLogOdds = 8
	// convergedLogOdds is the magnitude at which a predictor's log-odds count as converged.
	convergedLogOdds = maxLogOdds / 2
)

// Record holds the statistics of one opponent in the current game.
type Record struct {
	// Key is the opponent's key in the protocol.
	Key string `json:"key"`
	// ObservedCount is the number of the opponent's moves that were observed.
	ObservedCount int `json:"observed"`
	// CheckedCount is the number of observed moves that were not forced and were compared with the predictions.
	CheckedCount int `json:"checked"`
	// CorrectCount is the number of checked moves that were predicted correctly. The prediction for
	// a move is the most probable move under the predictor that had the highest log-odds before that move.
	CorrectCount int `json:"correct"`
	// LogOdds holds, for each Predictor, the log-odds that it generates the opponent's moves and ByModel does not.
	LogOdds [predictorCount]float64 `json:"log_odds"`
}

// Style returns the opponent's entry in eval.Position.Styles: the probability that ByPolicy, rather than ByModel, generates the opponent's moves.
func (r *Record) Style() float32 {
	return float32(1 / (1 + math.Exp(-r.LogOdds[ByPolicy])))
}

// Predictor returns the predictor with the highest log-odds.
func (r *Record) Predictor() Predictor { return r.selectPredictor(int(predictorCount)) }

// selectPredictor returns the predictor with the highest log-odds among the first enabledCount predictors.
func (r *Record) selectPredictor(enabledCount int) Predictor {
	logOdds := r.LogOdds[:enabledCount]
	return Predictor(slices.Index(logOdds, slices.Max(logOdds)))
}

// hasConverged reports whether the log-odds of the first enabledCount predictors all have a magnitude of at least convergedLogOdds.
func (r *Record) hasConverged(enabledCount int) bool {
	return !slices.ContainsFunc(r.LogOdds[ByPolicy:enabledCount], func(logOdds float64) bool { return math.Abs(logOdds) < convergedLogOdds })
}

// updateLogOdds adds one move's log-likelihood ratio to r.LogOdds[predictor].
// probability is the move's probability under predictor, and modelProbability is its probability under ByModel.
func (r *Record) updateLogOdds(predictor Predictor, probability, modelProbability float32) {
	ratio := (probability + smoothingEpsilon) / (modelProbability + smoothingEpsilon)
	r.LogOdds[predictor] = min(max(r.LogOdds[predictor]+math.Log(float64(ratio)), -maxLogOdds), maxLogOdds)
}

func (r *Record) validate() error {
	if r.CorrectCount < 0 || r.CorrectCount > r.CheckedCount || r.CheckedCount > r.ObservedCount {
		return fmt.Errorf("opponent %.40q has correct %d, checked %d and observed %d, expected 0 <= correct <= checked <= observed",
			r.Key, r.CorrectCount, r.CheckedCount, r.ObservedCount)
	}
	if slices.ContainsFunc(r.LogOdds[:], func(logOdds float64) bool { return !(math.Abs(logOdds) <= maxLogOdds) }) {
		return fmt.Errorf("opponent %.40q has log_odds %v, expected numbers from %d to %d", r.Key, r.LogOdds, -maxLogOdds, maxLogOdds)
	}
	return nil
}

// ValidateRecords returns an error if a Tracker could not have produced records.
func ValidateRecords(records []Record) error {
	if len(records) > maxRecordCount {
		return fmt.Errorf("there are %d opponent records, expected at most %d", len(records), maxRecordCount)
	}
	for i := range records {
		if err := records[i].validate(); err != nil {
			return err
		}
	}
	return nil
}
