package arena

import (
	"fmt"
	"slices"
	"time"

	"paperio/bot"
	"paperio/replay"
	"paperio/world"
)

// Setup is the configuration of a game, excluding its seed and its players.
type Setup struct {
	Ticks       int `json:"ticks"` // the game length, which is the engine's MAX_TICK_COUNT; the last tick played is Ticks-1
	Cols        int `json:"cols"`
	Rows        int `json:"rows"`
	Width       int `json:"width"`        // cell side length, in position units
	Speed       int `json:"speed"`        // position units per tick
	BonusChance int `json:"bonus_chance"` // a bonus spawns with probability 1/BonusChance per tick; 0 disables bonuses
	// Opening is the number of random moves that the arena makes for every bot before it sends that bot's first tick message.
	Opening int `json:"opening"`
	// BuiltInOpening is like Opening, but applies only to presets and parameter files, which use the larger of the two values.
	BuiltInOpening int     `json:"builtin_opening,omitempty"`
	ReplySeconds   float64 `json:"reply_seconds"` // time limit for one reply
	TotalSeconds   float64 `json:"total_seconds"` // time limit for all replies of one bot
	Tell           bool    `json:"tell"`          // pass Ticks and the time limits to the bots
	// If AllowStderr is true, a bot's stderr output is only recorded. Otherwise each read of stderr counts as a reply, as on the contest platform.
	AllowStderr bool `json:"allow_stderr,omitempty"`
}

// The settings of the contest's qualifying round and final round.
const (
	qualifierReplySeconds = 5
	qualifierTotalSeconds = 120
	finalReplySeconds     = 9
	finalTotalSeconds     = 200
	finalBonusChance      = 500
)

const maxTimeLimitSeconds = 24 * 60 * 60

// Final returns the setup of the contest's final round. Presets and parameter files start with random moves, so that
// games differ from seed to seed. Any other bot chooses all of its moves, as in the contest.
func Final() Setup {
	board := world.StandardBoard()
	return Setup{
		Ticks: bot.FinalTicks, Cols: board.Cols, Rows: board.Rows, Width: board.Width, Speed: board.Speed,
		BonusChance: finalBonusChance, BuiltInOpening: maxOpeningLength,
		ReplySeconds: finalReplySeconds, TotalSeconds: finalTotalSeconds,
	}
}

// Board returns the board that the setup describes.
func (s Setup) Board() world.Board {
	return world.Board{Cols: s.Cols, Rows: s.Rows, Width: s.Width, Speed: s.Speed}
}

// HasContestLimits reports whether the game length and both time limits are values that the
// contest used. A bot can comply with other values only if s.Tell is true, which passes them to the bot.
func (s Setup) HasContestLimits() bool {
	return s.hasContestLength() &&
		slices.Contains([]float64{qualifierReplySeconds, finalReplySeconds}, s.ReplySeconds) &&
		slices.Contains([]float64{qualifierTotalSeconds, finalTotalSeconds}, s.TotalSeconds)
}

func (s Setup) hasContestLength() bool {
	return s.Ticks == bot.QualifierTicks || s.Ticks == bot.FinalTicks
}

// ResumeFrom returns the setup with which to resume a run. s is the requested setup, and recorded is the run's stored setup.
// The result equals s, except that it takes a field from recorded if s has the field's current default and recorded has an
// earlier release's default. An unchanged command line can therefore resume the run.
// The caller must still compare the result with recorded.
func (s Setup) ResumeFrom(recorded Setup) Setup {
	if s.Opening == 0 && s.BuiltInOpening == maxOpeningLength && recorded.Opening == maxOpeningLength {
		s.Opening, s.BuiltInOpening = recorded.Opening, recorded.BuiltInOpening
	}
	if s.hasContestLength() && !s.HasContestLimits() && !recorded.Tell {
		s.Tell = false
	}
	return s
}

// Validate returns an error if a value is out of range, or if playerCount players do not fit on the board.
func (s Setup) Validate(playerCount int) error {
	if err := s.validateRanges(); err != nil {
		return err
	}
	_, err := world.NewGame(s.Board(), playerCount)
	return err
}

func (s Setup) validateRanges() error {
	switch {
	case s.Ticks < 2 || s.Ticks > replay.MaxFrames:
		return fmt.Errorf("the game length is %d ticks, expected 2 to %d", s.Ticks, replay.MaxFrames)
	case s.BonusChance < 0:
		return fmt.Errorf("the bonus chance is %d, expected 0 or more", s.BonusChance)
	case !isValidTimeLimit(s.ReplySeconds):
		return fmt.Errorf("the time limit for one reply is %v seconds, expected more than 0 and at most %d", s.ReplySeconds, maxTimeLimitSeconds)
	case !isValidTimeLimit(s.TotalSeconds):
		return fmt.Errorf("the time limit for all replies is %v seconds, expected more than 0 and at most %d", s.TotalSeconds, maxTimeLimitSeconds)
	}
	return validateOpeningLengths(s.Opening, s.BuiltInOpening)
}

func isValidTimeLimit(seconds float64) bool { return seconds > 0 && seconds <= maxTimeLimitSeconds }

func validateOpeningLengths(lengths ...int) error {
	for _, length := range lengths {
		if length < 0 || length > maxOpeningLength {
			return fmt.Errorf("the opening has %d moves, expected 0 to %d", length, maxOpeningLength)
		}
	}
	return nil
}

func secondsToDuration(seconds float64) time.Duration {
	return time.Duration(seconds * float64(time.Second))
}

// BotSettings returns the settings that a bot receives in a game with this setup.
func (s Setup) BotSettings() bot.Settings { return newBotSettings(s.getBotLimits()) }

// getBotLimits returns the limits that are passed to bots, or nil if s.Tell is false.
func (s Setup) getBotLimits() *replay.BotLimits {
	if !s.Tell {
		return nil
	}
	return &replay.BotLimits{Ticks: s.Ticks, ReplySeconds: s.ReplySeconds, TotalSeconds: s.TotalSeconds}
}

// RecordedBotSettings returns the settings that the bots of a recorded game received.
func RecordedBotSettings(log *replay.Log) bot.Settings { return newBotSettings(log.BotLimits) }

func newBotSettings(limits *replay.BotLimits) bot.Settings {
	settings := bot.DefaultSettings()
	if limits != nil {
		settings.MaxTicks = limits.Ticks
		settings.ReplyLimit, settings.TotalLimit = secondsToDuration(limits.ReplySeconds), secondsToDuration(limits.TotalSeconds)
	}
	return settings
}
