package browsertest

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/systeminfo"
	"github.com/chromedp/chromedp"
)

// Action is a browser action that has no result.
type Action = chromedp.Action[chromedp.Void]

// Screen is a viewport size in CSS pixels, and a preferred color scheme.
type Screen struct {
	Name          string
	Width, Height int64
	Scheme        string // "light" or "dark"
}

// The screens on which page layouts are tested.
var (
	Laptop     = Screen{"laptop-light", 1280, 720, "light"}
	DarkLaptop = Screen{"laptop-dark", 1280, 720, "dark"}
	Phone      = Screen{"phone-light", 390, 780, "light"}
	DarkPhone  = Screen{"phone-dark", 390, 780, "dark"}
	Screens    = []Screen{Laptop, DarkLaptop, Phone, DarkPhone}
)

// Tab is a browser tab that belongs to one test. An uncaught JavaScript exception fails the test.
type Tab struct {
	Close func()
	t     testing.TB
	ctx   context.Context
}

// OpenTab loads url in a new tab that emulates the Laptop screen. If Chromium is not installed, it skips the
// test, unless $PAPERIO_REQUIRE_BROWSER is set.
func OpenTab(t testing.TB, url string) *Tab {
	t.Helper()
	ctx, err := getBrowser()
	if errors.Is(err, errNoChromium) && os.Getenv("PAPERIO_REQUIRE_BROWSER") == "" {
		t.Skip(err)
	}
	if err != nil {
		t.Fatal(err)
	}
	tab := &Tab{t: t}
	tab.ctx, tab.Close = chromedp.NewContext(ctx)
	t.Cleanup(tab.Close)
	err = chromedp.Listen(tab.ctx, func(event any) {
		if thrown, ok := event.(*runtime.EventExceptionThrown); ok {
			t.Errorf("uncaught exception on the page: %v", thrown.ExceptionDetails)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	if err := chromedp.Do(tab.ctx); err != nil { // chromedp closes a tab when the context of its first action is canceled
		t.Fatal(err)
	}
	tab.SetScreen(Laptop)
	tab.Do(chromedp.Navigate(url))
	return tab
}

// FileURL returns the file:// URL of an absolute path.
func FileURL(path string) string { return "file://" + filepath.ToSlash(path) }

// Do runs actions in order, and fails the test on an error.
func (tab *Tab) Do(actions ...Action) {
	tab.t.Helper()
	Run(tab, chromedp.Steps(actions...))
}

// Run runs action and returns its result. It fails the test on an error.
func Run[T any](tab *Tab, action chromedp.Action[T]) T {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, timeout)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		tab.t.Fatal(err)
	}
	return result
}

// SetScreen emulates screen in the tab.
func (tab *Tab) SetScreen(screen Screen) {
	tab.t.Helper()
	tab.Do(chromedp.EmulateViewport(screen.Width, screen.Height), chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		scheme := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: screen.Scheme}}
		_, err := chromedp.Call(ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: scheme})
		return err
	}))
}

// Eval returns the value of a JavaScript expression. In the expression, $(selector) returns the first element that
// matches a CSS selector, and $$(selector) returns an array of all matching elements.
func Eval[T any](tab *Tab, expression string) T {
	tab.t.Helper()
	return Run(tab, chromedp.Evaluate[T](bindSelectorFunctions(expression), chromedp.EvalAwaitPromise))
}

func bindSelectorFunctions(expression string) string {
	return "(($, $$) => (" + expression + "))((s) => document.querySelector(s), (s) => [...document.querySelectorAll(s)])"
}

// WaitUntil waits until a JavaScript expression is truthy, and fails the test on timeout. It defines $ and $$ as Eval does.
func (tab *Tab) WaitUntil(expression string) {
	tab.t.Helper()
	if !tab.pollUntil(expression) {
		tab.t.Fatalf("timed out waiting for %s to be true", expression)
	}
}

// WaitForText waits until the text of the element at selector matches pattern, a JavaScript regular expression literal.
// The text of a missing or hidden element is "(not shown)".
func (tab *Tab) WaitForText(selector, pattern string) {
	tab.t.Helper()
	text := fmt.Sprintf("($(%q)?.checkVisibility() ? $(%[1]q).innerText : '(not shown)')", selector)
	if !tab.pollUntil(pattern + ".test(" + text + ")") {
		tab.t.Fatalf("%s has the text %q, expected %s", selector, Eval[string](tab, text), pattern)
	}
}

func (tab *Tab) pollUntil(expression string) bool {
	poll := chromedp.Poll[chromedp.Void](bindSelectorFunctions(expression), chromedp.WithPollingTimeout(timeout/2))
	err := chromedp.Do(tab.ctx, poll)
	if err != nil {
		tab.t.Log(err)
	}
	return err == nil
}

// Click clicks an element with the mouse.
func (tab *Tab) Click(selector string) {
	tab.t.Helper()
	tab.Do(chromedp.Click(chromedp.CSS(selector)))
}

// Press sends a key event, with modifiers, for each character of keys.
func (tab *Tab) Press(keys string, modifiers ...chromedp.Modifier) {
	tab.t.Helper()
	tab.Do(chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...)))
}

// SaveScreenshot saves the whole page as name.png in the directory $SCREENSHOTS, if that variable is set.
func (tab *Tab) SaveScreenshot(name string) {
	tab.t.Helper()
	directory := os.Getenv("SCREENSHOTS")
	if directory == "" {
		return
	}
	const losslessQuality = 100
	if err := os.WriteFile(filepath.Join(directory, name+".png"), Run(tab, chromedp.FullScreenshot(losslessQuality)), 0o644); err != nil {
		tab.t.Fatal(err)
	}
}

// CPUTime returns the total CPU time of the browser's running processes, including rendering.
func (tab *Tab) CPUTime() (total time.Duration) {
	tab.t.Helper()
	info, err := chromedp.CallBrowser(tab.ctx, systeminfo.GetProcessInfo, cdp.Empty{})
	if err != nil {
		tab.t.Fatal(err)
	}
	for _, process := range info.ProcessInfo {
		total += time.Duration(process.CPUTime * float64(time.Second))
	}
	return total
}

// BringToFront activates the tab. A background tab runs no animation frames, so WaitUntil and WaitForText time out there.
func (tab *Tab) BringToFront() {
	tab.t.Helper()
	tab.Do(chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, page.BringToFront, cdp.Empty{})
		return err
	}))
}
