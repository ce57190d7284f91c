package features_test

import (
	"slices"
	"testing"

	"paperio/internal/fixture"
	"paperio/scoring"
	"paperio/world"
)

// The guard is the exact safety check of package scoring. The estimate is the approximation of that check in Choices.Allowed.
func TestSafetyEstimateAgreesWithGuard(t *testing.T) {
	var optionCount, falseAcceptCount, falseRejectCount int
	for _, view := range slices.Concat(fixture.LoadViews(t, "game-100", 7), fixture.LoadViews(t, "game-207", 7)) {
		guard := scoring.NewScorer(view.Board, fixture.NewPreset("best", nil).Classic)
		if best := guard.Choose(view, infiniteHorizon); best == nil || best.Risk > 0 {
			continue // with no safe move, the action mask allows all legal moves
		}
		choices, _ := encodeSeat(view, 0, infiniteHorizon)
		for _, o := range guard.Options() {
			move := slices.Index(choices.Directions[:], o.Direction)
			if move < 0 || view.Players[0].Direction == world.NoDirection {
				continue
			}
			optionCount++
			if safe := o.Risk == 0; choices.Allowed[move] && !safe {
				falseAcceptCount++
			} else if safe && !choices.Allowed[move] {
				falseRejectCount++
			}
		}
	}
	t.Logf("of %d options, the estimate allows %d that the guard rejects, and rejects %d that the guard allows", optionCount, falseAcceptCount, falseRejectCount)
	if optionCount < 1000 || falseAcceptCount+falseRejectCount > optionCount/40 {
		t.Errorf("the estimate and the guard disagree on %d of %d options, expected at most 2.5%% of at least 1000 options", falseAcceptCount+falseRejectCount, optionCount)
	}
}
