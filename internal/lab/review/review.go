package review

import (
	"cmp"
	"context"
	"slices"

	"paperio/internal/lab/explain"
	"paperio/internal/lab/rating"
	"paperio/replay"
	"paperio/world"
)

// Mistake.PlayedRoute ends when it closes a loop, after maxIdleRouteSteps steps without a tail, or after maxRouteSteps steps.
const maxIdleRouteSteps, maxRouteSteps = 12, 60

// RateSeat rates the moves of a seat, given by number or bot name. The same log and adviser always give the same
// result. If reportProgress is not nil, RateSeat calls it with the completed and the total number of work units.
func RateSeat(ctx context.Context, log *replay.Log, seat string, adviser explain.Adviser, reportProgress func(doneCount, totalCount int)) (*Seat, error) {
	key, err := log.FindSeat(seat)
	if err != nil {
		return nil, err
	}
	rater, err := rating.NewRater(rating.NewHistory(log, key, adviser.Params))
	if err != nil {
		return nil, err
	}
	if reportProgress == nil {
		reportProgress = func(int, int) {}
	}
	defer reportProgress(1, 1)
	ratings, err := rater.RateGame(ctx, reportProgress)
	if err != nil {
		return nil, err
	}
	result := &Seat{Mistakes: []Mistake{}, Overview: Overview{
		Key: key, Name: log.BotName(key), Adviser: adviser.Name, Score: getFinalScore(log, key),
		DeathTick: rating.FindDeathTick(log, key), Moves: rater.MoveCount(),
	}}
	for _, fault := range log.Faults {
		if fault.Seat == key {
			result.Faults = append(result.Faults, fault)
		}
	}
	result.addRatings(log, ratings)
	return result, nil
}

// addRatings sets the mistakes and the losses of s.
func (s *Seat) addRatings(log *replay.Log, ratings []rating.Rating) {
	s.LossByReason = map[rating.Reason]float64{}
	addLoss := func(c *rating.Comparison) {
		reason := cmp.Or(c.Reason, Other)
		s.LossByReason[reason] = rating.RoundToTenth(s.LossByReason[reason] + c.Loss)
		s.Loss += c.Loss
	}
	for _, r := range ratings {
		switch {
		case r.IsMistake():
			addLoss(r.Comparison)
			s.Mistakes = append(s.Mistakes, Mistake{
				Tick: log.Frames[r.Frame].Tick, Comparison: *r.Comparison, Head: explain.GetCoordinates(r.Head),
				PlayedRoute: explain.ToCoordinates(tracePlayedRoute(log, s.Key, r.Frame)),
				BetterRoute: explain.ToCoordinates(r.BetterRoute.Cells(r.Head)),
			})
		case r.Unverified != nil:
			addLoss(r.Unverified)
			s.UnlistedMistakes++
		default:
			s.SmallLoss += r.SmallLoss
		}
	}
	s.SmallLoss = rating.RoundToTenth(max(s.SmallLoss, 0))
	s.Loss = rating.RoundToTenth(s.Loss + s.SmallLoss)
	slices.SortStableFunc(s.Mistakes, func(a, b Mistake) int { return cmp.Compare(b.Loss, a.Loss) })
}

// tracePlayedRoute returns the cells that the seat with key entered from firstFrame on.
func tracePlayedRoute(log *replay.Log, key string, firstFrame int) (cells []world.Cell) {
	hadTail := false
	for i := firstFrame; i < len(log.Frames) && len(cells) < maxRouteSteps; i++ {
		direction, isKnown := log.Command(i, key)
		if !isKnown {
			continue
		}
		p := log.Frames[i].Player(key)
		head, _ := log.Board.CellCenteredAt(p.Position)
		next, hasTail := log.Board.Neighbor(head, direction), len(p.Tail) > 0
		if direction == world.NoDirection || next == world.NoCell || !hasTail && (hadTail || len(cells) == maxIdleRouteSteps) {
			break
		}
		cells, hadTail = append(cells, next), hasTail
	}
	return cells
}

// getFinalScore returns the last score that log records for the seat with key.
func getFinalScore(log *replay.Log, key string) int {
	if score, isKnown := log.FinalScore(key); isKnown {
		return score
	}
	for i := len(log.Frames) - 1; i >= 0; i-- {
		if p := log.Frames[i].Player(key); p != nil {
			return p.Score
		}
	}
	return 0
}
