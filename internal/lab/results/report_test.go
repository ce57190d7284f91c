package results

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"paperio/internal/fixture"
	"paperio/replay"
)

func TestReportCountsRepeatedGameOnce(t *testing.T) {
	firstPath := newFile(t, newRecord(1, "x", 50, 30), newRecord(2, "y", 30, 30))
	secondPath := newFile(t, newRecord(2, "y", 30, 30), newRecord(3, "x", 50, 30), newRecord(4, "z", 10, 30))
	report := fixture.Must(Summarize([]string{firstPath, secondPath}))
	botA, botB := report.Bots[0], report.Bots[1]
	if report.Games != 4 || report.RepeatedLineCount != 1 || report.Duplicates != 1 || botB.Deaths["killed by saw"] != 4 {
		t.Errorf("the report is %+v, expected 4 games, 1 repeated line, 1 duplicate and 4 deaths of b by saw", report)
	}
	if botA.Name != "a" || botA.WinShare.Value != 2.5/4 || botA.Rank.Value != 5.5/4 || botA.Score.Value != 35 || botA.MeanMs != 2 || botA.Worst[0].Seed != 4 {
		t.Errorf("the first bot is %+v, expected bot a with win share 0.625, mean rank 1.375, mean score 35, 2 ms per reply and its lowest score at seed 4", botA)
	}
	if report.Lead.Bot != "a" || report.Lead.Ratio.Value != 35.0/30 {
		t.Errorf("the lead is %+v, expected bot a with the ratio 35/30", report.Lead)
	}
}

func TestDuplicatesDoNotNarrowIntervals(t *testing.T) {
	var records []*Record
	for seed := range 200 {
		records = append(records, newRecord(int64(seed), fmt.Sprint(seed%2), 50+seed%2, 30))
	}
	botA := fixture.Must(Summarize([]string{newFile(t, records...)})).Bots[0]
	if *botA.WinShare.Low > 0.2 || botA.Score.Low != nil || botA.Rating.Low != nil {
		t.Errorf("with 2 distinct games, the first bot is %+v, expected WinShare.Low <= 0.2 and no score or rating interval", botA)
	}
}

func TestChangedBotIsRatedSeparatelyInAnyFileOrder(t *testing.T) {
	for name, versions := range map[string][2]string{"with versions": {"aaaaaaaaaaaa", "bbbbbbbbbbbb"}, "without versions": {}} {
		var paths []string
		for i, score := range []int{10, 90} {
			game := newRecord(1, fmt.Sprint(score), score, 30)
			game.League.Bots[0].Version = versions[i]
			if versions[i] == "" {
				game.League.Bots[1] = Bot{Name: "b", ID: "params 0123"}
			}
			paths = append(paths, newFile(t, game))
		}
		var botSummaries [2][]string
		for i, orderedPaths := range [][]string{paths, {paths[1], paths[0]}} {
			for _, b := range fixture.Must(Summarize(orderedPaths)).Bots {
				botSummaries[i] = append(botSummaries[i], fmt.Sprint(b.Name, " ", b.Score.Value, " in ", b.Games))
			}
		}
		expected := []string{"a 90 in 1", "b 30 in 2", "a 10 in 1"}
		if diff := cmp.Diff([2][]string{expected, expected}, botSummaries); diff != "" {
			t.Errorf("%s: bots in both file orders (-expected +actual):\n%s", name, diff)
		}
	}
}

func TestPageHasAllPlotsAndEscapesNames(t *testing.T) {
	games := []*Record{newRecord(1, "x", 10, 30), newRecord(2, "y", 50, 30)}
	games[1].League.Bots[0].Version = "333333333333"
	games[1].League.Bots[1].Name = "<script>"
	games = append(games, newRecord(3, "z", 20, 30))
	games[2].League.Bots[0].Version = "333333333333"
	games[2].Players[0].FaultDetails = []replay.Fault{{Tick: 31, Text: "exited or crashed"}}
	games[2].fillFaultTexts()
	var page strings.Builder
	if err := fixture.Must(Summarize([]string{newFile(t, games...)})).Page("r").Write(&page); err != nil {
		t.Fatal(err)
	}
	for _, expected := range []string{
		"Rating", "Score", "Margin", "Versions over time", "a@333333", "killed by saw", "&lt;script&gt;",
		"Crashes and other faults", "exited or crashed in 1 of 2 seats, first in seed 3, tick 31",
	} {
		if !strings.Contains(page.String(), expected) {
			t.Errorf("the page does not contain %q", expected)
		}
	}
}

func TestMarginDividesByBestOpponentScore(t *testing.T) {
	var games []*Record
	for seed, scores := range [][3]int{{60, 40, 20}, {30, 10, 50}} {
		game := newRecord(int64(seed), fmt.Sprint(seed), scores[0], scores[1])
		game.League.Bots = append(game.League.Bots, game.League.Bots[1])
		game.Players = append(game.Players, game.Players[1])
		game.Players[2].Score = scores[2]
		games = append(games, game)
	}
	margins := map[string]float64{}
	for _, b := range fixture.Must(Summarize([]string{newFile(t, games...)})).Bots {
		margins[b.Name] = b.Margin.Value
	}
	expected := map[string]float64{"a": (60.0 + 30) / (40 + 50), "b": (40.0 + 20 + 10 + 50) / (60 + 60 + 50 + 30)}
	if diff := cmp.Diff(expected, margins); diff != "" {
		t.Errorf("margins (-expected +actual):\n%s", diff)
	}

	singlePlayerGame := newRecord(1, "x", 50, 0)
	singlePlayerGame.Players, singlePlayerGame.League.Bots = singlePlayerGame.Players[:1], singlePlayerGame.League.Bots[:1]
	if margin := fixture.Must(Summarize([]string{newFile(t, singlePlayerGame)})).Bots[0].Margin; margin != nil {
		t.Errorf("margin without opponents is %v, expected nil", margin.Value)
	}
}
