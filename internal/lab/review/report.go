package review

import (
	"cmp"
	"slices"

	"paperio/internal/lab/rating"
	"paperio/replay"
)

// Report aggregates the reviews of a bot's games. Each version of the bot is aggregated separately.
type Report struct {
	Adviser  string          `json:"adviser"`
	Mistakes []LoggedMistake `json:"mistakes"` // of all games, in descending order of loss
	Games    []Game          `json:"games"`
	// Summary and BestSeat point to Versions[0].Summary and Versions[0].BestSeat if there is only one version, and are otherwise nil.
	Summary  *Summary         `json:"summary"`
	BestSeat *Summary         `json:"best_seat"`
	Versions []VersionSummary `json:"versions"` // in order of first appearance
}

// VersionSummary aggregates the games of one version of a bot. Summary covers the bot's own seats,
// and BestSeat covers the highest-scoring other seat of each game.
type VersionSummary struct {
	Bot      string  `json:"bot"` // the label of the version
	Summary  Summary `json:"summary"`
	BestSeat Summary `json:"best_seat"`
}

// LoggedMistake is a Mistake with the path of its log, the key of its seat and the label of its bot's version.
type LoggedMistake struct {
	Log  string `json:"log"`
	Seat string `json:"seat"`
	Bot  string `json:"bot"`
	Mistake
}

// Game is the review of one seat in one log. Its mistakes are in Report.Mistakes.
type Game struct {
	Log string `json:"log"`
	Bot string `json:"bot"`
	Overview
}

// Summary holds the statistics of a set of games. Score and Loops are means per game.
// LoopSteps, LoopCells and LoopPoints are means per loop.
type Summary struct {
	Games  int     `json:"games"`
	Score  float64 `json:"score"`
	Deaths int     `json:"deaths"`
	// Losses is nil if the seats' moves were not rated.
	Losses *Losses `json:"losses"`

	Loops       float64 `json:"loops"`
	LoopSteps   float64 `json:"loop_steps"` // the length of a loop's tail
	LoopCells   float64 `json:"loop_cells"` // the number of cells that a loop captures
	LoopPoints  float64 `json:"loop_points"`
	IdlePercent float64 `json:"idle_percent"` // ticks with no tail, as a percentage of the ticks in which the player was alive
}

// Losses are the mean points lost per game.
type Losses struct {
	Total    float64                   `json:"total"`
	Small    float64                   `json:"small"`
	ByReason map[rating.Reason]float64 `json:"by_reason"`
}

// Entry is one seat's input to a report. Review is nil if the seat's moves were not rated.
type Entry struct {
	Review *Seat

	identity   identity
	path       string
	score      int
	died       bool
	statistics playStatistics
}

// LogEntries holds the entries of one log. Reviewed lists the seats of the reviewed bot.
// Best is the highest-scoring other seat, or nil if there is none.
type LogEntries struct {
	Reviewed []*Entry
	Best     *Entry
}

// NewEntry extracts the statistics of the seat with key, so that log can be garbage collected.
func NewEntry(path string, log *replay.Log, key string) *Entry {
	return &Entry{
		path: path, identity: getIdentity(log, key), score: getFinalScore(log, key),
		died: rating.FindDeathTick(log, key) > 0, statistics: collectPlayStatistics(log, key),
	}
}

// FindBestSeat returns the key of the highest-scoring seat that is not in excluded, or "" if there is none.
func FindBestSeat(log *replay.Log, excluded []string) string {
	candidates := slices.DeleteFunc(log.Keys(), func(key string) bool { return slices.Contains(excluded, key) })
	if len(candidates) == 0 {
		return ""
	}
	return slices.MaxFunc(candidates, func(a, b string) int { return cmp.Compare(getFinalScore(log, a), getFinalScore(log, b)) })
}

// NewReport aggregates logs, whose Reviewed entries must all have a Review.
func NewReport(adviser string, logs []LogEntries) *Report {
	var identities []identity
	ownEntries, bestEntries := map[identity][]*Entry{}, map[identity][]*Entry{}
	for _, log := range logs {
		for _, e := range log.Reviewed {
			if ownEntries[e.identity] == nil {
				identities = append(identities, e.identity)
			}
			ownEntries[e.identity] = append(ownEntries[e.identity], e)
			if log.Best != nil && !slices.Contains(bestEntries[e.identity], log.Best) {
				bestEntries[e.identity] = append(bestEntries[e.identity], log.Best)
			}
		}
	}
	report := &Report{Adviser: adviser, Mistakes: []LoggedMistake{}}
	for _, id := range identities {
		label := id.formatLabel(identities)
		report.Versions = append(report.Versions, VersionSummary{label, summarizeEntries(ownEntries[id]), summarizeEntries(bestEntries[id])})
		for _, e := range ownEntries[id] {
			for _, mistake := range e.Review.Mistakes {
				report.Mistakes = append(report.Mistakes, LoggedMistake{e.path, e.Review.Key, label, mistake})
			}
			report.Games = append(report.Games, Game{e.path, label, e.Review.Overview})
		}
	}
	if len(report.Versions) == 1 {
		report.Summary, report.BestSeat = &report.Versions[0].Summary, &report.Versions[0].BestSeat
	}
	slices.SortStableFunc(report.Mistakes, func(a, b LoggedMistake) int { return cmp.Compare(b.Loss, a.Loss) })
	return report
}

func summarizeEntries(entries []*Entry) Summary {
	s := Summary{Games: len(entries), Losses: averageLosses(entries)}
	var total playStatistics
	score := 0
	for _, e := range entries {
		total.add(e.statistics)
		score += e.score
		if e.died {
			s.Deaths++
		}
	}
	computeMean := func(sum, count int) float64 { return rating.RoundToTenth(float64(sum) / float64(max(count, 1))) }
	s.Score = computeMean(score, s.Games)
	s.Loops = computeMean(total.loopCount, s.Games)
	s.LoopSteps = computeMean(total.loopSteps, total.loopCount)
	s.LoopCells = computeMean(total.loopCells, total.loopCount)
	s.LoopPoints = computeMean(total.loopPoints, total.loopCount)
	s.IdlePercent = computeMean(100*total.idleTickCount, total.aliveTickCount)
	return s
}

func averageLosses(entries []*Entry) *Losses {
	if len(entries) == 0 || slices.ContainsFunc(entries, func(e *Entry) bool { return e.Review == nil }) {
		return nil
	}
	losses := &Losses{ByReason: map[rating.Reason]float64{}}
	for _, e := range entries {
		losses.Total += e.Review.Loss
		losses.Small += e.Review.SmallLoss
		for reason, loss := range e.Review.LossByReason {
			losses.ByReason[reason] += loss
		}
	}
	gameCount := float64(len(entries))
	losses.Total, losses.Small = rating.RoundToTenth(losses.Total/gameCount), rating.RoundToTenth(losses.Small/gameCount)
	for reason, sum := range losses.ByReason {
		losses.ByReason[reason] = rating.RoundToTenth(sum / gameCount)
	}
	return losses
}
