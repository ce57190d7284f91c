package protocol_test

import (
	"encoding/json"
	"fmt"
	"log"
	"strings"

	"paperio/protocol"
	"paperio/world"
)

func ExampleReader() {
	engineOutput := strings.NewReader(`{"type": "tick", "params": {"tick_num": 7, "players": ` +
		`{"i": {"direction": "up", "position": [45, 75], "territory": [[45, 45]], "lines": [[45, 75]]}}}}`)
	message, err := protocol.NewReader(engineOutput).Read()
	if err != nil {
		log.Fatal(err)
	}
	view := world.NewState(world.StandardBoard())
	if err := message.Params.LoadView(view); err != nil {
		log.Fatal(err)
	}
	me := &view.Players[0]
	fmt.Println(message.Type, view.Tick, me.Cell, me.Direction, me.Tail.Len())
	// Output: tick 7 (1,2) up 1
}

func ExampleTickOf() {
	game, err := world.NewGame(world.StandardBoard(), 2)
	if err != nil {
		log.Fatal(err)
	}
	view := world.NewState(game.Board)
	view.ViewFrom(game, 1)
	position, err := json.Marshal(protocol.TickOf(view).Players[world.Me].Position)
	fmt.Println(string(position), err)
	// Output: [585,435] <nil>
}
