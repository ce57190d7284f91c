package results

import (
	"cmp"
	"fmt"
	"slices"

	"paperio/internal/lab/stats"
)

// Lead compares Bot, the top-rated bot, with RunnerUp, its highest-scoring opponent.
// Ratio is the mean score of Bot divided by the mean score of RunnerUp, in the games that both played.
type Lead struct {
	Bot      string         `json:"bot"`
	RunnerUp string         `json:"next"`
	Games    int            `json:"games"`
	Ratio    stats.Interval `json:"ratio"`
}

// String describes the lead in one sentence.
func (l *Lead) String() string {
	ratio := fmt.Sprintf("%.2f", l.Ratio.Value)
	if l.Ratio.Low != nil {
		ratio += fmt.Sprintf(" [%.2f, %.2f]", *l.Ratio.Low, *l.Ratio.High)
	}
	return fmt.Sprintf("%s scores %s times as much as its highest-scoring opponent, %s, in the %d games that both played.", l.Bot, ratio, l.RunnerUp, l.Games)
}

// computeLead compares the top-rated bot with its highest-scoring opponent.
func (builder *reportBuilder) computeLead() *Lead {
	leader, isOpponent := builder.Bots[0], map[int]bool{}
	games := slices.DeleteFunc(slices.Clone(builder.distinctGames), func(game *distinctGame) bool {
		return !slices.Contains(game.seating[:], int32(leader.index))
	})
	for _, game := range games {
		for _, bot := range game.seating {
			isOpponent[int(bot)] = true
		}
	}
	opponents := slices.DeleteFunc(slices.Clone(builder.Bots[1:]), func(b *BotReport) bool { return !isOpponent[b.index] })
	if len(opponents) == 0 {
		return nil
	}
	opponent := slices.MaxFunc(opponents, func(a, b *BotReport) int { return cmp.Compare(a.Score.Value, b.Score.Value) })
	lead := &Lead{Bot: leader.Label, RunnerUp: opponent.Label}
	var samples []stats.RatioSample
	for _, game := range games {
		_, _, leaderScore := game.getBotResult(leader.index)
		_, _, opponentScore := game.getBotResult(opponent.index)
		if opponentScore.N > 0 {
			samples = append(samples, stats.RatioSample{Numerator: leaderScore.Value, Denominator: opponentScore.Value, CopyCount: game.copyCount})
			lead.Games += game.copyCount
		}
	}
	var isDefined bool
	lead.Ratio, isDefined = stats.EstimateRatio(samples)
	if !isDefined {
		return nil
	}
	return lead
}
