package arena_test

import (
	"context"
	"fmt"
	"log"

	"paperio/arena"
	"paperio/bot"
	"paperio/replay"
	"paperio/world"
)

// alwaysUpPlayer moves up until it hits the border.
type alwaysUpPlayer struct{}

func (alwaysUpPlayer) Move(*world.State) world.Direction { return world.Up }

// A custom in-process bot plays against a preset.
func Example() {
	custom := arena.InProcess("custom", func(world.Board, bot.Settings) bot.Player { return alwaysUpPlayer{} })
	opponent, err := arena.ParseEntrant("simple")
	if err != nil {
		log.Fatal(err)
	}
	game := arena.Game{Setup: arena.Final(), Seed: 1, Seats: []arena.Entrant{custom, opponent}, Log: &replay.Log{}}
	game.Ticks = 200
	outcome, err := game.Play(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	result := outcome.Players[0]
	fmt.Println(result.Name, "died at tick", result.Died, result.Causes)
	fmt.Println("the log has", len(game.Log.Frames), "ticks")
	// Output:
	// custom died at tick 97 [faced the border]
	// the log has 199 ticks
}
