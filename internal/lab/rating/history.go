package rating

import (
	"slices"

	"paperio/arena"
	"paperio/bot"
	"paperio/replay"
	"paperio/world"
)

// memoryWindow bounds the time that History.GetMemory takes in a long game. To rebuild the adviser's state, it replays between
// memoryWindow and 2*memoryWindow earlier moves, or all of them if there are fewer. A contest game has fewer than memoryWindow moves.
const memoryWindow = 600

// History reconstructs the memory of the adviser (the reference bot) by passing it the frames that one player of
// a log received. A bot's memory is the state that it keeps between moves.
type History struct {
	log        *replay.Log
	key        string
	params     bot.Params
	settings   bot.Settings
	sentFrames []int // the indices of the frames that were sent to the player's bot

	observer *bot.Bot
	// memories[i] is the observer's memory after it has observed sentFrames[firstObservedIndex+i].
	memories           [][]byte
	firstObservedIndex int
	game, view         *world.State
}

// NewHistory returns the history of the player whose key in log is key, for an adviser with params.
func NewHistory(log *replay.Log, key string, params bot.Params) *History {
	h := &History{
		log: log, key: key, params: params, settings: arena.RecordedBotSettings(log).WithoutTimeLimits(),
		game: world.NewState(log.Board), view: world.NewState(log.Board),
	}
	for frame := range log.Frames {
		if log.WasMoveRequested(frame, key) {
			h.sentFrames = append(h.sentFrames, frame)
		}
	}
	return h
}

// NewAdviser returns an adviser with the settings that the bots in the logged game received, and an empty memory.
func (h *History) NewAdviser() *bot.Bot { return bot.New(h.log.Board, h.params, h.settings) }

// GetMemory returns the adviser's memory before the player's move in frame, as an argument for bot.Bot.RestoreMemory.
func (h *History) GetMemory(frame int) ([]byte, error) {
	lastIndex, wasSent := slices.BinarySearch(h.sentFrames, frame)
	if !wasSent {
		lastIndex--
	}
	if firstIndex := max(lastIndex/memoryWindow-1, 0) * memoryWindow; h.observer == nil || firstIndex != h.firstObservedIndex {
		h.observer, h.firstObservedIndex, h.memories = h.NewAdviser(), firstIndex, nil
	}
	if lastIndex < 0 {
		return h.NewAdviser().SaveMemory(), nil
	}
	for index := h.firstObservedIndex + len(h.memories); index <= lastIndex; index++ {
		if err := h.observeFrame(h.sentFrames[index]); err != nil {
			return nil, err
		}
		h.memories = append(h.memories, h.observer.SaveMemory())
	}
	return h.memories[lastIndex-h.firstObservedIndex], nil
}

// observeFrame passes frame to h.observer. If the frame has a BotMemory, it first restores h.observer from that value, as bot.Serve does.
func (h *History) observeFrame(frame int) error {
	if memory := h.log.Frames[frame].BotMemory; len(memory) > 0 {
		if err := h.observer.RestoreMemory(memory); err != nil {
			return err
		}
	}
	h.log.LoadBeforeCommands(frame, h.game)
	h.view.ViewFrom(h.game, h.game.FindSeat(h.key))
	h.observer.Observe(h.view)
	return nil
}
