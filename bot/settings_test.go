package bot_test

import (
	"testing"
	"time"

	"paperio/bot"
	"paperio/internal/fixture"
)

type frozenClock struct{}

func (frozenClock) Now() time.Time { return time.Time{} }

func TestTimeLimitUsesSettingsClock(t *testing.T) {
	frozenClockSettings := bot.DefaultSettings()
	frozenClockSettings.ReplyLimit, frozenClockSettings.Clock = time.Microsecond, frozenClock{}
	for _, view := range fixture.LoadViews(t, "game-100", 499) {
		var debugTexts [2]string
		for i, settings := range []bot.Settings{frozenClockSettings, bot.DefaultSettings().WithoutTimeLimits()} {
			player := bot.New(view.Board, fixture.NewFastPreset("best"), settings)
			player.Move(view)
			debugTexts[i] = player.Debug()
		}
		if debugTexts[0] != debugTexts[1] {
			t.Errorf("tick %d: the debug text is %q, expected %q as with no time limit", view.Tick, debugTexts[0], debugTexts[1])
		}
	}
}
