package replay_test

import (
	"maps"
	"strings"
	"testing"

	"paperio/internal/fixture"
	"paperio/replay"
)

func TestIsStoppedRequiresSurvivorBeforeLastTick(t *testing.T) {
	for _, testCase := range []struct {
		name              string
		frameCount, ticks int
		expected          bool
	}{
		{"a player is alive before the last tick", 200, 300, true},
		{"a player is alive after the last tick", 200, 201, false},
		{"the last player dies before the last tick", 277, 300, false},
	} {
		log := loadShortLog()
		log.Frames, log.Setup = log.Frames[:testCase.frameCount], &replay.Setup{Ticks: testCase.ticks}
		if actual := fixture.Must(openContent(t, encodeLog(log))).IsStopped(); actual != testCase.expected {
			t.Errorf("%s: IsStopped is %v, expected %v", testCase.name, actual, testCase.expected)
		}
	}
}

func TestVersionsRoundTrip(t *testing.T) {
	log := loadShortLog()
	log.Versions = map[string]string{"1": "dca679"}
	if actual := fixture.Must(openContent(t, encodeLog(log))).Versions; !maps.Equal(actual, log.Versions) {
		t.Errorf("the versions are %v, expected %v", actual, log.Versions)
	}
}

func TestReadPreservesBotMemoryOfSavedTick(t *testing.T) {
	const memory = `{"plan":[1,2]}`
	params := `{"bot_memory":` + memory + "," + singleFrameJSON[1:]
	for _, content := range []string{params, `{"type":"tick","params":` + params + "}"} {
		if actual := fixture.Must(replay.Read(strings.NewReader(content))).Frames[0].BotMemory; string(actual) != memory {
			t.Errorf("BotMemory of %s is %q, expected %q", content, actual, memory)
		}
	}
}
