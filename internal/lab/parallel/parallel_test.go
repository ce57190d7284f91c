package parallel_test

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"paperio/internal/lab/parallel"
)

func TestConcurrencyIsLimitedToCoreCount(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	var runningCount atomic.Int32
	var results []int
	err := parallel.ForEachInOrder(t.Context(), 16, 4, func(_ context.Context, index int) (int, error) {
		defer runningCount.Add(-1)
		if runningCount.Add(1) > 1 {
			return 0, errors.New("more than 1 task is running, expected at most 1 with GOMAXPROCS=1")
		}
		time.Sleep(time.Millisecond) // yields to any other task
		return index, nil
	}, func(result int) error {
		results = append(results, result)
		return nil
	})
	if expected := []int{0, 1, 2, 3}; err != nil || !slices.Equal(results, expected) {
		t.Errorf("got %v and error %v, expected %v", results, err, expected)
	}
}
