package arena

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"paperio/bot"
)

// boardVariables are the contest engine's environment variables for the board and the bonuses.
var boardVariables = []string{"X_CELLS_COUNT", "Y_CELLS_COUNT", "WIDTH", "SPEED", "BONUS_CHANCE", "BONUSES_MAX_COUNT", "AVAILABLE_BONUSES"}

// buildEnvironment returns a copy of this process's environment, in which the contest engine's variables
// are replaced by the values from setup. An unset variable means that the engine's default applies.
func buildEnvironment(setup Setup) []string {
	engineVariables := slices.Concat(boardVariables, bot.ListEnvironmentVariables())
	environment := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(engineVariables, name)
	})
	// The engine parses each value as an integer, and ignores a value with a fractional part.
	setVariable := func(name string, value int) { environment = append(environment, fmt.Sprintf("%s=%d", name, value)) }
	setVariable("X_CELLS_COUNT", setup.Cols)
	setVariable("Y_CELLS_COUNT", setup.Rows)
	setVariable("WIDTH", setup.Width)
	setVariable("SPEED", setup.Speed)
	if setup.BonusChance > 0 {
		setVariable("BONUS_CHANCE", setup.BonusChance)
	} else {
		setVariable("BONUSES_MAX_COUNT", 0) // the engine does not accept a BONUS_CHANCE of 0
	}
	if setup.Tell {
		setVariable("MAX_TICK_COUNT", setup.Ticks)
		setVariable("REQUEST_MAX_TIME", max(int(setup.ReplySeconds), 1))
		setVariable("MAX_EXECUTION_TIME", max(int(setup.TotalSeconds), 1))
	}
	return environment
}
