package main

import (
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/goccy/go-json"
	"github.com/jedib0t/go-pretty/v6/table"
	"golang.org/x/term"

	"paperio/internal/lab/stats"
)

// resultPrinter writes a command's result to stdout, as JSON or as text.
type resultPrinter struct{ json bool }

// printResult writes result as JSON under --json, and otherwise calls printText.
func (o *resultPrinter) printResult(result any, printText func()) error {
	if !o.json {
		printText()
		return nil
	}
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetIndent("", "  ")
	return encoder.Encode(result)
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// escapeControlCharacters escapes control characters, so that text from a file or a bot cannot inject terminal escape sequences.
func escapeControlCharacters(text string) string {
	var escaped strings.Builder
	for _, r := range text {
		if strconv.IsPrint(r) {
			escaped.WriteRune(r)
		} else {
			escaped.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return escaped.String()
}

// escapeMultilineText escapes control characters in multi-line text. It indents every line
// after the first, so that no line can be mistaken for a message from paperlab.
func escapeMultilineText(text string) string {
	var lines []string
	for line := range strings.Lines(text) {
		lines = append(lines, escapeControlCharacters(strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    ")))
	}
	return strings.Join(lines, "\n  ")
}

// printTable writes rows under a header, with borders only if stdout is a terminal.
func printTable(header table.Row, rows []table.Row) {
	writer := table.NewWriter()
	style := table.StyleLight
	if !isTerminal(os.Stdout) {
		style = table.StyleDefault
		style.Options = table.OptionsNoBordersAndSeparators
	}
	style.Format.Header = style.Format.Row
	writer.SetStyle(style)
	writer.SuppressTrailingSpaces()
	writer.AppendHeader(header)
	for _, row := range rows {
		for i, cell := range row {
			if text, isText := cell.(string); isText {
				row[i] = escapeControlCharacters(text)
			}
		}
		writer.AppendRow(row)
	}
	fmt.Println(writer.Render())
}

// formatInterval returns "value [low, high]", with each number multiplied by scale and printed with format.
func formatInterval(format string, scale float64, interval stats.Interval) string {
	if interval.Low == nil {
		return fmt.Sprintf(format, scale*interval.Value)
	}
	return fmt.Sprintf(format+" ["+format+", "+format+"]", scale*interval.Value, scale**interval.Low, scale**interval.High)
}
