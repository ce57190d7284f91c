package results

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"paperio/internal/lab/plots"
	"paperio/internal/lab/stats"
)

const percentScale = 100

// Page returns the report as plots.
func (r *Report) Page(title string) plots.Page {
	const intervalNote = " Lines are 95% intervals, if there are enough games."
	page := plots.Page{Title: title, Summary: r.formatSummary(), Plots: []plots.Plot{
		plots.Intervals{
			Title: "Rating", Axis: "Elo points", Rows: r.buildEstimates(1, func(b *BotReport) stats.Interval { return b.Rating }),
			Caption: "A bot that is 190 points above another finishes ahead of it in 75% of games." + intervalNote,
		},
		plots.Intervals{
			Title: "Score", Axis: "points per game", Bars: true, Rows: r.buildEstimates(1, func(b *BotReport) stats.Interval { return b.Score }),
			Caption: "The mean score of the bot in one seat of one game." + intervalNote,
		},
		plots.Intervals{
			Title: "Margin", Axis: "score / best opponent's score", Rows: r.buildEstimates(1, getMarginOrNaN),
			Caption: "The bot's mean score divided by the mean score of each game's best opponent. Above 1, the bot usually wins." + intervalNote,
		},
		plots.Intervals{
			Title: "Games won", Axis: "% of the bot's games", Bars: true, Rows: r.buildEstimates(percentScale, func(b *BotReport) stats.Interval { return b.WinShare }),
			Caption: "Tied winners share the win equally." + intervalNote,
		},
	}}
	if versions := r.buildVersionsPlot(); len(versions.Series) > 0 {
		page.Plots = append(page.Plots, versions)
	}
	page.Plots = append(page.Plots,
		r.buildCountsPlot("Causes of death", "One death can have several causes.", "No bot has died.",
			func(b *BotReport) map[string]int { return b.Deaths }),
		r.buildCountsPlot("Crashes and other faults", r.formatFirstFaults(), "No bot has had a fault.",
			func(b *BotReport) map[string]int { return b.Faults }))
	return page
}

func getMarginOrNaN(b *BotReport) stats.Interval {
	if b.Margin == nil {
		return stats.Interval{Value: math.NaN()}
	}
	return *b.Margin
}

func (r *Report) formatSummary() string {
	text := fmt.Sprintf("%d games, of which %d duplicates.", r.Games, r.Duplicates)
	if r.Lead != nil {
		text += " " + r.Lead.String()
	}
	for _, note := range r.Notes() {
		text += " " + note
	}
	return text
}

func (r *Report) buildEstimates(scale float64, getInterval func(*BotReport) stats.Interval) (rows []plots.Estimate) {
	for _, b := range r.Bots {
		name := b.Label
		if r.Groups > 1 {
			name += fmt.Sprintf(" (group %d)", b.Group)
		}
		low, high := getBounds(getInterval(b))
		rows = append(rows, plots.Estimate{Name: name, Value: scale * getInterval(b).Value, Low: scale * low, High: scale * high})
	}
	return rows
}

func getBounds(interval stats.Interval) (low, high float64) {
	if interval.Low == nil {
		return math.NaN(), math.NaN()
	}
	return *interval.Low, *interval.High
}

func (r *Report) buildVersionsPlot() plots.Lines {
	plot := plots.Lines{
		Title: "Versions over time", X: "version, from the oldest", Y: "rating",
		Caption: "The versions in the same rating group as the newest, with 95% intervals.",
	}
	for _, versions := range r.Versions() {
		newest := versions[len(versions)-1]
		series := plots.Series{Name: newest.Name}
		for i, b := range versions {
			if b.Group == newest.Group {
				low, high := getBounds(b.Rating)
				label := b.Label + ", first played " + b.FormatFirstPlayed()
				series.Points = append(series.Points, plots.Point{X: float64(i + 1), Y: b.Rating.Value, Low: low, High: high, Label: label})
			}
		}
		if len(series.Points) > 1 {
			plot.Series = append(plot.Series, series)
		}
	}
	return plot
}

// FormatFirstPlayed returns FirstPlayed in local time.
func (b *BotReport) FormatFirstPlayed() string {
	if b.FirstPlayed.IsZero() {
		return "unknown"
	}
	return b.FirstPlayed.Local().Format(time.DateTime)
}

// buildCountsPlot plots the counts that getCounts returns for each bot,
// as a percentage of BotReport.Seats, the total number of seats (player positions) that the bot occupied in all games.
func (r *Report) buildCountsPlot(title, caption, emptyCaption string, getCounts func(*BotReport) map[string]int) plots.Stacks {
	categories := map[string]int{}
	for _, b := range r.Bots {
		maps.Copy(categories, getCounts(b))
	}
	if len(categories) == 0 {
		return plots.Stacks{Title: title, Caption: emptyCaption}
	}
	plot := plots.Stacks{Title: title, Caption: caption, Axis: "% of the bot's seats", Segments: slices.Sorted(maps.Keys(categories))}
	for _, b := range r.Bots {
		row := plots.Stack{Name: b.Label}
		for _, category := range plot.Segments {
			row.Values = append(row.Values, percentScale*float64(getCounts(b)[category])/float64(b.Seats))
		}
		plot.Rows = append(plot.Rows, row)
	}
	return plot
}

// formatFirstFaults returns one sentence for each bot and kind of fault, with its count and first occurrence.
func (r *Report) formatFirstFaults() string {
	var sentences []string
	for _, b := range r.Bots {
		for _, kind := range slices.Sorted(maps.Keys(b.Faults)) {
			sentences = append(sentences, fmt.Sprintf("%s %s in %d of %d seats, first in %s.", b.Label, kind, b.Faults[kind], b.Seats, b.FirstFaults[kind]))
		}
	}
	return strings.Join(sentences, " ")
}
