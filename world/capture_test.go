package world_test

import (
	"io"
	"testing"

	"github.com/goccy/go-json"

	"paperio/internal/files"
	"paperio/internal/fixture"
	"paperio/world"
)

func toCells(coordinates [][2]int) (cells []world.Cell) {
	for _, p := range coordinates {
		cells = append(cells, world.CellAt(p[0], p[1]))
	}
	return cells
}

func TestClaimMatchesEngine(t *testing.T) {
	const expectedCaseCount = 2317 // lines in captures.jsonl.gz
	board, caseCount := world.Board{Cols: 15, Rows: 15, Width: 30, Speed: 5}, 0
	err := files.Read(fixture.Path("captures.jsonl.gz"), func(reader io.Reader) error {
		for decoder := json.NewDecoder(reader); decoder.More(); caseCount++ {
			var testCase struct{ Territory, Tail, Claimed [][2]int }
			if err := decoder.Decode(&testCase); err != nil {
				return err
			}
			territory, expected, actual := world.NewSet(board, toCells(testCase.Territory)...), world.NewSet(board, toCells(testCase.Claimed)...), world.NewSet(board)
			board.Claim(&actual, &territory, toCells(testCase.Tail))
			if actual.Count() != expected.Count() || actual.IntersectionCount(&expected) != expected.Count() {
				t.Errorf("test case %d: claimed %d cells, expected the same %d cells as the engine", caseCount+1, actual.Count(), expected.Count())
			}
		}
		return nil
	})
	if err != nil || caseCount != expectedCaseCount {
		t.Fatalf("read %d test cases with error %v, expected %d test cases and no error", caseCount, err, expectedCaseCount)
	}
}

func TestClaimCoversLargestBoard(t *testing.T) {
	board := world.Board{Cols: 64, Rows: 64, Width: 30, Speed: 5}
	territory, claim := world.NewSet(board, 0), world.NewSet(board)
	var tail []world.Cell
	var head world.Cell
	for d := range world.Directions {
		for range 63 {
			head += d.Offset()
			tail = append(tail, head)
		}
	}
	if board.Claim(&claim, &territory, tail); claim.Count() != 64*64-1 {
		t.Errorf("claimed %d cells, expected %d", claim.Count(), 64*64-1)
	}
}
