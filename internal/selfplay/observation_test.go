package selfplay

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"paperio/internal/features"
	"paperio/internal/fixture"
	"paperio/world"
)

// renderPlanes encodes the observation of seat 0 in drawing, and renders it as text. Each cell is shown as the symbol of
// the last plane that is nonzero at that cell.
func renderPlanes(drawing string) (rows []string, choices features.Choices) {
	const symbols = ".atAbuB+_NSW_" // one symbol for each of PlaneNames; a plane with the symbol _ is not rendered
	state := fixture.ParseBoard(drawing)
	config := newBasicConfig(len(state.Players), 100)
	config.Setup.Cols, config.Setup.Rows = state.Cols, state.Rows
	position, encoder := features.NewPosition(state.Board), NewPlaneEncoder(&config)
	position.Update(state)
	observation := slices.Repeat([]float32{1}, encoder.CountValues()) // stale values, which Encode must clear
	choices = encoder.Encode(Decision{Position: position, Horizon: config.Setup.BotSettings().Horizon(state.Tick)}, observation)
	side := encoder.Shape[1]
	cells := []byte(strings.Repeat("#", side*side))
	for i, value := range observation {
		if symbol := symbols[i/len(cells)]; value != 0 && symbol != '_' {
			cells[i%len(cells)] = symbol
		}
	}
	for row := range slices.Chunk(cells, side) {
		rows = append(rows, string(row))
	}
	return rows, choices
}

func TestPlanesAreInvariantUnderRotationAndReflection(t *testing.T) {
	expected := []string{
		"N....##",
		".....##",
		".Att.##",
		"...a.##",
		"...aa##",
		"Bubb.##",
		"+....##",
	}
	for name, test := range map[string]struct {
		drawing  string
		expected [features.MoveCount]world.Direction
	}{
		"original orientation": {`
			.N. . . .
			. . . . .
			. A^.a.a.
			. . . a .
			. . . a a
			Bv.bb b .
			. . . . .`, [...]world.Direction{world.Up, world.Right, world.Left}},
		"rotated and mirrored": {`
			. . a . . . .
			. b a a .a. .
			. b . . .a. .
			. .b. . A>. .
			. B<. . . . .N`, [...]world.Direction{world.Right, world.Up, world.Down}},
	} {
		rows, choices := renderPlanes(test.drawing)
		if diff := cmp.Diff(expected, rows); diff != "" || choices.Directions != test.expected {
			t.Errorf("%s: directions are %v, expected %v\n%s", name, choices.Directions, test.expected, diff)
		}
	}
}
