package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/jedib0t/go-pretty/v6/table"

	"paperio/internal/lab/explain"
	"paperio/internal/lab/rating"
	"paperio/scoring"
)

func printAnalysis(a *explain.Analysis) {
	fmt.Printf("Tick %d: %s.\n", a.Tick, escapeControlCharacters(a.Verdict))
	printBotOutput("The seat's debug", a.SeatDebug)
	printBotOutput("The seat's stderr", a.SeatStderr)
	printBotOutput("The adviser's debug", a.Debug)
	fmt.Printf("\n%s\n", a.DrawBoard())
	legend := []string{"A is the bot"}
	for i, key := range a.OpponentKeys() {
		legend = append(legend, fmt.Sprintf("%c seat %s", 'B'+i, escapeControlCharacters(key)))
	}
	fmt.Println(strings.Join(legend, ", ") + ".")
	fmt.Println("Each cell shows its owner, then a tail, a bonus (N, S, W for saw), the adviser's route (*) or the area that the route encloses (+).")
	if a.Comparison != nil {
		fmt.Println()
		printMoveComparison(a.Comparison)
	}
	if len(a.Options) > 0 {
		fmt.Println()
		printOptions(a)
	}
	if len(a.Predictions) > 0 {
		fmt.Println()
		printPredictions(a.Predictions)
	}
}

func printMoveComparison(c *rating.Comparison) {
	printRows := func(title string, rows []rating.Row) {
		var tableRows []table.Row
		for _, r := range rows {
			difference := rating.RoundToTenth(r.Difference())
			tableRows = append(tableRows, table.Row{r.Name, fmt.Sprintf("%.1f", r.Played), fmt.Sprintf("%.1f", r.Better), fmt.Sprintf("%+.1f", difference)})
		}
		printTable(table.Row{title, c.Played + " (played)", c.Better + " (adviser)", "Difference"}, tableRows)
	}
	printRows("Points", c.Breakdown)
	if c.Playouts > 0 {
		fmt.Printf("Each move had %d playouts. The standard error of the total's difference is %.1f.\n\n", c.Playouts, c.StandardError)
		printRows("Mean per playout", c.Measurements)
	}
}

func printPredictions(predictions []explain.Prediction) {
	var rows []table.Row
	for _, p := range predictions {
		rows = append(rows, table.Row{p.Seat, p.Steps, p.Predictor, p.FormatAccuracy()})
	}
	printTable(table.Row{"Opponent", "Predicted route", "Predictor", "Accuracy so far"}, rows)
}

// printBotOutput prints a bot's debug or stderr text under label, unless text is empty.
func printBotOutput(label, text string) {
	if text != "" {
		fmt.Printf("%s: %s\n", label, escapeMultilineText(text))
	}
}

func printOptions(a *explain.Analysis) {
	header := table.Row{"Move", "Prior", "Playouts", "Value", "Kind", "Route", "Risk", "Score", "Ticks"}
	for _, term := range a.DisplayedTerms {
		header = append(header, scoring.Term(term).String())
	}
	var rows []table.Row
	for _, o := range a.Options {
		moveCells := formatOptionCells(o, o.Direction == a.Move)
		for _, r := range o.Routes {
			rows = append(rows, slices.Concat(moveCells, formatRouteCells(r, a.DisplayedTerms)))
			moveCells = table.Row{"", "", "", ""}
		}
	}
	printTable(header, rows)
}

// formatOptionCells returns the table cells for the candidate move o. Values that the adviser did not compute are blank.
func formatOptionCells(o explain.Option, isPlayed bool) table.Row {
	move, prior, playouts, value := o.Direction, "", "", ""
	if isPlayed {
		move += " (played)"
	}
	if o.Prior > 0 {
		prior = fmt.Sprintf("%.2f", o.Prior)
	}
	if o.Value != nil {
		playouts, value = strconv.Itoa(o.Playouts), fmt.Sprintf("%+.1f", *o.Value)
	}
	return table.Row{move, prior, playouts, value}
}

// formatRouteCells returns the route's table cells. The score and its terms are blank unless the route closes a loop.
func formatRouteCells(r explain.Route, terms []int) table.Row {
	risk := fmt.Sprint(r.Risk)
	if rating.IsDeadEnd(r.Risk) {
		risk = "no return"
	}
	if !r.ClosesLoop {
		if r.Kind == "playout" {
			risk = ""
		}
		return table.Row{r.Kind, r.Steps, risk}
	}
	row := table.Row{r.Kind, r.Steps, risk, fmt.Sprintf("%.3f", r.Score), r.Ticks}
	for _, term := range terms {
		row = append(row, fmt.Sprintf("%.1f", r.Terms[term].Points))
	}
	return row
}

func printMatrix(m explain.Matrix) {
	fmt.Printf("\nTicks until %s:\n", m.Description)
	for _, row := range slices.Backward(m.Ticks) {
		for _, ticks := range row {
			fmt.Printf(" %3s", strings.Replace(fmt.Sprint(ticks), "-1", ".", 1))
		}
		fmt.Println()
	}
}
