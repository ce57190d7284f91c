package selfplay

import (
	"runtime"

	"paperio/bot"
	"paperio/world"
)

const (
	bytesPerGame       = 64 << 10 // for one game's state, snapshots and random number generators
	bytesPerLoggedTick = 2 << 10
	bytesPerValue      = 4
	peakHeapFactor     = 2 // the peak heap size as a multiple of the live heap
)

// EstimateMemory returns the approximate peak memory, in bytes, of a Vector plus one copy of its Rows. config must be valid.
// The Go runtime cannot recover from a failed allocation, so a caller should check the estimate before calling NewVector.
func EstimateMemory(config *Config, encoder Encoder) float64 {
	valuesPerAgent, playerBytes := 2*encoder.CountValues(), uint64(0)
	for _, opponent := range config.Opponents {
		if opponent.network != nil {
			for _, width := range opponent.network.Widths() {
				valuesPerAgent += width
			}
		} else if !opponent.isStateless {
			playerBytes = max(playerBytes, measurePlayerBytes(opponent.newPlayer, config.Setup.Board()))
		}
	}
	gameBytes := float64(bytesPerGame+world.MaxPlayers*valuesPerAgent*bytesPerValue) + float64(config.MaxOpponentCount)*float64(playerBytes)
	if config.RecordLogs {
		gameBytes += float64(2 * config.Setup.Ticks * bytesPerLoggedTick) // the logs of the current game and the previous game
	}
	return peakHeapFactor * float64(config.GameCount) * gameBytes
}

// measurePlayerBytes returns the number of bytes that one call of newPlayer allocates. A bot allocates only when it is created.
func measurePlayerBytes(newPlayer bot.Factory, board world.Board) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	newPlayer(board, bot.DefaultSettings())
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}
