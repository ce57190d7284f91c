package main

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/jedib0t/go-pretty/v6/table"

	"paperio/internal/files"
	"paperio/internal/lab/results"
)

// percentScale is the factor that converts a fraction to a percentage.
const percentScale = 100

type reportCommand struct {
	Files []string `arg:"" name:"file" sep:"none" help:"Results files, such as the shards of one league."`
	HTML  string   `placeholder:"FILE" help:"Also write a self-contained HTML page of plots."`
}

func (reportCommand) Help() string {
	return "Example: paperlab report shard-*.jsonl --html report.html"
}

func (c *reportCommand) Run(out *resultPrinter) error {
	var pageFile *files.Output
	var err error
	if c.HTML != "" {
		pageFile, err = files.ReserveOutput(c.HTML, files.Page, c.Files...)
	}
	if err != nil {
		return err
	}
	defer pageFile.Close()
	report, err := results.Summarize(c.Files)
	if err != nil {
		return err
	}
	var pageErr error
	if pageFile != nil {
		pageErr = pageFile.Write(report.Page(c.formatTitle()).Write)
	}
	if results.IsStdout(c.HTML) {
		return pageErr
	}
	return errors.Join(pageErr, out.printResult(report, func() {
		printReport(report)
		if pageFile != nil && pageErr == nil {
			fmt.Printf("\nWrote %s\n", escapeControlCharacters(c.HTML))
		}
	}))
}

func (c *reportCommand) formatTitle() string {
	title := filepath.Base(c.Files[0])
	if len(c.Files) > 1 {
		title += fmt.Sprintf(" and %d more", len(c.Files)-1)
	}
	return title
}

func printReport(report *results.Report) {
	fmt.Printf("%d games, of which %d duplicates. Brackets show 95%% intervals.\n", report.Games, report.Duplicates)
	for _, note := range report.Notes() {
		fmt.Println(note)
	}
	printRankings(report)
	if report.Lead != nil {
		fmt.Println(escapeControlCharacters(report.Lead.String()))
	}
	printVersions(report)
	printReliability(report)
	printDeaths(report)
	printLeagueFaults(report)
}

func printRankings(report *results.Report) {
	header := table.Row{"Bot", "Seats", "Games won %", "Mean rank", "Score", "Margin", "Rating", "Group"}
	if report.Groups == 1 {
		header = header[:len(header)-1]
	}
	var rows []table.Row
	for _, b := range report.Bots {
		margin := "-"
		if b.Margin != nil {
			margin = formatInterval("%.2f", 1, *b.Margin)
		}
		row := table.Row{
			b.Label, b.Seats, formatInterval("%.1f", percentScale, b.WinShare), formatInterval("%.2f", 1, b.Rank),
			formatInterval("%.0f", 1, b.Score), margin, formatInterval("%+.0f", 1, b.Rating), b.Group,
		}
		rows = append(rows, row[:len(header)])
	}
	printTable(header, rows)
}

func printVersions(report *results.Report) {
	var rows []table.Row
	for _, versions := range report.Versions() {
		for i, b := range versions {
			rows = append(rows, table.Row{b.Label, fmt.Sprintf("%d of %d", i+1, len(versions)), b.FormatFirstPlayed()})
		}
	}
	printSection(table.Row{"Bot", "Version", "First played"}, rows)
}

func printReliability(report *results.Report) {
	var rows []table.Row
	for _, b := range report.Bots {
		var worstSeeds []string
		for _, game := range b.Worst {
			worstSeeds = append(worstSeeds, fmt.Sprintf("%d (%d)", game.Seed, game.Score))
		}
		rows = append(rows, table.Row{
			b.Label, fmt.Sprintf("%.1f", percentScale*float64(b.DeathCount)/float64(b.Seats)),
			fmt.Sprintf("%.2f", b.MeanMs), fmt.Sprintf("%.1f", b.MaxMs), strings.Join(worstSeeds, ", "),
		})
	}
	printSection(table.Row{"Bot", "Died %", "Mean ms", "Max ms", "Worst seeds (score)"}, rows)
}

func printDeaths(report *results.Report) {
	var rows []table.Row
	for _, b := range report.Bots {
		for _, cause := range slices.Sorted(maps.Keys(b.Deaths)) {
			rows = append(rows, table.Row{b.Label, b.Deaths[cause], cause})
		}
	}
	printSection(table.Row{"Bot", "Count", "Cause of death"}, rows)
}

func printLeagueFaults(report *results.Report) {
	var rows []table.Row
	for _, b := range report.Bots {
		for _, kind := range slices.Sorted(maps.Keys(b.Faults)) {
			rows = append(rows, table.Row{b.Label, b.Faults[kind], kind, b.FirstFaults[kind].String()})
		}
	}
	printSection(table.Row{"Bot", "Count", "Fault", "First in"}, rows)
}

// printSection prints a table after an empty line, if it has rows.
func printSection(header table.Row, rows []table.Row) {
	if len(rows) > 0 {
		fmt.Println()
		printTable(header, rows)
	}
}
