package plots_test

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"paperio/internal/lab/browsertest"
	"paperio/internal/lab/plots"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

const injectedMarkup = `</style><img src=x onerror="throw 1">`

func renderPage(t *testing.T, pagePlots ...plots.Plot) string {
	var page strings.Builder
	if err := (plots.Page{Title: "league " + injectedMarkup, Summary: "120 games.", Plots: pagePlots}).Write(&page); err != nil {
		t.Fatal(err)
	}
	return page.String()
}

func newExamplePlots() []plots.Plot {
	trainingSeries := plots.Series{Name: "training"}
	for games := 0.0; games <= 5000; games += 50 {
		y := 1 + games/(games+900) + math.Sin(games)/30
		trainingSeries.Points = append(trainingSeries.Points, plots.Point{X: games, Y: y, Low: y - 0.1, High: y + 0.1})
	}
	testSeries := plots.Series{Name: injectedMarkup, Points: []plots.Point{{X: 0, Y: 1, Low: 0.8, High: 1.2}, {X: 5000, Y: 1.6, Low: 1.4, High: 1.8}}}
	return []plots.Plot{
		plots.Intervals{Title: "Ratings", Caption: "Lines are 95% intervals.", Axis: "Elo", Rows: []plots.Estimate{
			{Name: "best", Value: 100, Low: 0, High: 200}, {Name: injectedMarkup, Value: -150, Low: -200, High: -90}, {Name: "simple", Value: -20},
		}},
		plots.Intervals{Title: "Scores", Axis: "points", Bars: true, Rows: []plots.Estimate{
			{Name: "best", Value: 3000, Low: 2800, High: 3200}, {Name: "python3 " + strings.Repeat("long/", 20) + "bot.py", Value: 1500},
		}},
		plots.Lines{Title: "Learning", X: "games", Y: "score over the opponents' mean", Series: []plots.Series{trainingSeries, testSeries}},
		plots.Stacks{Title: "Deaths", Axis: "games", Segments: []string{"tail cut", injectedMarkup, "enclosed"}, Rows: []plots.Stack{
			{Name: "classic", Values: []float64{2, 6, 2}}, {Name: "best", Values: []float64{0, 1}},
		}},
		plots.Lines{Title: "training", X: "games", Small: true, Series: []plots.Series{trainingSeries}},
		plots.Lines{Title: "tests", X: "games", Small: true, Series: []plots.Series{testSeries}},
	}
}

func TestMarkersAlignWithAxisAtEveryScreenSize(t *testing.T) {
	path := filepath.Join(t.TempDir(), "plots.html")
	if err := os.WriteFile(path, []byte(renderPage(t, newExamplePlots()...)), 0o644); err != nil {
		t.Fatal(err)
	}
	tab := browsertest.OpenTab(t, browsertest.FileURL(path))
	tab.WaitForText("h1", "/<img/")
	tab.WaitForText(".value-text", `/^100 \[0, 200\]$/`)
	tab.WaitForText("figcaption", "/95% intervals/")
	tab.WaitUntil(`document.images.length + document.scripts.length + performance.getEntriesByType("resource").length === 0`)
	tab.WaitUntil(`$$(".small")[0].offsetTop === $$(".small")[1].offsetTop && $$(".small .legend").length === 1`)
	tab.WaitUntil(`window.isAligned = (figureIndex, selector, fraction, tickText) => {
		const getX = ({ left, width }, fraction) => left + fraction * width;
		const label = [...$$("figure")[figureIndex].querySelectorAll(".x-axis span")].find((span) => span.textContent === tickText);
		return Math.abs(getX($$("figure")[figureIndex].querySelector(selector).getBoundingClientRect(), fraction) - getX(label.getBoundingClientRect(), 0.5)) < 1.5;
	}`)
	for _, screen := range browsertest.Screens {
		tab.SetScreen(screen)
		tab.WaitUntil(`isAligned(0, ".dot", 0.5, "100") && isAligned(0, ".interval", 0, "0") && isAligned(0, ".interval", 1, "200")`)
		tab.WaitUntil(`isAligned(1, ".bar", 1, "3000") && isAligned(2, "polygon", 1, "5000") && isAligned(3, ".bar.color-1", 1, "8")`)
		tab.WaitUntil(`document.documentElement.scrollWidth <= innerWidth`)
		isDark := browsertest.Eval[bool](tab, `parseInt(getComputedStyle(document.body).backgroundColor.slice(4)) < 128`)
		if isDark != (screen.Scheme == "dark") {
			t.Errorf("%s: isDark is %v, expected the %s scheme", screen.Name, isDark, screen.Scheme)
		}
		tab.SaveScreenshot("plots-" + screen.Name)
	}
}

func TestMissingAndDegenerateDataRenderWithoutNaN(t *testing.T) {
	nan, inf := math.NaN(), math.Inf(1)
	for expected, plot := range map[string]plots.Plot{
		"nothing to plot":        plots.Lines{Series: []plots.Series{{Points: []plots.Point{{X: 1, Y: nan}}}}},
		"unknown":                plots.Intervals{Rows: []plots.Estimate{{Value: nan}}},
		">7<":                    plots.Intervals{Rows: []plots.Estimate{{Value: 7, Low: -inf, High: inf}}},
		"a at 0: 0":              plots.Lines{Series: []plots.Series{{Name: "a", Points: []plots.Point{{}}}}},
		`"value-text">0<`:        plots.Stacks{Segments: []string{"a", "b"}, Rows: []plots.Stack{{Values: []float64{nan}}, {Values: []float64{1}}}},
		"There is nothing":       plots.Stacks{Segments: []string{"a"}, Rows: []plots.Stack{{Values: []float64{0}}}},
		">0.900 [0.850, 1.300]<": plots.Intervals{Rows: []plots.Estimate{{Value: 0.9, Low: 0.85, High: 1.3}}},
	} {
		page := renderPage(t, plot)
		// html/template writes "ZgotmplZ" for a value that it rejects as unsafe.
		if !strings.Contains(page, expected) || strings.Contains(page, "NaN") || strings.Contains(page, "Inf") || strings.Contains(page, "ZgotmplZ") {
			t.Errorf("the page for %+v is invalid, expected it to contain %q and no NaN, Inf or ZgotmplZ:\n%s", plot, expected, page[strings.Index(page, "<figure>"):])
		}
	}
}
