// Package activetime provides a monotonic clock that excludes the time for which this process
// is suspended: after Ctrl-Z or SIGSTOP, in a frozen container, or during system sleep.
package activetime

import (
	"sync"
	"time"
)

const (
	// sampleInterval is the period at which a background goroutine samples the system clock.
	sampleInterval = 10 * time.Millisecond
	// minSuspension is the shortest gap between two samples that is treated
	// as a suspension. Such a gap advances the clock by one sampleInterval.
	minSuspension = 5 * sampleInterval
)

type clockState struct {
	mutex      sync.Mutex
	lastSample time.Time // system time
	activeTime time.Time
}

// advance samples the system clock by calling now, and returns the active time.
func (c *clockState) advance(now func() time.Time) time.Time {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	sample := now()
	elapsed := sample.Sub(c.lastSample)
	if elapsed >= minSuspension {
		elapsed = sampleInterval
	}
	c.lastSample, c.activeTime = sample, c.activeTime.Add(elapsed)
	return c.activeTime
}

var getProcessClock = sync.OnceValue(func() *clockState {
	c := &clockState{lastSample: time.Now()}
	go func() {
		for range time.Tick(sampleInterval) {
			c.advance(time.Now)
		}
	}()
	return c
})

// Clock exposes Now as a method, for code that takes an injected clock.
type Clock struct{}

// Now returns the active time.
func (Clock) Now() time.Time { return Now() }

// Now returns the active time, which does not advance while the process is suspended. Its epoch is arbitrary, so only
// differences are meaningful.
func Now() time.Time { return getProcessClock().advance(time.Now) }

// Since returns the active time elapsed since start, which must come from Now.
func Since(start time.Time) time.Duration { return Now().Sub(start) }

// StartTimer returns a channel that is closed when the elapsed active time reaches timeout, unless cancel is called first.
func StartTimer(timeout time.Duration) (expired <-chan struct{}, cancel func()) {
	start, timedOut, canceled := Now(), make(chan struct{}), make(chan struct{})
	go func() {
		for remaining := timeout; remaining > 0; remaining = timeout - Since(start) {
			select {
			case <-time.After(remaining):
			case <-canceled:
				return
			}
		}
		close(timedOut)
	}()
	return timedOut, func() { close(canceled) }
}
