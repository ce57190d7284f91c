package main

import (
	"fmt"

	"github.com/alecthomas/kong"

	"paperio/arena"
	"paperio/bot"
)

// setupFlags are the flags that define an arena.Setup.
type setupFlags struct {
	Ticks        int     `default:"${ticks}" help:"Game length in ticks (MAX_TICK_COUNT)."`
	Cols         int     `default:"${cols}" help:"Board width in cells."`
	Rows         int     `default:"${rows}" help:"Board height in cells."`
	Width        int     `default:"${width}" help:"Cell size in coordinate units."`
	Speed        int     `default:"${speed}" help:"Units moved per tick; must divide --width."`
	BonusChance  int     `default:"${chance}" help:"Mean number of ticks between bonus spawns; 0 disables bonuses."`
	Opening      *int    `placeholder:"N" help:"Randomize the first N moves (0 to 4) of every bot. The default is 4 for presets and parameter files, and 0 for commands."`
	ReplySeconds float64 `default:"${reply}" help:"Time limit for one reply, in seconds."`
	TotalSeconds float64 `default:"${total}" help:"Time limit for all replies of one bot, in seconds."`
	Tell         *bool   `negatable:"" help:"Pass the game length and the time limits to bots, in the engine's environment variables. On by default unless all three are values that the contest used."`
	AllowStderr  bool    `help:"Only record what a bot writes to stderr. By default each write counts as a reply, as on the contest's platform."`
}

// getSetupDefaults returns the default values of setupFlags as kong variables. They are the settings of the contest's final round.
func getSetupDefaults() kong.Vars {
	defaults, variables := arena.Final(), kong.Vars{}
	for name, value := range map[string]any{
		"ticks": defaults.Ticks, "cols": defaults.Cols, "rows": defaults.Rows, "width": defaults.Width, "speed": defaults.Speed,
		"chance": defaults.BonusChance, "reply": defaults.ReplySeconds, "total": defaults.TotalSeconds,
	} {
		variables[name] = fmt.Sprint(value)
	}
	return variables
}

func (f setupFlags) toSetup() arena.Setup {
	setup := arena.Final()
	setup.Ticks, setup.Cols, setup.Rows, setup.Width, setup.Speed = f.Ticks, f.Cols, f.Rows, f.Width, f.Speed
	setup.BonusChance, setup.AllowStderr = f.BonusChance, f.AllowStderr
	setup.ReplySeconds, setup.TotalSeconds = f.ReplySeconds, f.TotalSeconds
	if f.Opening != nil {
		setup.Opening, setup.BuiltInOpening = *f.Opening, 0
	}
	setup.Tell = !setup.HasContestLimits()
	if f.Tell != nil {
		setup.Tell = *f.Tell
	}
	return setup
}

// buildSetup returns the setup, and an error if it is invalid for playerCount players.
func (f setupFlags) buildSetup(playerCount int) (arena.Setup, error) {
	setup := f.toSetup()
	return setup, setup.Validate(playerCount)
}

// loadBuiltInParams returns the parameters of a BOT argument, which must be a preset or a parameter file.
func loadBuiltInParams(argument string) (bot.Params, error) {
	entrant, err := arena.ParseEntrant(argument)
	if err != nil {
		return bot.Params{}, err
	}
	if entrant.Params == nil {
		return bot.Params{}, fmt.Errorf("%q is a command, expected a preset or a parameter file", argument)
	}
	return *entrant.Params, nil
}

// positiveCount is the type of an integer flag whose valid range is 1 to maxPositiveCount.
type positiveCount int

const maxPositiveCount = 100_000_000

// Validate returns an error if c is out of range. The command-line parser, kong, calls it.
func (c positiveCount) Validate() error {
	if c < 1 || c > maxPositiveCount {
		return fmt.Errorf("the value is %d, expected 1 to %d", c, maxPositiveCount)
	}
	return nil
}

// batchFlags are shared by the commands that play many games.
type batchFlags struct {
	Seed  int64         `default:"1" help:"Seed of the first game; each further game adds 1."`
	Jobs  positiveCount `default:"${cores}" help:"Number of concurrent games; at most one per CPU core is used."`
	Setup setupFlags    `embed:"" group:"Game"`
}
