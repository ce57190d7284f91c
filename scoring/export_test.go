package scoring

import (
	"paperio/routes"
	"paperio/world"
)

// ForEachLoop calls visit for every route of the route tree that starts with firstStep and closes a loop. It does
// not prune.
func (s *Scorer) ForEachLoop(firstStep world.Direction, visit func(routes.Route, Rating)) {
	var visitNode func(current routeState, route routes.Route, node *routes.Node)
	visitNode = func(current routeState, route routes.Route, node *routes.Node) {
		c := s.board.Neighbor(current.cell, node.Direction)
		if !s.isPassable(c) {
			return
		}
		var next routeState
		route = append(route, node.Direction)
		if s.advanceRoute(&next, &current, node.Direction) {
			visit(route, s.rateRoute(&next))
			return
		}
		s.cells[c].visited = true
		for _, child := range node.Children {
			visitNode(next, route, child)
		}
		s.cells[c].visited = false
	}
	visitNode(s.start, make(routes.Route, 0, routes.MaxLength), s.tree.Roots[firstStep])
}
