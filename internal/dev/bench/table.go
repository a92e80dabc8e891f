package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// gauge is what a row measures.
type gauge int

const (
	wall gauge = iota
	cpu
	memory
	size
)

func (g gauge) format(value float64) string {
	switch {
	case g == memory || g == size:
		return fmt.Sprintf("%.0f MB", value)
	case value < 0.01:
		return fmt.Sprintf("%.1f ms", 1000*value)
	case value < 1:
		return fmt.Sprintf("%.0f ms", 1000*value)
	}
	return fmt.Sprintf("%.3g s", value)
}

func (g gauge) String() string { return [...]string{"time", "CPU", "memory", "size"}[g] }

// target bounds a row's figure, or its ratio to that of the command beside it. The zero value is none.
type target struct {
	limit  float64
	faster bool // the ratio is of the other command to ours, and the limit is its least
}

func atMost(limit float64) target      { return target{limit: limit} }
func timesAsFast(limit float64) target { return target{limit: limit, faster: true} }

type row struct {
	work    string
	gauge   gauge
	command *command
	beside  *command // or nil
	target  target
}

// lacks says why the row cannot be measured, or is "".
func (r row) lacks() string { return cmp.Or(r.command.lacks, cmp.Or(r.beside, r.command).lacks) }

// commandsOf lists each command once, unless none of its rows can be measured.
func commandsOf(rows []row) (commands []*command) {
	for _, r := range rows {
		for _, c := range []*command{r.command, r.beside} {
			if c != nil && r.lacks() == "" && !slices.Contains(commands, c) {
				commands = append(commands, c)
			}
		}
	}
	return commands
}

// table is in Markdown. For the manual it has only what was measured of today's program.
func table(rows []row, isForManual bool) (text string) {
	lines := []string{"| Work | Measured | Beside | Ratio | Target |", "|---|---|---|---|---|"}
	for _, r := range rows {
		if !isForManual || r.lacks() == "" && cmp.Or(r.beside, r.command).name != earlierName {
			lines = append(lines, r.String())
		}
	}
	for _, line := range lines {
		if isForManual {
			line = line[:strings.LastIndex(line[:len(line)-1], "|")+1]
		}
		text += line + "\n"
	}
	return text
}

// String is a row of a Markdown table.
func (r row) String() string {
	if reason := r.lacks(); reason != "" {
		return fmt.Sprintf("| %s, %s | Not measured: %s | | | |", r.work, r.gauge, reason)
	}
	got, limit := r.command.cost[r.gauge], r.target.limit
	beside, ratio, goal, met := "", "", "at most "+r.gauge.format(limit), got <= limit
	if r.beside != nil {
		other := r.beside.cost[r.gauge]
		beside = r.beside.name + ", " + r.gauge.format(other)
		ratio, goal, met = fmt.Sprintf("%.3g", got/other), fmt.Sprint("at most ", limit), got/other <= limit
		if r.target.faster {
			ratio, goal, met = fmt.Sprintf("%.2f times as fast", other/got), fmt.Sprint("at least ", limit), other/got >= limit
		}
	}
	if limit == 0 {
		goal = ""
	} else if !met {
		goal += ": **missed**"
	}
	return fmt.Sprintf("| %s, %s | %s | %s | %s | %s |", r.work, r.gauge, r.gauge.format(got), beside, ratio, goal)
}
