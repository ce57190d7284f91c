package arena

import (
	"context"
	"sync/atomic"
	"time"

	"paperio/internal/activetime"
	"paperio/protocol"
	"paperio/replay"
	"paperio/world"
)

const (
	extraReplyTimeout = 20 * time.Millisecond  // maximum wait for an extra reply at the end of the game
	exitStatusTimeout = time.Second            // maximum wait for the exit status after stdout is closed
	stdoutLagTimeout  = 500 * time.Millisecond // maximum wait for a stdout line when another reply is already pending
	maxPendingReplies = 1024
)

// relay adapts a process to Contestant, and emulates the contest platform's relay, the program that connects a bot to the
// server. Each line of stdout and each read of stderr counts as one reply. Replies are queued, and each tick
// message consumes the oldest one.
type relay struct {
	*process
	setup   Setup
	replied *atomic.Bool // shared by all games of the Entrant

	pending         []reply
	unansweredTicks []int // the tick numbers of the tick messages for which no stdout line has arrived
	tick            int   // the tick number of the last tick message sent
	isLagging       bool  // stdoutLagTimeout has expired once, so waitForReply no longer waits for stdout if a reply is pending
	isStdoutClosed  bool
	stderrText      string // stderr output since the last takeStderr
	faults          faultList
	// firstStderrTick is the first tick with stderr output since the last stdout line, or 0.
	// That stderr output is reported as faultStderr, unless the process exits before it writes another stdout line.
	firstStderrTick int
}

// newSubprocessJoinFunc returns the Entrant.Join function of a bot that runs as a subprocess. arguments[0] is the program.
func newSubprocessJoinFunc(arguments []string) func(Setup) (Contestant, error) {
	replied := new(atomic.Bool)
	return func(setup Setup) (Contestant, error) {
		p, err := startProcess(arguments, buildEnvironment(setup))
		if err != nil {
			return nil, err
		}
		p.sendMessage(protocol.TypeStart, protocol.StartOf(setup.Board()))
		return &relay{process: p, setup: setup, replied: replied}, nil
	}
}

// RequestCommand implements Contestant.
func (r *relay) RequestCommand(ctx context.Context, view *world.State) (Answer, error) {
	hasUnrequestedLine := len(r.stdoutReplies) > 0 && len(r.unansweredTicks) == 0
	r.tick, r.unansweredTicks = view.Tick, append(r.unansweredTicks, view.Tick)
	r.stderr.endBurst()
	r.sendMessage(protocol.TypeTick, protocol.TickOf(view))
	if r.isInputBlocked {
		r.faults.add(faultInputNotRead.newFault(r.tick))
	}
	if err := r.waitForReply(ctx, hasUnrequestedLine); err != nil {
		return Answer{}, err
	}
	nextReply := r.pending[0]
	r.pending = r.pending[1:]
	if nextReply.fault != "" {
		r.faults.add(nextReply.newFault(r.tick))
	}
	if nextReply.fault.causesDisconnection() {
		return Answer{}, nextReply.fault
	}
	return Answer{Command: nextReply.command, Debug: func() string { return nextReply.debug }}, nil
}

// waitForReply returns nil once r.pending is not empty. If a reply is pending already, waitForReply still waits up to
// stdoutLagTimeout for a stdout line, so that output is recorded at the tick that caused it and the game is reproducible.
func (r *relay) waitForReply(ctx context.Context, hasUnrequestedLine bool) error {
	replyTimeout := secondsToDuration(r.setup.ReplySeconds)
	replyExpired, cancel := activetime.StartTimer(replyTimeout)
	defer cancel()
	var lagExpired <-chan struct{}
	for {
		r.queueStderrReplies()
		if len(r.pending) > 0 && (r.isLagging || r.isStdoutClosed || len(r.pending) >= maxPendingReplies) {
			return nil
		}
		if len(r.pending) > 0 && lagExpired == nil {
			var cancelLagTimer func()
			lagExpired, cancelLagTimer = activetime.StartTimer(min(stdoutLagTimeout, replyTimeout/2))
			defer cancelLagTimer()
		}
		select {
		case nextReply := <-r.stdoutReplies:
			r.queueStdoutReply(nextReply, hasUnrequestedLine)
			return nil
		case <-r.stderr.dataReady:
		case <-lagExpired:
			r.isLagging = true
		case <-replyExpired:
			return faultReplyTimeout
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// queueStderrReplies collects new stderr output, and queues a reply without a command for each burst
// (a group of writes within burstDuration).
func (r *relay) queueStderrReplies() {
	output := r.stderr.takeOutput()
	if len(r.stderrText) <= replay.MaxTickStderr {
		r.stderrText += output.text
	}
	if r.setup.AllowStderr {
		return
	}
	if output.burstCount > 0 && r.firstStderrTick == 0 {
		r.firstStderrTick = r.tick
	}
	for range min(output.burstCount, maxPendingReplies-len(r.pending)) {
		r.pending = append(r.pending, reply{command: world.NoDirection})
	}
	if output.isLastBurstTooLong {
		// Replace the burst's reply with a fault. That reply is the last element of r.pending, unless a tick has consumed it.
		r.pending = append(r.pending[:max(len(r.pending)-1, 0)], reply{fault: faultStderrTooLong})
	}
}

// queueStdoutReply queues the replies for all stderr output written so far, and then nextReply, which is a stdout line.
func (r *relay) queueStdoutReply(nextReply reply, isUnrequested bool) {
	r.stderr.flush()
	r.queueStderrReplies()
	r.pending = append(r.pending, nextReply)
	tick := r.tick
	if len(r.unansweredTicks) > 0 {
		tick, r.unansweredTicks = r.unansweredTicks[0], r.unansweredTicks[1:]
	}
	if nextReply.fault == faultExited {
		fault := nextReply.newFault(tick)
		fault.Exit = r.waitForExit(exitStatusTimeout)
		r.faults.add(fault)
		r.isStdoutClosed, r.firstStderrTick = true, 0
		return
	}
	r.recordStderrFault()
	if nextReply.isObject {
		r.replied.Store(true)
	}
	if isUnrequested {
		r.recordExtraReply(nextReply)
	}
}

func (r *relay) recordStderrFault() {
	if r.firstStderrTick > 0 && !r.faults.contains(faultStderr) {
		fault := faultStderr.newFault(r.firstStderrTick)
		fault.Stderr = r.stderr.getTail()
		r.faults.add(fault)
	}
	r.firstStderrTick = 0
}

func (r *relay) recordExtraReply(extraReply reply) {
	extraReply.fault = faultExtraReply
	r.faults.add(extraReply.newFault(r.tick))
}

func (r *relay) hasReplied() bool { return r.replied.Load() }

func (r *relay) takeStderr() string {
	text := r.stderrText
	r.stderrText = ""
	return text
}

// stop terminates the process and its descendants. If the bot is still connected, stop first waits up to exitTimeout
// for the process to exit.
func (r *relay) stop(reason stopReason) (faults faultList, stderrTail string) {
	gracePeriod := time.Duration(0)
	if reason != stopDisconnected && !r.isStdoutClosed {
		r.checkForExtraReply()
		if reason == stopSurvived {
			r.sendMessage(protocol.TypeEnd, struct{}{})
		}
		gracePeriod = exitTimeout
	}
	r.recordStderrFault()
	r.terminate(gracePeriod)
	r.queueStderrReplies()
	return r.faults, r.stderr.getTail()
}

func (r *relay) checkForExtraReply() {
	expired, cancel := activetime.StartTimer(extraReplyTimeout)
	defer cancel()
	select {
	case nextReply := <-r.stdoutReplies:
		if len(r.unansweredTicks) > 0 {
			r.queueStdoutReply(nextReply, false)
		} else if nextReply.fault != faultExited && r.tick > 0 {
			r.recordExtraReply(nextReply)
		}
	case <-expired:
	}
}
