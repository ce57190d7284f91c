package arena

import (
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/goccy/go-json"

	"paperio/internal/activetime"
	"paperio/internal/jsonl"
	"paperio/internal/proctree"
	"paperio/protocol"
)

const (
	maxReplyBytes = 64 << 10               // the contest server's maximum line length
	queueCapacity = 16                     // capacity in lines of each of the stdin and stdout queues
	inputTimeout  = 200 * time.Millisecond // maximum wait for space in a full input queue
	exitTimeout   = 200 * time.Millisecond // maximum wait for a bot to exit before it is killed
)

// process is a bot's subprocess and its pipes. Its buffers have a bounded size, regardless of how much the subprocess writes.
type process struct {
	tree           *proctree.Tree
	inputLines     chan []byte
	stdoutReplies  chan reply // the final reply has the fault faultExited or faultLineTooLong
	stderr         *stderrPipe
	isInputBlocked bool // inputTimeout has expired at least once

	exited     chan struct{}
	exitStatus string // valid once exited is closed
	terminated chan struct{}
	pipes      []io.Closer
	goroutines sync.WaitGroup
}

func startProcess(arguments, environment []string) (*process, error) {
	// The pipes of package os/exec are closed when the process exits, which would lose unread replies.
	stdinReader, stdinWriter, stdinErr := os.Pipe()
	stdoutReader, stdoutWriter, stdoutErr := os.Pipe()
	stderr, stderrErr := newStderrPipe()
	defer closeAll(stdinReader, stdoutWriter)
	p := &process{
		inputLines: make(chan []byte, queueCapacity), stdoutReplies: make(chan reply, queueCapacity), stderr: stderr,
		exited: make(chan struct{}), terminated: make(chan struct{}),
		pipes: []io.Closer{stdinWriter, stdoutReader, stderr.writer, stderr.reader},
	}
	err := errors.Join(stdinErr, stdoutErr, stderrErr)
	if err == nil {
		p.tree, err = proctree.Start(proctree.Command{
			Arguments: arguments, Environment: environment, Stdin: stdinReader, Stdout: stdoutWriter, Stderr: stderr.writer,
		})
	}
	if err != nil {
		closeAll(p.pipes...)
		return nil, fmt.Errorf("cannot start %q: %w", arguments[0], err)
	}
	p.goroutines.Go(func() {
		p.exitStatus = p.tree.Wait()
		close(p.exited)
	})
	p.goroutines.Go(func() { p.writeInput(stdinWriter) })
	p.goroutines.Go(func() { p.readReplies(stdoutReader) })
	p.goroutines.Go(stderr.readUntilClosed)
	return p, nil
}

func closeAll(pipes ...io.Closer) {
	for _, pipe := range pipes {
		_ = pipe.Close()
	}
}

func (p *process) writeInput(stdin io.WriteCloser) {
	for line := range p.inputLines {
		_, _ = stdin.Write(line) // the error is ignored, because readReplies detects that the process has exited
	}
	_ = stdin.Close()
}

func (p *process) readReplies(stdout io.Reader) {
	lines := jsonl.NewReader(stdout, maxReplyBytes)
	for {
		line, err := lines.ReadLine()
		var nextReply reply
		switch {
		case errors.Is(err, jsonl.ErrTooLong):
			nextReply = reply{fault: faultLineTooLong, linePrefix: truncateLine(line)}
		case err != nil: // an unterminated last line is not a reply, as on the contest platform
			nextReply = reply{fault: faultExited, linePrefix: truncateLine(line)}
		default:
			nextReply = parseReply(line)
		}
		select {
		case p.stdoutReplies <- nextReply:
		case <-p.terminated:
			return
		}
		if err != nil {
			return
		}
	}
}

// sendMessage queues a protocol message for stdin. If the queue stays full for inputTimeout, the
// message is dropped; from then on, messages are dropped without waiting whenever the queue is full.
func (p *process) sendMessage(messageType string, params any) {
	line, _ := json.Marshal(protocol.Message[any]{Type: messageType, Params: params}) // cannot fail for the types of package protocol
	line = append(line, '\n')
	select {
	case p.inputLines <- line:
		return
	default:
	}
	if p.isInputBlocked {
		return
	}
	expired, cancel := activetime.StartTimer(inputTimeout)
	defer cancel()
	select {
	case p.inputLines <- line:
	case <-expired:
		p.isInputBlocked = true
	}
}

// waitForExit returns the exit status, or "" if the process is still running after timeout.
func (p *process) waitForExit(timeout time.Duration) string {
	expired, cancel := activetime.StartTimer(timeout)
	defer cancel()
	select {
	case <-p.exited:
		return p.exitStatus
	case <-expired:
		return ""
	}
}

// terminate closes stdin, waits up to gracePeriod for the process to exit, and then kills it and its descendants.
func (p *process) terminate(gracePeriod time.Duration) {
	close(p.inputLines)
	p.waitForExit(gracePeriod)
	close(p.terminated)
	p.tree.Kill()
	p.stderr.flush()
	closeAll(p.pipes...)
	p.goroutines.Wait()
}
