package holdout

import (
	"math/rand/v2"
	"testing"

	"paperio/internal/lab/stats"
	"paperio/internal/train"
)

// compareSyntheticModels compares two models on moveCount moves. sampleGain returns each block's decrease in cross-entropy.
func compareSyntheticModels(moveCount int, sampleGain func() float64) Prediction {
	var before, after Blocks
	for ; moveCount > 0; moveCount -= blockMoveCount {
		size := min(moveCount, blockMoveCount)
		before = append(before, train.Accuracy{MoveCount: size, CrossEntropy: 1})
		after = append(after, train.Accuracy{MoveCount: size, CrossEntropy: 1 - sampleGain()})
	}
	return ComparePredictions(before, after)
}

func TestVerdictDependsOnGainAndMoveCount(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, test := range []struct {
		moveCount int
		gain      float64
		expected  stats.Verdict
	}{
		{5, 0.5, stats.Undecided},
		{MinMoveCount - 1, 0.5, stats.Undecided},
		{MinMoveCount, 0.5, stats.Better},
		{5000, 0.1, stats.Better},
		{5000, -0.1, stats.NotBetter},
	} {
		prediction := compareSyntheticModels(test.moveCount, func() float64 { return test.gain + 0.1*random.NormFloat64() })
		if prediction.Verdict != test.expected {
			t.Errorf("the verdict for a gain of %v on %d moves is %q, expected %q", test.gain, test.moveCount, prediction.Verdict, test.expected)
		}
	}
}

func TestIntervalCoversTrueGainOfCorrelatedBlocks(t *testing.T) {
	const trialCount, trueGain = 2000, 0.02
	random := rand.New(rand.NewPCG(1, 2))
	coveredCount := 0
	for range trialCount {
		noise := 0.0
		gain := compareSyntheticModels(5000, func() float64 {
			noise = 0.6*noise + 0.1*random.NormFloat64()
			return trueGain + noise
		}).Gain
		if *gain.Low <= trueGain && trueGain <= *gain.High {
			coveredCount++
		}
	}
	if coveredCount < trialCount*93/100 {
		t.Errorf("%d of %d intervals cover the true gain, expected about 95%%", coveredCount, trialCount)
	}
}
