package routes_test

import (
	"testing"

	"paperio/routes"
	"paperio/world"
)

func countPaths(nodes []*routes.Node) (pathCount int) {
	for _, node := range nodes {
		pathCount += 1 + countPaths(node.Children)
	}
	return pathCount
}

func TestTreeContainsEveryPath(t *testing.T) {
	// There are 4 * 2^k * C(length, k+1) paths with k turns, where C is the binomial coefficient.
	for _, c := range []struct{ length, turns, expectedCount int }{
		{25, 0, 4 * 25}, {25, 3, 4 * (25 + 2*300 + 4*2300 + 8*12650)}, {4, 6, 4 + 12 + 36 + 108},
	} {
		if pathCount := countPaths(routes.NewTree(c.length, c.turns).Roots[:]); pathCount != c.expectedCount {
			t.Errorf("length %d and %d turns give %d paths, expected %d", c.length, c.turns, pathCount, c.expectedCount)
		}
	}
}

func TestRouteStringIsRunLengthEncoded(t *testing.T) {
	if actual := (routes.Route{world.Up, world.Up, world.Right, world.Down}).String(); actual != "U2 R1 D1" {
		t.Errorf("String returned %q, expected %q", actual, "U2 R1 D1")
	}
}
