package activetime

import (
	"testing"
	"time"
)

func TestSuspensionCountsAsOneSampleInterval(t *testing.T) {
	var clock clockState
	var systemTime time.Time
	for _, gap := range []time.Duration{sampleInterval, 2 * sampleInterval, time.Hour, time.Millisecond} {
		systemTime = systemTime.Add(gap)
		clock.advance(func() time.Time { return systemTime })
	}
	if actual, expected := clock.activeTime.Sub(time.Time{}), 4*sampleInterval+time.Millisecond; actual != expected {
		t.Errorf("elapsed time is %v, expected %v", actual, expected)
	}
}
