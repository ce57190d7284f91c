package replay_test

import (
	"bytes"
	"regexp"
	"strings"
	"testing"

	"github.com/goccy/go-json"

	"paperio/internal/fixture"
	"paperio/protocol"
	"paperio/replay"
	"paperio/world"
)

func loadRecordedLog(name string) *replay.Log {
	return fixture.Must(replay.Open(fixture.Path("games/" + name + ".visio.gz")))
}

// checkSameGame checks that actual and expected have the same commands, and the same directions before each command.
// For each seat, one command may be known in only one of the two logs.
func checkSameGame(t *testing.T, actual, expected *replay.Log) {
	t.Helper()
	actualState, expectedState := world.NewState(expected.Board), world.NewState(expected.Board)
	unknownCounts := map[string]int{}
	for i, frame := range expected.Frames {
		actual.LoadBeforeCommands(i, actualState)
		expected.LoadBeforeCommands(i, expectedState)
		for seat, p := range frame.Players {
			actualMove, actualKnown := actual.Command(i, p.Key)
			expectedMove, expectedKnown := expected.Command(i, p.Key)
			if actualKnown != expectedKnown {
				unknownCounts[p.Key]++ // only a seat's last command may be unknown
			}
			if actualKnown && actualMove != expectedMove || unknownCounts[p.Key] > 1 || actualState.Players[seat].Direction != expectedState.Players[seat].Direction {
				t.Fatalf("tick %d, seat %s: the command is %v, expected %v", frame.Tick, p.Key, actualMove, expectedMove)
			}
		}
	}
}

func TestUnversionedLogMatchesVersionedLog(t *testing.T) {
	checkSameGame(t, loadRecordedLog("unversioned"), loadRecordedLog("unversioned-twin"))
}

// encodeUnversioned encodes log in the format of early engine versions.
func encodeUnversioned(log *replay.Log) string {
	entries := []any{protocol.Message[protocol.Start]{Type: protocol.TypeStart, Params: protocol.StartOf(log.Board)}}
	s := world.NewState(log.Board)
	for i := range log.Frames {
		log.LoadBeforeCommands(i, s)
		entries = append(entries, protocol.TickOf(s))
	}
	text := fixture.Must(json.Marshal(append(entries, map[string]string{"type": protocol.TypeEnd})))
	return regexp.MustCompile(`,"active_ticks":\d+`).ReplaceAllString(string(text), "")
}

func TestVerifySkipsOmittedFields(t *testing.T) {
	for _, name := range []string{"game-1201", "game-1507", "game-1821", "mutual-tail-cut"} {
		expected := loadRecordedLog(name)
		unversioned := encodeUnversioned(expected)
		for _, content := range []string{unversioned, regexp.MustCompile(`,"ticks":\d+`).ReplaceAllString(unversioned, "")} {
			log := fixture.Must(replay.Read(strings.NewReader(content)))
			checkSameGame(t, log, expected)
			if err := log.Verify(world.StandardScores()); err != nil {
				t.Errorf("%s: %v", name, err)
			}
			log.Frames[len(log.Frames)/2].Players[0].Score++
			if log.Verify(world.StandardScores()) == nil {
				t.Errorf("%s passes verification with a corrupted score, expected a mismatch", name)
			}
		}
	}
}

func TestCommandsAreInferredFromTickStream(t *testing.T) {
	const ticksPerMove = 6
	log := loadShortLog()
	var stream bytes.Buffer
	for tick := 1; tick < 180; tick += ticksPerMove {
		stream.Write(fixture.Must(json.Marshal(protocol.TickOf(fixture.Must(log.View(tick, "1"))))))
	}
	botInputLog := fixture.Must(replay.Read(&stream))
	for i := range botInputLog.Frames {
		expected, _ := log.Command(ticksPerMove*i, "1")
		if actual, known := botInputLog.Command(i, world.Me); known != (i+1 < len(botInputLog.Frames)) || known && actual != expected {
			t.Errorf("move %d is %v (known: %v), expected %v", i, actual, known, expected)
		}
	}
}

func TestVerifyAcceptsFilledAndUnfilledHoles(t *testing.T) {
	for name, expected := range map[string]int{"hole-filled": 1, "hole-left": 0} {
		log := loadRecordedLog(name)
		if holes, err := log.VerifyHoles(world.StandardScores()); err != nil || len(holes) != expected {
			t.Errorf("%s: holes %v and error %v, expected %d holes and nil", name, holes, err, expected)
		}
		lastIndex := len(log.Frames) - 1
		log.Frames[lastIndex].Players[0].Score++
		if log.Verify(world.StandardScores()) == nil {
			t.Errorf("%s passes verification with a corrupted score, expected a mismatch", name)
		}
		log.Frames = log.Frames[:lastIndex]
		if holes, err := log.VerifyHoles(world.StandardScores()); err != nil || len(holes) != expected {
			t.Errorf("%s, truncated after the capture: holes %v and error %v, expected %d holes and nil", name, holes, err, expected)
		}
	}
}

func TestFindSeatByNumberOrName(t *testing.T) {
	log := loadRecordedLog("game-100")
	log.Names = map[string]string{"1": "a #1", "2": "a #2", "3": "custom", "4": "1"}
	for text, expected := range map[string]string{"1": "1", "custom": "3", "a #2": "2", "a": "seats 1, 2", "b": "3 custom", "": `"i"`} {
		if key, err := log.FindSeat(text); key != expected && (err == nil || !strings.Contains(err.Error(), expected) || len(expected) == 1) {
			t.Errorf("FindSeat(%q) returns %q and %v, expected %q as the key or in the error", text, key, err, expected)
		}
	}
}
