package main

import (
	"context"
	"fmt"

	"paperio/arena"
	"paperio/internal/files"
	"paperio/internal/lab/identity"
	"paperio/internal/lab/results"
	"paperio/replay"
)

type replayCommand struct {
	Results string   `arg:"" help:"A results file of league or compare."`
	Bots    []string `arg:"" optional:"" name:"bot" sep:"none" help:"Play the game again with these bots, each of which replaces the recorded bot of the same name. Presets can be omitted."`
	Seed    *int64   `help:"The game's seed."`
	Line    int      `placeholder:"N" help:"The game's line number in the file, if several games have the same seed."`
	Out     string   `placeholder:"FILE" help:"The log file to write. By default the first unused name such as replay-1.visio.gz."`
	View    bool     `help:"Show the game in the browser afterwards."`
	viewerFlags
}

func (replayCommand) Help() string { return "Example: paperlab replay league.jsonl --seed 17 --view" }

type replayResult struct {
	arena.Outcome
	Log        string `json:"log"`
	AsRecorded bool   `json:"as_recorded"`
}

func (c *replayCommand) Run(ctx context.Context, out *resultPrinter) error {
	record, err := results.SelectRecord(c.Results, c.Seed, c.Line)
	if err != nil {
		return err
	}
	destination, err := c.lockLogFile()
	if err != nil {
		return err
	}
	defer destination.Close()
	log, outcome, err := c.playGame(ctx, record)
	if err != nil {
		return fmt.Errorf("%s: line %d: %w", c.Results, record.Line, err)
	}
	if err := destination.Write(log.WriteGzip); err != nil || results.IsStdout(c.Out) {
		return err
	}
	result := replayResult{outcome, destination.Path, record.MatchesOutcome(outcome)}
	err = out.printResult(result, func() {
		printOutcome(outcome)
		status := "as recorded"
		if !result.AsRecorded {
			status = "not as recorded: a bot has changed, or is not deterministic"
		}
		fmt.Printf("Seed %d, %d ticks, %s. The log is %s\n", outcome.Seed, outcome.Ticks, status, escapeControlCharacters(result.Log))
	})
	if err != nil || !c.View {
		return err
	}
	return c.serveLog(ctx, out, log, destination.Path)
}

func (c *replayCommand) lockLogFile() (*files.Output, error) {
	if c.Out == "" {
		return files.ReserveNumberedPath("replay", ".visio.gz")
	}
	return files.ReserveOutput(c.Out, files.Log, c.Results)
}

func (c *replayCommand) playGame(ctx context.Context, record *results.Record) (*replay.Log, arena.Outcome, error) {
	if len(c.Bots) == 0 && record.HasCommands() {
		log, err := record.Replay(ctx)
		return log, record.Outcome, err
	}
	entrants, err := arena.ParseEntrants(c.Bots)
	if err != nil {
		return nil, arena.Outcome{}, err
	}
	game, err := record.NewRematch(entrants)
	if err != nil {
		return nil, arena.Outcome{}, err
	}
	session := identity.NewSession(game.Seats)
	outcome, err := game.Play(ctx)
	session.LabelLog(game.Log)
	return game.Log, outcome, err
}
