package train

import (
	"math/rand/v2"
	"testing"

	"paperio/arena"
	"paperio/bot"
	"paperio/internal/fixture"
)

func TestEachSeatOfEachGameHasItsOwnTeacher(t *testing.T) {
	random, config := rand.New(rand.NewPCG(1, 1)), NewImitationConfig()
	task := Task{Setup: arena.Final(), Teacher: new(fixture.NewPreset("simple", nil))}
	task.Setup.Ticks, config.Environment.StaggerStart, config.Environment.FewerPlayersFraction = 19, false, 0
	network := newSmallNetwork(random)
	w := fixture.Must(newWorker(task, config.buildEnvironmentConfig(task), network))
	w.reset(Stage{SelfPlayFraction: 1}, random)
	const gameCount, stepsPerGame, seatCount = 2, 3, 6
	b, moveCounts := newBatch(network, seatCount), map[*bot.Bot]int{}
	for range gameCount * stepsPerGame {
		w.fillBatch(b, Stage{SelfPlayFraction: 1})
		for _, agent := range w.pendingAgents {
			moveCounts[w.teachers[agent].bot]++
		}
	}
	if len(moveCounts) != gameCount*seatCount {
		t.Errorf("the worker created %d teachers, expected %d", len(moveCounts), gameCount*seatCount)
	}
}
