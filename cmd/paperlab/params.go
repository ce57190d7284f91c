package main

import (
	"fmt"
	"strconv"

	"github.com/jedib0t/go-pretty/v6/table"

	"paperio/bot"
)

type paramsCommand struct {
	Bot string `arg:"" optional:"" help:"A preset or a parameter file whose values are listed beside the defaults."`
}

func (paramsCommand) Help() string {
	return "The defaults are the values of the preset " + bot.DefaultPreset + `. Step is the perturbation size of "tune"; ` +
		"a parameter without a step is an integer, and is not tuned by default.\n\nExample: paperlab params tuned.json"
}

// parameterInfo describes one entry of bot.Table.
type parameterInfo struct {
	Name        string   `json:"name"`
	Min         float64  `json:"min"`
	Max         float64  `json:"max"`
	Step        float64  `json:"step"` // the perturbation size for tuning; 0 for an integer parameter
	Default     float64  `json:"default"`
	Value       *float64 `json:"value,omitempty"` // the value in the preset or parameter file paramsCommand.Bot; nil if Bot is empty
	Description string   `json:"description"`
}

func (c *paramsCommand) Run(out *resultPrinter) error {
	var selected *bot.Params
	if c.Bot != "" {
		params, err := loadBuiltInParams(c.Bot)
		if err != nil {
			return err
		}
		selected = &params
	}
	parameters, err := listParameters(selected)
	if err != nil {
		return err
	}
	return out.printResult(map[string]any{"parameters": parameters}, func() { printTable(buildParameterTable(parameters)) })
}

// listParameters returns a parameterInfo for each entry of bot.Table. If selected is not nil, each Value is read from it.
func listParameters(selected *bot.Params) ([]parameterInfo, error) {
	defaults, err := bot.Preset(bot.DefaultPreset)
	if err != nil {
		return nil, err
	}
	var parameters []parameterInfo
	for _, spec := range bot.Table {
		info := parameterInfo{Name: spec.Name, Min: spec.Min, Max: spec.Max, Step: spec.TuningStep, Default: spec.Get(&defaults), Description: spec.Description}
		if selected != nil {
			info.Value = new(spec.Get(selected))
		}
		parameters = append(parameters, info)
	}
	return parameters, nil
}

func buildParameterTable(parameters []parameterInfo) (header table.Row, rows []table.Row) {
	header = table.Row{"Name", "Range", "Step", "Default"}
	if parameters[0].Value != nil {
		header = append(header, "Value")
	}
	for _, p := range parameters {
		step := ""
		if p.Step != 0 {
			step = formatParameterValue(p.Step)
		}
		row := table.Row{p.Name, fmt.Sprintf("%s to %s", formatParameterValue(p.Min), formatParameterValue(p.Max)), step, formatParameterValue(p.Default)}
		if p.Value != nil {
			row = append(row, formatParameterValue(*p.Value))
		}
		rows = append(rows, append(row, p.Description))
	}
	return append(header, "Description"), rows
}

func formatParameterValue(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }
