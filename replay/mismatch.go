package replay

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"paperio/protocol"
	"paperio/world"
)

// maxListedCells is the maximum number of cells in a mismatch message.
const maxListedCells = 5

// Mismatch is the first difference between a log and the game that package world simulates from the log's commands.
type Mismatch struct {
	Tick      int    `json:"tick"`
	Field     string `json:"field"`
	Log       string `json:"log"`
	Simulated string `json:"rules"`
}

func (m *Mismatch) Error() string {
	return fmt.Sprintf("tick %d: %s: the log has %s, expected %s from the simulation", m.Tick, m.Field, m.Log, m.Simulated)
}

// compareField returns a Mismatch unless the logged value and the simulated value have the same
// string representation.
func compareField(field string, logged, simulated any) *Mismatch {
	m := Mismatch{Field: field, Log: fmt.Sprintf("%+v", logged), Simulated: fmt.Sprintf("%+v", simulated)}
	if m.Log == m.Simulated {
		return nil
	}
	return &m
}

func (f *Frame) compare(simulated *Frame, b world.Board, omits Omissions) *Mismatch {
	if f.Tick != simulated.Tick {
		return compareField("tick_num", f.Tick, simulated.Tick)
	}
	if !slices.EqualFunc(f.Players, simulated.Players, func(p, q Player) bool { return p.Key == q.Key }) {
		return compareField("players", (&Log{Frames: []Frame{*f}}).Keys(), (&Log{Frames: []Frame{*simulated}}).Keys())
	}
	for i := range f.Players {
		if m := f.Players[i].compare(&simulated.Players[i], b); m != nil {
			m.Field = "players." + f.Players[i].Key + "." + m.Field
			return m
		}
	}
	if !slices.Equal(f.Bonuses, simulated.Bonuses) {
		return compareField("bonuses", f.Bonuses, simulated.Bonuses)
	}
	if len(f.Saw) > 0 || len(simulated.Saw) > 0 && !omits.Saw {
		return compareField("saw", sortSawHitCells(f.Saw), sortSawHitCells(simulated.Saw))
	}
	return nil
}

func (p *Player) compare(simulated *Player, b world.Board) *Mismatch {
	switch {
	case p.Position != simulated.Position:
		return compareField("position", p.Position, simulated.Position)
	case p.Direction != simulated.Direction:
		return compareField("direction", p.Direction, simulated.Direction)
	case !slices.Equal(p.Tail, simulated.Tail):
		return compareField("lines", p.Tail, simulated.Tail)
	case !slices.Equal(p.Territory, simulated.Territory):
		return &Mismatch{Field: "territory", Log: describeExtraCells(b, p.Territory, simulated.Territory), Simulated: describeExtraCells(b, simulated.Territory, p.Territory)}
	case p.Score != simulated.Score:
		return compareField("score", p.Score, simulated.Score)
	case !slices.Equal(p.Effects, simulated.Effects):
		return compareField("bonuses", p.Effects, simulated.Effects)
	}
	return nil
}

func describeExtraCells(b world.Board, territory, otherTerritory []uint64) string {
	extra := world.NewSet(b)
	for y := range territory {
		extra.Rows()[y] = territory[y] &^ otherTerritory[y]
	}
	cells := slices.Collect(extra.All())
	return fmt.Sprintf("%d extra cells %v", len(cells), cells[:min(len(cells), maxListedCells)])
}

func sortSawHitCells(hits []SawHit) []SawHit {
	hits = slices.Clone(hits)
	for i := range hits {
		hits[i].Points = slices.SortedFunc(slices.Values(hits[i].Points), func(p, q protocol.Point) int {
			return slices.Compare(p[:], q[:])
		})
	}
	return hits
}

// compareEvents compares the logged deaths with the simulated deaths. If isLogIncomplete is true, an
// event that is missing from logged is not a mismatch.
func compareEvents(logged, simulated []Event, isLogIncomplete bool) *Mismatch {
	describeFirst := func(events []Event) (tick int, text string) {
		if len(events) == 0 {
			return math.MaxInt, "no death"
		}
		e := events[0]
		text = fmt.Sprintf("%q of seat %d at tick %d", e.Cause, e.Player.Seat, e.Tick)
		if e.Other != nil && !isLogIncomplete {
			text += fmt.Sprintf(" by seat %d", e.Other.Seat)
		}
		return e.Tick, text
	}
	for len(logged)+len(simulated) > 0 {
		loggedTick, loggedText := describeFirst(logged)
		simulatedTick, simulatedText := describeFirst(simulated)
		switch {
		case loggedText == simulatedText:
			logged, simulated = logged[1:], simulated[1:]
		case isLogIncomplete && simulatedTick <= loggedTick && len(simulated) > 0:
			simulated = simulated[1:]
		default:
			return &Mismatch{Tick: min(loggedTick, simulatedTick), Field: "events", Log: loggedText, Simulated: simulatedText}
		}
	}
	return nil
}

// compareScores compares the log's final scores with the scores in s. If every name in l.Scores is also in
// l.Names, each logged score must equal the score of a seat with that name; bots with the same name share one entry.
// Otherwise it may equal the score of any seat, because the organizers' Local Runner program writes random names.
func (l *Log) compareScores(s *world.State) *Mismatch {
	var allScores []int
	scoresByName := map[string][]int{}
	for i := range s.Players {
		p := &s.Players[i]
		allScores, scoresByName[l.Names[p.Key]] = append(allScores, p.Score), append(scoresByName[l.Names[p.Key]], p.Score)
	}
	names := slices.Sorted(maps.Keys(l.Scores))
	if l.MidGame { // the frames have no scores for players that died before the first frame
		for key, name := range l.Names {
			if l.Frames[0].Player(key) == nil {
				names = slices.DeleteFunc(names, func(scoredName string) bool { return scoredName == name })
			}
		}
	}
	allNamesHaveSeats := !slices.ContainsFunc(names, func(name string) bool { return scoresByName[name] == nil })
	for _, name := range names {
		candidateScores := allScores
		if allNamesHaveSeats {
			candidateScores = scoresByName[name]
		}
		if !slices.Contains(candidateScores, l.Scores[name]) {
			return compareField("scores."+name, l.Scores[name], candidateScores)
		}
	}
	return nil
}
