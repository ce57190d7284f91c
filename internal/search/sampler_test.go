package search

import (
	"math"
	"slices"
	"testing"
)

func TestBatchSamplesEveryStratum(t *testing.T) {
	const drawCount = 4000
	var batch [BatchSize]stratifiedSampler
	for i := range batch {
		batch[i] = newStratifiedSampler(0, 7, 2, 3*BatchSize+i)
	}
	var firstPlayoutSum float64
	for range drawCount {
		var isSampled [BatchSize]bool
		for i := range batch {
			sample := batch[i].sampleUniform()
			isSampled[int(sample*BatchSize)] = true
			if i == 0 {
				firstPlayoutSum += float64(sample)
			}
		}
		if slices.Contains(isSampled[:], false) {
			t.Fatalf("the sampled strata are %v, expected true for every stratum", isSampled)
		}
	}
	if mean := firstPlayoutSum / drawCount; math.Abs(mean-0.5) > 0.02 {
		t.Errorf("the mean of one playout's samples is %v, expected 0.5 within 0.02", mean)
	}
}
