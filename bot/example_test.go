package bot_test

import (
	"fmt"
	"log"
	"os"
	"strings"

	"paperio/bot"
	"paperio/world"
)

// leftTurner always turns left.
type leftTurner struct{}

func (leftTurner) Move(view *world.State) world.Direction {
	return view.Players[0].Direction.TurnLeft()
}

func ExampleServe() {
	newPlayer := func(world.Board, bot.Settings) bot.Player { return leftTurner{} }
	engineMessages := strings.NewReader(`
{"type": "start_game", "params": {"x_cells_count": 31, "y_cells_count": 31, "speed": 5, "width": 30}}
{"type": "tick", "params": {"tick_num": 7, "players": {"i": {"direction": "up", "position": [45, 45], "territory": [[45, 45]]}}}}
`) // a real bot reads os.Stdin
	if err := bot.Serve(engineMessages, os.Stdout, newPlayer, bot.DefaultSettings()); err != nil {
		log.Fatal(err)
	}
	// Output: {"command":"left"}
}

// This example calls the built-in bot directly, without the protocol. Here the player is in a corner, heading toward the border.
func ExampleNew() {
	params, err := bot.Preset("classic")
	if err != nil {
		log.Fatal(err)
	}
	view := world.NewState(world.StandardBoard())
	player := view.AddPlayer(world.Me)
	player.Cell, player.Direction = world.CellAt(0, 0), world.Left
	player.Territory.Add(player.Cell)

	builtInBot := bot.New(view.Board, params, bot.DefaultSettings())
	fmt.Println(builtInBot.Move(view))
	// Output: up
}
