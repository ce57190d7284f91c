package features_test

import (
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"paperio/eval"
	"paperio/internal/features"
	"paperio/internal/fixture"
	"paperio/internal/nn"
	"paperio/world"
)

// expectedDigests holds, for each version, a hash of the inputs and the action mask on recorded positions.
// A changed hash means that the saved networks of that version receive different inputs than in training.
var expectedDigests = map[int]string{
	1: "4b52d5c155a7be7a", 2: "5d29195a1dfc0038", 3: "793cccead33400ec", 4: "93fa1d747e2cc3e6", 5: "1af4fe0353f3f395", 6: "42a0209c530f4916",
}

func TestInputVersionsMatchExpectedDigests(t *testing.T) {
	views := slices.Concat(fixture.LoadViews(t, "game-100", 29), fixture.LoadViews(t, "game-1100", 61))
	horizons := []world.Horizon{infiniteHorizon, {CloseDeadline: 900, End: 1900}, {CloseDeadline: 40, End: 1040}, {CloseDeadline: 500, End: 500}, {CloseDeadline: 13, End: 13}}
	for version := 1; version <= features.LatestVersion; version++ {
		digest, inputs := fnv.New64a(), make([]float32, features.Width(version))
		for i, view := range views {
			position := features.NewPosition(view.Board)
			position.Update(view)
			for seat := range position.Styles {
				position.Styles[seat] = float32((i+seat)%4) / 3
			}
			choices := position.Encode(0, horizons[i%len(horizons)], version, inputs)
			_, _ = fmt.Fprintf(digest, "%.3f %d %v", inputs, choices.Directions, choices.Allowed)
		}
		if actual := fmt.Sprintf("%016x", digest.Sum64()); actual != expectedDigests[version] {
			t.Errorf("input version %d has the digest %q, expected %q", version, actual, expectedDigests[version])
		}
	}
}

func TestNetworkWidthMustMatchInputVersion(t *testing.T) {
	for _, c := range []struct {
		width, version int
		expected       string
	}{
		{832, 0, "<nil>"}, {896, 0, "<nil>"}, {896, 2, "<nil>"},
		{928, 0, `must specify "input_version"`},
		{928, 2, "expected 896 for input version 2"},
		{896, 99, "input version 99, expected 1 to"},
	} {
		n := nn.New(c.width, eval.OutputCount)
		n.InputVersion = c.version
		if actual := fmt.Sprint(features.CheckInputVersion(n)); !strings.Contains(actual, c.expected) {
			t.Errorf("%d inputs of version %d: the error is %q, expected %q", c.width, c.version, actual, c.expected)
		}
	}
}

func TestMigrationPreservesOutputsUpToRounding(t *testing.T) {
	original := nn.New(features.Width(2), 32, eval.OutputCount, eval.OutputCount)
	original.InputVersion = 2
	original.Randomize(rand.New(rand.NewPCG(1, 1)))
	original.Layers = original.Layers[:2]
	migrated := features.MigrateNetwork(original, features.LatestVersion)
	if err := features.CheckInputVersion(migrated); err != nil || migrated.InputVersion == original.InputVersion {
		t.Fatalf("the migrated network has input version %d and error %v, expected %d and nil", migrated.InputVersion, err, features.LatestVersion)
	}
	if slices.ContainsFunc(migrated.Layers[0].Row(features.CountInputs(2)), func(weight float32) bool { return weight != 0 }) {
		t.Error("the first new input has a nonzero weight, expected the weights of the old padding to be zeroed")
	}
	for _, view := range fixture.LoadViews(t, "game-100", 97) {
		expected, actual := evaluateView(original, view), evaluateView(migrated, view)
		for move, probability := range expected.Probabilities {
			if math.Abs(float64(actual.Probabilities[move]-probability)) > 0.06 {
				t.Fatalf("the evaluation after migration is %+v, expected close to %+v", actual, expected)
			}
		}
	}
}
