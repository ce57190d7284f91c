// Package browsertest lets a package's tests control web pages in one shared Chromium process.
package browsertest

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// timeout is long enough for the tests to pass on a heavily loaded machine.
const timeout = time.Minute

var errNoChromium = errors.New("browser not found, expected chromium, chromium-browser or google-chrome on PATH, or a path in $CHROMIUM")

// getBrowser starts Chromium on the first call, and returns its context.
var getBrowser = sync.OnceValues(startBrowser)

var stopBrowser = func() {}

// Main runs the tests, and then closes the browser. Call it from TestMain.
func Main(m *testing.M) {
	defer func() { stopBrowser() }()
	m.Run()
}

func startBrowser() (context.Context, error) {
	path := os.Getenv("CHROMIUM")
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path == "" {
			path, _ = exec.LookPath(name)
		}
	}
	if path == "" {
		// Write to the terminal directly, because go test hides a passing package's output without -v.
		if terminal, err := os.OpenFile("/dev/tty", os.O_WRONLY, 0); err == nil {
			_, _ = fmt.Fprintln(terminal, "skipping the browser tests:", errNoChromium)
			_ = terminal.Close()
		}
		return nil, errNoChromium
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.WSURLReadTimeout(timeout), chromedp.DisableGPU,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-background-networking", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	allocator, cancelAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, cancelContext := chromedp.NewContext(allocator)
	stopBrowser = func() {
		cancelContext()
		cancelAllocator()
	}
	return ctx, chromedp.Do(ctx)
}
