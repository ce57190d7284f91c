package arena

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"paperio/internal/activetime"
	"paperio/replay"
)

const (
	stderrBufferBytes = 64 << 10 // the capacity of a pipe
	// flushMarker is a sentinel that flush writes to the pipe. When the sentinel has been read, all earlier output has been read too.
	flushMarker = "\x00"
	// burstDuration is the time window that groups writes into one burst. A burst counts as one read by the
	// contest platform's relay, which is the program that connects a bot to the server.
	// The relay's grouping depends on OS scheduling; the arena uses a fixed window for reproducibility.
	burstDuration = 20 * time.Millisecond
	// relayEnvelope is the JSON object in which the platform's relay wraps the text of each read of stderr.
	relayEnvelope = `{"error":""}`
)

// stderrPipe continuously drains a process's stderr in bounded memory, so that the process never blocks on a write to stderr.
type stderrPipe struct {
	writer, reader *os.File
	dataReady      chan struct{} // notified after output has been read
	flushed        chan struct{} // notified after flushMarker has been read
	isFlushing     atomic.Bool   // true while a flushMarker from flush is unread; while false, a NUL byte is the process's own output

	mutex      sync.Mutex
	text       []byte // output since the last takeOutput; at most replay.MaxTickStderr+1 bytes
	tail       []byte // the last maxFaultStderrBytes bytes of output
	burstCount int    // number of bursts since the last takeOutput
	// isBurstTooLong is set once burstLineBytes exceeds maxReplyBytes. No burst is counted until takeOutput clears the flag.
	isBurstTooLong bool
	burstStart     *time.Time // nil if the next output starts a burst
	burstLineBytes int        // the length of the line that the relay would send for the current burst
}

// stderrOutput is what a process wrote to stderr between two calls of takeOutput.
type stderrOutput struct {
	text               string
	burstCount         int
	isLastBurstTooLong bool
}

func newStderrPipe() (*stderrPipe, error) {
	reader, writer, err := os.Pipe()
	return &stderrPipe{writer: writer, reader: reader, dataReady: make(chan struct{}, 1), flushed: make(chan struct{}, 1)}, err
}

// readUntilClosed buffers the pipe's output until the pipe is closed. It runs in its own goroutine.
func (s *stderrPipe) readUntilClosed() {
	defer close(s.flushed)
	buffer := make([]byte, stderrBufferBytes)
	for {
		n, err := s.reader.Read(buffer)
		if err != nil {
			return
		}
		text := buffer[:n]
		if i := bytes.LastIndex(text, []byte(flushMarker)); i >= 0 && s.isFlushing.CompareAndSwap(true, false) {
			text = slices.Delete(text, i, i+len(flushMarker))
		}
		if len(text) > 0 {
			s.appendText(text)
			notifyChannel(s.dataReady)
		}
		if len(text) < n {
			notifyChannel(s.flushed)
		}
	}
}

// notifyChannel sends on channel without blocking.
func notifyChannel(channel chan struct{}) {
	select {
	case channel <- struct{}{}:
	default:
	}
}

func (s *stderrPipe) appendText(text []byte) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if !s.isBurstTooLong {
		s.addToBurst(text)
	}
	freeBytes := replay.MaxTickStderr + 1 - len(s.text) // the extra byte makes logRecorder append truncationMarker
	s.text = append(s.text, text[:min(len(text), freeBytes)]...)
	s.tail = append(s.tail, text...)
	s.tail = s.tail[max(len(s.tail)-maxFaultStderrBytes, 0):]
}

func (s *stderrPipe) addToBurst(text []byte) {
	if s.burstStart == nil || activetime.Since(*s.burstStart) > burstDuration {
		s.burstStart, s.burstLineBytes = new(activetime.Now()), len(relayEnvelope)
		s.burstCount++
	}
	s.burstLineBytes += countEscapedBytes(string(text))
	s.isBurstTooLong = s.burstLineBytes > maxReplyBytes
}

// countEscapedBytes returns the length of text inside a JSON string, as the relay's Qt JSON encoder writes it.
func countEscapedBytes(text string) (byteCount int) {
	for _, character := range text { // an invalid byte yields replacementCharacter, as in Qt
		switch {
		case strings.ContainsRune("\"\\\b\f\n\r\t", character):
			byteCount += len(`\n`)
		case character < ' ':
			byteCount += len(`\u001b`)
		default:
			byteCount += len(string(character))
		}
	}
	return byteCount
}

// flush blocks until all output written before the call has been read, and ends the current burst.
func (s *stderrPipe) flush() {
	select {
	case <-s.flushed: // discard a stale notification
	default:
	}
	s.isFlushing.Store(true)
	if _, err := s.writer.WriteString(flushMarker); err == nil {
		<-s.flushed
	}
	s.endBurst()
}

// endBurst makes the next output start a new burst.
func (s *stderrPipe) endBurst() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.burstStart = nil
}

// takeOutput returns the output since the previous call.
func (s *stderrPipe) takeOutput() stderrOutput {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	output := stderrOutput{text: string(s.text), burstCount: s.burstCount, isLastBurstTooLong: s.isBurstTooLong}
	s.text, s.burstCount, s.isBurstTooLong = s.text[:0], 0, false
	return output
}

// getTail returns the last complete lines of output, up to maxFaultStderrBytes.
func (s *stderrPipe) getTail() string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	tail := s.tail
	if _, completeLines, _ := bytes.Cut(tail, []byte("\n")); len(tail) == maxFaultStderrBytes && len(completeLines) > 0 {
		tail = completeLines
	}
	return string(bytes.ToValidUTF8(tail, []byte(replacementCharacter)))
}
