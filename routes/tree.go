// Package routes implements the tree of candidate paths that the bot searches to choose a move.
package routes

import "paperio/world"

// Upper limits of Tree.Length and Tree.Turns.
const (
	MaxLength = 60
	MaxTurns  = 6
)

// Node is one step of a path; Children holds the steps that can follow it. The children depend only on the direction,
// the remaining length and the remaining turns, so equal subtrees share one Node and the whole tree fits in the CPU
// cache. Because nodes are shared, the caller must reject paths that intersect themselves.
type Node struct {
	Children  []*Node // Children[0] continues in the same direction
	Direction world.Direction
	Length    uint8 // remaining steps, including this one
	Turns     uint8 // remaining turns after this step
}

// Tree holds every path with at most Length steps and at most Turns turns (changes of direction). The first step
// may go in any direction, and does not count as a turn.
type Tree struct {
	Roots         [world.Directions]*Node
	Length, Turns int
}

// NewTree builds the tree of all paths with at most length steps and at most turns turns.
func NewTree(length, turns int) *Tree {
	nodes := make([]Node, length*(turns+1)*int(world.Directions))
	getNode := func(stepsLeft, turnsLeft int, d world.Direction) *Node {
		return &nodes[((stepsLeft-1)*(turns+1)+turnsLeft)*int(world.Directions)+int(d)]
	}
	tree := &Tree{Length: length, Turns: turns}
	for d := range world.Directions {
		for stepsLeft := 1; stepsLeft <= length; stepsLeft++ {
			for turnsLeft := range turns + 1 {
				node := getNode(stepsLeft, turnsLeft, d)
				*node = Node{Direction: d, Length: uint8(stepsLeft), Turns: uint8(turnsLeft)}
				if stepsLeft > 1 {
					node.Children = append(node.Children, getNode(stepsLeft-1, turnsLeft, d))
				}
				if stepsLeft > 1 && turnsLeft > 0 {
					node.Children = append(node.Children, getNode(stepsLeft-1, turnsLeft-1, d.TurnLeft()), getNode(stepsLeft-1, turnsLeft-1, d.TurnRight()))
				}
			}
		}
		tree.Roots[d] = getNode(length, turns, d)
	}
	return tree
}
