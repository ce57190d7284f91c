package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/kballard/go-shellquote"

	"paperio/arena"
	"paperio/internal/files"
	"paperio/internal/lab/compare"
	"paperio/internal/lab/results"
	"paperio/world"
)

const maxGainPercent = 1000

type compareCommand struct {
	New     string          `arg:"" help:"The bot under test."`
	Old     string          `arg:"" help:"The baseline bot."`
	Field   []string        `placeholder:"BOT" sep:"none" help:"An opponent; repeat the flag for more. The opponents are called the field. The default is OLD."`
	Players int             `placeholder:"N" help:"Number of seats; the field is repeated or rotated to fit. By default the field's size plus 1, at most 6, or 6 without --field."`
	By      compare.Measure `default:"wins" enum:"wins,score,lead" help:"The measure to test: wins, score, or lead over the best other seat."`
	Gain    float64         `default:"3" help:"The smallest gain to detect, in percent of OLD's score."`
	Games   positiveCount   `default:"4000" help:"Maximum number of games. A pair is two games with the same seed, one by NEW and one by OLD. At the maximum, the verdict is undecided."`
	Results string          `placeholder:"FILE.jsonl" help:"A results file, with one line per game. Games that it already contains are not played again."`
	Keep    string          `placeholder:"DIR" help:"Save each game's log in this directory."`
	batchFlags
}

func (compareCommand) Help() string {
	return "Example: paperlab compare tuned.json classic --field classic --field simple --players 6"
}

func (c *compareCommand) Run(ctx context.Context, out *resultPrinter) error {
	comparison, err := c.newComparison()
	if err != nil {
		return err
	}
	bar := newCountingProgressBar("pairs, at most", comparison.MaxPairs)
	result, err := comparison.Run(ctx, bar.addStep)
	bar.clearBar()
	if err != nil && !errors.Is(err, context.Canceled) {
		return err
	}
	if results.IsStdout(c.Results) {
		fmt.Fprintln(os.Stderr, formatVerdict(result))
		return err
	}
	return errors.Join(err, out.printResult(result, func() {
		printComparison(comparison, result)
		c.printWorstSeeds(result)
		if c.Results != "" {
			fmt.Printf("\nNew in this run: %d games.\n", result.NewGames)
		}
	}))
}

func (c *compareCommand) newComparison() (*compare.Comparison, error) {
	if !(c.Gain > 0 && c.Gain <= maxGainPercent) {
		return nil, fmt.Errorf("--gain is %v, expected more than 0 and at most %d", c.Gain, maxGainPercent)
	}
	if c.Players == 1 && len(c.Field) > 0 {
		return nil, errors.New("--players 1 leaves no seat for --field, expected at least 2")
	}
	field, playerCount := c.Field, min(len(c.Field)+1, world.MaxPlayers)
	if len(field) == 0 {
		field, playerCount = []string{c.Old}, world.MaxPlayers
	}
	playerCount = cmp.Or(c.Players, playerCount)
	setup, err := c.Setup.buildSetup(playerCount)
	if err != nil {
		return nil, err
	}
	entrants, err := arena.ParseEntrants(append([]string{c.New, c.Old}, field...))
	if err != nil {
		return nil, err
	}
	return &compare.Comparison{
		Setup: setup, New: entrants[0], Old: entrants[1], Opponents: entrants[2:], Players: playerCount,
		Seed: c.Seed, MaxPairs: (int(c.Games) + 1) / 2, Jobs: int(c.Jobs), Measure: c.By, Gain: c.Gain / percentScale,
		Options: newRecorderOptions(c.Results, c.Keep),
	}, nil
}

func formatVerdict(r compare.Result) string {
	text := fmt.Sprintf("Verdict: %s, after %d pairs of games.", r.Verdict, r.Pairs)
	if r.Reason != "" {
		text += "\n" + r.Reason
	}
	if r.RemainingGames > 0 {
		totalGameCount := 2*(r.Pairs+r.Duplicates) + r.RemainingGames
		text += fmt.Sprintf("\nAt the current means, a verdict needs about %d more games (--games %d).", r.RemainingGames, totalGameCount)
	}
	return text
}

func printComparison(c *compare.Comparison, r compare.Result) {
	fmt.Println(formatVerdict(r))
	if r.Duplicates > 0 {
		fmt.Printf("Excluded: %d pairs with the same moves as another pair.\n", r.Duplicates)
	}
	newName, oldName := escapeControlCharacters(c.New.Name), escapeControlCharacters(c.Old.Name)
	if c.Players > 1 {
		fmt.Printf("%s wins %s%% of its games, and %s %s%%.\n",
			newName, formatInterval("%.1f", percentScale, r.NewWins), oldName, formatInterval("%.1f", percentScale, r.OldWins))
	}
	fmt.Printf("%s scores %.0f, and %s %.0f.\n", newName, r.New.Value, oldName, r.Old.Value)
	gainMeasure := compare.Score
	if r.By == compare.Lead {
		gainMeasure = compare.Lead
	}
	fmt.Printf("Gain in %s: %s points. Brackets show 95%% intervals.\n", gainMeasure, formatInterval("%+.0f", 1, r.Difference))
	fmt.Printf("Test metric: %s. Target gain: %.4g%%. Log-likelihood ratio: %.2f; the test stops at ±%.2f.\n", r.By, percentScale*c.Gain, r.LogLikelihoodRatio, r.StoppingThreshold)
	for _, name := range slices.Sorted(maps.Keys(r.ByKind)) {
		for _, kind := range slices.Sorted(maps.Keys(r.ByKind[name])) {
			fmt.Printf("%s had a fault %d times (counted once per seat and game): it %s.\n", escapeControlCharacters(name), r.ByKind[name][kind], escapeControlCharacters(kind))
		}
	}
}

// printWorstSeeds prints the seeds on which the bot c.New performed worst relative to the baseline c.Old.
// It then prints the command that displays the game of the first seed.
func (c *compareCommand) printWorstSeeds(r compare.Result) {
	if len(r.Worst) == 0 {
		return
	}
	formatResult := func(game compare.SeatResult) string { return fmt.Sprintf("%d, rank %g", game.Score, game.Rank) }
	var rows []table.Row
	for _, loss := range r.Worst {
		rows = append(rows, table.Row{loss.Seed, loss.Seat, formatResult(loss.New), formatResult(loss.Old)})
	}
	fmt.Println("\nThe seeds where NEW did not win, and did worst relative to OLD:")
	printTable(table.Row{"Seed", "Seat", "NEW", "OLD"}, rows)
	switch worstGame := r.Worst[0].New; {
	case files.Exists(worstGame.Log):
		fmt.Println("To view the first game: paperlab view", escapeControlCharacters(shellquote.Join(worstGame.Log)))
	case worstGame.Line > 0:
		fmt.Printf("To view the first game: paperlab replay %s --line %d --view\n", escapeControlCharacters(shellquote.Join(c.Results)), worstGame.Line)
	default:
		fmt.Println("To view these games, run with --results FILE or --keep DIR.")
	}
}
