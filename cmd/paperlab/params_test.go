package main

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/jedib0t/go-pretty/v6/table"

	"paperio/bot"
	"paperio/internal/fixture"
)

var updateParametersDoc = flag.Bool("update", false, "regenerate the tables in docs/parameters.md")

const (
	parametersDocPath = "../../docs/parameters.md"
	generatedMarker   = "<!-- The rest of this page is generated: go test ./cmd/paperlab -run TestParametersDoc -update -->\n"
)

func TestParametersDocIsCurrent(t *testing.T) {
	page := strings.ReplaceAll(string(fixture.Must(os.ReadFile(parametersDocPath))), "\r\n", "\n")
	introduction, actual, hasMarker := strings.Cut(page, generatedMarker)
	if !hasMarker {
		t.Fatalf("%s lacks the line %q", parametersDocPath, generatedMarker)
	}
	header, rows := buildParameterTable(fixture.Must(listParameters(nil)))
	for _, row := range rows {
		row[0] = fmt.Sprintf("`%s`", row[0])
	}
	expected := fmt.Sprintf("\n## All parameters\n\n%s\n\n## Presets\n\n%s\n", renderMarkdown(header, rows), renderMarkdown(buildPresetTable()))
	if *updateParametersDoc {
		if err := os.WriteFile(parametersDocPath, []byte(introduction+generatedMarker+expected), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if diff := cmp.Diff(expected, actual); diff != "" {
		t.Errorf("%s is out of date; run this test with -update (-expected +actual):\n%s", parametersDocPath, diff)
	}
}

func buildPresetTable() (header table.Row, rows []table.Row) {
	for _, name := range bot.PresetNames {
		params := fixture.Must(bot.Preset(name))
		var differences []string
		for _, p := range fixture.Must(listParameters(&params)) {
			if *p.Value != p.Default {
				differences = append(differences, fmt.Sprintf("`%s` %s", p.Name, formatParameterValue(*p.Value)))
			}
		}
		usesPolicy := map[bool]string{true: "yes", false: "no"}[params.Policy != nil]
		rows = append(rows, table.Row{"`" + name + "`", usesPolicy, strings.Join(differences, ", ")})
	}
	return table.Row{"Preset", "Policy network", "Values that differ from the defaults"}, rows
}

func renderMarkdown(header table.Row, rows []table.Row) string {
	writer := table.NewWriter()
	writer.AppendHeader(header)
	writer.AppendRows(rows)
	return writer.RenderMarkdown()
}
