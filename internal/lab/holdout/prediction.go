package holdout

import (
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"paperio/internal/lab/stats"
	"paperio/internal/train"
)

// Consecutive moves are correlated, so a confidence interval uses the method of batch means: it treats
// the mean of each batch of consecutive moves, not each move, as one observation.
const (
	// blockMoveCount is the number of consecutive moves in a block. A batch is one or more blocks.
	blockMoveCount = 25
	batchCount     = 10
	// MinMoveCount is the minimum number of held-out moves for a confidence interval.
	MinMoveCount = batchCount * blockMoveCount
)

// Blocks is a model's accuracy on each block of consecutive held-out moves.
type Blocks []train.Accuracy

// MeasureBlocks evaluates fitter's model on each block of blockMoveCount moves. moves must be in chronological order.
func MeasureBlocks(fitter *train.Fitter, moves []train.Move) (blocks Blocks) {
	for block := range slices.Chunk(moves, blockMoveCount) {
		blocks = append(blocks, fitter.MeasureAccuracy(block))
	}
	return blocks
}

// PoolAccuracy returns the accuracy on all moves of the blocks.
func (blocks Blocks) PoolAccuracy() (total train.Accuracy) {
	for _, block := range blocks {
		total.MoveCount += block.MoveCount
		weight := float64(block.MoveCount) / float64(total.MoveCount)
		total.CorrectFraction += weight * (block.CorrectFraction - total.CorrectFraction)
		total.CrossEntropy += weight * (block.CrossEntropy - total.CrossEntropy)
	}
	return total
}

// Prediction compares two opponent models on the same held-out moves.
type Prediction struct {
	Before *train.Accuracy `json:"before"` // nil if the bot had no network before training
	After  train.Accuracy  `json:"after"`
	// Gain is the decrease in cross-entropy, in nats per move. Gain.Low and Gain.High are nil if there are fewer than MinMoveCount moves.
	Gain    *stats.Interval `json:"gain,omitempty"`
	Verdict stats.Verdict   `json:"verdict,omitempty"`
}

// ComparePredictions compares the accuracy before and after training. before is empty if the bot had no network before training.
func ComparePredictions(before, after Blocks) Prediction {
	prediction := Prediction{After: after.PoolAccuracy()}
	if len(before) == 0 {
		return prediction
	}
	prediction.Before = new(before.PoolAccuracy())
	gain := prediction.Before.CrossEntropy - prediction.After.CrossEntropy
	prediction.Gain, prediction.Verdict = &stats.Interval{Value: gain}, stats.Undecided
	if prediction.After.MoveCount < MinMoveCount {
		return prediction
	}
	halfWidth := computeHalfWidth(before, after)
	prediction.Gain.Low, prediction.Gain.High = new(gain-halfWidth), new(gain+halfWidth)
	switch {
	case gain > halfWidth:
		prediction.Verdict = stats.Better
	case gain < -halfWidth:
		prediction.Verdict = stats.NotBetter
	}
	return prediction
}

// computeHalfWidth returns half the width of the 95% Student's t interval for the decrease in cross-entropy.
func computeHalfWidth(before, after Blocks) float64 {
	batchGains := make([]float64, batchCount)
	for i := range batchGains {
		start, end := i*len(after)/batchCount, (i+1)*len(after)/batchCount
		batchGains[i] = before[start:end].PoolAccuracy().CrossEntropy - after[start:end].PoolAccuracy().CrossEntropy
	}
	quantile := distuv.StudentsT{Sigma: 1, Nu: batchCount - 1}.Quantile(1 - float64(stats.FixedSampleTail))
	return quantile * stat.StdErr(stat.StdDev(batchGains, nil), batchCount)
}
