// Package stats computes confidence intervals, ratings and a sequential test.
package stats

import "gonum.org/v1/gonum/stat/distuv"

// TailProbability is the probability that the true value lies beyond one bound of an interval.
type TailProbability float64

const (
	// FixedSampleTail is the tail probability for a sample whose size was chosen in advance.
	FixedSampleTail TailProbability = 0.025
	// SequentialTail is the tail probability for a sample whose size a sequential test chose. Optional stopping
	// biases the mean, so 95% coverage requires a wider interval.
	SequentialTail TailProbability = 0.005
)

// MinGames is the minimum effective sample size for the confidence interval of a score, a ratio or a
// rating. These quantities have no known range, and a smaller sample estimates the range poorly.
const MinGames = 10

// Interval is an estimate and its 95% confidence interval.
type Interval struct {
	Value float64 `json:"value"`
	// Low and High are nil if the sample is too small.
	Low  *float64 `json:"low"`
	High *float64 `json:"high"`
}

// Mean accumulates the mean and variance of a sample in constant memory.
type Mean struct {
	N        int
	Value    float64
	Min, Max float64

	sumSquaredDeviations float64
	sumSquaredWeights    float64
}

// Add adds the observation x.
func (m *Mean) Add(x float64) { m.AddCopies(x, 1) }

// AddCopies adds copyCount perfectly correlated copies of x. x has the weight copyCount in the mean,
// but the copies increase the effective sample size by no more than one observation does.
func (m *Mean) AddCopies(x float64, copyCount int) {
	if m.N == 0 {
		m.Min, m.Max = x, x
	}
	m.Min, m.Max = min(m.Min, x), max(m.Max, x)
	m.N += copyCount
	weight, deviation := float64(copyCount), x-m.Value
	m.Value += weight * deviation / float64(m.N)
	m.sumSquaredDeviations += weight * deviation * (x - m.Value)
	m.sumSquaredWeights += weight * weight
}

// Variance returns the sample variance, or 0 if N is less than 2.
func (m *Mean) Variance() float64 { return m.sumSquaredDeviations / float64(max(m.N-1, 1)) }

// computeEffectiveSampleSize returns Kish's effective sample size.
func (m *Mean) computeEffectiveSampleSize() float64 {
	return float64(m.N) * float64(m.N) / max(m.sumSquaredWeights, 1)
}

// EstimateInRange returns Gaffke's interval for the mean of values in the range [low, high].
// The interval accounts for an unobserved extreme value, such as the score after
// a rare death. For values of 0 and 1 it equals the Clopper-Pearson interval.
func (m *Mean) EstimateInRange(low, high float64, tail TailProbability) Interval {
	sampleSize := m.computeEffectiveSampleSize()
	if sampleSize < 2 {
		return Interval{Value: m.Value}
	}
	low, high = min(low, m.Min), max(high, m.Max)
	span := high - low
	if span == 0 {
		return Interval{m.Value, &low, &high}
	}
	mean, variance := (m.Value-low)/span, m.sumSquaredDeviations/float64(m.N)/(span*span)
	return Interval{
		Value: m.Value,
		Low:   new(high - span*computeUpperBound(1-mean, variance, sampleSize, tail)),
		High:  new(low + span*computeUpperBound(mean, variance, sampleSize, tail)),
	}
}

// computeUpperBound appends the value 1 to a sample in [0, 1], and returns the (1 - tail) quantile of the sample's mean under uniform
// Dirichlet weights. It approximates the distribution of that mean by the beta distribution with the same mean and variance.
func computeUpperBound(mean, variance, sampleSize float64, tail TailProbability) float64 {
	const epsilon = 1e-12
	distanceToOne := 1 - mean
	if distanceToOne < epsilon {
		return 1
	}
	mean += distanceToOne / (sampleSize + 1)
	variance = (variance + distanceToOne*distanceToOne/(sampleSize+1)) * sampleSize / (sampleSize + 1)
	concentration := mean*(1-mean)*(sampleSize+2)/variance - 1
	return distuv.Beta{Alpha: mean * concentration, Beta: (1 - mean) * concentration}.Quantile(1 - float64(tail))
}

// EstimateInAssumedRange is like EstimateInRange, but low and high are themselves estimates.
// It returns no bounds if the effective sample size is below MinGames.
func (m *Mean) EstimateInAssumedRange(low, high float64, tail TailProbability) Interval {
	if m.computeEffectiveSampleSize() < MinGames || min(low, m.Min) == max(high, m.Max) {
		return Interval{Value: m.Value}
	}
	return m.EstimateInRange(low, high, tail)
}

// RatioSample is two scores from one game, and the number of times that the game occurred with identical moves.
type RatioSample struct {
	Numerator, Denominator float64
	CopyCount              int
}

// EstimateRatio returns the mean Numerator divided by the mean Denominator, or false if the mean Denominator is 0.
// The interval accounts for an unobserved game in which one score is 0 and the other equals the larger of the two means.
func EstimateRatio(samples []RatioSample) (Interval, bool) {
	var numerator, denominator, residual Mean
	for _, sample := range samples {
		numerator.AddCopies(sample.Numerator, sample.CopyCount)
		denominator.AddCopies(sample.Denominator, sample.CopyCount)
	}
	if denominator.Value <= 0 {
		return Interval{}, false
	}
	ratio := numerator.Value / denominator.Value
	for _, sample := range samples {
		residual.AddCopies(sample.Numerator-ratio*sample.Denominator, sample.CopyCount)
	}
	largerMean := max(numerator.Value, denominator.Value)
	bounds := residual.EstimateInAssumedRange(-ratio*largerMean, largerMean, FixedSampleTail)
	if bounds.Low == nil || *bounds.High >= largerMean {
		return Interval{Value: ratio}, true
	}
	// The interval is asymmetric: a decrease in the denominator changes the ratio more than an equal increase does.
	low := max(ratio+*bounds.Low/denominator.Value, 0)
	high := ratio + *bounds.High/denominator.Value/(1-*bounds.High/largerMean)
	return Interval{ratio, &low, &high}, true
}
