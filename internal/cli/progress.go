package cli

import (
	"fmt"
	"io"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/kubelore/kubelore"
)

// quietTime is how long a run may take before it says that it is still working.
const quietTime = 2 * time.Second

// progress is a line on a terminal that is drawn over once a second, and gives way to all other output.
type progress struct {
	rendered atomic.Int64

	mu       sync.Mutex
	terminal io.Writer
	drawn    bool
}

// showProgress draws on stderr, if that is a terminal on which nobody is typing the input, until stop is called.
func (a *app) showProgress(paths []string, reading *kubelore.Reading) (stop func()) {
	if !isTerminal(a.rawStderr) || os.Getenv("TERM") == "dumb" || (slices.Contains(paths, "-") && isTerminal(a.stdin)) {
		return func() {}
	}
	p := &progress{terminal: a.rawStderr}
	reading.Progress = p.countRendering
	stdout, stderr := a.stdout, a.stderr
	a.stdout, a.stderr = clearing{p, stdout}, lineWriter{clearing{p, a.rawStderr}}
	end := p.start()
	return func() {
		end()
		a.stdout, a.stderr = stdout, stderr
	}
}

func (p *progress) countRendering() { p.rendered.Add(1) }

func (p *progress) start() (stop func()) {
	began, done := time.Now(), make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() {
		for wait := quietTime; ; wait = time.Second {
			select {
			case <-done:
				p.mu.Lock()
				defer p.mu.Unlock()
				p.erase()
				return
			case <-time.After(wait):
				p.draw(time.Since(began))
			}
		}
	})
	return func() {
		close(done)
		drawing.Wait()
	}
}

// draw keeps the line short, since one that wraps cannot be erased.
func (p *progress) draw(elapsed time.Duration) {
	line := "Checking, " + elapsed.Round(time.Second).String()
	if n := p.rendered.Load(); n > 0 {
		line += fmt.Sprintf(": %d rendered", n)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	_, _ = fmt.Fprint(p.terminal, "\r", line, "\x1b[K")
	p.drawn = true
}

// erase needs the lock.
func (p *progress) erase() {
	if p.drawn {
		_, _ = fmt.Fprint(p.terminal, "\r\x1b[K")
	}
	p.drawn = false
}

// clearing erases the line of progress before each write.
type clearing struct {
	progress *progress
	to       io.Writer
}

func (c clearing) Write(text []byte) (int, error) {
	c.progress.mu.Lock()
	defer c.progress.mu.Unlock()
	c.progress.erase()
	return c.to.Write(text)
}
