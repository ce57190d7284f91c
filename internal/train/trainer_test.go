package train_test

import (
	"math/rand/v2"
	"testing"

	"paperio/arena"
	"paperio/internal/fixture"
	"paperio/internal/train"
)

func BenchmarkTrain(b *testing.B) {
	random, task := rand.New(rand.NewPCG(1, 1)), train.Task{Setup: arena.Final()}
	trainer := train.NewTrainer(train.NewCheckpoint(fixture.NewPreset("best", nil).Policy, task, random), task, 1)
	for b.Loop() {
		fixture.Must(trainer.Train(b.Context(), 100, 1, 1, random))
	}
}
