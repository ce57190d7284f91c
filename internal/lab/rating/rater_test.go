package rating

import (
	"bytes"
	"testing"

	"paperio/internal/fixture"
	"paperio/replay"
)

func TestActualLengthSamplerHasAdviserMemoryAndActualLength(t *testing.T) {
	log := fixture.Must(replay.Open(fixture.Path("games/game-100.visio.gz")))
	rater := fixture.Must(NewRater(NewHistory(log, "1", fixture.NewFastPreset("best"))))
	if err := rater.loadMove(20); err != nil {
		t.Fatal(err)
	}
	expected := bytes.Replace(rater.adviser.SaveMemory(), []byte(`"max_ticks":0`), []byte(`"max_ticks":2500`), 1)
	if actual := rater.actualLengthSampler.bot.SaveMemory(); !bytes.Equal(actual, expected) || !bytes.Contains(actual, []byte("opponents")) {
		t.Errorf("the sampler's memory is %s, expected %s with opponent records", actual, expected)
	}
}
