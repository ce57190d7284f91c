package results

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"paperio/internal/lab/stats"
)

// Report holds the per-bot statistics of a set of games.
type Report struct {
	Games             int          `json:"games"`
	RepeatedLineCount int          `json:"repeated"`   // lines skipped because an earlier line has the same game
	Duplicates        int          `json:"duplicates"` // games with the same moves as a game with another seed
	TruncatedLines    int          `json:"torn"`       // truncated last lines that were skipped
	Setups            int          `json:"leagues"`    // distinct setups
	SplitBots         int          `json:"split_bots"` // bots rated separately for each results file, because two files record different moves for the same game
	Groups            int          `json:"groups"`     // connected components of the graph that links bots that played each other
	Bots              []*BotReport `json:"bots"`       // sorted by group, then by descending rating
	Lead              *Lead        `json:"lead,omitempty"`
}

// BotReport summarizes one version of a bot. If the bot has several seats (player positions) in one game, those seats count as one observation.
type BotReport struct {
	Name    string `json:"name"`
	Version string `json:"version"`
	// Label is Name, followed by a prefix of Version if the report has several versions of Name.
	Label       string    `json:"label"`
	FirstPlayed time.Time `json:"first_played,omitzero"`
	Group       int       `json:"group"` // 1-based connected component (see Report.Groups); group 1 has the bot with the latest FirstPlayed

	Games    int            `json:"games"`
	Seats    int            `json:"seats"`
	WinShare stats.Interval `json:"win_share"` // fraction of games won by any of the bot's seats; tied winners share the win
	Rank     stats.Interval `json:"place"`
	Score    stats.Interval `json:"score"`
	// Margin is the mean score divided by the mean score of each game's best opponent; nil if the divisor is 0.
	Margin      *stats.Interval          `json:"margin"`
	Rating      stats.Interval           `json:"rating"`
	DeathCount  int                      `json:"died"`   // number of seats in which the bot died
	Deaths      map[string]int           `json:"deaths"` // death count by cause; one death can have several causes
	MeanMs      float64                  `json:"mean_reply_ms"`
	MaxMs       float64                  `json:"max_reply_ms"`
	Faults      map[string]int           `json:"faults"`       // seat count by kind of fault
	FirstFaults map[string]FaultLocation `json:"first_faults"` // by kind of fault, the occurrence with the lowest seed
	Worst       []GameScore              `json:"worst_games"`

	index                    int
	firstGameIndex           int // 1-based index of the bot's first game among all games
	wins, rank, score        stats.Mean
	marginSamples            []stats.RatioSample
	maxSeatCount, replyCount int
	totalMs                  float64
}

// GameScore is a bot's score in the game with one seed.
type GameScore struct {
	Seed  int64 `json:"seed"`
	Score int   `json:"score"`
}

// FaultLocation is the game and tick at which a fault occurred.
type FaultLocation struct {
	Seed int64 `json:"seed"`
	Tick int   `json:"tick,omitempty"`
}

// String returns a string such as "seed 7, tick 31".
func (l FaultLocation) String() string {
	if l.Tick == 0 {
		return fmt.Sprint("seed ", l.Seed)
	}
	return fmt.Sprintf("seed %d, tick %d", l.Seed, l.Tick)
}

// Summarize reads the results files at paths. A game that occurs more than once is counted once.
func Summarize(paths []string) (*Report, error) {
	var c collection
	for _, path := range paths {
		if err := c.readFile(path); err != nil {
			return nil, err
		}
	}
	if len(c.games) == 0 {
		return nil, fmt.Errorf("there is no finished game in %q", paths)
	}
	if err := c.splitConflictingBots(); err != nil {
		return nil, err
	}
	return c.buildReport(), nil
}

func (c *collection) buildReport() *Report {
	builder := newReportBuilder(c.bots)
	builder.TruncatedLines, builder.Setups, builder.SplitBots = c.truncatedLineCount, len(c.setups), c.splitBotCount
	if len(c.games) == 0 {
		return &builder.Report
	}
	for _, game := range c.games {
		builder.add(game)
	}
	builder.computeIntervals()
	builder.labelAndSortBots(c.bots)
	builder.Lead = builder.computeLead()
	return &builder.Report
}

// labelAndSortBots removes the bots without games, labels and sorts the remaining bots, and renumbers their groups from 1 in sorted order.
func (builder *reportBuilder) labelAndSortBots(bots []Bot) {
	builder.Bots = slices.DeleteFunc(builder.Bots, func(b *BotReport) bool { return b.Seats == 0 })
	versionCounts, latestFirstPlayedByGroup := map[string]int{}, map[int]time.Time{}
	for _, b := range builder.Bots {
		versionCounts[b.Name]++
		if b.FirstPlayed.After(latestFirstPlayedByGroup[b.Group]) {
			latestFirstPlayedByGroup[b.Group] = b.FirstPlayed
		}
	}
	for _, b := range builder.Bots {
		if versionCounts[b.Name] > 1 {
			b.Label = bots[b.index].Label()
		}
	}
	const ratingResolution = 1e-6 // smaller differences are rounding errors, which depend on the order of the games
	slices.SortFunc(builder.Bots, func(a, b *BotReport) int {
		return cmp.Or(
			latestFirstPlayedByGroup[b.Group].Compare(latestFirstPlayedByGroup[a.Group]), cmp.Compare(a.Group, b.Group),
			cmp.Compare(int64(b.Rating.Value/ratingResolution), int64(a.Rating.Value/ratingResolution)), cmp.Compare(a.Label, b.Label))
	})
	groupNumbers := map[int]int{}
	for _, b := range builder.Bots {
		if groupNumbers[b.Group] == 0 {
			groupNumbers[b.Group] = len(groupNumbers) + 1
		}
		b.Group = groupNumbers[b.Group]
	}
	builder.Groups = len(groupNumbers)
}

// Versions returns, for each bot name that has several versions, those versions from oldest to newest.
func (r *Report) Versions() (histories [][]*BotReport) {
	bots := slices.SortedFunc(slices.Values(r.Bots), func(a, b *BotReport) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), a.FirstPlayed.Compare(b.FirstPlayed), cmp.Compare(a.firstGameIndex, b.firstGameIndex))
	})
	for i, b := range bots {
		if i == 0 || bots[i-1].Name != b.Name {
			histories = append(histories, nil)
		}
		histories[len(histories)-1] = append(histories[len(histories)-1], b)
	}
	return slices.DeleteFunc(histories, func(versions []*BotReport) bool { return len(versions) == 1 })
}

// Notes returns caveats about the report's statistics.
func (r *Report) Notes() (notes []string) {
	if r.RepeatedLineCount+r.TruncatedLines > 0 {
		notes = append(notes, fmt.Sprintf("Skipped: %d lines that repeat a game, %d truncated lines.", r.RepeatedLineCount, r.TruncatedLines))
	}
	if r.Setups > 1 {
		notes = append(notes, fmt.Sprintf("The games come from %d distinct setups.", r.Setups))
	}
	if r.SplitBots > 0 {
		notes = append(notes, fmt.Sprintf(
			"Bots rated separately for each file: %d. The same game has different moves in two files, so these bots changed or are not deterministic.", r.SplitBots))
	}
	if r.Groups > 1 {
		notes = append(notes, fmt.Sprintf("The bots fall into %d groups with no games between them. Ratings are comparable only within a group.", r.Groups))
	}
	if slices.ContainsFunc(r.Bots, func(b *BotReport) bool { return b.Rating.Low == nil }) && len(r.Bots) > r.Groups {
		notes = append(notes, fmt.Sprintf(
			"A rating has no interval with fewer than %d distinct games, or while some bots have always finished ahead of all others.", stats.MinGames))
	}
	return notes
}
