package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"paperio/internal/lab/explain"
	"paperio/internal/lab/parallel"
	"paperio/internal/lab/rating"
	"paperio/internal/lab/review"
	"paperio/replay"
)

// progressStepsPerLog is the number of progress bar steps for one log. It is a multiple of every seat count
// from 1 to 6, so that the steps divide evenly among the reviewed seats.
const progressStepsPerLog = 600

type reviewCommand struct {
	Logs []string      `arg:"" name:"log" help:"Game logs or protocol lines to read."`
	Seat string        `placeholder:"SEAT" help:"Seat number or bot name. Optional if the file has a player \"i\"."`
	Top  positiveCount `default:"10" help:"Number of mistakes to print. --json ignores this limit."`
	Jobs positiveCount `default:"${cores}" help:"Number of seats to review in parallel."`
	adviserFlag
}

func (reviewCommand) Help() string { return "Example: paperlab review logs/*.visio.gz --seat mine" }

// reviewedLog holds one log's input to review.NewReport, or the error that caused the log to be skipped.
type reviewedLog struct {
	entries review.LogEntries
	err     error
}

// seatError is the error for a valid log in which the seat that --seat names is missing, or has no move to review.
type seatError struct{ error }

func (c *reviewCommand) Run(ctx context.Context, out *resultPrinter) error {
	adviser, err := c.loadAdviser()
	if err != nil {
		return err
	}
	if adviser.Params.Policy == nil {
		return fmt.Errorf("%s: %w", c.Bot, rating.ErrNoPolicy)
	}
	var logs []review.LogEntries
	var skipErrors []error
	bar := progressBar{newBar("review", len(c.Logs)*progressStepsPerLog)}
	err = parallel.ForEachInOrder(ctx, int(c.Jobs), len(c.Logs), func(ctx context.Context, i int) (reviewedLog, error) {
		return c.reviewLog(ctx, c.Logs[i], adviser, bar), ctx.Err()
	}, func(log reviewedLog) error {
		if log.err != nil {
			skipErrors = append(skipErrors, log.err)
		} else {
			logs = append(logs, log.entries)
		}
		return nil
	})
	bar.clearBar()
	if err != nil {
		return err
	}
	if len(logs) == 0 {
		return skipErrors[0]
	}
	report := review.NewReport(adviser.Name, logs)
	if err := out.printResult(report, func() { printReview(report, int(c.Top)) }); err != nil {
		return err
	}
	return reportSkippedLogs(skipErrors)
}

// reportSkippedLogs prints the errors of the skipped logs. It returns an error unless each of them is a seatError.
func reportSkippedLogs(skipErrors []error) error {
	unreadableCount := 0
	for _, err := range skipErrors {
		fmt.Fprintln(os.Stderr, "paperlab: skipped", escapeControlCharacters(err.Error()))
		if !errors.As(err, new(seatError)) {
			unreadableCount++
		}
	}
	if unreadableCount > 0 {
		return fmt.Errorf("%d of the logs could not be reviewed", unreadableCount)
	}
	return nil
}

// reviewLog reviews the seats that --seat names in the log at path. If c.Logs has several logs, it also reviews the
// highest-scoring of the other seats.
func (c *reviewCommand) reviewLog(ctx context.Context, path string, adviser explain.Adviser, bar progressBar) reviewedLog {
	log, err := openLog(path)
	if err != nil {
		return reviewedLog{err: err}
	}
	requestedKeys, err := c.findSeats(log)
	if err != nil {
		return reviewedLog{err: seatError{fmt.Errorf("%s: %w", path, err)}}
	}
	keys, ratedSeatCount := requestedKeys, len(requestedKeys)
	if bestKey := review.FindBestSeat(log, requestedKeys); bestKey != "" {
		keys = append(slices.Clone(requestedKeys), bestKey)
	}
	if len(c.Logs) > 1 {
		ratedSeatCount = len(keys)
	}
	var entries []*review.Entry
	for _, key := range keys {
		entries = append(entries, review.NewEntry(path, log, key))
	}
	jobCount := max(int(c.Jobs)/len(c.Logs), 1)
	err = parallel.ForEach(ctx, jobCount, slices.Values(keys[:ratedSeatCount]), func(ctx context.Context, key string) (*review.Seat, error) {
		return review.RateSeat(ctx, log, key, adviser, bar.trackSubtask(progressStepsPerLog/ratedSeatCount))
	}, func(key string, seat *review.Seat) error {
		entries[slices.Index(keys, key)].Review = seat
		return nil
	})
	if err != nil {
		return reviewedLog{err: fmt.Errorf("%s: %w", path, err)}
	}
	if !slices.ContainsFunc(entries[:len(requestedKeys)], func(e *review.Entry) bool { return e.Review.Moves > 0 }) {
		return reviewedLog{err: seatError{fmt.Errorf("%s has no move that the seat's bot chose, expected at least 1; use explain for a single tick", path)}}
	}
	result := review.LogEntries{Reviewed: entries[:len(requestedKeys)]}
	if len(entries) > len(requestedKeys) {
		result.Best = entries[len(requestedKeys)]
	}
	return reviewedLog{entries: result}
}

// findSeats returns the player key of the seat that --seat names. If --seat is the name of a bot that plays in several
// seats, it returns the keys of all those seats.
func (c *reviewCommand) findSeats(log *replay.Log) ([]string, error) {
	key, err := chooseSeat(log, c.Seat)
	if err == nil {
		return []string{key}, nil
	}
	matchingKeys := slices.DeleteFunc(log.Keys(), func(key string) bool { return log.BotName(key) != c.Seat })
	if c.Seat == "" || len(matchingKeys) == 0 {
		return nil, err
	}
	return matchingKeys, nil
}
