// Package train implements the losses, the optimizer and checkpoints. It trains a policy by an actor-critic
// method in the games of package selfplay, and an opponent model by imitating a bot or recorded games.
//
// Each batch holds a few dozen consecutive moves from each of many games, and is used for one gradient step.
package train

import (
	"context"
	"math"
	"math/rand/v2"

	"golang.org/x/sync/errgroup"

	"paperio/eval"
	"paperio/internal/nn"
	"paperio/world"
)

const (
	// workerCount is the number of workers, which limits the number of cores in use. It is fixed, so that the result is the same on any machine.
	workerCount = 16
	// whiteningRowCount is the number of samples taken from each worker's batch to estimate the second moments of each layer's inputs.
	whiteningRowCount = 64
	// A round begins with one warm-up batch for every batchesPerWarmup training batches, because all its games
	// start in an initial position, which is unrepresentative of later positions. A warm-up batch updates only the second
	// moments that are used for whitening, not the weights.
	batchesPerWarmup = 40
)

// Trainer trains the network of a checkpoint in place.
type Trainer struct {
	checkpoint Checkpoint
	task       Task
	config     Config
	jobCount   int

	workers           []*worker
	batches           chan *batch // one batch for each core, to keep the batches in the CPU caches
	optimizer         optimizer   // recreated in each round, so that a resumed run gives the same result
	whiteningRows     nn.Activations
	transposedWeights nn.TransposedWeights
}

// NewTrainer returns a trainer that uses jobCount cores. Its results do not depend on jobCount.
func NewTrainer(checkpoint Checkpoint, task Task, jobCount int) *Trainer {
	network := checkpoint.Network
	t := &Trainer{
		checkpoint: checkpoint, task: task, config: task.chooseConfig(), jobCount: jobCount,
		batches:       make(chan *batch, min(jobCount, workerCount)),
		whiteningRows: network.NewActivations(workerCount * whiteningRowCount), transposedWeights: nn.NewTransposedWeights(network),
	}
	for range cap(t.batches) {
		t.batches <- newBatch(network, t.config.Environment.GameCount*t.config.SamplesPerGame)
	}
	return t
}

// Train runs one training round, starting from new games. The number of learner moves in the round is about the
// total number of moves in gameCount full-length six-player games.
// The round advances the run's schedule from startProgress to endProgress, which lie between 0 and 1.
func (t *Trainer) Train(ctx context.Context, gameCount int, startProgress, endProgress float64, random *rand.Rand) (statistics Statistics, err error) {
	setup, config := t.task.Setup, &t.config
	computeStage := func(roundProgress float64) Stage {
		progressRange := endProgress - startProgress
		return config.computeStage(t.checkpoint.Trained, float64(gameCount)/progressRange, startProgress+progressRange*roundProgress)
	}
	if err := t.resetWorkers(computeStage(0), random); err != nil {
		return statistics, err
	}
	moveCount := float64(gameCount*world.MaxPlayers) * float64(setup.Ticks) / float64(setup.Board().StepTicks(setup.Speed))
	batchCount := math.Ceil(moveCount / float64(workerCount*config.Environment.GameCount*config.SamplesPerGame))
	t.optimizer = newOptimizer(t.checkpoint, config.Optimizer)
	for range int(batchCount) / batchesPerWarmup {
		if err := t.playBatches(ctx, computeStage(0), nil); err != nil {
			return statistics, err
		}
	}
	for index := range int(batchCount) {
		if err := t.runGradientStep(ctx, computeStage(float64(index)/batchCount)); err != nil {
			return statistics, err
		}
	}
	for _, w := range t.workers {
		statistics.add(w.statistics)
	}
	return statistics, nil
}

// resetWorkers creates the workers if they do not exist yet, and starts new games on each worker.
func (t *Trainer) resetWorkers(stage Stage, random *rand.Rand) error {
	for len(t.workers) < workerCount {
		w, err := newWorker(t.task, t.config.buildEnvironmentConfig(t.task), t.checkpoint.Network)
		if err != nil {
			return err
		}
		t.workers = append(t.workers, w)
	}
	for _, w := range t.workers {
		w.reset(stage, rand.New(rand.NewPCG(random.Uint64(), random.Uint64())))
	}
	return nil
}

// runGradientStep fills a batch on each worker, and updates the weights from the sum of the workers' gradients.
func (t *Trainer) runGradientStep(ctx context.Context, stage Stage) error {
	t.transposedWeights.Update(t.checkpoint.Network)
	if err := t.playBatches(ctx, stage, t.computeGradient); err != nil {
		return err
	}
	return t.runParallel(ctx, len(t.checkpoint.Network.Layers), func(layer int) {
		sum := t.workers[0].gradient.Layers[layer].Data
		for _, w := range t.workers[1:] {
			for i, gradient := range w.gradient.Layers[layer].Data[:len(sum)] {
				sum[i] += gradient
			}
		}
		t.optimizer.updateLayer(layer, sum, stage.LearningRate)
	})
}

// playBatches fills a batch on each worker, and calls onFilled for that worker unless onFilled is nil.
// It then updates the second moments that are used for whitening.
func (t *Trainer) playBatches(ctx context.Context, stage Stage, onFilled func(*worker, Stage)) error {
	err := t.runParallel(ctx, len(t.workers), func(i int) {
		w, b := t.workers[i], <-t.batches
		defer func() { t.batches <- b }()
		w.fillBatch(b, stage)
		b.copyActivations(t.whiteningRows, i*whiteningRowCount, whiteningRowCount)
		if onFilled != nil {
			onFilled(w, stage)
		}
	})
	if err != nil {
		return err
	}
	return t.runParallel(ctx, len(t.checkpoint.Network.Layers), func(layer int) {
		t.optimizer.observeInputs(layer, t.whiteningRows[layer].Slice(0, workerCount*whiteningRowCount))
	})
}

// computeGradient backpropagates w.batch into w.gradient.
func (t *Trainer) computeGradient(w *worker, stage Stage) {
	if t.task.Teacher != nil {
		w.batch.backpropagate(w.gradient, t.transposedWeights, writeImitationGradients)
		return
	}
	loss := &t.config.Loss
	loss.estimateAdvantages(w.batch, stage.Temperature)
	w.batch.backpropagate(w.gradient, t.transposedWeights, func(s *sample, evaluation *eval.Evaluation, gradients []float32) {
		loss.writeActorCriticGradients(s, evaluation, gradients, stage)
	})
}

// runParallel calls run for each index below count, on up to jobCount cores, and then returns the context's error.
func (t *Trainer) runParallel(ctx context.Context, count int, run func(index int)) error {
	var group errgroup.Group
	group.SetLimit(t.jobCount)
	for index := range count {
		group.Go(func() error { run(index); return ctx.Err() })
	}
	return group.Wait()
}
