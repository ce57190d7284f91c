// Command reference prints the expected values for the Python tests as JSON: the Go constants, the row
// layouts, and a policy's evaluations of the positions of one game. The only argument is the policy's parameter file.
package main

import (
	"encoding/json"
	"log"
	"os"
	"reflect"
	"slices"

	"paperio/arena"
	"paperio/bot"
	"paperio/eval"
	"paperio/internal/features"
	"paperio/internal/selfplay"
	"paperio/world"
)

const stepCount = 60

// getLayout returns the offset of each field of a struct, followed by the struct's size.
func getLayout[T any]() (offsets []uintptr) {
	structType := reflect.TypeFor[T]()
	for _, field := range reflect.VisibleFields(structType) {
		if len(field.Index) > 1 {
			field.Offset += structType.Field(field.Index[0]).Offset
		}
		if !field.Anonymous {
			offsets = append(offsets, field.Offset)
		}
	}
	return append(offsets, structType.Size())
}

// evaluateGame plays stepCount steps with the most probable moves of the policy in the parameter file at path. It returns
// the policy's inputs and outputs as named columns, with one row for each decision.
func evaluateGame(path string) (map[string][]any, error) {
	params, err := bot.LoadParams(path)
	if err != nil {
		return nil, err
	}
	columns, evaluator := map[string][]any{}, eval.NewNetworkEvaluator(params.Policy, 1)
	var moves []int64
	encoder := selfplay.NewInputEncoder(params.Policy.InputVersion)
	encodeInputs := encoder.Encode
	encoder.Encode = func(d selfplay.Decision, observation []float32) features.Choices {
		choices := encodeInputs(d, observation)
		evaluator.Reset()
		index := evaluator.Add(d.Position, d.Seat, d.Horizon)
		evaluator.Run()
		e := evaluator.Output(index)
		move := slices.Index(e.Probabilities[:], slices.Max(e.Probabilities[:]))
		moves = append(moves, int64(move))
		for name, value := range map[string]any{
			"observations": slices.Clone(observation), "masks": e.Allowed, "actions": move,
			"probabilities": e.Probabilities, "values": e.Value, "risks": []float32{e.Risk(0), e.Risk(1), e.Risk(2)},
		} {
			columns[name] = append(columns[name], value)
		}
		return choices
	}
	vector, err := selfplay.NewVector(selfplay.Config{Setup: arena.Final(), GameCount: 1, PlayerCount: world.MaxPlayers}, encoder)
	if err != nil {
		return nil, err
	}
	err = vector.Reset(1)
	for step := 0; step < stepCount && err == nil; step++ {
		lastMoves := moves
		moves = nil
		err = vector.Step(lastMoves)
	}
	return columns, err
}

func main() {
	columns, err := evaluateGame(os.Args[1])
	if err == nil {
		err = json.NewEncoder(os.Stdout).Encode(map[string]any{
			"game": columns, "setup": arena.Final(), "plane_names": selfplay.PlaneNames,
			"max_players": world.MaxPlayers, "move_count": features.MoveCount, "output_count": eval.OutputCount,
			"statuses": map[string]selfplay.Status{
				"CONTINUED": selfplay.Continued, "FINISHED": selfplay.Finished, "DIED": selfplay.Died, "TRUNCATED": selfplay.Truncated,
			},
			"layouts": map[string]any{
				"decisions": getLayout[selfplay.DecisionRow](), "outcomes": getLayout[selfplay.OutcomeRow](), "results": getLayout[selfplay.ResultRow](),
			},
		})
	}
	if err != nil {
		log.Fatal(err)
	}
}
