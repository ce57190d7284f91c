// Command paperlab is the workbench of the paperio bot. It plays, compares,
// displays and reviews games, and tunes and trains bots.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"paperio/bot"
	"paperio/internal/version"
)

type commands struct {
	JSON    bool             `help:"Print JSON instead of text."`
	Version kong.VersionFlag `help:"Print the version."`

	Match   matchCommand   `cmd:"" help:"Play one game and save its log."`
	League  leagueCommand  `cmd:"" help:"Play many games and append them to a results file; repeat the command to resume."`
	Report  reportCommand  `cmd:"" help:"Summarize results files."`
	Compare compareCommand `cmd:"" help:"Test whether one bot is better than another."`
	Replay  replayCommand  `cmd:"" help:"Reconstruct the log of a game in a results file."`
	Verify  verifyCommand  `cmd:"" help:"Check logs against a simulation of the game."`
	View    viewCommand    `cmd:"" help:"Step through a game in the browser, with an analysis of each move."`
	Explain explainCommand `cmd:"" help:"Compare one move with the adviser's move, and show the analysis."`
	Review  reviewCommand  `cmd:"" help:"Rate every move of a seat, and list its costliest mistakes."`
	Play    playCommand    `cmd:"" help:"Play against bots with the arrow keys."`
	Bench   benchCommand   `cmd:"" help:"Time the bot on fixed positions, and print a signature of its moves."`
	Params  paramsCommand  `cmd:"" help:"List the bot's parameters with their ranges and defaults."`
	Tune    tuneCommand    `cmd:"" help:"Tune parameters by playing games, with SPSA."`
	Train   trainCommand   `cmd:"" help:"Train the policy by self-play, or the opponent model by imitating a bot."`
	Fit     fitCommand     `cmd:"" help:"Fit the opponent model to recorded games."`
}

const descriptionFormat = `The workbench of the paperio bot.

A BOT is a preset (%s), a parameter file ending in .json, or a quoted command that implements the protocol. The prefix NAME= sets the bot's name.

Example: paperlab match classic simple "mine=python3 bot.py" --view`

// Exit statuses.
const (
	exitFailed      = 1
	exitUsage       = 2
	exitInterrupted = 130
)

func main() { os.Exit(runCommandLine(os.Args[1:])) }

// runCommandLine runs the command in arguments, and returns the exit status.
func runCommandLine(arguments []string) int {
	var cli commands
	command, err := parseCommandLine(&cli, arguments)
	if err != nil {
		fmt.Fprintf(os.Stderr, "paperlab: %s (see --help)\n", escapeControlCharacters(err.Error()))
		return exitUsage
	}
	ctx, stop := signal.NotifyContext(context.Background(), listStopSignals()...)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C terminates the process immediately
	command.BindTo(ctx, (*context.Context)(nil))
	switch err := command.Run(&resultPrinter{json: cli.JSON}); {
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(os.Stderr, "paperlab: interrupted")
		return exitInterrupted
	case err != nil:
		fmt.Fprintln(os.Stderr, "paperlab:", escapeMultilineText(err.Error()))
		return exitFailed
	}
	return 0
}

func parseCommandLine(cli *commands, arguments []string) (*kong.Context, error) {
	variables := kong.Vars{
		"version": "paperlab " + version.Number, "cores": strconv.Itoa(runtime.GOMAXPROCS(0)),
		"preset": bot.DefaultPreset, "pace": strconv.Itoa(defaultTicksPerSecond),
	}
	parser := kong.Must(cli, kong.Name("paperlab"), kong.Description(fmt.Sprintf(descriptionFormat, strings.Join(bot.PresetNames, ", "))),
		variables, getSetupDefaults(), kong.ConfigureHelp(kong.HelpOptions{Compact: true}))
	if len(arguments) == 0 {
		arguments = []string{"--help"}
	}
	command, err := parser.Parse(arguments)
	if err != nil {
		return nil, err
	}
	return command, rejectUnusedViewerFlags(command)
}

// listExplicitFlags returns the set of flag names that appear on the command line.
func listExplicitFlags(command *kong.Context) map[string]bool {
	isExplicit := map[string]bool{}
	for _, element := range command.Path {
		if element.Flag != nil {
			isExplicit[element.Flag.Name] = true
		}
	}
	return isExplicit
}

// rejectUnusedViewerFlags returns an error if --bot or --port is set on a command whose --view flag is off.
func rejectUnusedViewerFlags(command *kong.Context) error {
	isViewOff := func(flag *kong.Flag) bool { return flag.Name == "view" && !flag.Target.Bool() }
	switch isExplicit := listExplicitFlags(command); {
	case !slices.ContainsFunc(command.Flags(), isViewOff):
	case isExplicit["bot"]:
		return errors.New("--bot requires --view, because it selects the page's adviser; to add a player, pass the bot as an argument without --bot")
	case isExplicit["port"]:
		return errors.New("--port requires --view, because it selects the page's port")
	}
	return nil
}

// listStopSignals returns the signals that cancel a command. It omits SIGHUP if the process ignores SIGHUP, as under nohup.
func listStopSignals() []os.Signal {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) {
		signals = append(signals, syscall.SIGHUP)
	}
	return signals
}
