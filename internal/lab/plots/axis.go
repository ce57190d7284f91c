package plots

import (
	"math"
	"slices"
	"strconv"
)

const (
	// maxTickIntervals limits the number of intervals between ticks, so that tick labels do not overlap on a phone screen.
	maxTickIntervals = 5
	// Values are formatted with enough decimal places to resolve 1/tickSubdivisionCount of the interval between two ticks.
	tickSubdivisionCount = 100
)

// axis maps data values to positions, in percent of the axis length.
type axis struct {
	Label     string
	Ticks     []tick
	low, high float64
	decimals  int // decimal places of formatted values; tick labels have fewer
}

type tick struct {
	Percent float64
	Text    string
}

// newAxis returns an axis that covers the finite values and starts and ends on a tick.
// If all values are integers, the ticks are also integers.
func newAxis(label string, values []float64) axis {
	values = slices.DeleteFunc(slices.Clone(values), func(x float64) bool { return !isFinite(x) })
	if len(values) == 0 {
		values = []float64{0}
	}
	low, high := slices.Min(values), slices.Max(values)
	if low == high {
		low, high = min(low, 0), max(high, 0)
	}
	if low == high {
		high = 1
	}
	step := roundStep((high - low) / maxTickIntervals)
	allIntegers := !slices.ContainsFunc(values, func(x float64) bool { return x != math.Trunc(x) })
	if allIntegers {
		step = max(step, 1)
	}
	firstTickIndex, lastTickIndex := math.Floor(low/step), math.Ceil(high/step)
	a := axis{Label: label, low: firstTickIndex * step, high: lastTickIndex * step}
	if !allIntegers {
		a.decimals = countDecimals(step / tickSubdivisionCount)
	}
	for i := range int(lastTickIndex-firstTickIndex) + 1 {
		value := (firstTickIndex + float64(i)) * step
		a.Ticks = append(a.Ticks, tick{a.toPercent(value), strconv.FormatFloat(value, 'f', countDecimals(step), 64)})
	}
	return a
}

// roundStep rounds minStep up to 1, 2 or 5 times a power of ten.
func roundStep(minStep float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(minStep)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= minStep {
			return factor * power
		}
	}
	return 10 * power
}

// countDecimals returns the number of decimal places needed to format step, which is 1, 2 or 5 times a power of ten.
func countDecimals(step float64) int {
	const epsilon = 1e-9 // Log10(0.001) may be slightly below -3
	return max(0, int(-math.Floor(math.Log10(step)+epsilon)))
}

func (a axis) formatValue(value float64) string {
	return strconv.FormatFloat(value, 'f', a.decimals, 64)
}

func (a axis) formatEstimate(value, low, high float64) string {
	if !hasInterval(low, high) {
		return a.formatValue(value)
	}
	return a.formatValue(value) + " [" + a.formatValue(low) + ", " + a.formatValue(high) + "]"
}

// toPercent returns the position of value on the axis, rounded to two decimals to keep the page small.
func (a axis) toPercent(value float64) float64 {
	return math.Round((value-a.low)/(a.high-a.low)*1e4) / 100
}

// span is a segment of an axis, in percent.
type span struct {
	Start, Length float64
}

func (a axis) toSpan(from, to float64) *span {
	start, end := a.toPercent(min(from, to)), a.toPercent(max(from, to))
	return &span{start, end - start}
}
