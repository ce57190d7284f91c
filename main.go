// Command paperio is a bot for Mini AI Cup 4: Paper IO. It reads the engine's
// messages on standard input and writes a reply to each tick on standard output.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"strings"
	"syscall"

	"paperio/bot"
	"paperio/internal/version"
)

const usage = `paperio plays Mini AI Cup 4: Paper IO. It reads one JSON message per line on
standard input, and answers each tick with a direction.

Usage:    paperio [flags]
Example:  paperio --preset classic < testdata/ticks.jsonl

Flags override the engine's environment variables, named in parentheses.
`

// defaultParamsFile is the parameter file that is loaded when neither --preset nor --params is given. The Dockerfile sets it with -ldflags -X.
var defaultParamsFile string

const exitBadInput = 2

func main() {
	runtime.GOMAXPROCS(1) // the contest provides one core, and idle threads only add latency
	signal.Ignore(syscall.SIGPIPE)
	if err := run(os.Args[1:], os.Stdin, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "paperio:", err)
		os.Exit(exitBadInput)
	}
}

func run(args []string, in io.Reader, out io.Writer) error {
	flags := flag.NewFlagSet("paperio", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	preset := flags.String("preset", "", "play the preset `NAME`: "+strings.Join(bot.PresetNames, ", ")+"; default "+bot.DefaultPreset)
	paramsFile := flags.String("params", "", "play with the parameters in a JSON `FILE`")
	showVersion := flags.Bool("version", false, "print the version")
	settings := bot.DefaultSettings()
	settings.DeclareFlags(flags, os.Getenv)

	switch err := flags.Parse(args); {
	case errors.Is(err, flag.ErrHelp):
		flags.SetOutput(out)
		_, err := io.WriteString(out, usage)
		flags.PrintDefaults()
		return err
	case err != nil:
		return fmt.Errorf("%w (see --help)", err)
	case flags.NArg() > 0:
		return fmt.Errorf("unexpected argument %q, expected only flags, and the game on standard input (see --help)", flags.Arg(0))
	case *showVersion:
		_, err := fmt.Fprintln(out, "paperio", version.Number)
		return err
	}
	params, err := loadParams(*preset, *paramsFile)
	if err != nil {
		return err
	}
	runtime.GC() // frees the serialized network weights, so that the search can reuse their memory
	return bot.Serve(in, out, params.NewPlayer, settings)
}

func loadParams(preset, file string) (bot.Params, error) {
	switch {
	case preset != "" && file != "":
		return bot.Params{}, errors.New(`both --preset and --params are given, expected at most one: a parameter file names its preset in the key "preset"`)
	case file != "":
		return bot.LoadParams(file)
	case preset != "":
		return bot.Preset(preset)
	case defaultParamsFile != "":
		return bot.LoadParams(defaultParamsFile)
	}
	return bot.Preset(bot.DefaultPreset)
}
