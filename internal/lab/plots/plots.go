// Package plots writes a page of plots as one HTML file, which needs no network access and no
// JavaScript. Positions are percentages, so that a plot scales to the screen without scaling its text.
package plots

import (
	_ "embed"
	"html/template"
	"io"
	"math"
	"strconv"
)

// Page is a page of plots.
type Page struct {
	Title   string
	Summary string // a sentence under the title
	Plots   []Plot
}

// Plot is implemented by the types Intervals, Lines and Stacks. A plot with no data is rendered as a message.
type Plot interface {
	buildFigure() figure
}

// figure is the template data of one plot. At most one of Rows and Chart is set.
type figure struct {
	Title   string
	Caption string
	Small   bool
	Legend  []string
	Rows    *rowChart
	Chart   *lineChart
}

// colorCount is the number of colors in style.css. Additional series reuse the colors, with the CSS class "patterned".
const colorCount = 8

var (
	//go:embed page.html
	pageSource string
	//go:embed style.css
	style string

	pageTemplate = template.Must(template.New("").Funcs(template.FuncMap{"color": getColorClass}).Parse(pageSource))
)

// Write writes the page as HTML. All strings are escaped.
func (p Page) Write(out io.Writer) error {
	var figures []figure
	for _, plot := range p.Plots {
		figures = append(figures, plot.buildFigure())
	}
	return pageTemplate.Execute(out, map[string]any{"Page": p, "Figures": figures, "Style": template.CSS(style)})
}

func getColorClass(seriesIndex int) string {
	class := "color-" + strconv.Itoa(seriesIndex%colorCount)
	if seriesIndex/colorCount%2 == 1 {
		class += " patterned"
	}
	return class
}

func isFinite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// hasInterval reports whether low and high are finite and form a nonempty interval.
func hasInterval(low, high float64) bool { return isFinite(low) && isFinite(high) && low < high }
