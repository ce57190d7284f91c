package review

import (
	"math/bits"

	"paperio/replay"
)

// playStatistics counts a seat's loops and idle ticks, in one or more games.
type playStatistics struct {
	loopCount                        int
	loopSteps, loopCells, loopPoints int
	aliveTickCount, idleTickCount    int // a player is idle while it has no tail
}

func collectPlayStatistics(log *replay.Log, key string) (s playStatistics) {
	for i := 1; i < len(log.Frames); i++ {
		before, after := log.Frames[i-1].Player(key), log.Frames[i].Player(key)
		if before == nil || after == nil {
			continue
		}
		ticks := log.Frames[i].Tick - log.Frames[i-1].Tick
		s.aliveTickCount += ticks
		switch {
		case len(before.Tail) == 0:
			s.idleTickCount += ticks
		case len(after.Tail) == 0:
			s.loopCount++
			s.loopSteps += len(before.Tail)
			s.loopPoints += after.Score - before.Score
			for y, row := range after.Territory {
				s.loopCells += bits.OnesCount64(row &^ before.Territory[y])
			}
		}
	}
	return s
}

func (s *playStatistics) add(other playStatistics) {
	s.loopCount += other.loopCount
	s.loopSteps += other.loopSteps
	s.loopCells += other.loopCells
	s.loopPoints += other.loopPoints
	s.aliveTickCount += other.aliveTickCount
	s.idleTickCount += other.idleTickCount
}
