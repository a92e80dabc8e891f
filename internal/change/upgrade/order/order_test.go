package order_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/change/upgrade/order"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/internal/schema/support"
)

func problem(name, from, to string, first, last finding.Release, through ...operators.Span) order.Problem {
	op := operators.Named(name)
	return order.Problem{Policy: support.Of(op), Releases: op.Versions().List(), From: from, To: to, First: first, Last: last, Through: through}
}

// movesOf spells each move as the minor release that it reaches, and the release of Kubernetes on which it is made.
func movesOf(stages []finding.Stage) string {
	var moves []string
	for i := 1; i < len(stages); i++ {
		if stages[i].Version != stages[i-1].Version {
			moves = append(moves, fmt.Sprintf("%s on %s", operators.Minor(stages[i].Version), stages[i].Kubernetes))
		}
	}
	return strings.Join(moves, ", ")
}

func TestSolve(t *testing.T) {
	for name, c := range map[string]struct {
		order.Problem
		want string
	}{
		"one that is supported stays":       {problem("flux", "2.3.0", "", 30, 35), ""},
		"one without a range stays":         {problem("sealed-secrets", "0.20.0", "", 30, 35), ""},
		"a stop that the project demands":   {problem("karpenter", "0.37.0", "", 29, 35), "1.0 on 1.30, 1.9 on 1.31"},
		"a patch is enough":                 {problem("karpenter", "1.0.2", "", 30, 31), "1.0 on 1.30"},
		"no skipping":                       {problem("rook", "1.15.0", "", 30, 33), "1.16 on 1.31, 1.17 on 1.32"},
		"as far as each range allows":       {problem("keda", "2.14.0", "", 29, 33), "2.16 on 1.29, 2.18 on 1.31"},
		"three at a time":                   {problem("cluster-api", "1.7.2", "1.12.8", 0, 0), "1.10 on 1.0, 1.12 on 1.0"},
		"a goal waits for its minimum":      {problem("flux", "2.3.0", "2.7.0", 30, 32), "2.7 on 1.32"},
		"a stop that an object needs":       {problem("flux", "2.2.0", "2.7.0", 32, 32, operators.Span{From: "2.3.0", To: "2.3.0"}), "2.3 on 1.32, 2.7 on 1.32"},
		"older than one that is too old":    {problem("karpenter", "0.20.0", "", 24, 26), "0.28 on 1.24"},
		"too old already":                   {problem("cert-manager", "1.9.0", "", 30, 31), "1.10 on 1.30, 1.11 on 1.30, 1.12 on 1.30"},
		"no release reaches the last stage": {problem("keda", "2.18.0", "", 33, 37), "2.20 on 1.33"},
	} {
		if got := movesOf(c.Solve()); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

// TestNoPlanLeavesARangeWhereStayingWouldDo tries every minor release of every operator that has ranges.
func TestNoPlanLeavesARangeWhereStayingWouldDo(t *testing.T) {
	for _, op := range operators.All() {
		policy, tried := support.Of(op), map[string]bool{}
		for _, version := range op.Versions().List() {
			stated := policy.For(version)
			if stated == nil || tried[stated.Releases] {
				continue
			}
			tried[stated.Releases] = true
			stages := problem(op.Name, version, "", stated.Oldest, max(stated.Newest, stated.Oldest)).Solve()
			if moves := movesOf(stages); moves != "" {
				t.Errorf("%s %s moves within its own range: %s", op.Name, version, moves)
			}
			for _, stage := range problem(op.Name, version, "", stated.Oldest, 36).Solve() {
				if stage.Support != nil && stage.Support.Forbids(stage.Kubernetes) {
					t.Errorf("from %s %s, the plan runs %s on %s", op.Name, version, stage.Version, stage.Kubernetes)
				}
			}
		}
	}
}
