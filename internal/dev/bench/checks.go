package main

import (
	"fmt"
	"slices"
)

const deployment = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 2
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
      - name: web
        image: web:1
        ports:
        - containerPort: 8080
`

// monitor is of a kind with a long history.
const monitor = `apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: web
spec:
  selector:
    matchLabels: {app: web}
  endpoints:
  - port: metrics
    interval: 30s
    relabelings:
    - {action: replace, sourceLabels: [pod], targetLabel: instance}
`

func (b *bench) check(path, releases string, flags ...string) *command {
	return b.kubelore(slices.Concat([]string{"check", path, "-k", releases, "--ignore-missing-schemas"}, flags)...)
}

const earlierName = "the earlier program"

func (b *bench) checkEarlier(path string) *command {
	before := bench{workspace: b.workspace, program: *earlier}
	return before.check(path, "all").called(earlierName).needing(given("earlier"))
}

func (b *bench) throughput() []row {
	_, folder := b.corpusAsFiles(1)
	path := b.corpusAsStream(1)
	files, stream := b.check(folder, "all").called("a plain run"), b.check(path, "all")
	before := b.checkEarlier(path)
	parse := func(path string) *command {
		return &command{name: "parsing alone", args: []string{b.self, "parse", path}}
	}
	return []row{
		{"The corpus as files", wall, files, b.kubeconform(folder), timesAsFast(6)},
		{"The corpus as a stream", wall, stream, b.kubeconform(path), timesAsFast(6)},
		{"The corpus as files", cpu, files, parse(folder), atMost(1.5)},
		{"The corpus as a stream", cpu, stream, parse(path), atMost(1.5)},
		{"The corpus as a stream", cpu, stream, b.check(path, "1.34").called("`-k 1.34`"), atMost(1.1)},
		{"The files `--against` themselves", cpu, b.check(folder, "all", "--against", folder), files, atMost(2.3)},
		{"The corpus as files", cpu, files, b.checkEarlier(folder), atMost(1.05)},
		{"The corpus as a stream", cpu, stream, before, atMost(1.05)},
	}
}

func (b *bench) startUp() []row {
	path, custom := b.write("deployment.yaml", once(deployment)), b.write("monitor.yaml", once(monitor))
	one, peer := b.check(path, "1.34").called("one Deployment"), b.kubeconform(path)
	operator, history := b.check(custom, "1.34"), b.kubelore("history", "servicemonitor")
	return append([]row{
		{"One Deployment", wall, one, peer, timesAsFast(1.2)},
		{"One Deployment in a checkout of 5,000 files", wall, b.check(b.inLargeCheckout(deployment), "1.34"), peer, timesAsFast(1.2)},
		{"One Deployment", wall, one, b.kubelore("--version").called("`--version`"), target{}},
		{"One Deployment", cpu, one, b.checkEarlier(path), atMost(1.05)},
		{"`history job`", wall, b.kubelore("history", "job"), one, atMost(3)},
		{"One ServiceMonitor with `--crds`", wall, b.check(custom, "1.34", "--crds", *setup).needing(given("crds")), one, atMost(2)},
		{"One ServiceMonitor, by the catalog", wall, operator, one, atMost(2)},
		{"One ServiceMonitor, by the catalog", memory, operator, nil, atMost(150)},
		{"`history servicemonitor`, by the catalog", wall, history, one, atMost(3)},
		{"`history servicemonitor`, by the catalog", memory, history, nil, atMost(150)},
	}, b.customResources(one)...)
}

// inLargeCheckout writes a file among many others, none of which has to do with it.
func (b *bench) inLargeCheckout(text string) string {
	b.write("checkout/.git/HEAD", once("ref: refs/heads/main\n"))
	for n := range 5000 {
		b.write(fmt.Sprintf("checkout/apps/%d/%d.yaml", n/10, n), once(numbered(configMap, n)))
	}
	return b.write("checkout/own/one.yaml", once(text))
}
