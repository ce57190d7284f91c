package main

import (
	"errors"
	"fmt"
	"os"

	"paperio/bot"
	"paperio/internal/files"
	"paperio/internal/lab/compare"
	"paperio/internal/lab/curves"
	"paperio/internal/lab/holdout"
	"paperio/internal/lab/plots"
	"paperio/internal/lab/runstate"
	"paperio/world"
)

// optimizationFlags are the flags that tune and train share.
type optimizationFlags struct {
	Games     positiveCount `default:"2000" help:"The total number of games, including those played before resuming. Increase the number to continue a finished run."`
	TestGames *uint16       `placeholder:"N" help:"The maximum number of games in the test of the result against the starting bot; 0 skips the test. The default grows with --games, up to 500."`
	curvesFlag
	batchFlags
}

// curvesFlag is the flag that tune, train and fit share.
type curvesFlag struct {
	HTML string `placeholder:"FILE" help:"Also write a self-contained HTML page with the learning curves."`
}

// lockPageFile locks the --html file. It returns nil if the flag is not set.
func (f curvesFlag) lockPageFile(inputPaths ...string) (*files.Output, error) {
	if f.HTML == "" {
		return nil, nil
	}
	return files.ReserveOutput(f.HTML, files.Page, inputPaths...)
}

// writePage writes page to pageFile. It does nothing if pageFile is nil.
func writePage(pageFile *files.Output, page plots.Page) error {
	if pageFile == nil {
		return nil
	}
	return pageFile.Write(page.Write)
}

// optimizationJob is the state of one invocation of the tune or train command. Its exported fields are the --json output.
type optimizationJob struct {
	run      *runstate.Run
	bar      progressBar
	pageFile *files.Output

	OutputPath string             `json:"out"`
	Params     map[string]float64 `json:"params"`
	Command    string             `json:"command,omitempty"` // the bot's command line with the tuned values
	Comparison *compare.Result    `json:"test,omitempty"`
	*holdout.Prediction
	runstate.Summary
}

// newOptimizationJob validates the flags and builds the run. bots is the starting bot followed by its opponents.
// The caller must call close on the result.
func (f *optimizationFlags) newOptimizationJob(bots []runstate.Bot, outputPath string) (*optimizationJob, error) {
	setup, err := f.Setup.buildSetup(world.MaxPlayers)
	if err != nil {
		return nil, err
	}
	pageFile, err := f.lockPageFile()
	if err != nil {
		return nil, err
	}
	job := &optimizationJob{OutputPath: outputPath, pageFile: pageFile, bar: newCountingProgressBar("games", int(f.Games))}
	job.run = &runstate.Run{
		Setup: setup, Start: bots[0], Opponents: bots[1:], Seed: f.Seed, GameCount: int(f.Games), JobCount: int(f.Jobs), OutputPath: outputPath,
		ReportProgress: job.showProgress, Notify: job.printNotice,
	}
	return job, nil
}

func (job *optimizationJob) close() {
	job.bar.clearBar()
	job.pageFile.Close()
}

func (job *optimizationJob) showProgress(gameCount int, summary string) {
	job.bar.setProgress(gameCount, summary)
	if !isTerminal(os.Stderr) {
		fmt.Fprintf(os.Stderr, "%d of %d games, %s\n", gameCount, job.run.GameCount, summary)
	}
}

func (job *optimizationJob) printNotice(message string) {
	job.bar.clearBar()
	fmt.Fprintln(os.Stderr, escapeControlCharacters(message))
}

// listParamValues returns the value of every parameter of a built-in bot, by name.
func listParamValues(params *bot.Params) map[string]float64 {
	values := map[string]float64{}
	for _, spec := range bot.Table {
		values[spec.Name] = spec.Get(params)
	}
	return values
}

// printReport writes the HTML page and prints the result. printDetails prints the command-specific text,
// which precedes the summary of the holdout test.
func (job *optimizationJob) printReport(out *resultPrinter, title string, printDetails func()) error {
	job.bar.clearBar()
	page := plots.Page{Title: title, Summary: untestedMessage, Plots: curves.PlotHistory(job.History)}
	switch {
	case job.Comparison != nil:
		page.Summary = describeComparison(job.Comparison, job.run.Start.Name)
		page.Plots = append(curves.PlotComparison(*job.Comparison), page.Plots...)
	case job.Prediction != nil:
		page.Summary = describePrediction(*job.Prediction, "new games of the teacher")
		page.Plots = append(curves.PlotPrediction(*job.Prediction), page.Plots...)
	}
	return errors.Join(writePage(job.pageFile, page), out.printResult(job, func() {
		printDetails()
		fmt.Println(escapeControlCharacters(page.Summary))
		if job.OutputEdited {
			fmt.Printf("%s was edited after the run finished, and is not overwritten. The figures above describe the unedited result.\n", escapeControlCharacters(job.OutputPath))
		} else {
			fmt.Printf("The result of %d games is in %s.\n", job.GameCount, escapeControlCharacters(job.OutputPath))
		}
	}))
}
