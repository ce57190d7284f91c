//go:build unix

package selfplay

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"syscall"
	"testing"
	"time"

	"paperio/internal/features"
	"paperio/internal/fixture"
	"paperio/world"
)

// benchmarkDecisionCount is the number of decisions in one benchmark iteration, as in python/benchmark.py.
const benchmarkDecisionCount = 100_000

// firstMoveObserver encodes each decision into one reused buffer, and plays the decision's first allowed move.
type firstMoveObserver struct {
	*Environment
	encoder       Encoder
	observation   []float32
	decisionCount int
}

func (*firstMoveObserver) AddOutcome(Outcome)       {}
func (*firstMoveObserver) AddGameResult(GameResult) {}

func (o *firstMoveObserver) AddDecision(d Decision) {
	choices := o.encoder.Encode(d, o.observation)
	o.SetMove(d.Agent, choices.Directions[slices.Index(choices.Allowed[:], true)])
	o.decisionCount++
}

func readCPUTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// reportDecisionRate calls playStep repeatedly, and reports the number of decisions per CPU-second.
// playStep plays one environment step and returns the number of decisions in that step.
func reportDecisionRate(b *testing.B, playStep func() int) {
	decisionCount, startTime := 0, readCPUTime(b)
	for b.Loop() {
		for end := decisionCount + benchmarkDecisionCount; decisionCount < end; {
			decisionCount += playStep()
		}
	}
	b.ReportMetric(float64(decisionCount)/(readCPUTime(b)-startTime).Seconds(), "decisions/CPU-s")
}

// BenchmarkSelfPlay is the baseline of python/benchmark.py, which plays the same games as the "vector" sub-benchmarks.
// The "environment" sub-benchmarks run on one core, and neither store nor copy observations.
func BenchmarkSelfPlay(b *testing.B) {
	config := newBasicConfig(world.MaxPlayers, 2500)
	config.Setup.Tell = false
	for _, observation := range []string{"inputs", "planes"} {
		encoder := NewInputEncoder(features.LatestVersion)
		if observation == "planes" {
			encoder = NewPlaneEncoder(&config)
		}
		for _, config.GameCount = range []int{1, 16, 256} {
			b.Run(fmt.Sprintf("vector/%s/%d", observation, config.GameCount), func(b *testing.B) {
				v, rows := startVector(b, config, encoder)
				reportDecisionRate(b, func() int {
					rows = playFirstAllowedMoves(b, v, rows)
					return len(rows.Decisions)
				})
			})
			b.Run(fmt.Sprintf("environment/%s/%d", observation, config.GameCount), func(b *testing.B) {
				o := &firstMoveObserver{Environment: fixture.Must(New(config)), encoder: encoder, observation: make([]float32, encoder.CountValues())}
				o.Reset(rand.New(rand.NewPCG(1, 0)))
				reportDecisionRate(b, func() int {
					o.decisionCount = 0
					o.Observe(o)
					o.Step()
					return o.decisionCount
				})
			})
		}
	}
}
