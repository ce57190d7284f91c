package replay_test

import (
	"fmt"
	"log"

	"paperio/replay"
	"paperio/world"
)

func Example() {
	game, err := replay.Open("../testdata/games/enclosed.visio.gz")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(game.Frames), "ticks; verification error:", game.Verify(world.StandardScores()))
	for _, death := range game.Events {
		fmt.Printf("tick %d: seat %d: %s\n", death.Tick, death.Player.Seat, death.Cause)
	}
	// Output:
	// 277 ticks; verification error: <nil>
	// tick 186: seat 2: eaten by other player
	// tick 277: seat 1: faced the border
}

// This example prints the tick, the cell and the command for each of the first moves of player "1".
func ExampleLog_Command() {
	game, err := replay.Open("../testdata/games/unversioned.visio.gz")
	if err != nil {
		log.Fatal(err)
	}
	state := world.NewState(game.Board)
	for frame := range 20 {
		if move, known := game.Command(frame, "1"); known {
			game.LoadBeforeCommands(frame, state)
			fmt.Println(state.Tick, state.Players[0].Cell, move)
		}
	}
	// Output:
	// 1 (14,14) right
	// 7 (15,14) right
	// 13 (16,14) right
	// 19 (17,14) up
}
