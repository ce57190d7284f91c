package viewer

import (
	"context"
	"sync"
	"time"

	"paperio/arena"
	"paperio/world"
)

const (
	// maxQueuedTurns is large enough to queue both turns of a U-turn during one move, and small enough to limit input latency.
	maxQueuedTurns = 3
	// maxQueuedKeys bounds the key presses that are buffered between two moves.
	maxQueuedKeys = 64
)

// HumanPlayer is an arena.Contestant that is controlled from the page. The game starts paused, until the first
// key press. It also pauses when the page requests a pause, and when the last page disconnects.
type HumanPlayer struct {
	ticksPerSecond int

	mutex           sync.Mutex
	queuedKeys      []world.Direction
	connectionCount int
	resumed         chan struct{} // non-nil while the game is paused; closed when it resumes
}

// NewHumanPlayer returns a human player whose game runs at ticksPerSecond.
func NewHumanPlayer(ticksPerSecond int) *HumanPlayer {
	return &HumanPlayer{ticksPerSecond: ticksPerSecond, resumed: make(chan struct{})}
}

// Entrant returns an arena.Entrant whose Join function returns p.
func (p *HumanPlayer) Entrant() arena.Entrant {
	return arena.Entrant{Name: "you", IsHuman: true, Join: func(arena.Setup) (arena.Contestant, error) { return p, nil }}
}

// RequestCommand returns the next queued turn, or the current direction if there is none.
func (p *HumanPlayer) RequestCommand(_ context.Context, view *world.State) (arena.Answer, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	command := view.Players[0].Direction
	p.queuedKeys = filterTurns(command, p.queuedKeys)
	if len(p.queuedKeys) > 0 {
		command, p.queuedKeys = p.queuedKeys[0], p.queuedKeys[1:]
	}
	return arena.Answer{Command: command}, nil
}

// filterTurns returns at most maxQueuedTurns elements of keys. It keeps a key only if the key is a 90-degree turn
// from the last key that it kept, or from heading if it has kept none.
func filterTurns(heading world.Direction, keys []world.Direction) (turns []world.Direction) {
	for _, key := range keys {
		if key != heading && key.Opposite() != heading && len(turns) < maxQueuedTurns {
			turns = append(turns, key)
			heading = key
		}
	}
	return turns
}

// enqueueKey queues a key press, and resumes the game if it is paused.
func (p *HumanPlayer) enqueueKey(key world.Direction) {
	p.mutex.Lock()
	if len(p.queuedKeys) < maxQueuedKeys {
		p.queuedKeys = append(p.queuedKeys, key)
	}
	p.mutex.Unlock()
	p.resumeGame()
}

func (p *HumanPlayer) pauseGame() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.resumed == nil {
		p.resumed = make(chan struct{})
	}
}

func (p *HumanPlayer) resumeGame() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.resumed != nil && p.connectionCount > 0 {
		close(p.resumed)
		p.resumed = nil
	}
}

// getResumeChannel returns a channel that is closed when the game resumes, or nil if the game is not paused.
func (p *HumanPlayer) getResumeChannel() <-chan struct{} {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.resumed
}

func (p *HumanPlayer) addConnection() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.connectionCount++
}

// removeConnection pauses the game when the last page disconnects.
func (p *HumanPlayer) removeConnection() {
	p.mutex.Lock()
	p.connectionCount--
	wasLastConnection := p.connectionCount == 0
	p.mutex.Unlock()
	if wasLastConnection {
		p.pauseGame()
	}
}

func (p *HumanPlayer) getTickInterval() time.Duration {
	return max(time.Second/time.Duration(p.ticksPerSecond), 1)
}
