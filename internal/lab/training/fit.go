package training

import (
	"context"
	"fmt"
	"runtime"
	"slices"

	"paperio/arena"
	"paperio/internal/lab/holdout"
	"paperio/internal/lab/parallel"
	"paperio/internal/nn"
	"paperio/internal/train"
	"paperio/replay"
	"paperio/world"
)

// heldOutSegmentCount is the number of segments held out of each game when there are too few logs to hold out whole games.
const heldOutSegmentCount = 4

// learningCurveDivisors defines the intermediate points of the learning curve: for each divisor, a model is fitted to 1/divisor of the training moves.
var learningCurveDivisors = []int{16, 4}

// Fit fits an opponent model to recorded games.
type Fit struct {
	Model    *nn.Network
	LogPaths []string
	Seed     int64
	// TestEvery holds out every TestEvery-th log. If there are fewer than TestEvery logs, 1/TestEvery of each log's
	// moves is held out instead. If TestEvery is 0, no moves are held out.
	TestEvery int
}

// FitResult is the result of Fit.Run.
type FitResult struct {
	Model *nn.Network `json:"-"`
	holdout.Prediction
	TrainingMoveCount int `json:"learned"`
	// HeldOutLogCount is 0 if the held-out moves are segments of the training games.
	HeldOutLogCount int        `json:"held_out_logs"`
	History         []FitPoint `json:"history"`
}

// FitPoint is the accuracy on the held-out moves after fitting the starting model to TrainingMoveCount moves.
type FitPoint struct {
	TrainingMoveCount int `json:"learned"`
	train.Accuracy
}

// dataset holds the training and held-out moves of games that have the same board configuration.
type dataset struct {
	board                       world.Board
	trainingMoves, heldOutMoves []train.Move
	heldOutLogCount             int
}

// Run fits a copy of the model, and compares it with the original on the held-out moves.
func (f *Fit) Run(ctx context.Context) (FitResult, error) {
	data, err := f.readDataset(ctx)
	if err != nil {
		return FitResult{}, err
	}
	result := FitResult{TrainingMoveCount: len(data.trainingMoves), HeldOutLogCount: data.heldOutLogCount}
	var startBlocks, fittedBlocks holdout.Blocks
	for _, moveCount := range f.listTrainingSetSizes(len(data.trainingMoves)) {
		fitter := train.NewFitter(f.Model, data.board)
		if err := fitter.Fit(ctx, slices.Clone(data.trainingMoves[:moveCount]), arena.NewRandomStream(f.Seed, arena.StreamTuning, 0)); err != nil {
			return FitResult{}, err
		}
		result.Model, fittedBlocks = fitter.Model(), holdout.MeasureBlocks(fitter, data.heldOutMoves)
		if moveCount == 0 {
			startBlocks = fittedBlocks
		}
		result.History = append(result.History, FitPoint{moveCount, fittedBlocks.PoolAccuracy()})
	}
	result.Prediction = holdout.ComparePredictions(startBlocks, fittedBlocks)
	return result, nil
}

// listTrainingSetSizes returns the number of training moves at each point of the learning curve. The last element is moveCount.
func (f *Fit) listTrainingSetSizes(moveCount int) (sizes []int) {
	if f.TestEvery > 0 {
		sizes = append(sizes, 0)
		for _, divisor := range learningCurveDivisors {
			sizes = append(sizes, moveCount/divisor)
		}
	}
	return slices.Compact(append(sizes, moveCount))
}

func (f *Fit) readDataset(ctx context.Context) (data dataset, err error) {
	logIndex := 0
	err = parallel.ForEachInOrder(ctx, runtime.GOMAXPROCS(0), len(f.LogPaths),
		func(_ context.Context, i int) (*replay.Log, error) { return replay.Open(f.LogPaths[i]) },
		func(log *replay.Log) error {
			switch path := f.LogPaths[logIndex]; {
			case log.IsBotInput:
				return fmt.Errorf("%s contains a bot's input ticks, which do not show its commands: expected a game log", path)
			case logIndex > 0 && log.Board != data.board:
				return fmt.Errorf("%s has the board %+v, expected %+v as in %s", path, log.Board, data.board, f.LogPaths[0])
			}
			data.board = log.Board
			f.splitMoves(&data, train.ExtractMoves(log), logIndex)
			logIndex++
			return nil
		})
	if err == nil && len(data.trainingMoves) == 0 {
		err = fmt.Errorf("the %d logs have no training moves, expected at least 1", len(f.LogPaths))
	}
	return data, err
}

// splitMoves adds one log's moves to the training set and the held-out set.
func (f *Fit) splitMoves(data *dataset, moves []train.Move, logIndex int) {
	switch {
	case f.TestEvery > len(f.LogPaths):
		// Consecutive moves are correlated, so long segments are held out instead of single moves.
		segmentLength := max(len(moves)/(f.TestEvery*heldOutSegmentCount), 1)
		for i, move := range moves {
			if (i/segmentLength+1)%f.TestEvery == 0 {
				data.heldOutMoves = append(data.heldOutMoves, move)
			} else {
				data.trainingMoves = append(data.trainingMoves, move)
			}
		}
	case f.TestEvery > 0 && (logIndex+1)%f.TestEvery == 0:
		data.heldOutMoves = append(data.heldOutMoves, moves...)
		data.heldOutLogCount++
	default:
		data.trainingMoves = append(data.trainingMoves, moves...)
	}
}
