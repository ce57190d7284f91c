package train

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"paperio/arena"
	"paperio/bot"
	"paperio/internal/features"
	"paperio/internal/nn"
	"paperio/replay"
	"paperio/world"
)

const (
	fitBatchSize = 1024
	// More epochs or a higher learning rate overfit a small set of games.
	fitEpochCount   = 2
	fitLearningRate = 0.003
	// maxCrossEntropy caps the loss of a move to which the model gives almost zero probability.
	maxCrossEntropy = 7
)

// Move is one decision in a recorded game.
type Move struct {
	log       *replay.Log
	horizon   world.Horizon
	frame     int32
	seat      int8 // the index in the frame's Players
	direction world.Direction
}

// ExtractMoves returns each move in log for which the bot was asked for a command and the command is known.
func ExtractMoves(log *replay.Log) (moves []Move) {
	settings := inferSettings(log)
	for frame := range log.Frames {
		for seat, p := range log.Frames[frame].Players {
			direction, isKnown := log.Command(frame, p.Key)
			if isKnown && log.WasMoveRequested(frame, p.Key) {
				moves = append(moves, Move{log, settings.Horizon(log.Frames[frame].Tick), int32(frame), int8(seat), direction})
			}
		}
	}
	return moves
}

// inferSettings returns the settings that a bot would receive in the logged game. They determine the world.Horizon that the
// model receives. By default a bot receives the game length, unless the length is bot.QualifierTicks or bot.FinalTicks.
func inferSettings(log *replay.Log) bot.Settings {
	settings := arena.RecordedBotSettings(log)
	if ticks, isKnown := log.GameLength(); isKnown && ticks != bot.QualifierTicks && ticks != bot.FinalTicks {
		settings.MaxTicks = ticks
	}
	return settings
}

// Accuracy measures a model's predictions of a set of moves.
type Accuracy struct {
	MoveCount       int     `json:"moves"`
	CorrectFraction float64 `json:"foretold"` // the fraction of the moves that were the model's most probable move
	CrossEntropy    float64 `json:"surprise"` // the mean negative log-likelihood of the moves
}

// Fitter fits a model to the moves of recorded games on one board.
type Fitter struct {
	checkpoint Checkpoint
	batch      *batch
	position   *features.Position
	state      *world.State
}

// NewFitter returns a Fitter that trains a copy of model.
func NewFitter(model *nn.Network, board world.Board) *Fitter {
	checkpoint := wrapNetwork(model.Clone(), true)
	return &Fitter{checkpoint, newBatch(checkpoint.Network, fitBatchSize), features.NewPosition(board), world.NewState(board)}
}

// Model returns the model in its current state.
func (f *Fitter) Model() *nn.Network { return f.checkpoint.Network }

// loadBatch fills the batch with moves, and runs the model's forward pass on the batch.
func (f *Fitter) loadBatch(moves []Move) {
	b := f.batch
	b.reset()
	for _, m := range moves {
		m.log.LoadBeforeCommands(int(m.frame), f.state)
		f.position.Update(f.state)
		index := b.evaluator.Add(f.position, int(m.seat), m.horizon)
		b.samples = append(b.samples, sample{targetMove: b.evaluator.Output(index).MoveIndex(m.direction)})
	}
	b.evaluator.Run()
}

// Fit trains the model on moves, which it shuffles in place.
func (f *Fitter) Fit(ctx context.Context, moves []Move, random *rand.Rand) error {
	network := f.checkpoint.Network
	gradient, transposed := nn.New(network.Widths()...), nn.NewTransposedWeights(network)
	optimizer, sampleCount := newOptimizer(f.checkpoint, NewImitationConfig().Optimizer), 0
	for range fitEpochCount {
		random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
		for chunk := range slices.Chunk(moves, fitBatchSize) {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			f.loadBatch(chunk)
			transposed.Update(network)
			f.batch.backpropagate(gradient, transposed, writeImitationGradients)
			learningRate := fitLearningRate * (1 - float32(sampleCount)/float32(fitEpochCount*len(moves)))
			for layer := range network.Layers {
				optimizer.updateLayer(layer, gradient.Layers[layer].Data, learningRate)
			}
			sampleCount += len(chunk)
		}
	}
	return nil
}

// MeasureAccuracy returns the model's top-1 accuracy and cross-entropy on moves.
func (f *Fitter) MeasureAccuracy(moves []Move) Accuracy {
	accuracy, weight := Accuracy{MoveCount: len(moves)}, 1/float64(max(len(moves), 1))
	for chunk := range slices.Chunk(moves, fitBatchSize) {
		f.loadBatch(chunk)
		for i, s := range f.batch.samples {
			evaluation, loss := f.batch.evaluator.Output(i), float64(maxCrossEntropy)
			if s.targetMove >= 0 {
				loss = min(-math.Log(float64(evaluation.Probabilities[s.targetMove])), maxCrossEntropy)
			}
			accuracy.CrossEntropy += weight * loss
			if s.targetMove == evaluation.BestMove() {
				accuracy.CorrectFraction += weight
			}
		}
	}
	return accuracy
}
