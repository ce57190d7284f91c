package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/jedib0t/go-pretty/v6/table"

	"paperio/arena"
	"paperio/internal/lab/results"
	"paperio/replay"
)

type matchCommand struct {
	Bots []string `arg:"" optional:"" name:"bot" sep:"none" help:"One bot for each seat, in order. By default six presets."`
	View bool     `help:"Show the game in the browser afterwards."`
	gameFlags
}

func (matchCommand) Help() string {
	return `With --from, pass one bot for each seat, one for each living seat, or one for all.

Example: paperlab match classic simple "mine=./bot --fast" --seed 7 --out game.visio.gz

Example: paperlab match classic --from game.visio.gz --tick 601 --move mine=left`
}

func (c *matchCommand) Run(ctx context.Context, out *resultPrinter) error {
	game, err := c.prepareGame("match", playerSelection{bots: c.Bots})
	if err != nil {
		return err
	}
	defer game.file.Close()
	if c.View {
		if _, err := c.loadAdviser(); err != nil { // report an invalid --bot before the game starts
			return err
		}
	}
	outcome, err := game.Play(ctx)
	if err != nil {
		return err
	}
	path, err := game.saveLog(out, outcome)
	if err != nil || !c.View {
		return err
	}
	return c.serveLog(ctx, out, game.Log, path)
}

func printOutcome(outcome arena.Outcome) {
	var rows []table.Row
	for seat, p := range outcome.Players {
		higherScoreCount, _ := results.CountHigherAndTied(outcome.Players, p.Score)
		rows = append(rows, table.Row{
			seat + 1, p.Name, p.Score, higherScoreCount + 1, describeStatus(p),
			fmt.Sprintf("%.2f", p.TotalMs/float64(max(p.ReplyCount, 1))), fmt.Sprintf("%.1f", p.MaxMs),
		})
	}
	printTable(table.Row{"Seat", "Bot", "Score", "Rank", "Status", "Mean ms", "Max ms"}, rows)
	for _, p := range outcome.Players {
		for _, fault := range p.FaultDetails {
			printFault(fault)
		}
	}
}

// describeStatus returns "survived", or the tick and causes of the player's death. If the bot was disconnected,
// the disconnection is listed first, because it usually causes the death.
func describeStatus(p arena.SeatResult) string {
	status := "survived"
	if p.Died > 0 {
		status = fmt.Sprintf("tick %d: %s", p.Died, cmp.Or(strings.Join(p.Causes, "; "), "dead before the start position"))
	}
	for _, fault := range p.FaultDetails {
		if fault.Disconnected {
			return fmt.Sprintf("tick %d: disconnected; %s", fault.Tick, status)
		}
	}
	return status
}

func printFault(fault replay.Fault) {
	fmt.Printf("Seat %s, %s.\n", fault.Seat, escapeControlCharacters(fault.String()))
	if fault.Line != "" {
		fmt.Println("  Its output line:", escapeControlCharacters(fault.Line))
	}
	if fault.Stderr != "" {
		fmt.Println("  Last lines of stderr:")
	}
	for line := range strings.Lines(fault.Stderr) {
		line = strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    ")
		fmt.Println("   ", escapeControlCharacters(line))
	}
}
