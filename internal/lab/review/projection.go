package review

import (
	"math"

	"paperio/internal/features"
	"paperio/replay"
	"paperio/world"
)

// maxProjectionSamples is the approximate maximum number of samples in a ScoreProjection.
const maxProjectionSamples = 500

// ProjectScores returns the projected final score of each seat throughout the game, in seat order. It runs no playouts.
func ProjectScores(log *replay.Log) []ScoreProjection {
	var projections []ScoreProjection
	for _, key := range log.Keys() {
		projections = append(projections, ScoreProjection{Key: key})
	}
	remainingPoints := sumRemainingPoints(log)
	state, position := world.NewState(log.Board), features.NewPosition(log.Board)
	scores := map[string]int{}
	stride := max(int(log.Board.StepTicks(log.Board.Speed)), len(log.Frames)/maxProjectionSamples)
	for i := range log.Frames {
		frame := &log.Frames[i]
		for _, p := range frame.Players {
			scores[p.Key] = p.Score
		}
		isLast := i == len(log.Frames)-1
		if i%stride != 0 && !isLast && len(frame.Players) == len(log.Frames[i-1].Players) {
			continue
		}
		frame.Load(state)
		position.Update(state)
		points := position.Points()
		isGameOver := isLast && log.Ended
		for index := range projections {
			projection := &projections[index]
			seat, projectedScore := state.FindSeat(projection.Key), scores[projection.Key]
			switch {
			case isGameOver:
				projectedScore = getFinalScore(log, projection.Key)
			case seat >= 0:
				projectedScore = int(math.Round(float64(points[seat]) + remainingPoints[i]))
			}
			projection.Ticks = append(projection.Ticks, frame.Tick)
			projection.Points = append(projection.Points, projectedScore)
		}
	}
	return projections
}

// sumRemainingPoints returns, for each frame, the sum over all later frames of the mean score increase of the living players.
func sumRemainingPoints(log *replay.Log) []float64 {
	remainingPoints := make([]float64, len(log.Frames))
	for i := len(log.Frames) - 2; i >= 0; i-- {
		remainingPoints[i] = remainingPoints[i+1]
		survivors := log.Frames[i+1].Players
		for _, after := range survivors {
			if before := log.Frames[i].Player(after.Key); before != nil {
				remainingPoints[i] += float64(after.Score-before.Score) / float64(len(survivors))
			}
		}
	}
	return remainingPoints
}
