package builtin

import (
	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/schema/since"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// controller checks what the controllers of long-running pods share.
func controller(object value) (spec value) {
	spec = object.Get("spec")
	template := spec.Get("template")
	if !present(spec) {
		return spec
	}
	notNegative(spec, "replicas", "minReadySeconds")
	controllerSelector(spec)
	if present(template) {
		podTemplate(template)
		longRunning(template.Get("spec"))
		sharedDisks(spec)
	}
	return spec
}

// sharedDisks refuses a writable GCE disk in pods that run on several nodes.
func sharedDisks(spec value) {
	if spec.Get("replicas").Int() <= 1 && spec.Judge().Kind != "DaemonSet" {
		return
	}
	for volume := range spec.Get("template").Get("spec").Get("volumes").Items() {
		if disk := volume.Get("gcePersistentDisk"); disk.Set() && !disk.Get("readOnly").True() {
			disk.Unless(disk.Gate("SkipReadOnlyValidationGCE")).Report(rule.ConflictingFields,
				"must be readOnly when several pods share it")
		}
	}
}

func controllerSelector(spec value) {
	v, podLabels := spec.Get("selector"), spec.Get("template").Get("metadata").Get("labels")
	version := apiVersion(spec)
	if !v.Set() && !podLabels.Empty() && (version == "extensions/v1beta1" || version == "apps/v1beta1") {
		return // These default it to the template's labels.
	}
	if !present(v) {
		return
	}
	if spec.Judge().Kind == "DaemonSet" {
		selector(v)
	} else {
		selectorFrom(v, 0)
	}
	if selectsAll(v) && v.Readable() {
		v.Report(rule.InvalidSelector, "must not be empty, since it would select every pod")
	}
	matchesTemplate(v, podLabels)
}

func longRunning(podSpec value) {
	if policy := podSpec.Get("restartPolicy"); policy.Str() == "Never" || policy.Str() == "OnFailure" {
		policy.Report(rule.InvalidEnum, "is %s, but must be Always in a %s", policy, podSpec.Judge().Kind)
	}
	forbidden(podSpec.Get("activeDeadlineSeconds"), "in a "+podSpec.Judge().Kind)
}

func replicaSet(v value) {
	controller(v)
	hostnameAdvice(v)
}

func deployment(v value) {
	spec := controller(v)
	hostnameAdvice(v)
	notNegative(spec, "revisionHistoryLimit", "progressDeadlineSeconds")
	notNegative(spec.Get("rollbackTo"), "revision")
	deadline, ready := intOr(spec.Get("progressDeadlineSeconds"), 600), spec.Get("minReadySeconds")
	if !spec.Get("progressDeadlineSeconds").Set() && apiVersion(v) == "extensions/v1beta1" {
		deadline = 1<<31 - 1
	}
	if at := spec.Get("progressDeadlineSeconds"); deadline >= 0 && deadline <= ready.Int() && at.Readable() {
		if !at.Set() {
			at = ready
		}
		at.ReportSentence(rule.OutOfRange,
			"progressDeadlineSeconds (%d) must be more than minReadySeconds (%d)", deadline, ready.Int())
	}
	strategy := spec.Get("strategy")
	rolling := strategy.Get("rollingUpdate")
	enum(strategy.Get("type"), "RollingUpdate", "Recreate")
	if strategy.Get("type").Str() == "Recreate" {
		forbidden(rolling, "when the strategy's type is Recreate")
		return
	}
	unavailable, surge := rolling.Get("maxUnavailable"), rolling.Get("maxSurge")
	down, up := countOrPercent(unavailable, true), countOrPercent(surge, false)
	if down == 0 && up == 0 && unavailable.Set() && surge.Set() && surge.Readable() {
		unavailable.Report(rule.ConflictingFields, "and maxSurge may not both be 0, or no pod could ever be replaced")
	}
}

func daemonSet(v value) {
	spec := controller(v)
	notNegative(spec, "revisionHistoryLimit", "templateGeneration")
	strategy := spec.Get("updateStrategy")
	enum(strategy.Get("type"), "RollingUpdate", "OnDelete")
	fallback := "RollingUpdate"
	if apiVersion(v) == "extensions/v1beta1" {
		fallback = "OnDelete"
	}
	rolling := strategy.Get("rollingUpdate")
	if orDefault(strategy.Get("type"), fallback) != "RollingUpdate" || !rolling.Set() {
		return
	}
	unavailable, surge := rolling.Get("maxUnavailable"), rolling.Get("maxSurge")
	down, up := countOrPercent(unavailable, true), countOrPercent(surge, true)
	if !unavailable.Set() {
		down = 1
	}
	surging := surge.SeenIn()
	if up == 0 && surge.Readable() {
		surging = 0
	}
	if down == 0 {
		unavailable.Unless(surging).Report(rule.ConflictingFields, "may be 0 only with a maxSurge above 0, from 1.22")
	} else if up > 0 && unavailable.Readable() {
		surge.Report(rule.ConflictingFields, "may be above 0 only when maxUnavailable, which defaults to 1, is 0")
	}
}

func statefulSet(v value) {
	spec := v.Get("spec")
	if !present(spec) {
		return
	}
	notNegative(spec, "replicas", "minReadySeconds")
	notNegative(spec.Get("ordinals"), "start")
	revisionLabel(v.Get("metadata").Get("name"))
	if limit := spec.Get("revisionHistoryLimit"); limit.Int() < 0 {
		limit.Report(rule.SuspiciousValue, "is negative, so every revision is kept")
	}
	controllerSelector(spec)
	enum(spec.Get("podManagementPolicy"), "OrderedReady", "Parallel")
	for _, policy := range spec.Get("persistentVolumeClaimRetentionPolicy").Fields() {
		enum(policy, "Retain", "Delete")
	}
	dnsLabel.optional(spec.Get("serviceName").From(since.ServiceNameChecked))
	statefulSetStrategy(spec.Get("updateStrategy"))

	template, claims := spec.Get("template"), spec.Get("volumeClaimTemplates")
	longRunning(template.Get("spec"))
	// Until 1.34 servers left the pod spec and the claims unchecked, and the pods then failed to be created.
	metadata := template.Get("metadata")
	labelsAndAnnotations(metadata)
	p := pod{spec: template.Get("spec"), claims: claims}
	p.annotations(metadata.Get("annotations"))
	j := v.Judge()
	j.Unvalidated = ^catalog.From(since.StatefulSetPodsChecked)
	p.check()
	for claim := range claims.Items() {
		dnsLabel.required(claim.Get("metadata").Get("name"))
		claimSpec(claim.Get("spec"))
	}
	j.Unvalidated = 0
}

func statefulSetStrategy(strategy value) {
	kind, rolling := strategy.Get("type"), strategy.Get("rollingUpdate")
	if kind.Str() == "Recreate" {
		kind.NeedsGate("StatefulSetRecreateStrategy", "is Recreate")
		return
	}
	enum(kind, "RollingUpdate", "OnDelete")
	if kind.Str() == "OnDelete" || (kind.Empty() && apiVersion(strategy) == "apps/v1beta1") {
		forbidden(rolling, "when the strategy's type is OnDelete")
		return
	}
	if kind.Empty() {
		rolling = rolling.From(since.RollingUpdateKept) // Before, the default type brought its own rollingUpdate.
	}
	notNegative(rolling, "partition")
	if unavailable := rolling.Get("maxUnavailable"); unavailable.Set() && countOrPercent(unavailable, true) == 0 {
		unavailable.Report(rule.OutOfRange, "must be more than 0")
	}
}

func replicationController(v value) {
	spec := v.Get("spec")
	template := spec.Get("template")
	notNegative(spec, "replicas", "minReadySeconds")
	hostnameAdvice(v)
	if !present(template) {
		return
	}
	podLabels := template.Get("metadata").Get("labels")
	if wanted := spec.Get("selector"); !wanted.Empty() {
		hasLabels(wanted, podLabels)
	} else if podLabels.Empty() {
		requiredWhen(wanted, "when the template has no labels")
	}
	podTemplate(template)
	longRunning(template.Get("spec"))
	sharedDisks(spec)
}

func controllerRevision(v value) {
	if data := v.Get("data"); present(data) && !data.Node().Is(tree.Map) {
		data.From(since.RevisionDataIsMap).Report(rule.WrongType, "must be a map")
	}
	notNegative(v, "revision")
}
