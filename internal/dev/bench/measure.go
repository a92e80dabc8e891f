package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

type command struct {
	name      string // as the table calls it, where it is what another is compared with
	args, env []string
	findings  bool   // status 1 is no failure
	output    string // a file or folder that it writes
	lacks     string // why it cannot run here

	// perform measures something other than one run of a program. It may be nil.
	perform func(context.Context, map[gauge]float64) error

	cost map[gauge]float64
}

func (c *command) called(name string) *command {
	c.name = name
	return c
}

// needing takes the reasons, if any, for which the command cannot run.
func (c *command) needing(reasons ...string) *command {
	c.lacks = cmp.Or(c.lacks, cmp.Or(reasons...))
	return c
}

// measure runs the commands in turn, round after round, so that a busy spell falls on all alike.
// One that fails is not run again, and the others go on.
func measure(ctx context.Context, commands []*command, rounds int) error {
	for _, c := range commands {
		c.cost = map[gauge]float64{wall: math.Inf(1), cpu: math.Inf(1)}
	}
	var failures []error
	for range rounds {
		for _, c := range commands {
			if c.lacks != "" {
				continue
			}
			if err := c.run(ctx); err != nil {
				c.lacks = "the command **failed**"
				failures = append(failures, fmt.Errorf("%s: %w", strings.Join(c.args, " "), err))
			}
		}
	}
	return errors.Join(failures...)
}

func (c *command) run(ctx context.Context) error {
	if c.perform != nil {
		return c.perform(ctx, c.cost)
	}
	cmd := exec.CommandContext(ctx, c.args[0], c.args[1:]...)
	var stderr bytes.Buffer
	cmd.Stderr, cmd.Env = &stderr, append(os.Environ(), c.env...)
	start := time.Now()
	err := cmd.Run()
	took, state := time.Since(start), cmd.ProcessState
	if err != nil && (!c.findings || state.ExitCode() != 1) {
		return fmt.Errorf("%w\n%s", err, &stderr)
	}
	c.cost[wall] = min(c.cost[wall], took.Seconds())
	c.cost[cpu] = min(c.cost[cpu], (state.UserTime() + state.SystemTime()).Seconds())
	c.cost[memory] = max(c.cost[memory], peakMegabytes(state))
	if c.output == "" {
		return nil
	}
	c.cost[size], err = megabytesIn(c.output)
	return err
}

func megabytesIn(root string) (total float64, err error) {
	err = filepath.WalkDir(root, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			total += float64(info.Size()) / 1e6
		}
		return err
	})
	return total, err
}
