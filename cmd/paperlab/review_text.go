package main

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/jedib0t/go-pretty/v6/table"

	"paperio/internal/lab/rating"
	"paperio/internal/lab/review"
)

// printReview prints one section for each version of the reviewed bot, with at most maxMistakeCount mistakes in each.
func printReview(report *review.Report, maxMistakeCount int) {
	for i, version := range report.Versions {
		games := slices.DeleteFunc(slices.Clone(report.Games), func(g review.Game) bool { return g.Bot != version.Bot })
		mistakes := slices.DeleteFunc(slices.Clone(report.Mistakes), func(m review.LoggedMistake) bool { return m.Bot != version.Bot })
		if i > 0 {
			fmt.Println()
		}
		if len(report.Versions) > 1 {
			fmt.Printf("%s: ", escapeControlCharacters(version.Bot))
		}
		if len(games) > 1 {
			fmt.Printf("%d games, reviewed by %s.\n", len(games), escapeControlCharacters(report.Adviser))
		} else {
			printOverview(games[0].Overview)
		}
		mistakeCount := len(mistakes)
		for _, game := range games {
			mistakeCount += game.UnlistedMistakes
		}
		fmt.Println()
		printMistakes(mistakes[:min(maxMistakeCount, len(mistakes))], mistakeCount, len(report.Games) > 1)
		fmt.Println()
		printSummaries(version)
	}
}

func printOverview(game review.Overview) {
	subject, deathText := "Seat "+game.Key, ""
	if game.Name != "" {
		subject += " (" + game.Name + ")"
	}
	if game.DeathTick > 0 {
		deathText = fmt.Sprintf(" and died at tick %d", game.DeathTick)
	}
	fmt.Printf("%s scored %d%s. Reviewed by %s, its %d moves lost %.0f points.\n",
		escapeControlCharacters(subject), game.Score, deathText, escapeControlCharacters(game.Adviser), game.Moves, game.Loss)
	for _, fault := range game.Faults {
		fmt.Println("Fault at", escapeControlCharacters(fault.String()))
	}
}

func printMistakes(mistakes []review.LoggedMistake, mistakeCount int, showsSeatAndLog bool) {
	if len(mistakes) == 0 {
		fmt.Println("No move was a clear mistake.")
		return
	}
	header := table.Row{"Tick", "Played", "Better", "Loss", "Reason", "Evidence"}
	if showsSeatAndLog {
		header = append(header, "Seat", "Log")
	}
	var rows []table.Row
	for _, m := range mistakes {
		row := table.Row{m.Tick, m.Played, m.Better, int(math.RoundToEven(m.Loss)), m.ReasonText, m.Detail, m.Seat, m.Log}
		rows = append(rows, row[:len(header)])
	}
	fmt.Printf("The costliest %d of %d mistakes:\n", len(rows), mistakeCount)
	printTable(header, rows)
}

func printSummaries(version review.VersionSummary) {
	header := table.Row{"Per game", "This bot"}
	summaries := []review.Summary{version.Summary}
	if version.BestSeat.Games > 0 {
		header = append(header, "Best other seat")
		summaries = append(summaries, version.BestSeat)
	}
	var rows []table.Row
	addRow := func(name string, formatValue func(review.Summary) string) {
		row := table.Row{name}
		for _, s := range summaries {
			row = append(row, formatValue(s))
		}
		rows = append(rows, row)
	}
	addLossRow := func(name string, getPoints func(*review.Losses) float64) {
		addRow(name, func(s review.Summary) string {
			if s.Losses == nil {
				return ""
			}
			return fmt.Sprintf("%.0f", getPoints(s.Losses))
		})
	}
	addRow("Score", func(s review.Summary) string { return fmt.Sprintf("%.0f", s.Score) })
	addRow("Died", func(s review.Summary) string { return fmt.Sprintf("%d of %d", s.Deaths, s.Games) })
	addLossRow("Points lost", func(l *review.Losses) float64 { return l.Total })
	for _, reason := range sortReasonsByLoss(summaries) {
		addLossRow("  "+reason.Text(), func(l *review.Losses) float64 { return l.ByReason[reason] })
	}
	addLossRow("  small losses", func(l *review.Losses) float64 { return l.Small })
	addRow("Loops", func(s review.Summary) string { return fmt.Sprintf("%.1f", s.Loops) })
	addRow("  steps per loop", func(s review.Summary) string { return fmt.Sprintf("%.1f", s.LoopSteps) })
	addRow("  cells per loop", func(s review.Summary) string { return fmt.Sprintf("%.1f", s.LoopCells) })
	addRow("  points per loop", func(s review.Summary) string { return fmt.Sprintf("%.1f", s.LoopPoints) })
	addRow("Time idle", func(s review.Summary) string { return fmt.Sprintf("%.0f%%", s.IdlePercent) })
	printTable(header, rows)
}

// sortReasonsByLoss returns the keys of Losses.ByReason from all summaries, in descending order of the points lost in summaries[0].
func sortReasonsByLoss(summaries []review.Summary) []rating.Reason {
	losses := map[rating.Reason]float64{}
	for _, s := range summaries {
		if s.Losses != nil {
			for reason := range s.Losses.ByReason {
				losses[reason] = summaries[0].Losses.ByReason[reason]
			}
		}
	}
	return slices.SortedFunc(maps.Keys(losses), func(a, b rating.Reason) int {
		return cmp.Or(cmp.Compare(losses[b], losses[a]), cmp.Compare(a, b))
	})
}
