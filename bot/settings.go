package bot

import (
	"flag"
	"fmt"
	"strconv"
	"time"

	"paperio/world"
)

// Settings are the engine's settings that the protocol does not send.
type Settings struct {
	MaxTicks   int // the game length in ticks; 0 if unknown
	ReplyLimit time.Duration
	TotalLimit time.Duration
	Scores     world.Scores
	// Clock measures the elapsed time for ReplyLimit and TotalLimit; nil means the system clock.
	// Package arena supplies a Clock that does not advance while the process is suspended.
	Clock interface{ Now() time.Time }
}

// Now returns the current time of s.Clock, or of the system clock if s.Clock is nil.
func (s Settings) Now() time.Time {
	if s.Clock == nil {
		return time.Now()
	}
	return s.Clock.Now()
}

// DefaultSettings returns the engine's defaults, with MaxTicks set to 0 (unknown).
func DefaultSettings() Settings {
	return Settings{ReplyLimit: 5 * time.Second, TotalLimit: 120 * time.Second, Scores: world.StandardScores()}
}

// WithoutTimeLimits returns the settings with time limits so long that no search times out.
func (s Settings) WithoutTimeLimits() Settings {
	s.ReplyLimit, s.TotalLimit = maxSetting*time.Second, maxSetting*time.Second
	return s
}

const (
	maxSetting = 1e9 // the upper limit of a setting in ticks or seconds
	maxScore   = 10_000
)

// DeclareFlags declares a flag for each setting, and initializes the setting from the engine's environment
// variable. Like the engine, it ignores a variable whose value is invalid.
func (s *Settings) DeclareFlags(flags *flag.FlagSet, getenv func(string) string) {
	declareFlag := func(name, variable, description string, set func(string) error) {
		_ = set(getenv(variable))
		flags.Func(name, description+" ($"+variable+")", set)
	}
	declareFlag("ticks", "MAX_TICK_COUNT", "the game's length is `N` ticks; by default the bot assumes either 1500 or 2500", newIntegerSetter(&s.MaxTicks, 1, maxSetting))
	declareFlag("reply-limit", "REQUEST_MAX_TIME", "time limit in `SECONDS` for one reply; default 5", newSecondsSetter(&s.ReplyLimit))
	declareFlag("total-limit", "MAX_EXECUTION_TIME", "time limit in `SECONDS` for all replies of a game; default 120", newSecondsSetter(&s.TotalLimit))
	declareFlag("neutral-score", "NEUTRAL_TERRITORY_SCORE", "`POINTS` for capturing a neutral cell", newIntegerSetter(&s.Scores.Neutral, 0, maxScore))
	declareFlag("enemy-score", "ENEMY_TERRITORY_SCORE", "`POINTS` for capturing an opponent's cell", newIntegerSetter(&s.Scores.Enemy, 0, maxScore))
	declareFlag("line-kill-score", "LINE_KILL_SCORE", "`POINTS` for cutting a tail", newIntegerSetter(&s.Scores.LineKill, 0, maxScore))
	declareFlag("saw-score", "SAW_SCORE", "`POINTS` for cutting an opponent's territory with a saw", newIntegerSetter(&s.Scores.Saw, 0, maxScore))
	declareFlag("saw-kill-score", "SAW_KILL_SCORE", "`POINTS` for killing an opponent with a saw", newIntegerSetter(&s.Scores.SawKill, 0, maxScore))
}

func newIntegerSetter(target *int, minimum, maximum int) func(string) error {
	return func(text string) error {
		value, err := strconv.Atoi(text)
		if err != nil || value < minimum || value > maximum {
			return fmt.Errorf("expected an integer from %d to %d", minimum, maximum)
		}
		*target = value
		return nil
	}
}

func newSecondsSetter(target *time.Duration) func(string) error {
	return func(text string) error {
		value, err := strconv.ParseFloat(text, 64)
		if err != nil || !(value > 0 && value <= maxSetting) {
			return fmt.Errorf("expected a number of seconds above 0 and at most %d", int(maxSetting))
		}
		*target = time.Duration(value * float64(time.Second))
		return nil
	}
}

// ListEnvironmentVariables returns the names of the environment variables that DeclareFlags reads.
func ListEnvironmentVariables() (names []string) {
	new(Settings).DeclareFlags(flag.NewFlagSet("", flag.ContinueOnError), func(name string) string {
		names = append(names, name)
		return ""
	})
	return names
}
