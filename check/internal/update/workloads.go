package update

import (
	"slices"
	"strings"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/check/internal/stored"
	"github.com/kubelore/kubelore/internal/schema/since"
)

func selectingWorkload(object field) {
	if !strings.HasSuffix(object.j.APIVersion, "/v1beta1") {
		object.get("spec").get("selector").fixed()
	}
	podTemplate(object.get("spec"))
}

func deployment(object field) {
	selectingWorkload(object)
	strategy(object.get("spec").get("strategy"))
}

// strategy finds the settings of a rolling update that stay when the type becomes another.
func strategy(f field) {
	if kind := f.get("type"); kind.new != "RollingUpdate" && f.get("rollingUpdate").new != nil && kind.changed() {
		kind.leavesBehind("rollingUpdate")
	}
}

// leavesBehind refuses a change that clashes with a default, which an apply does not remove since nobody wrote it.
func (f field) leavesBehind(name string) {
	help := "Write the old " + name + " out in one deploy and remove it in the next, or patch it away first."
	if f.way == stored.ClientSide {
		help = "Write " + name + ": null beside it."
	}
	f.refuse(rule.ApplyRefused, f.change()+", but the "+name+" that the server filled in stays, and clashes with it", help)
}

// podTemplate takes the template's owner. A volume without a source is given an emptyDir.
func podTemplate(owner field) {
	for _, v := range owner.get("template").get("spec").get("volumes").items() {
		for _, source := range v.keys() {
			if f := v.entry(source); f.new != nil && source != "name" && source != "emptyDir" && v.get("emptyDir").new != nil {
				f.old = nil
				f.leavesBehind("emptyDir")
			}
		}
	}
}

func cronJob(object field) { podTemplate(object.get("spec").get("jobTemplate").get("spec")) }

const statefulSetFields = "spec.selector spec.serviceName spec.podManagementPolicy spec.volumeClaimTemplates " +
	"spec.revisionHistoryLimit spec.updateStrategy"

func statefulSet(object field) {
	spec := object.get("spec")
	for _, name := range []string{"selector", "serviceName", "podManagementPolicy", "volumeClaimTemplates"} {
		spec.get(name).fixed()
	}
	spec.get("revisionHistoryLimit").before(since.HistoryLimitMutable).fixed()
	strategy(spec.get("updateStrategy"))
	podTemplate(spec)
}

func replicationController(object field) {
	spec := object.get("spec")
	labels := spec.get("template").get("metadata").get("labels")
	for _, key := range spec.get("selector").keys() {
		wanted := spec.get("selector").entry(key).new
		if label := labels.entry(key); wanted != nil && wanted != label.new && label.changed() {
			label.leavesBehind("selector")
		}
	}
	podTemplate(spec)
}

func disruptionBudget(object field) { object.get("spec").before(since.BudgetMutable).fixed() }

// generatedLabels are those that a server gives the template of a Job whose selector it makes.
var generatedLabels = []string{
	"controller-uid", "job-name", "batch.kubernetes.io/controller-uid", "batch.kubernetes.io/job-name",
}

func jobCreated(object stored.Map) {
	if spec := stored.AsMap(object["spec"]); spec != nil && spec["manualSelector"] != true {
		ensure(spec, "template", "metadata", "labels")[generatedLabels[0]] = generated
		ensure(spec, "selector", "matchLabels")[generatedLabels[0]] = generated
	}
}

// generated stands for a value that the server chose.
const generated = "(the server's choice)"

func ensure(m stored.Map, keys ...string) stored.Map {
	for _, key := range keys {
		if stored.AsMap(m[key]) == nil {
			m[key] = stored.Map{}
		}
		m = stored.AsMap(m[key])
	}
	return m
}

func job(object field) {
	spec := object.get("spec")
	for _, name := range []string{
		"selector", "completionMode", "podFailurePolicy", "backoffLimitPerIndex", "managedBy", "successPolicy",
	} {
		spec.get(name).fixed()
	}
	completions, elastic := spec.get("completions"), object.gate("ElasticIndexedJob")
	if spec.get("completionMode").new != "Indexed" {
		elastic = 0
	}
	completions.unless(elastic).fixed()
	if completions.changed() && completions.new != spec.get("parallelism").new {
		completions.only(elastic).invalid("it can change only together with parallelism, and must then equal it")
	}
	known := len(object.refusals)
	jobTemplate(spec.get("template"), spec.get("suspend").old == true, object.live && object.get("status").old != nil)
	labels := spec.get("template").get("metadata").get("labels")
	lost := func(key string) bool { return labels.entry(key).old != nil && labels.entry(key).new == nil }
	if spec.get("manualSelector").new != true && slices.ContainsFunc(generatedLabels, lost) && known == len(object.refusals) {
		labels.refuse(rule.InvalidUpdate, "is removed, and with it the labels that the server gave the Job's Pods",
			"Keep at least one label. "+recreateJob)
	}
}

func jobTemplate(template field, suspended, started bool) {
	for _, side := range []*any{&template.old, &template.new} {
		if labels := stored.Get(*side, "metadata", "labels"); labels != nil {
			for _, key := range generatedLabels {
				*side = cut(*side, []string{"metadata", "labels", key})
			}
		}
	}
	if !suspended {
		template.fixed()
		return
	}
	movable := template.gate("JobMutableNodeSchedulingDirectives")
	if started {
		movable = template.gate("MutableSchedulingDirectivesForSuspendedJobs")
	}
	template.unless(movable).fixed()
	rest := template.only(movable).without("metadata.labels", "metadata.annotations",
		"spec.nodeSelector", "spec.tolerations", "spec.schedulingGates", "spec.affinity.nodeAffinity")
	const words = "cannot change, apart from where a suspended Job's Pods are to run"
	resizable := template.gate("MutablePodResourcesForSuspendedJobs")
	rest.unless(resizable).fixedAs(words)
	rest.only(resizable).without("spec.containers.*.resources", "spec.initContainers.*.resources").fixedAs(words)
}
