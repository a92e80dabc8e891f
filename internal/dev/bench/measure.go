package main

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"os/exec"
	"time"
)

type command struct {
	name string
	args []string
}

type cost struct{ wall, cpu, megabytes float64 }

// measure runs the commands in turn, round after round, so that a busy spell falls on all alike.
func measure(ctx context.Context, title string, rounds int, commands []command) ([]cost, error) {
	costs := make([]cost, len(commands))
	for i := range costs {
		costs[i] = cost{wall: math.Inf(1), cpu: math.Inf(1)}
	}
	for range rounds {
		for i, c := range commands {
			cmd := exec.CommandContext(ctx, c.args[0], c.args[1:]...)
			var stderr bytes.Buffer
			cmd.Stderr = &stderr
			start := time.Now()
			err := cmd.Run()
			wall, state := time.Since(start), cmd.ProcessState
			if err != nil && state.ExitCode() != 1 { // 1 is for findings, and the corpus has some.
				return nil, fmt.Errorf("%s: %w\n%s", c.name, err, &stderr)
			}
			costs[i] = cost{
				min(costs[i].wall, wall.Seconds()),
				min(costs[i].cpu, (state.UserTime() + state.SystemTime()).Seconds()),
				max(costs[i].megabytes, peakMegabytes(state)),
			}
		}
	}
	fmt.Printf("\n%s\n", title)
	for i, c := range commands {
		fmt.Printf("  %-18s %7.3f s  %7.3f s CPU  %5.0f MB\n", c.name, costs[i].wall, costs[i].cpu, costs[i].megabytes)
	}
	return costs, nil
}
