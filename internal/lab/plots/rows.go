package plots

import (
	"slices"
	"strings"
)

// Intervals plots one estimate per row, and prints the estimate's value and confidence interval as text.
type Intervals struct {
	Title   string
	Caption string // a sentence under the plot
	Axis    string // axis label
	Bars    bool   // draw bars from 0 instead of points
	Rows    []Estimate
}

// Estimate is a named value. Its confidence interval is drawn only if Low and High are finite and Low < High.
type Estimate struct {
	Name             string
	Value, Low, High float64
}

// Stacks plots one stacked bar per row.
type Stacks struct {
	Title    string
	Caption  string   // a sentence under the plot
	Axis     string   // axis label
	Segments []string // the names of a bar's segments, shown in the legend
	Rows     []Stack
}

// Stack is a named bar, with a value for each segment in Stacks.Segments.
type Stack struct {
	Name   string
	Values []float64
}

type rowChart struct {
	Axis axis
	Rows []row
}

type row struct {
	Name      string
	ValueText string
	Bars      []bar
	Interval  *span
	Point     *span
}

type bar struct {
	*span
	Series  int
	Tooltip string
}

func (p Intervals) buildFigure() figure {
	f := figure{Title: p.Title, Caption: p.Caption}
	if len(p.Rows) == 0 {
		return f
	}
	var values []float64
	if p.Bars {
		values = append(values, 0)
	}
	for _, estimate := range p.Rows {
		values = append(values, estimate.Value)
		if hasInterval(estimate.Low, estimate.High) {
			values = append(values, estimate.Low, estimate.High)
		}
	}
	f.Rows = &rowChart{Axis: newAxis(p.Axis, values)}
	for _, estimate := range p.Rows {
		f.Rows.Rows = append(f.Rows.Rows, p.buildRow(estimate, f.Rows.Axis))
	}
	return f
}

func (p Intervals) buildRow(estimate Estimate, a axis) row {
	if !isFinite(estimate.Value) {
		return row{Name: estimate.Name, ValueText: "unknown"}
	}
	r := row{Name: estimate.Name, ValueText: a.formatEstimate(estimate.Value, estimate.Low, estimate.High)}
	if hasInterval(estimate.Low, estimate.High) {
		r.Interval = a.toSpan(estimate.Low, estimate.High)
	}
	if p.Bars {
		r.Bars = []bar{{span: a.toSpan(0, estimate.Value), Tooltip: r.ValueText}}
	} else {
		r.Point = a.toSpan(estimate.Value, estimate.Value)
	}
	return r
}

func (p Stacks) buildFigure() figure {
	f := figure{Title: p.Title, Caption: p.Caption}
	totals := []float64{0}
	for _, stack := range p.Rows {
		totals = append(totals, slices.Max(p.computePrefixSums(stack)))
	}
	if slices.Max(totals) == 0 {
		return f
	}
	f.Legend = p.Segments
	f.Rows = &rowChart{Axis: newAxis(p.Axis, totals)}
	for _, stack := range p.Rows {
		f.Rows.Rows = append(f.Rows.Rows, p.buildRow(stack, f.Rows.Axis))
	}
	return f
}

// computePrefixSums returns the prefix sums of stack.Values, starting with 0. Segment i of the bar extends from
// element i to element i+1. Negative, non-finite and missing values count as 0.
func (p Stacks) computePrefixSums(stack Stack) []float64 {
	prefixSums := make([]float64, len(p.Segments)+1)
	for part := range p.Segments {
		prefixSums[part+1] = prefixSums[part]
		if part < len(stack.Values) && isFinite(stack.Values[part]) {
			prefixSums[part+1] += max(stack.Values[part], 0)
		}
	}
	return prefixSums
}

func (p Stacks) buildRow(stack Stack, a axis) row {
	prefixSums := p.computePrefixSums(stack)
	r := row{Name: stack.Name}
	var terms []string
	for part, name := range p.Segments {
		if prefixSums[part+1] == prefixSums[part] {
			continue
		}
		value := a.formatValue(stack.Values[part])
		terms = append(terms, value)
		r.Bars = append(r.Bars, bar{a.toSpan(prefixSums[part], prefixSums[part+1]), part, name + ": " + value})
	}
	r.ValueText = a.formatValue(slices.Max(prefixSums))
	if len(terms) > 1 {
		r.ValueText += " = " + strings.Join(terms, " + ")
	}
	return r
}
