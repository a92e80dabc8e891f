package main

import "slices"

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

func (b *bench) checkEarlier(path string) *command {
	before := bench{workspace: b.workspace, program: *earlier}
	return before.check(path, "all").called("the earlier program").needing(given("earlier"))
}

// builtinBeside leaves out the operators, which the earlier program may not know, and allows a twentieth for noise.
func (b *bench) builtinBeside(before *command, work, path string) row {
	return row{work + " with `--no-operators`", cpu, b.check(path, "all", "--no-operators"), before, atMost(1.05)}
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
		{"The corpus as files", wall, files, b.kubeconform(folder), timesAsFast(8)},
		{"The corpus as a stream", wall, stream, b.kubeconform(path), timesAsFast(8)},
		{"The corpus as files", cpu, files, parse(folder), atMost(1.5)},
		{"The corpus as a stream", cpu, stream, parse(path), atMost(1.5)},
		{"The corpus as a stream", cpu, stream, b.check(path, "1.34").called("`-k 1.34`"), atMost(1.1)},
		{"The files `--against` themselves", cpu, b.check(folder, "all", "--against", folder), files, atMost(2.3)},
		{"The corpus as files", cpu, files, b.checkEarlier(folder), target{}},
		{"The corpus as a stream", cpu, stream, before, target{}},
		b.builtinBeside(before, "The stream", path),
	}
}

func (b *bench) startUp() []row {
	path, custom := b.write("deployment.yaml", once(deployment)), b.write("monitor.yaml", once(monitor))
	one, peer := b.check(path, "1.34").called("one Deployment"), b.kubeconform(path)
	operator, history := b.check(custom, "1.34"), b.kubelore("history", "servicemonitor")
	return append([]row{
		{"One Deployment", wall, one, peer, timesAsFast(2)},
		{"One Deployment", wall, one, b.kubelore("--version").called("`--version`"), target{}},
		b.builtinBeside(b.checkEarlier(path), "One Deployment", path),
		{"`history job`", wall, b.kubelore("history", "job"), peer, timesAsFast(2.5)},
		{"One ServiceMonitor with `--crds`", wall, b.check(custom, "1.34", "--crds", *setup).needing(given("crds")), one, atMost(2)},
		{"One ServiceMonitor, by the catalog", wall, operator, one, atMost(2)},
		{"One ServiceMonitor, by the catalog", memory, operator, nil, atMost(150)},
		{"`history servicemonitor`, by the catalog", wall, history, one, atMost(3)},
		{"`history servicemonitor`, by the catalog", memory, history, nil, atMost(150)},
	}, b.customResources(one)...)
}

// asking gives three answers over all releases.
const asking = `{{- if .Capabilities.APIVersions.Has "policy/v1/PodDisruptionBudget" }}
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web}
spec:
  selector:
    matchLabels: {app: web}
  {{- if semverCompare ">=1.27-0" .Capabilities.KubeVersion.Version }}
  unhealthyPodEvictionPolicy: AlwaysAllow
  {{- end }}
{{- end }}
`

func (b *bench) charts() []row {
	chart := func(work, name, template string, limit float64) row {
		b.write(name+"/Chart.yaml", once("apiVersion: v2\nname: web\nversion: 1.0.0\n"))
		b.write(name+"/templates/web.yaml", once(template))
		all, one := b.check(b.path(name), "all"), b.check(b.path(name), "1.34").called("one release")
		return row{work, wall, all.needing(installed("helm")), one, atMost(limit)}
	}
	return []row{
		chart("A chart that asks nothing, `-k all`", "chart", deployment, 1.5),
		chart("A chart with three answers, `-k all`", "asking-chart", deployment+"---\n"+asking, 3),
	}
}
