//go:build unix

package arena_test

import (
	"fmt"
	"os"
	"os/exec"
	"testing"
	"time"

	"paperio/arena"
	"paperio/bot"
	"paperio/internal/fixture"
	"paperio/world"
)

const replyLimitSeconds = 1

// suspendScript suspends this process for longer than replyLimitSeconds.
var suspendScript = fmt.Sprintf(`kill -STOP %[1]d; sleep 1.5; kill -CONT %[1]d; `, os.Getpid())

// suspendingPlayer suspends the process during its first move, and measures that move's duration with the clock in settings.
type suspendingPlayer struct {
	settings bot.Settings
	elapsed  *time.Duration
}

func (p suspendingPlayer) Move(view *world.State) world.Direction {
	if view.Tick == 1 {
		start := p.settings.Now()
		fixture.Must(exec.Command("sh", "-c", suspendScript).Output())
		*p.elapsed = p.settings.Now().Sub(start)
	}
	return bot.LegalMove(view)
}

func TestSuspensionDoesNotCountAgainstTimeLimits(t *testing.T) {
	const childEnvVariable = "PAPERIO_TEST_SUSPENSION"
	if os.Getenv(childEnvVariable) == "" { // rerun in a child process, so that the other tests are not suspended
		t.Parallel()
		child := exec.CommandContext(t.Context(), fixture.Must(os.Executable()), "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), childEnvVariable+"=1")
		if output, err := child.CombinedOutput(); err != nil {
			t.Errorf("the child process failed with %v, expected success:\n%s", err, output)
		}
		return
	}
	var elapsed time.Duration
	game := newMockGame(fmt.Sprintf(`read; read; %s sleep 0.05; reply_next; while read; do reply_next; done`, suspendScript))
	game.Seats[1] = arena.InProcess("suspending", func(_ world.Board, settings bot.Settings) bot.Player {
		return suspendingPlayer{settings, &elapsed}
	})
	game.Ticks, game.ReplySeconds, game.TotalSeconds = 20, replyLimitSeconds, replyLimitSeconds
	fixture.Must(game.Play(t.Context()))
	if len(game.Log.Faults) > 0 || elapsed > replyLimitSeconds*time.Second {
		t.Errorf("got faults %+v and a move time of %v, expected no fault and at most %d s", game.Log.Faults, elapsed, replyLimitSeconds)
	}
}
