package plots

import (
	"fmt"
	"slices"
	"strings"
)

// maxDotCount is the maximum number of points for which a series has a dot at each point. A longer series has no dots.
const maxDotCount = 40

// Lines is a line chart with a confidence band around each series.
type Lines struct {
	Title   string
	Caption string // a sentence under the plot
	X, Y    string // axis labels
	Series  []Series
	// Small selects a compact size, at which plots are laid out in a grid.
	Small bool
}

// Series is one named line. Line segments connect its points in slice order.
type Series struct {
	Name   string
	Points []Point
}

// Point is a data point of a Series. It is not drawn if X or Y is not finite.
// Its confidence interval is drawn only if Low and High are finite and Low < High.
type Point struct {
	X, Y, Low, High float64
	Label           string // prefix of the tooltip
}

type lineChart struct {
	X, Y  axis
	Lines []line
}

// line holds the SVG coordinates of one series, in percent of the plot area from its bottom left corner.
type line struct {
	Path string // the polyline through the values
	Band string // the polygon of the confidence band
	Dots []dot
}

type dot struct {
	X, Y     float64
	Interval *span
	Tooltip  string
}

func (p Lines) buildFigure() figure {
	f := figure{Title: p.Title, Caption: p.Caption, Small: p.Small}
	var xValues, yValues []float64
	for _, series := range p.Series {
		for _, point := range series.getFinitePoints() {
			low, high := point.getBounds()
			xValues = append(xValues, point.X)
			yValues = append(yValues, point.Y, low, high)
		}
	}
	if len(xValues) == 0 {
		return f
	}
	f.Chart = &lineChart{X: newAxis(p.X, xValues), Y: newAxis(p.Y, yValues)}
	for _, series := range p.Series {
		f.Legend = append(f.Legend, series.Name)
		f.Chart.Lines = append(f.Chart.Lines, f.Chart.buildLine(series))
	}
	if slices.Equal(f.Legend, []string{p.Title}) {
		f.Legend = nil
	}
	return f
}

func (s Series) getFinitePoints() []Point {
	return slices.DeleteFunc(slices.Clone(s.Points), func(p Point) bool { return !isFinite(p.X) || !isFinite(p.Y) })
}

func (p Point) getBounds() (low, high float64) {
	if hasInterval(p.Low, p.High) {
		return p.Low, p.High
	}
	return p.Y, p.Y
}

func (c *lineChart) buildLine(series Series) line {
	var l line
	var path, lowerEdge, upperEdge []string
	points := series.getFinitePoints()
	for _, p := range points {
		low, high := p.getBounds()
		path = append(path, c.formatPoint(p.X, p.Y))
		lowerEdge = append(lowerEdge, c.formatPoint(p.X, low))
		upperEdge = append(upperEdge, c.formatPoint(p.X, high))
		if len(points) <= maxDotCount {
			l.Dots = append(l.Dots, c.buildDot(series.Name, p))
		}
	}
	l.Path = strings.Join(path, " ")
	if !slices.Equal(lowerEdge, upperEdge) {
		slices.Reverse(lowerEdge)
		l.Band = strings.Join(append(upperEdge, lowerEdge...), " ")
	}
	return l
}

func (c *lineChart) formatPoint(x, y float64) string {
	return fmt.Sprint(c.X.toPercent(x), ",", c.Y.toPercent(y))
}

func (c *lineChart) buildDot(name string, p Point) dot {
	if p.Label == "" {
		p.Label = name + " at " + c.X.formatValue(p.X)
	}
	return dot{
		X: c.X.toPercent(p.X), Y: c.Y.toPercent(p.Y), Interval: c.Y.toSpan(p.getBounds()),
		Tooltip: p.Label + ": " + c.Y.formatEstimate(p.Y, p.Low, p.High),
	}
}
