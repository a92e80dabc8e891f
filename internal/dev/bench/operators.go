package main

import (
	"fmt"
	"path/filepath"
)

func (b *bench) diffs() (rows []row) {
	for _, pair := range []struct{ project, old, new string }{
		{"istio", "1.22.8", "1.23.0"},
		{"external-secrets-operator", "v0.9.20", "v2.9.0"},
		{"cluster-api", "v1.9.0", "v1.10.0"},
		{"envoy-gateway", "v1.7.0", "v1.8.0"},
	} {
		before, after := filepath.Join(*projects, pair.project, pair.old), filepath.Join(*projects, pair.project, pair.new)
		diff := b.kubelore("diff", before, after).needing(given("operators", pair.project, pair.old), given("operators", pair.project, pair.new))
		rows = append(rows, row{fmt.Sprintf("`diff` of %s %s and %s", pair.project, pair.old, pair.new), cpu, diff, nil, target{}})
	}
	return rows
}

func (b *bench) histories() (rows []row) {
	for _, h := range []struct {
		kind, project string
		time, memory  target
	}{
		{"servicemonitor", "prometheus-operator", atMost(4), atMost(250)},
		{"cluster", "cloudnative-pg", target{}, atMost(150)},
	} {
		history := b.kubelore("history", h.kind, "--specs", filepath.Join(*projects, h.project)).needing(given("operators", h.project))
		work := fmt.Sprintf("`history %s` of %s's files", h.kind, h.project)
		rows = append(rows, row{work, wall, history, nil, h.time}, row{work, memory, history, nil, h.memory})
	}
	return rows
}
