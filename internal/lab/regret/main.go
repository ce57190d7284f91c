// Command regret compares search parameters without playing games. The regret of a move is the value of the best move minus
// the value of that move, in points, according to a much longer reference search. Regret measures only agreement with
// the reference, so confirm an improvement by playing games.
//
//	go run ./internal/lab/regret -create 300 positions.jsonl
//	go run ./internal/lab/regret positions.jsonl playouts=64 playout_steps=20,fading=0.95
//
// The first command collects positions and runs the reference search, which takes nearly all the time. The second prints
// the mean regret of the unchanged bot and of each variant (a comma-separated list of parameter overrides).
// Create the positions again after changing a network or the reward.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"strconv"
	"strings"

	"github.com/goccy/go-json"

	"paperio/arena"
	"paperio/bot"
)

// defaultReference holds the default parameter overrides of the reference search. With them, the search
// evaluates every allowed move, and prunes only moves that are significantly worse than the best move.
const defaultReference = "playouts=192,playout_steps=24,fading=0.96,least_odds=0,odds_weight=0,doubt=4"

func main() {
	log.SetFlags(0)
	if err := run(context.Background(), os.Args[1:], os.Stdout); err != nil {
		log.Fatal("regret: ", err)
	}
}

func run(ctx context.Context, args []string, out io.Writer) error {
	flags := flag.NewFlagSet("regret [flags] POSITIONS.jsonl [NAME=VALUE,... ...]", flag.ExitOnError)
	botName := flags.String("bot", "best", "the preset or parameter file whose search is measured")
	positionCount := flags.Int("create", 0, "write `N` positions and their reference gains to a new POSITIONS.jsonl")
	opponentName := flags.String("opponent", "quick", "with -create, the preset or parameter file of the five opponents")
	referenceOverrides := flags.String("reference", defaultReference, "with -create, the parameters of the reference search")
	seed := flags.Int64("seed", 1, "with -create, the seed of the first game")
	_ = flags.Parse(args) // Parse exits on an error
	if flags.NArg() == 0 {
		return errors.New("no arguments, expected the path of a positions file (see -help)")
	}
	params, err := loadParams(*botName)
	if err != nil {
		return err
	}
	if params.Policy == nil {
		return bot.ErrNoPolicy
	}
	if *positionCount <= 0 {
		return compareVariants(out, flags.Arg(0), params, flags.Args()[1:])
	}
	c := collector{params: params}
	if c.opponent, err = loadParams(*opponentName); err != nil {
		return err
	}
	if c.reference, err = applyOverrides(params, *referenceOverrides); err != nil {
		return err
	}
	if c.reference.Search.Playouts == 0 || c.reference.Search.MinPrior > 0 {
		return fmt.Errorf("-reference is %q, expected playouts above 0 and least_odds=0", *referenceOverrides)
	}
	file, err := os.OpenFile(flags.Arg(0), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	// Each position is written when it is rated, so an interrupted run leaves a usable file.
	return errors.Join(c.collectPositions(ctx, *seed, *positionCount, json.NewEncoder(file)), file.Close())
}

func loadParams(name string) (bot.Params, error) {
	entrant, err := arena.ParseEntrant(name)
	if err != nil {
		return bot.Params{}, err
	}
	if entrant.Params == nil {
		return bot.Params{}, fmt.Errorf("%q is a command, expected a preset or a parameter file", name)
	}
	return *entrant.Params, nil
}

// applyOverrides returns params with the values in overrides, which has the form "name=value,name=value".
func applyOverrides(params bot.Params, overrides string) (bot.Params, error) {
	for override := range strings.FieldsFuncSeq(overrides, func(r rune) bool { return r == ',' }) {
		name, text, _ := strings.Cut(override, "=")
		value, err := strconv.ParseFloat(text, 64)
		if err != nil {
			return params, fmt.Errorf("invalid parameter %q, expected NAME=NUMBER", override)
		}
		if err := params.Set(name, value); err != nil {
			return params, err
		}
	}
	return params, nil
}
