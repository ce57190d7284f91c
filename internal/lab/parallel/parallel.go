// Package parallel runs tasks concurrently on multiple CPU cores.
package parallel

import (
	"context"
	"iter"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"
)

// ForEach calls runTask for each task on up to jobCount goroutines, and passes each result to onResult
// in completion order. Calls of onResult are serialized. The first error cancels the remaining tasks.
//
// At most one task runs per core. Games have wall-clock time limits, so oversubscription
// would cause timeouts or shorten searches, which would distort the bots' results.
func ForEach[Task, Result any](
	ctx context.Context, jobCount int, tasks iter.Seq[Task],
	runTask func(context.Context, Task) (Result, error), onResult func(Task, Result) error,
) error {
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(min(jobCount, runtime.GOMAXPROCS(0), runtime.NumCPU()))
	var resultMutex sync.Mutex
	for task := range tasks {
		if groupCtx.Err() != nil {
			break
		}
		group.Go(func() error {
			result, err := runTask(groupCtx, task)
			if err != nil {
				return err
			}
			resultMutex.Lock()
			defer resultMutex.Unlock()
			return onResult(task, result)
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}

// ForEachInOrder calls runTask for the task indexes 0 to taskCount-1, and passes the results to
// onResult in index order, so that the state that onResult builds is deterministic.
func ForEachInOrder[Result any](
	ctx context.Context, jobCount, taskCount int,
	runTask func(context.Context, int) (Result, error), onResult func(Result) error,
) error {
	pendingResults, nextIndex := map[int]Result{}, 0
	var resultErr error
	tasks := func(yield func(int) bool) {
		for task := range taskCount {
			if !yield(task) {
				return
			}
		}
	}
	return ForEach(ctx, jobCount, tasks, runTask, func(task int, result Result) error {
		pendingResults[task] = result
		for result, isReady := pendingResults[nextIndex]; isReady && resultErr == nil; result, isReady = pendingResults[nextIndex] {
			delete(pendingResults, nextIndex)
			nextIndex++
			resultErr = onResult(result)
		}
		return resultErr
	})
}
