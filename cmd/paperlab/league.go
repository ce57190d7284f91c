package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"paperio/arena"
	"paperio/internal/lab/parallel"
	"paperio/internal/lab/results"
	"paperio/world"
)

type leagueCommand struct {
	Bots    []string      `arg:"" name:"bot" sep:"none" help:"The players. With more than six, each game has six of them, chosen so that every bot plays every other bot."`
	Games   positiveCount `required:"" placeholder:"N" help:"Total number of games in the league."`
	Results string        `required:"" placeholder:"FILE.jsonl" help:"The results file, with one line per game. Games that it already contains are not played again."`
	Keep    string        `placeholder:"DIR" help:"Save each game's log in this directory."`
	Shard   shard         `default:"1/1" placeholder:"I/N" help:"Play only the I-th of N shards of the league."`
	batchFlags
}

func (leagueCommand) Help() string {
	return "Example: paperlab league classic classic simple --games 300 --results league.jsonl"
}

// shard selects the games of a league whose 1-based numbers are index, index+count, index+2*count and so on.
type shard struct{ index, count int }

// UnmarshalText parses "I/N" into s.index and s.count.
func (s *shard) UnmarshalText(text []byte) error {
	index, count, _ := strings.Cut(string(text), "/")
	s.index, _ = strconv.Atoi(index) // 0 if it is not a number
	s.count, _ = strconv.Atoi(count)
	if s.index < 1 || s.index > s.count {
		return fmt.Errorf("the value is %q, expected I/N with I from 1 to N, such as 2/4", text)
	}
	return nil
}

// leagueResult is the report on all games in the results file, including those of earlier runs.
type leagueResult struct {
	*results.Report
	NewGames int `json:"new_games"`
}

func (c *leagueCommand) Run(ctx context.Context, out *resultPrinter) error {
	entrants, err := arena.ParseEntrants(c.Bots)
	if err != nil {
		return err
	}
	setup, err := c.Setup.buildSetup(min(len(entrants), world.MaxPlayers))
	if err != nil {
		return err
	}
	recorder, participants, err := results.Open(ctx, setup, entrants, newRecorderOptions(c.Results, c.Keep))
	if err != nil {
		return err
	}
	err = errors.Join(c.playGames(ctx, recorder, participants), recorder.Close())
	newGamesMessage := fmt.Sprintf("New in this run: %d games.", recorder.CountNewGames())
	if err != nil || results.IsStdout(c.Results) {
		if recorder.CountNewGames() > 0 {
			fmt.Fprintln(os.Stderr, newGamesMessage)
		}
		return err
	}
	report := recorder.BuildReport()
	return out.printResult(leagueResult{report, recorder.CountNewGames()}, func() {
		if report.Games == 0 {
			fmt.Println("This shard has no games.")
			return
		}
		printReport(report)
		fmt.Printf("\n%s\n", newGamesMessage)
	})
}

// newRecorderOptions returns options that print the recorder's messages to stderr.
func newRecorderOptions(resultsPath, logDirectory string) results.Options {
	return results.Options{
		ResultsPath: resultsPath, LogDirectory: logDirectory,
		Notify: func(message string) { fmt.Fprintln(os.Stderr, escapeControlCharacters(message)) },
	}
}

// yieldSeeds yields the seeds of this shard's games.
func (c *leagueCommand) yieldSeeds(yield func(int64) bool) {
	for gameIndex := c.Shard.index - 1; gameIndex < int(c.Games); gameIndex += c.Shard.count {
		if !yield(c.Seed + int64(gameIndex)) {
			return
		}
	}
}

func (c *leagueCommand) playGames(ctx context.Context, recorder *results.Recorder, participants []results.Participant) error {
	seeds, missingCount := recorder.FindMissingSeeds(participants, c.yieldSeeds), 0
	for range seeds {
		missingCount++
	}
	bar := newCountingProgressBar("games", missingCount)
	defer bar.clearBar()
	return parallel.ForEach(ctx, int(c.Jobs), seeds, func(ctx context.Context, seed int64) (*results.Game, error) {
		return recorder.Play(ctx, results.Match{Seed: seed, Seats: arena.AssignSeats(participants, seed)})
	}, func(int64, *results.Game) error {
		bar.addStep()
		return nil
	})
}
