package main

import (
	"context"
	"errors"
	"fmt"
	"runtime"

	"paperio/internal/lab/parallel"
	"paperio/replay"
	"paperio/world"
)

type verifyCommand struct {
	Logs []string `arg:"" name:"log" sep:"none" help:"Logs of whole games that were played with the contest's scoring."`
}

func (verifyCommand) Help() string { return "Example: paperlab verify games/*.visio.gz" }

type verificationResult struct {
	File      string           `json:"file"`
	OK        bool             `json:"ok"`
	Ticks     int              `json:"ticks"`
	StoppedAt int              `json:"stopped_at,omitempty"` // the last tick of a game that was stopped early
	Error     string           `json:"error,omitempty"`
	Mismatch  *replay.Mismatch `json:"mismatch,omitempty"`
	Holes     []replay.Hole    `json:"holes,omitempty"` // enclosed areas that the log and package world fill differently; both results are valid
}

func (c *verifyCommand) Run(ctx context.Context, out *resultPrinter) error {
	var results []verificationResult
	failedCount := 0
	err := parallel.ForEachInOrder(ctx, runtime.GOMAXPROCS(0), len(c.Logs),
		func(_ context.Context, i int) (verificationResult, error) { return verifyLog(c.Logs[i]), nil },
		func(v verificationResult) error {
			results = append(results, v)
			if !v.OK {
				failedCount++
			}
			return nil
		})
	if err != nil {
		return err
	}
	err = out.printResult(results, func() {
		for _, v := range results {
			switch {
			case !v.OK:
				fmt.Println("FAIL ", escapeControlCharacters(v.Error))
			case v.StoppedAt > 0:
				fmt.Printf("ok    %s: %d ticks; the game was stopped early, at tick %d\n", escapeControlCharacters(v.File), v.Ticks, v.StoppedAt)
			default:
				fmt.Printf("ok    %s: %d ticks\n", escapeControlCharacters(v.File), v.Ticks)
			}
			for _, hole := range v.Holes {
				fmt.Println("     ", escapeControlCharacters(hole.String()))
			}
		}
	})
	if failedCount > 0 {
		return fmt.Errorf("%d of %d logs failed verification", failedCount, len(results))
	}
	return err
}

func verifyLog(path string) verificationResult {
	log, err := replay.Open(path)
	if err != nil {
		return verificationResult{File: path, Error: err.Error()}
	}
	v := verificationResult{File: path, OK: true, Ticks: len(log.Frames)}
	if log.IsStopped() {
		v.StoppedAt = log.Frames[len(log.Frames)-1].Tick
	}
	v.Holes, err = log.VerifyHoles(world.StandardScores())
	if err != nil {
		v.OK, v.Error = false, path+": "+err.Error()
		v.Mismatch, _ = errors.AsType[*replay.Mismatch](err)
	}
	return v
}
