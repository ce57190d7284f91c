package results

import (
	"cmp"
	"slices"

	"paperio/internal/lab/stats"
)

const maxWorstGames = 3

// reportBuilder builds a Report. Until labelAndSortBots runs, Report.Bots is in the order of collection.bots.
type reportBuilder struct {
	Report
	isCounted     map[movesKey]bool
	distinctGames []*distinctGame
	gamesByMoves  map[movesKey]*distinctGame
}

// movesKey identifies a game by its inputs and the hash of its moves. The keys of reportBuilder.gamesByMoves have
// the seed 0, so that games that differ only in their seed have the same key.
type movesKey struct {
	gameKey
	movesHash string
}

type distinctGame struct {
	*Game
	copyCount int // the number of games with identical moves and scores
}

func newReportBuilder(bots []Bot) *reportBuilder {
	builder := &reportBuilder{isCounted: map[movesKey]bool{}, gamesByMoves: map[movesKey]*distinctGame{}}
	for index, b := range bots {
		builder.Bots = append(builder.Bots, &BotReport{
			Name: b.Name, Label: b.Name, Version: b.getDisplayVersion(), index: index,
			Deaths: map[string]int{}, Faults: map[string]int{}, FirstFaults: map[string]FaultLocation{},
		})
	}
	return builder
}

func (builder *reportBuilder) add(game *Game) {
	key := movesKey{game.getKey(), game.MovesHash}
	if builder.isCounted[key] {
		builder.RepeatedLineCount++
		return
	}
	builder.isCounted[key] = true
	builder.Games++
	for seat := range game.seats {
		builder.Bots[game.seating[seat]].addSeat(game, seat, builder.Games)
	}

	key.seed = 0
	if original := builder.gamesByMoves[key]; original != nil && slices.Equal(original.Scores, game.Scores) {
		original.copyCount++
		builder.Duplicates++
		return
	}
	builder.gamesByMoves[key] = &distinctGame{game, 1}
	builder.distinctGames = append(builder.distinctGames, builder.gamesByMoves[key])
}

func (b *BotReport) addSeat(game *Game, seat, gameIndex int) {
	if b.Seats == 0 || game.time.Before(b.FirstPlayed) {
		b.FirstPlayed, b.firstGameIndex = game.time, gameIndex
	}
	seatResult := &game.seats[seat]
	b.Seats++
	if seatResult.died {
		b.DeathCount++
	}
	b.replyCount += seatResult.replyCount
	b.totalMs += seatResult.totalMs
	b.MaxMs = max(b.MaxMs, seatResult.maxMs)
	for _, cause := range seatResult.causes {
		b.Deaths[cause]++
	}
	for _, fault := range seatResult.faults {
		b.Faults[fault.kind]++
		if firstFault, isKnown := b.FirstFaults[fault.kind]; !isKnown || game.Seed < firstFault.Seed {
			b.FirstFaults[fault.kind] = FaultLocation{game.Seed, fault.tick}
		}
	}
	b.updateWorstGames(GameScore{game.Seed, game.Scores[seat]})
}

func (b *BotReport) updateWorstGames(game GameScore) {
	if i := slices.IndexFunc(b.Worst, func(g GameScore) bool { return g.Seed == game.Seed }); i >= 0 {
		b.Worst[i].Score = min(b.Worst[i].Score, game.Score)
	} else {
		b.Worst = append(b.Worst, game)
	}
	slices.SortFunc(b.Worst, func(x, y GameScore) int { return cmp.Or(cmp.Compare(x.Score, y.Score), cmp.Compare(x.Seed, y.Seed)) })
	b.Worst = b.Worst[:min(len(b.Worst), maxWorstGames)]
}

// getBotResult returns a bot's share of the win, and the mean rank and score of the seats (player positions) that it had in g.
func (g *Game) getBotResult(bot int) (win float64, rank, score stats.Mean) {
	for seat := range g.seats {
		if int(g.seating[seat]) == bot {
			win += g.Scores.WinShare(seat)
			rank.Add(g.Scores.Rank(seat))
			score.Add(float64(g.Scores[seat]))
		}
	}
	return win, rank, score
}

// computeIntervals computes each bot's win share, rank, score, margin and rating, with their confidence intervals.
func (builder *reportBuilder) computeIntervals() {
	ratedGames := make([]stats.Game, len(builder.distinctGames))
	maxScore := 0
	for i, game := range builder.distinctGames {
		ratedGames[i] = stats.Game{Seats: make([]stats.SeatScore, len(game.Scores)), CopyCount: game.copyCount}
		for seat, score := range game.Scores {
			bot := game.seating[seat]
			ratedGames[i].Seats[seat] = stats.SeatScore{Bot: int(bot), Score: score}
			maxScore = max(maxScore, score)
			if slices.Index(game.seating[:], bot) == seat {
				builder.Bots[bot].addGame(game)
			}
		}
	}
	for index, rating := range stats.FitRatings(len(builder.Bots), ratedGames) {
		b := builder.Bots[index]
		b.Games, b.MeanMs = b.score.N, b.totalMs/float64(max(b.replyCount, 1))
		b.WinShare = b.wins.EstimateInRange(0, 1, stats.FixedSampleTail)
		b.Rank = b.rank.EstimateInRange(1, float64(b.maxSeatCount), stats.FixedSampleTail)
		b.Score = b.score.EstimateInAssumedRange(0, float64(maxScore), stats.FixedSampleTail) // the assumed upper bound is the highest score of any bot
		if margin, isDefined := stats.EstimateRatio(b.marginSamples); isDefined {
			b.Margin = &margin
		}
		b.Rating, b.Group = rating.Interval, rating.Group
	}
}

func (b *BotReport) addGame(game *distinctGame) {
	win, rank, score := game.getBotResult(b.index)
	b.wins.AddCopies(min(win, 1), game.copyCount)
	b.rank.AddCopies(rank.Value, game.copyCount)
	b.score.AddCopies(score.Value, game.copyCount)
	b.maxSeatCount = max(b.maxSeatCount, len(game.seats))
	var bestOpponentScore stats.Mean
	for seat := range game.seats {
		if int(game.seating[seat]) == b.index {
			bestOpponentScore.Add(float64(game.Scores.BestOpponent(seat)))
		}
	}
	if len(game.seats) > 1 {
		b.marginSamples = append(b.marginSamples, stats.RatioSample{Numerator: score.Value, Denominator: bestOpponentScore.Value, CopyCount: game.copyCount})
	}
}
