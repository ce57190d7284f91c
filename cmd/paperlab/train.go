package main

import (
	"context"

	"paperio/internal/lab/runstate"
	"paperio/internal/lab/training"
)

type trainCommand struct {
	Bot     string   `arg:"" optional:"" default:"${preset}" help:"The preset or parameter file to start from."`
	Out     string   `required:"" placeholder:"FILE.json" help:"The parameter file to write. The run resumes from FILE.json.state."`
	Imitate string   `placeholder:"BOT" help:"Train the opponent model to predict this preset or parameter file, instead of training the policy."`
	Field   []string `placeholder:"BOT" sep:"none" help:"A preset or parameter file to train against, in addition to the starting bot's own networks; repeat the flag for more. The default is classic, or none with --imitate."`
	optimizationFlags
}

func (trainCommand) Help() string {
	return "Example: paperlab train best --games 20000 --out trained.json"
}

func (c *trainCommand) Run(ctx context.Context, out *resultPrinter) error {
	var teacher *runstate.Bot
	if c.Imitate != "" {
		teachers, err := runstate.ParseBots(c.Imitate)
		if err != nil {
			return err
		}
		teacher = &teachers[0]
	}
	bots, err := runstate.ParseBots(append([]string{c.Bot}, c.Field...)...)
	if err != nil {
		return err
	}
	job, err := c.newOptimizationJob(bots, c.Out)
	if err != nil {
		return err
	}
	defer job.close()
	result, err := training.Train(ctx, job.run, teacher)
	if err != nil {
		return err
	}
	job.Summary, job.Params = result.Summary, listParamValues(&result.Trained)
	if err := c.evaluateResult(ctx, job, result, teacher); err != nil {
		return err
	}
	return job.printReport(out, "Training of "+job.run.Start.Name, func() {})
}

// evaluateResult tests the trained network. If teacher (the --imitate bot) is nil, it compares the trained
// policy with the starting bot by playing games. Otherwise it measures how accurately the trained opponent model
// predicts the moves of teacher.
func (c *trainCommand) evaluateResult(ctx context.Context, job *optimizationJob, result training.Result, teacher *runstate.Bot) error {
	if teacher == nil {
		return job.runComparison(ctx, result.BuildMatchup(job.run), c.getTestGameCount(comparisonTestSize, result.GameCount))
	}
	gameCount := c.getTestGameCount(predictionTestSize, result.GameCount)
	if gameCount == 0 {
		return nil
	}
	prediction, err := result.EvaluateImitation(ctx, job.run, *teacher, gameCount, job.beginHoldoutTest("games", gameCount))
	job.Prediction = &prediction
	return err
}
