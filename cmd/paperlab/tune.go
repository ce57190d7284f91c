package main

import (
	"context"
	"fmt"

	"github.com/jedib0t/go-pretty/v6/table"

	"paperio/internal/lab/runstate"
	"paperio/internal/lab/tune"
)

type tuneCommand struct {
	Bot   string   `arg:"" optional:"" default:"${preset}" help:"The bot to tune: a preset, a parameter file, or a command with a {NAME} placeholder for each --param."`
	Param []string `placeholder:"NAME=START:MIN:MAX" sep:"none" xor:"selection" help:"A parameter of a command; repeat the flag for more. Its values are integers if all three numbers are written as integers."`
	Only  []string `placeholder:"NAME" xor:"selection" help:"The parameters of a preset or a parameter file to tune. The default is all tunable parameters; see paperlab params."`
	Out   string   `default:"tuned.json" placeholder:"FILE.json" help:"The file for the tuned parameters or command. The run resumes from FILE.json.state. The default is tuned.json."`
	Field []string `placeholder:"BOT" sep:"none" help:"An opponent; repeat the flag for more. The default is the starting bot, classic twice, hunter and looper."`
	optimizationFlags
}

func (tuneCommand) Help() string {
	return `Examples:

  paperlab tune "mine=python3 bot.py --rest {rest}" --param rest=6:0:20
  paperlab tune "mine=env RISK={risk} ./bot" --param risk=0.5:0:1
  paperlab tune classic --only boundary_worth,chase_worth --games 1000`
}

func (c *tuneCommand) Run(ctx context.Context, out *resultPrinter) error {
	if len(c.Field) == 0 {
		c.Field = []string{c.Bot, "classic", "classic", "hunter", "looper"}
	}
	bots, template, err := c.parseBots()
	if err != nil {
		return err
	}
	job, err := c.newOptimizationJob(bots, c.Out)
	if err != nil {
		return err
	}
	defer job.close()
	result, err := c.runTuning(ctx, job, template)
	if err != nil {
		return err
	}
	job.Summary = result.Summary
	if err := job.runComparison(ctx, result.Matchup, c.getTestGameCount(comparisonTestSize, result.GameCount)); err != nil {
		return err
	}
	return job.printReport(out, "Tuning of "+job.run.Start.Name, func() {
		printTunedValues(result)
		if job.Command != "" {
			fmt.Println("The tuned command is:", escapeControlCharacters(job.Command))
		}
	})
}

// parseBots returns the starting bot followed by its opponents. template is the bot's command with its {NAME}
// placeholders, or nil if the bot is a preset or a parameter file.
func (c *tuneCommand) parseBots() (bots []runstate.Bot, template *tune.Template, err error) {
	if len(c.Param) == 0 {
		bots, err = runstate.ParseBots(append([]string{c.Bot}, c.Field...)...)
		if err == nil && bots[0].IsCommand() {
			err = fmt.Errorf("%q is a command, expected a {NAME} placeholder in the command and --param NAME=START:MIN:MAX for each value to tune", bots[0].Source)
		}
		return bots, nil, err
	}
	template, err = tune.ParseTemplate(c.Bot, c.Param)
	if err != nil {
		return nil, nil, err
	}
	bots, err = template.ParseBots(c.Field)
	return bots, template, err
}

// runTuning tunes the bot, and stores its tuned parameters in job.
func (c *tuneCommand) runTuning(ctx context.Context, job *optimizationJob, template *tune.Template) (tune.Result, error) {
	if template != nil {
		result, err := tune.RunCommand(ctx, job.run, template)
		job.Params, job.Command = result.TunedValues, result.Matchup.Trained.ID
		return result, err
	}
	result, err := tune.RunBuiltIn(ctx, job.run, c.Only)
	if err == nil {
		job.Params = listParamValues(result.Matchup.Trained.Params)
	}
	return result, err
}

func printTunedValues(result tune.Result) {
	var rows []table.Row
	for _, p := range result.Parameters {
		rows = append(rows, table.Row{p.Name, tune.FormatValue(result.StartValues[p.Name]), tune.FormatValue(result.TunedValues[p.Name])})
	}
	printTable(table.Row{"Parameter", "Before", "After"}, rows)
}
