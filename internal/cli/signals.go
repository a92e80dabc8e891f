package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/kubelore/kubelore/internal/base/safefile"
	"github.com/kubelore/kubelore/internal/deploy/kustomize"
)

// grace is how long a command has to wind down after a signal. One that is deep in a library is not waited for.
const grace = 500 * time.Millisecond

// Main runs the process's command line, and exits. A signal ends it within a second, and leaves no temporary file.
func Main() {
	signals := make(chan os.Signal, 1)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(s) { // As under nohup.
			signal.Notify(signals, s)
		}
	}
	kustomize.OwnsStderr = true
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan int, 1)
	go func() { done <- Run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr) }()
	var received os.Signal
	select {
	case status := <-done:
		cancel()
		os.Exit(status)
	case received = <-signals:
		cancel()
	}
	select {
	case status := <-done:
		if status != statusFailed { // It had finished its work, or was serving until interrupted.
			os.Exit(status)
		}
	case <-time.After(grace):
	}
	safefile.Abandon()
	dieOf(received)
}

// dieOf lets the shell see the signal, so that it stops a loop too.
func dieOf(s os.Signal) {
	signal.Reset(s)
	if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(s) == nil {
		time.Sleep(grace / 2)
	}
	os.Exit(statusFailed)
}
