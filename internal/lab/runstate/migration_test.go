package runstate

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/goccy/go-json"

	"paperio/bot"
	"paperio/internal/fixture"
	"paperio/internal/lab/spsa"
	"paperio/internal/nn"
)

const legacySetupSignature = "{Ticks:2500 Cols:31 Rows:31 Width:30 Speed:5 BonusChance:500 Opening:4 ReplySeconds:9 TotalSeconds:200"

// The signatures that earlier releases wrote for "tune best --only doubt --field classic".
const (
	v1Signature = "tuning of [doubt] from params bb4bb49cee2b, seed 1, " + legacySetupSignature + ` Tell:false}, against "params 66d98b7ac024"`
	v2Signature = "tuning of [doubt] from preset best, seed 1, " + legacySetupSignature + `}, against "preset classic"`
)

// newLegacyPolicy returns a small network that substitutes for the policy of an earlier release.
func newLegacyPolicy() *nn.Network {
	const v1InputCount, outputCount = 896, 32
	return nn.New(v1InputCount, 32, outputCount)
}

func TestTuningMigrationRecoversStartingBot(t *testing.T) {
	for name, test := range map[string]struct {
		stateVersion, presetVersion int
		signature                   string
		expectedStartValue          float64
	}{
		"version 1":                      {1, 1, v1Signature, 1.7},
		"version 2":                      {2, 2, v2Signature, 1.3},
		"version 1 resumed as version 2": {2, 1, v2Signature, 1.7},
	} {
		t.Run(name, func(t *testing.T) {
			startValues := botSource{Preset: "best"}.resolveValues(test.presetVersion)
			tunedValues := maps.Clone(startValues)
			tunedValues["doubt"] = 4
			tunedFile := map[string]any{"version": 1, "params": tunedValues, "policy": newLegacyPolicy(), "model": nil}
			run, bots := newTestRun(t), fixture.Must(ParseBots("best", "classic"))
			run.Start, run.Opponents, run.GameCount = bots[0], bots[1:], 32
			run.Setup.Opening, run.Setup.BuiltInOpening = 0, 4
			writeFile(t, run.getStatePath(), string(fixture.Must(json.Marshal(struct {
				header
				State any `json:"state"`
			}{
				header{Version: test.stateVersion, Signature: test.signature, GameCount: 16, OutputDigests: []string{"0"}},
				map[string]any{"point": tunedFile, "mean": tunedFile},
			}))))

			// The second Open reads the state that the first iteration saved.
			for range 2 {
				resumedRun := run
				session := fixture.Must(Open(&resumedRun, Method{Selection: []string{"doubt"}}, spsa.State.IsValid))
				checkStartingBot(t, session.Start, startValues)
				if tunedValue := session.State.Mean["doubt"]; tunedValue != 4 || startValues["doubt"] != test.expectedStartValue {
					t.Errorf("the parameter \"doubt\" has the start value %v and the tuned value %v, expected %v and 4",
						startValues["doubt"], tunedValue, test.expectedStartValue)
				}
				if resumedRun.Setup.Opening != 4 {
					t.Errorf("Opening is %d, expected 4, the value in the state file", resumedRun.Setup.Opening)
				}
				err := session.SaveRound(1, Round{}, session.Start)
				session.Close()
				if err != nil {
					t.Fatal(err)
				}
			}
		})
	}
}

// checkStartingBot checks that start has the legacy policy and expectedValues.
func checkStartingBot(t *testing.T, start *bot.Params, expectedValues map[string]float64) {
	t.Helper()
	if actual, expected := start.Policy.Widths(), newLegacyPolicy().Widths(); !reflect.DeepEqual(actual, expected) {
		t.Errorf("the starting bot's policy has widths %v, expected %v", actual, expected)
	}
	for _, spec := range bot.Table {
		if expected, hasExpectedValue := expectedValues[spec.Name]; hasExpectedValue && spec.Get(start) != expected {
			t.Errorf("the starting bot has %s %v, expected %v", spec.Name, spec.Get(start), expected)
		}
	}
}

func TestTrainingMigrationWarnsOfUnknownStartingBot(t *testing.T) {
	run := newTestRun(t)
	run.Start, run.Opponents = fixture.Must(ParseBots("quick"))[0], nil
	var messages []string
	run.Notify = func(message string) { messages = append(messages, message) }
	signature := "training from preset quick, seed 1, " + legacySetupSignature + "}, against"
	writeFile(t, run.getStatePath(), fmt.Sprintf(`{"version": 2, "run": %q, "played": 1, "written": ["0"], "state": {"round_count": 1}}`, signature))
	fixture.Must(Open(&run, Method{NetworkKey: PolicyKey}, counterState.IsValid)).Close()
	if !slices.ContainsFunc(messages, func(message string) bool { return strings.Contains(message, "this release's quick") }) {
		t.Errorf("the messages are %q, expected one that names the baseline preset, quick", messages)
	}
}
