package admission

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/pod-security-admission/api"
	"k8s.io/pod-security-admission/policy"

	"github.com/kubelore/kubelore/check/internal/stored"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

const labelPrefix = "pod-security.kubernetes.io/"

// HasLevel reports whether the labels of a Namespace speak of Pod Security.
func HasLevel(namespace *tree.Node) bool {
	return slices.ContainsFunc(namespace.At("metadata", "labels").Entries(), func(label tree.Node) bool {
		return strings.HasPrefix(label.Key, labelPrefix)
	})
}

// RunsPods reports whether Pod Security looks at a built-in kind.
func RunsPods(kind string) bool {
	return slices.Contains([]string{
		"Pod", "PodTemplate", "Deployment", "ReplicaSet", "StatefulSet", "DaemonSet", "Job", "CronJob", "ReplicationController",
	}, kind)
}

// levelsOf takes a cluster's defaults to be privileged, as they are unless it is configured otherwise.
func levelsOf(labels map[string]string) (levels api.Policy, faults []Refusal) {
	open := api.LevelVersion{Level: api.LevelPrivileged, Version: api.LatestVersion()}
	levels, errs := api.PolicyToEvaluate(labels, api.Policy{Enforce: open, Audit: open, Warn: open})
	for _, err := range errs {
		key := strings.TrimSuffix(strings.TrimPrefix(err.Field, "metadata.labels["), "]")
		wanted := "privileged, baseline or restricted"
		if strings.HasSuffix(key, "-version") {
			wanted = "latest, or a release like v1.34"
		}
		faults = append(faults, Refusal{
			Path:    fieldpath.Path{fieldpath.Key("metadata"), fieldpath.Key("labels"), fieldpath.Key(key)},
			Message: fmt.Sprintf("the label %s is %q, but must be %s", key, labels[key], wanted),
		})
	}
	return levels, faults
}

// Labels finds the Pod Security labels for which a Namespace is itself refused.
func Labels(namespace *tree.Node) []Refusal {
	labels := map[string]string{}
	for _, label := range namespace.At("metadata", "labels").Entries() {
		labels[label.Key] = label.Str()
	}
	_, faults := levelsOf(labels)
	return faults
}

// The checks are the library's own, so it finds no fault in them.
var evaluator = sync.OnceValue(func() policy.Evaluator {
	e, _ := policy.NewEvaluator(policy.DefaultChecks(), nil)
	return e
})

// Pods are those that a template makes, once a server has given them their defaults.
type Pods struct {
	pod            *corev1.Pod
	root, template *tree.Node
}

// PodsOf reads a template, which the shape walk has marked, as a release does.
func PodsOf(root, template *tree.Node, release finding.Release) (Pods, error) {
	written := stored.AsMap(stored.Read(template, release))
	object, err := stored.Admitted(stored.Map{"metadata": written["metadata"], "spec": written["spec"]}, "v1", "Pod")
	pod, _ := object.(*corev1.Pod)
	return Pods{pod, root, template}, err
}

// In judges the Pods in a namespace. It gives nil if neither its enforced level nor the one that warns minds.
func (p Pods) In(namespace *corev1.Namespace, release finding.Release) *Refusal {
	levels, faults := levelsOf(namespace.Labels)
	if len(faults) > 0 { // There will be no such namespace.
		return nil
	}
	own := api.MajorMinorVersion(1, int(release))
	for i, level := range []api.LevelVersion{levels.Enforce, levels.Warn} {
		name := string(level.Level)
		if !level.Latest() {
			name = level.String()
		}
		if !level.Older(own) {
			level.Version = own
		}
		results := evaluator().EvaluatePod(level, &p.pod.ObjectMeta, &p.pod.Spec)
		results = slices.DeleteFunc(results, func(r policy.CheckResult) bool { return r.Allowed })
		if len(results) > 0 {
			return p.refusal(results, namespace.Name, name, i == 1)
		}
	}
	return nil
}

func (p Pods) refusal(results []policy.CheckResult, namespace, level string, warns bool) *Refusal {
	whom, verb := "its Pods", "refuses"
	if p.root == p.template {
		whom = "the Pod"
	}
	if warns {
		verb = "warns of"
	}
	var reasons, details []string
	var written, named *tree.Node
	for _, r := range results {
		reasons, details = append(reasons, r.ForbiddenReason), append(details, r.ForbiddenDetail)
		field, container := p.culprit(r.ForbiddenReason + " " + r.ForbiddenDetail)
		written, named = cmp.Or(written, field), cmp.Or(named, container)
	}
	refusal := &Refusal{
		Warns:   warns,
		Message: fmt.Sprintf("the level %s of namespace %s %s %s: %s", level, namespace, verb, whom, strings.Join(reasons, "; ")),
		Help:    "In detail: " + strings.Join(details, "; ") + ".",
		Path:    cmp.Or(written, named, p.template.Get("spec"), p.root).PathFrom(p.root),
	}
	if written == nil {
		refusal.Path = append(refusal.Path, fieldpath.Key("securityContext"))
	}
	if p.root != p.template && !warns {
		refusal.Help += " The server takes the workload with a warning, and no Pod is ever created."
	}
	return refusal
}

// culprit finds the field, and the container, that the library's account of a check names. It gives no paths.
func (p Pods) culprit(account string) (field, container *tree.Node) {
	spec := p.template.Get("spec")
	mentioned := func(parent *tree.Node) *tree.Node {
		entries := parent.Entries()
		for i := range entries {
			if n := &entries[i]; n.Key != "securityContext" && n.Key != "containers" && n.Key != "volumes" &&
				strings.Contains(strings.ToLower(account), strings.ToLower(n.Key)) {
				return n
			}
		}
		return nil
	}
	for _, list := range []string{"initContainers", "containers", "volumes"} {
		items := spec.Get(list).List()
		for i := range items {
			item := &items[i]
			switch isVolume := list == "volumes"; {
			case !strings.Contains(account, strconv.Quote(item.Get("name").Str())) || isVolume != strings.Contains(account, "volume"):
			case isVolume:
				return item, nil
			default:
				field, container = cmp.Or(field, mentioned(item.Get("securityContext"))), cmp.Or(container, item)
				for _, name := range []string{"livenessProbe", "readinessProbe", "startupProbe"} {
					if probe := item.Get(name); strings.Contains(account, "probe") && cmp.Or(probe.At("httpGet", "host"), probe.At("tcpSocket", "host")) != nil {
						field = cmp.Or(field, probe)
					}
				}
				for k := 0; k < len(item.Get("ports").List()) && strings.Contains(account, "hostPort"); k++ {
					field = cmp.Or(field, item.Get("ports").Items[k].Get("hostPort"))
				}
			}
		}
	}
	return cmp.Or(field, mentioned(spec.Get("securityContext")), mentioned(spec), mentioned(p.template.At("metadata", "annotations"))), container
}
