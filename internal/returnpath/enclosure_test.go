package returnpath_test

import (
	"slices"
	"testing"

	"paperio/internal/fixture"
	"paperio/internal/returnpath"
	"paperio/world"
)

func findEnclosingPath(s *world.State, p *world.Player, target world.Cell) returnpath.Path {
	path, encloser := returnpath.New(s.Board), returnpath.Encloser{Board: s.Board}
	encloser.Find(&path, p, target)
	return path
}

func TestEncloserFindsPathAcrossConcavity(t *testing.T) {
	s := fixture.ParseBoard(`
		. . . . . . . . .
		. a a a a a a a .
		. a b b b b b a .
		. a b B^b b b a .
		. a b b b b b a .
		. a b b b b b a .
		. A>b b b b a a .
		. . b b b b . . .`)
	path := findEnclosingPath(s, &s.Players[0], s.Players[1].Cell)
	var expected []world.Cell
	for x := 1; x <= 6; x++ {
		expected = append(expected, world.CellAt(x, 1))
	}
	if !slices.Equal(path.Cells, expected) {
		t.Errorf("the path is %v, expected %v", path.Cells, expected)
	}
}

func TestEncloserDoesNotTreatBoardEdgeAsBoundary(t *testing.T) {
	s := fixture.ParseBoard(`
		a a a a . .
		B^b b A>. .
		a a a a . .`)
	if path := findEnclosingPath(s, &s.Players[0], s.Players[1].Cell); path.Found() {
		t.Errorf("found the path %v around a cell on the edge, expected none", path.Cells)
	}
}

func TestEncloserPathsAreValidInRecordedPositions(t *testing.T) {
	foundCount := 0
	for _, view := range fixture.LoadViews(t, "game-100", 3) {
		me := &view.Players[0]
		for _, opponent := range view.Players[1:] {
			path := findEnclosingPath(view, me, opponent.Cell)
			if !path.Found() {
				continue
			}
			foundCount++
			filledRows := slices.Clone(me.Territory.Rows())
			for i, c := range path.Cells {
				if i > 0 && (c.Distance(path.Cells[i-1]) != 1 || me.Tail.Set.Has(c)) {
					t.Fatalf("path %v is disconnected or crosses the tail, expected adjacent cells outside the tail; board:\n%s", path.Cells, view.Draw(nil))
				}
			}
			for _, c := range slices.Concat(me.Tail.Cells, path.Cells) {
				filledRows[c.Y()] |= 1 << c.X()
			}
			world.FindEnclosedCells(filledRows)
			if filledRows[opponent.Cell.Y()]>>opponent.Cell.X()&1 == 0 || !me.Territory.Has(path.LastCell()) || path.Cells[0] != me.Cell {
				t.Fatalf("the path is %v, expected a path from player A's head to its territory that encloses %v; board:\n%s", path.Cells, opponent.Cell, view.Draw(nil))
			}
		}
	}
	if foundCount < 10 {
		t.Errorf("found %d paths, expected at least 10", foundCount)
	}
}
