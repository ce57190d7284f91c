package stats

import "math"

// Verdict is the result of a PairedTest.
type Verdict string

// The verdicts.
const (
	Better    Verdict = "better"
	NotBetter Verdict = "not better"
	Undecided Verdict = "undecided"
)

// ErrorRate bounds both error rates of a PairedTest: the probability of Better when the true mean difference
// is 0 (type I), and the probability of NotBetter when that difference equals the target gain (type II).
const ErrorRate = 0.05

// MinPairs is the minimum sample size for a verdict. Deaths are rare and change
// the score by a large amount, so a smaller sample underestimates the variance.
const MinPairs = 30

const (
	// boundFactor raises the stopping threshold above that of Wald's test, to account for the error of the estimated variance.
	boundFactor = 1.5
	// bayesFactorPenalty divides the Bayes factor, so that the stopping rule that uses it increases the error rates only slightly.
	bayesFactorPenalty = 8
	// minRelativeStdDev is the lower bound on the standard deviation, as a fraction of the target gain.
	minRelativeStdDev = 0.1
	// epsilon prevents a division by zero when all results are identical.
	epsilon = 1e-9
	// winsThresholdStandardErrors is the upper limit on the mean of PairedTest.Wins for the verdict NotBetter, in standard errors.
	winsThresholdStandardErrors = 1
)

// PairedTest is a sequential probability ratio test of the mean difference between two bots' results. The null
// hypothesis is a difference of 0, and the alternative hypothesis is a difference equal to the target gain. The variance
// is estimated from the sample. The test also stops if a Bayes factor shows that the mean difference is far above
// the target gain or far below 0.
type PairedTest struct {
	// Difference accumulates the new bot's result minus the old bot's result in each pair of games.
	Difference Mean
	// TargetGain accumulates the Difference that would result if the new bot were better by exactly the target gain.
	TargetGain Mean
	// Wins accumulates the new bot's wins minus the old bot's wins, and may be empty. The verdict is Undecided instead of Better
	// if the mean of Wins is negative, and instead of NotBetter if that mean is more than one standard error above 0.
	Wins Mean
}

// GetStoppingThreshold returns the absolute value of LogLikelihoodRatio at which the test stops.
func GetStoppingThreshold() float64 { return math.Log(boundFactor / ErrorRate) }

// LogLikelihoodRatio returns the log-likelihood ratio in favor of the target gain.
func (t *PairedTest) LogLikelihoodRatio() float64 {
	if winsLogRatio := computeLogBayesFactor(&t.Wins, 0); winsLogRatio >= GetStoppingThreshold() {
		return math.Copysign(winsLogRatio, t.Wins.Value)
	}
	gain, target := t.Difference.Value, max(t.TargetGain.Value, epsilon)
	minStdDev := minRelativeStdDev * target
	variance := max(t.Difference.Variance(), minStdDev*minStdDev)
	logRatio := float64(t.Difference.N) * target * (gain - target/2) / variance
	switch {
	case gain > target:
		return max(logRatio, computeLogBayesFactor(&t.Difference, 0))
	case gain < 0:
		return min(logRatio, -computeLogBayesFactor(&t.Difference, target))
	}
	return logRatio
}

// computeLogBayesFactor returns log(B / bayesFactorPenalty), where B is the Bayes factor against the hypothesis that
// the true mean of sample is nullMean. B comes from a t-test with a standard normal prior on the effect size,
// and is valid under optional stopping.
func computeLogBayesFactor(sample *Mean, nullMean float64) float64 {
	n, deviation := float64(sample.N), sample.Value-nullMean
	sumOfSquares, squaredDeviation := sample.sumSquaredDeviations+epsilon, deviation*deviation
	residualRatio := (sumOfSquares + n*squaredDeviation) / (sumOfSquares + n*squaredDeviation/(n+1))
	return n/2*math.Log(residualRatio) - math.Log(n+1)/2 - math.Log(bayesFactorPenalty)
}

// Verdict returns the verdict for the current sample.
func (t *PairedTest) Verdict() Verdict {
	if t.Difference.N < MinPairs {
		return Undecided
	}
	logRatio := t.LogLikelihoodRatio()
	winsThreshold := winsThresholdStandardErrors * math.Sqrt(t.Wins.Variance()/float64(t.Difference.N))
	switch {
	case logRatio >= GetStoppingThreshold() && t.Wins.Value >= 0:
		return Better
	case logRatio <= -GetStoppingThreshold() && t.Wins.Value <= winsThreshold:
		return NotBetter
	}
	return Undecided
}

// EstimateRemainingPairs returns the number of further pairs after which the test would reach a verdict
// if the sample means and variances remained constant. It returns false if that number exceeds limit.
func (t *PairedTest) EstimateRemainingPairs(limit int) (int, bool) {
	if t.Difference.N < 2 {
		return 0, false
	}
	const resolution = 50 // the relative error of the estimate is at most 1/resolution
	for extraPairs := 1; extraPairs <= limit; extraPairs += 1 + extraPairs/resolution {
		projected := PairedTest{t.Difference.extrapolate(extraPairs), t.TargetGain.extrapolate(extraPairs), t.Wins.extrapolate(extraPairs)}
		if projected.Verdict() != Undecided {
			return extraPairs, true
		}
	}
	return 0, false
}

// extrapolate returns a sample with extraCount more observations and the same mean and variance. An empty sample stays empty.
func (m *Mean) extrapolate(extraCount int) Mean {
	extended := *m
	if m.N > 0 {
		extended.N += extraCount
		extended.sumSquaredDeviations += float64(extraCount) * m.Variance()
		extended.sumSquaredWeights += float64(extraCount)
	}
	return extended
}
