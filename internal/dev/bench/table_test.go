package main

import (
	"math"
	"slices"
	"strings"
	"testing"
)

func TestRowsSayWhetherTheyMeetTheirTargets(t *testing.T) {
	ours := &command{cost: map[gauge]float64{wall: 0.5, memory: 200}}
	peer := &command{name: "peer", cost: map[gauge]float64{wall: 2}}
	absent := new(command).needing("", "it needs -x")
	for want, r := range map[string]row{
		"| a, time | 500 ms | peer, 2 s | 4.00 times as fast | at least 4 |":             {"a", wall, ours, peer, timesAsFast(4)},
		"| a, time | 500 ms | peer, 2 s | 4.00 times as fast | at least 8: **missed** |": {"a", wall, ours, peer, timesAsFast(8)},
		"| a, time | 500 ms | peer, 2 s | 0.25 | at most 0.2: **missed** |":              {"a", wall, ours, peer, atMost(0.2)},
		"| a, time | 500 ms |  |  | at most 3 s |":                                       {"a", wall, ours, nil, atMost(3)},
		"| a, memory | 200 MB |  |  | at most 150 MB: **missed** |":                      {"a", memory, ours, nil, atMost(150)},
		"| a, CPU | Not measured: it needs -x | | | |":                                   {"a", cpu, ours, absent, atMost(1)},
	} {
		if got := r.String(); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestTheManualHasNeitherTargetsNorTheEarlierProgram(t *testing.T) {
	ours, before := &command{cost: map[gauge]float64{wall: 0.5}}, &command{name: earlierName}
	got := table([]row{{"a", wall, ours, nil, atMost(0.1)}, {"b", wall, ours, before, atMost(1)}}, true)
	if want := "| Work | Measured | Beside | Ratio |\n|---|---|---|---|\n| a, time | 500 ms |  |  |\n"; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestOnlyTheCommandsOfWholeRowsRun(t *testing.T) {
	shared, floor, idle := new(command), new(command), new(command)
	rows := []row{{command: shared, beside: floor}, {command: shared}, {command: idle, beside: new(command).needing("absent")}}
	if got := commandsOf(rows); !slices.Equal(got, []*command{shared, floor}) {
		t.Errorf("got %d commands, want the first row's two", len(got))
	}
}

func TestAFailedCommandCostsOnlyItsOwnRows(t *testing.T) {
	good, bad := &command{args: []string{"go", "version"}}, &command{args: []string{"go", "no-such-command"}}
	err := measure(t.Context(), []*command{bad, good}, 2)
	if err == nil || strings.Count(err.Error(), "exit status 2") != 1 {
		t.Errorf("got %v, want one failure", err)
	}
	if got, want := (row{"a", wall, good, bad, atMost(1)}).String(), "| a, time | Not measured: the command **failed** | | | |"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if good.lacks != "" || math.IsInf(good.cost[wall], 0) {
		t.Errorf("the other command was not measured: %+v", good)
	}
}

func TestSectionsAreChosenByName(t *testing.T) {
	chosen, err := chooseSections("site,corpus")
	if err != nil || len(chosen) != 2 || chosen[0].name != "corpus" || chosen[1].name != "site" {
		t.Errorf("got %v, %v", chosen, err)
	}
	if _, err := chooseSections("corpus,sight"); err == nil || !strings.Contains(err.Error(), `"sight"`) {
		t.Errorf("got %v, want the unknown name", err)
	}
}
