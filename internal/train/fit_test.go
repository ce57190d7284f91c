package train

import (
	"math/rand/v2"
	"testing"

	"paperio/bot"
	"paperio/internal/fixture"
	"paperio/replay"
	"paperio/world"
)

func TestFitImprovesPredictionOfHeldOutMoves(t *testing.T) {
	random, log := rand.New(rand.NewPCG(1, 1)), fixture.Must(replay.Open(fixture.Path("games/game-100.visio.gz")))
	fitter, moves := NewFitter(fixture.NewPreset("best", nil).Policy, log.Board), ExtractMoves(log)
	training, heldOut := moves[:len(moves)*3/4], moves[len(moves)*3/4:]
	before := fitter.MeasureAccuracy(heldOut)
	if err := fitter.Fit(t.Context(), training, random); err != nil {
		t.Fatal(err)
	}
	if after := fitter.MeasureAccuracy(heldOut); after.CrossEntropy > 0.97*before.CrossEntropy {
		t.Errorf("the accuracy after Fit is %+v, expected a cross-entropy at least 3%% lower than before Fit (%+v)", after, before)
	}
}

func TestExtractMovesUsesGameLengthOfLog(t *testing.T) {
	log := fixture.Must(replay.Open(fixture.Path("games/game-100.visio.gz")))
	for ticks, expectedEnd := range map[int]world.Ticks{4000: 3999, bot.QualifierTicks: bot.FinalTicks - 1} {
		log.Setup = &replay.Setup{Ticks: ticks}
		if end := ExtractMoves(log)[0].horizon.End; end != expectedEnd {
			t.Errorf("in a log of %d ticks the first move's horizon.End is %d ticks, expected %d", ticks, end, expectedEnd)
		}
	}
}
