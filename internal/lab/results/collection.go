package results

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
	"unique"

	"paperio/arena"
	"paperio/internal/files"
	"paperio/world"
)

// The maximum numbers of bot versions and of game setups in one report.
const (
	maxBots   = 500
	maxSetups = 1000
)

// collection stores games in a compact form, with bots and setups replaced by indexes.
type collection struct {
	games              []*Game
	bots               []Bot
	botIndexes         map[Bot]int
	setups             []arena.Setup
	truncatedLineCount int
	splitBotCount      int // the number of bots that get a separate rating for each results file
}

// Game is the compact form of a Record.
type Game struct {
	Seed      int64
	MovesHash string // hash of all moves
	Scores    Scores
	Line      int // line number in the results file; 0 without a file
	Log       string

	path           string
	setup          int
	seating        seating
	openingLengths openingLengths
	seats          []seatStats
	time           time.Time
}

// seating holds, for each seat (player position), the index of its bot in collection.bots, or noBot if the seat is unused.
type seating [world.MaxPlayers]int32

// openingLengths holds each seat's number of random opening moves.
type openingLengths [world.MaxPlayers]int8

func packOpeningLengths(lengths []int) (packed openingLengths) {
	for seat, length := range lengths {
		packed[seat] = int8(length)
	}
	return packed
}

const noBot = -1

var emptySeating = seating(slices.Repeat([]int32{noBot}, world.MaxPlayers))

// seatStats holds one seat's results other than its score.
type seatStats struct {
	died           bool
	replyCount     int
	totalMs, maxMs float64
	causes         []string
	faults         []fault
}

type fault struct {
	kind string
	tick int // 0 if it was not recorded
}

// Faults returns the kinds of fault that occurred in seat.
func (g *Game) Faults(seat int) (kinds []string) {
	for _, fault := range g.seats[seat].faults {
		kinds = append(kinds, fault.kind)
	}
	return kinds
}

func (c *collection) readFile(path string) error {
	return files.Read(path, func(text io.Reader) error {
		_, truncatedBytes, err := scanRecords(text, func(record *Record) error {
			_, err := c.add(record, path)
			return err
		})
		c.truncatedLineCount += min(truncatedBytes, 1)
		return err
	})
}

func (c *collection) add(record *Record, path string) (*Game, error) {
	seating, err := c.getSeating(record.Seats())
	if err != nil {
		return nil, err
	}
	if !slices.Contains(c.setups, record.League.Setup) {
		if len(c.setups) == maxSetups {
			return nil, fmt.Errorf("the number of setups exceeds the limit of %d", maxSetups)
		}
		c.setups = append(c.setups, record.League.Setup)
	}
	game := &Game{
		Seed: record.Seed, MovesHash: strings.Clone(record.MovesHash), Scores: GetScores(record.Players),
		Line: record.Line, Log: strings.Clone(record.Log), time: record.Time,
		path: path, setup: slices.Index(c.setups, record.League.Setup), seating: seating,
		openingLengths: packOpeningLengths(record.League.RecordedOpeningLengths(record.Players)),
		seats:          make([]seatStats, len(record.Players)),
	}
	for seat, seatResult := range record.Players {
		game.seats[seat] = newSeatStats(seatResult, record.Fingerprints == nil)
	}
	c.games = append(c.games, game)
	return game, nil
}

// ambiguousTailCut replaces the cause world.TailCut in records from earlier releases,
// which also used that cause when a bot crossed its own tail.
const ambiguousTailCut = "tail crossed, by the bot itself or by another player"

func newSeatStats(seatResult arena.SeatResult, isFromEarlierRelease bool) seatStats {
	stats := seatStats{died: seatResult.Died > 0, replyCount: seatResult.ReplyCount, totalMs: seatResult.TotalMs, maxMs: seatResult.MaxMs}
	for _, cause := range seatResult.Causes {
		if isFromEarlierRelease && cause == world.TailCut.String() {
			cause = ambiguousTailCut
		}
		stats.causes = append(stats.causes, intern(cause))
	}
	for i, kind := range seatResult.Faults {
		stats.faults = append(stats.faults, fault{kind: intern(kind)})
		if i < len(seatResult.FaultDetails) {
			stats.faults[i].tick = seatResult.FaultDetails[i].Tick
		}
	}
	return stats
}

// intern returns a canonical copy of text, so that the buffer of the parsed JSON line can be garbage collected.
func intern(text string) string { return unique.Make(text).Value() }

// getSeating returns the index in c.bots of each of bots. It appends any bot that is not yet in c.bots.
func (c *collection) getSeating(bots []Bot) (seating, error) {
	seats := emptySeating
	for seat, b := range bots {
		index, err := c.getOrAddBot(b)
		if err != nil {
			return seats, err
		}
		seats[seat] = int32(index)
	}
	return seats, nil
}

func (c *collection) getOrAddBot(b Bot) (int, error) {
	if index, isKnown := c.botIndexes[b]; isKnown {
		return index, nil
	}
	if len(c.bots) == maxBots {
		return 0, fmt.Errorf("the number of bot versions exceeds the limit of %d", maxBots)
	}
	if c.botIndexes == nil {
		c.botIndexes = map[Bot]int{}
	}
	c.botIndexes[b] = len(c.bots)
	c.bots = append(c.bots, b)
	return len(c.bots) - 1, nil
}

// gameKey identifies a game by its inputs.
type gameKey struct {
	setup          int
	seed           int64
	seating        seating
	openingLengths openingLengths
}

func (g *Game) getKey() gameKey { return gameKey{g.setup, g.Seed, g.seating, g.openingLengths} }
