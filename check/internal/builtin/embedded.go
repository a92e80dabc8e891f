package builtin

import (
	"strings"

	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Embedded is one of Kubernetes' types, as a custom resource may hold it. A pod template is covered by its parts.
type Embedded struct {
	// Fields tell the type from another of the same name: its schema, or that of its items, has them all.
	// Without any, it is a map of strings.
	Fields []string
	Check  func(value)
}

var embeddedByName = map[string]Embedded{
	"affinity":                  {[]string{"nodeAffinity", "podAffinity", "podAntiAffinity"}, affinity},
	"containers":                {containerFields, containerList(false)},
	"dnsConfig":                 {[]string{"nameservers", "searches", "options"}, dnsConfig},
	"env":                       {[]string{"name", "value", "valueFrom.fieldRef"}, func(v value) { podAround(v).environment(v) }},
	"envFrom":                   {[]string{"configMapRef", "secretRef", "prefix"}, environmentSources},
	"hostAliases":               {[]string{"ip", "hostnames"}, hostAliases},
	"initContainers":            {containerFields, containerList(true)},
	"nodeSelector":              {nil, labels},
	"tolerations":               {[]string{"key", "operator", "effect", "tolerationSeconds"}, tolerations},
	"topologySpreadConstraints": {[]string{"maxSkew", "topologyKey", "whenUnsatisfiable"}, spreadConstraints},
	"volumes":                   {[]string{"name", "emptyDir", "configMap", "secret"}, func(v value) { podAround(v).checkVolumes() }},
}

var containerFields = []string{"name", "image", "ports", "env", "volumeMounts", "livenessProbe"}

// EmbeddedAt guesses, from a field's name and keys, which of Kubernetes' types it holds.
func EmbeddedAt(n *tree.Node) (_ Embedded, found bool) {
	switch {
	case n.Get("matchLabels") != nil || n.Get("matchExpressions") != nil:
		return Embedded{[]string{"matchLabels", "matchExpressions.operator"}, selector}, true
	case n.Get("accessModes") != nil:
		return Embedded{[]string{"accessModes", "resources", "volumeMode", "volumeName"}, claimSpec}, true
	case strings.HasSuffix(strings.ToLower(n.Key), "resources") && n.At("requests", "storage") == nil && n.At("limits", "storage") == nil:
		return Embedded{[]string{"limits", "requests"}, func(v value) { requirements(v, false) }}, n.Is(tree.Map)
	}
	t, found := embeddedByName[n.Key]
	return t, found
}

// podAround takes the map that holds a field for the spec of a pod.
func podAround(v value) *pod {
	return &pod{spec: v.Judge().At(v.Node().Parent, v.ReportedIn())}
}

func containerList(init bool) func(value) {
	return func(list value) {
		p := podAround(list)
		for c := range list.Items() {
			p.container(c, init)
		}
	}
}
