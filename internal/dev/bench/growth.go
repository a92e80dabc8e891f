package main

import (
	"fmt"
	"slices"
	"strings"
)

// tenfold compares a command on an input of some size with the same on a tenth of that.
func tenfold(work string, n int, on func(n int) *command, gauges ...gauge) (rows []row) {
	large, small := on(n), on(n/10).called("a tenth")
	for _, g := range gauges {
		rows = append(rows, row{work, g, large, small, atMost(11)})
	}
	return rows
}

func (b *bench) corpusGrowth() (rows []row) {
	all, first := b.corpusAsFiles(10)
	for _, form := range []struct{ name, large, small string }{{"files", all, first}, {"a stream", b.corpusAsStream(10), b.corpusAsStream(1)}} {
		work, large := "Ten times the corpus as "+form.name, b.check(form.large, "all")
		rows = append(rows,
			row{work, cpu, large, b.check(form.small, "all").called("a tenth"), atMost(11)},
			row{work, memory, large, nil, atMost(mostMemory)})
	}
	return rows
}

func (b *bench) checkGrowth() []row {
	return slices.Concat(
		tenfold("20,000 volumes with mounts", 20000, b.volumes, cpu),
		tenfold("10,000 files and lines of `.gitignore`", 10000, b.gitignore, cpu),
		tenfold("10,000 findings and `ignore` entries", 10000, b.ignores, cpu),
		tenfold("A List of 64 MB", 64e6, b.list, cpu, memory),
		tenfold("1,000 overlays of one base", 1000, b.overlays, cpu),
		tenfold("5,000 Applications", 5000, b.applications(true), cpu),
		tenfold("5,000 Applications whose paths are missing", 5000, b.applications(false), cpu),
		tenfold("30,000 objects that refer to each other", 5000, b.wired, cpu))
}

func (b *bench) volumes(n int) *command {
	return b.kubelore("check", b.write(fmt.Sprintf("volumes-%d.yaml", n),
		once("apiVersion: v1\nkind: Pod\nmetadata:\n  name: web\nspec:\n  containers:\n  - name: web\n    image: web:1\n    volumeMounts:\n"),
		part{n, "    - name: v<n>\n      mountPath: /v<n>\n"},
		once("  volumes:\n"), part{n, "  - name: v<n>\n    emptyDir: {}\n"}))
}

// configMap is a valid object.
const configMap = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: c<n>\ndata:\n  mode: fast\n"

func (b *bench) gitignore(n int) *command {
	root := fmt.Sprint("gitignore-", n)
	b.write(root+"/.git/HEAD", once("ref: refs/heads/main\n"))
	b.write(root+"/.gitignore", part{n / 2, "build/out<n>/*.tmp\n*.x<n>\n"})
	for i := range n {
		b.write(fmt.Sprintf("%s/apps/%d/%d.yaml", root, i/50, i), once(numbered(configMap, i)))
	}
	return b.kubelore("check", b.path(root))
}

func (b *bench) ignores(n int) *command {
	config := b.write(fmt.Sprintf("ignores-%d.yaml", n), once("version: 1\nignore:\n"), part{n, "- rule: unknown-field\n  name: c<n>\n"})
	return b.kubelore("check", "--config", config, b.write(fmt.Sprintf("misspelt-%d.yaml", n), part{n, configMap + "dta: {}\n---\n"}))
}

func (b *bench) list(bytes int) *command {
	item := "- " + strings.ReplaceAll(strings.Replace(deployment, "name: web", "name: web-<n>", 1), "\n", "\n  ")
	item = strings.TrimRight(item, " ")
	n := bytes / len(numbered(item, bytes/len(item)))
	return b.kubelore("check", b.write(fmt.Sprintf("list-%d.yaml", bytes), once("apiVersion: v1\nkind: List\nitems:\n"), part{n, item}))
}

const overlay = `resources: [../../base]
namespace: team-<n>
patches:
- patch: '{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: <n>}}'
`

func (b *bench) overlays(n int) *command {
	root := fmt.Sprint("overlays-", n)
	b.write(root+"/base/kustomization.yaml", once("resources: [web.yaml]\n"))
	b.write(root+"/base/web.yaml", once(deployment))
	for i := range n {
		b.write(fmt.Sprintf("%s/overlays/%d/kustomization.yaml", root, i), once(numbered(overlay, i)))
	}
	return b.kubelore("check", b.path(root))
}

const application = `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: a<n>}
spec:
  project: default
  destination: {name: in-cluster, namespace: shop}
  source: {repoURL: https://git.example.com/team/apps.git, path: apps/b<n>}
`

func (b *bench) applications(havePaths bool) func(n int) *command {
	return func(n int) *command {
		root := fmt.Sprint("applications-", n, "-", havePaths)
		for i := range n {
			b.write(fmt.Sprintf("%s/apps/a%d/app.yaml", root, i), once(numbered(application, i)))
			if havePaths {
				b.write(fmt.Sprintf("%s/apps/b%d/map.yaml", root, i), once(numbered(configMap, i)))
			}
		}
		return b.kubelore("check", b.path(root))
	}
}

const wiredObjects = `---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web-<n>, namespace: shop}
spec:
  selector: {matchLabels: {app: web-<n>}}
  template:
    metadata: {labels: {app: web-<n>}}
    spec: {containers: [{name: web, image: "web:1", ports: [{name: http, containerPort: 80}], envFrom: [{configMapRef: {name: web-<n>}}]}]}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: web-<n>, namespace: shop}
data: {settings.json: "{}"}
---
apiVersion: v1
kind: Service
metadata: {name: web-<n>, namespace: shop, labels: {app: web-<n>}}
spec: {selector: {app: web-<n>}, ports: [{name: http, port: 80, targetPort: http}]}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata: {name: web-<n>, namespace: shop}
spec: {selector: {matchLabels: {app: web-<n>}}, endpoints: [{port: http}]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: web-<n>, namespace: shop}
rules: [{apiGroups: [apps], resources: [deployments], verbs: [get]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: web-<n>, namespace: shop}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: web-<n>}
subjects: [{kind: ServiceAccount, name: default, namespace: shop}]
`

func (b *bench) wired(n int) *command {
	return b.kubelore("check", b.write(fmt.Sprintf("wired-%d/all.yaml", n), part{n, wiredObjects}))
}
