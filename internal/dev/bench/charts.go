package main

import "fmt"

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
		return row{work, wall, all, one, atMost(limit)}
	}
	return append([]row{
		chart("A chart that asks nothing, `-k all`", "chart", deployment, 1.5),
		chart("A chart with three answers, `-k all`", "asking-chart", deployment+"---\n"+asking, 3),
	}, b.chartOfApplications()...)
}

const applications = `{{- range until (int .Values.count) }}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: "app-{{ . }}", namespace: argocd}
spec:
  project: default
  destination: {name: {{ $.Values.cluster }}, namespace: "app-{{ . }}"}
  source:
    repoURL: https://git.example.com/team/apps.git
    path: charts/{{ . }}
    helm: {valueFiles: [values-{{ $.Values.cluster }}.yaml]}
{{- end }}
`

// chartOfApplications has 500 charts, each of which a chart of Applications deploys to two environments.
func (b *bench) chartOfApplications() []row {
	const count = 500
	write := func(dir, template string) (renderings []string) {
		b.write(dir+"/Chart.yaml", once("apiVersion: v2\nname: web\nversion: 1.0.0\n"))
		b.write(dir+"/values.yaml", once(fmt.Sprintf("count: %d\ncluster: none\n", count)))
		b.write(dir+"/templates/all.yaml", once(template))
		for _, cluster := range []string{"staging", "production"} {
			renderings = append(renderings, b.write(dir+"/values-"+cluster+".yaml", once("cluster: "+cluster+"\n")))
		}
		return renderings
	}
	renderings := write("applications/root", applications)
	for n := range count {
		renderings = append(renderings, write(fmt.Sprint("applications/charts/", n), deployment+numbered("        args: [{{ .Values.cluster }}, c<n>-{{ .Values.count }}]\n", n))...)
	}
	check, peer := b.kubelore("check", b.path("applications")), b.kubeconform()
	loop := b.forEach("`helm template` into kubeconform", `helm template "${1%/*}" --values "$1" | `+peer.inShell(), renderings)
	const work = "A chart of Applications, for 500 charts in two environments"
	return []row{{work, wall, check, loop.needing(peer.lacks, installed("helm")), timesAsFast(5)}, {work, memory, check, nil, atMost(mostMemory)}}
}
