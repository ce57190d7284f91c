package bot_test

import (
	"testing"

	"paperio/bot"
	"paperio/internal/fixture"
	"paperio/internal/lab/bench"
)

func BenchmarkMove(b *testing.B) {
	views := fixture.Must(bench.LoadViews())
	for _, name := range []string{"best", "quick", "classic"} {
		b.Run(name, func(b *testing.B) {
			player := bot.New(views[0].Board, fixture.NewPreset(name, nil), bot.DefaultSettings())
			for i := 0; b.Loop(); i++ {
				player.Move(views[i%len(views)])
			}
		})
	}
}

func TestMoveDoesNotAllocate(t *testing.T) {
	views := fixture.Must(bench.LoadViews())
	for _, name := range bot.PresetNames {
		player := bot.New(views[0].Board, fixture.NewFastPreset(name), bot.DefaultSettings())
		if allocations := testing.AllocsPerRun(1, func() {
			for _, view := range views {
				player.Move(view)
			}
		}); allocations > 0 {
			t.Errorf("%s made %v allocations in %d moves, expected 0", name, allocations, len(views))
		}
	}
}
