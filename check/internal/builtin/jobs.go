package builtin

import (
	"strconv"
	"strings"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/internal/schema/since"
)

const manyCompletions = 100_000

func job(v value) {
	spec := v.Get("spec")
	if !present(spec) {
		return
	}
	jobSpec(spec)
	name, at := generatedName(v.Get("metadata"))
	podLabels, chosen := spec.Get("template").Get("metadata").Get("labels"), spec.Get("selector")
	if spec.Get("manualSelector").True() {
		if presentWhen(chosen, "when manualSelector is true") {
			selectorFrom(chosen, 0)
			matchesTemplate(chosen, podLabels)
		}
	} else {
		if len(name) > 63 {
			at.Report(rule.InvalidName,
				"has %d characters, but a Job's name becomes a label value and may have at most 63", len(name))
		}
		generatedSelector(chosen, podLabels, name)
	}
	if mode, count := spec.Get("completionMode"), spec.Get("completions").Int(); mode.Str() == "Indexed" && count > 0 {
		if host := name + "-" + strconv.FormatInt(count-1, 10); !dnsLabel.fits(host) {
			at.Only(mode.SeenIn()).From(since.IndexedHostNameChecked).Report(rule.InvalidName,
				"gives the last pod of this indexed Job the host name %s, which is not a DNS label", host)
		}
	}
	hostnameAdvice(v)
}

// generatedSelector refuses what would clash with the labels that the server makes from a Job's name and new UID.
func generatedSelector(chosen, podLabels value, name string) {
	for key, label := range podLabels.Entries() {
		short, prefixed := strings.CutPrefix(key, "batch.kubernetes.io/")
		if prefixed {
			label = label.From(since.PrefixedJobLabels)
		}
		if short == "controller-uid" || (short == "job-name" && label.Str() != name) {
			label.Report(rule.ConflictingFields, "is set by the server; remove it, or set manualSelector")
		}
	}
	selectorFrom(chosen, 0)
	for key, label := range chosen.Get("matchLabels").Entries() {
		if strings.TrimPrefix(key, "batch.kubernetes.io/") != "job-name" || label.Str() != name {
			label.Report(rule.ConflictingFields,
				"is not allowed unless manualSelector is true: the server makes a Job's selector")
		}
	}
	for e := range chosen.Get("matchExpressions").Items() {
		if operator := e.Get("operator").Str(); operator == "In" || operator == "Exists" {
			key := strings.TrimPrefix(e.Get("key").Str(), "batch.kubernetes.io/")
			if key != "job-name" && key != "controller-uid" {
				e.Report(rule.ConflictingFields,
					"is not allowed unless manualSelector is true: the server makes a Job's selector")
			}
		} else if label := podLabels.Entry(e.Get("key").Str()); label.Set() &&
			(operator == "DoesNotExist" || contains(e.Get("values"), label.Str())) {
			e.Report(rule.SelectorMismatch, "is not met by the labels of the pod template")
		}
	}
}

func jobSpec(spec value) {
	notNegative(spec, "parallelism", "completions", "activeDeadlineSeconds", "backoffLimit", "ttlSecondsAfterFinished",
		"backoffLimitPerIndex", "maxFailedIndexes")
	enumIfSet(spec.Get("completionMode"), "NonIndexed", "Indexed")
	indexedJob(spec)
	if manager := spec.Get("managedBy"); manager.Set() {
		domainPath(manager)
		maxLength(manager, 63)
	}
	template, failures := spec.Get("template"), spec.Get("podFailurePolicy")
	if present(template) {
		podTemplate(template)
	}
	restart := template.Get("spec").Get("restartPolicy")
	if template.Get("spec").Set() && (restart.Empty() || restart.Str() == "Always") {
		restart.Report(rule.InvalidEnum, "must be OnFailure or Never in a Job; the default, Always, is not allowed")
	}
	replacement := spec.Get("podReplacementPolicy")
	enumIfSet(replacement, "TerminatingOrFailed", "Failed")
	if failures.Set() {
		podFailurePolicy(failures, spec)
		if restart.Str() == "OnFailure" {
			restart.Only(failures.SeenIn()).Report(rule.ConflictingFields,
				"must be Never in a Job with a podFailurePolicy")
		}
		if replacement.Str() == "TerminatingOrFailed" {
			replacement.Only(failures.SeenIn()).Report(rule.ConflictingFields,
				"must be Failed in a Job with a podFailurePolicy")
		}
	}
}

func indexedJob(spec value) {
	mode, completions := spec.Get("completionMode"), spec.Get("completions")
	perIndex, maxFailed := spec.Get("backoffLimitPerIndex"), spec.Get("maxFailedIndexes")
	if maxFailed.Set() {
		presentWhen(perIndex.Only(maxFailed.SeenIn()), "with maxFailedIndexes")
	}
	if mode.Str() != "Indexed" {
		for _, name := range []string{"backoffLimitPerIndex", "maxFailedIndexes", "successPolicy"} {
			forbidden(spec.Get(name), "unless completionMode is Indexed")
		}
		return
	}
	count := completions.Int()
	// A Job with neither completions nor parallelism gets 1 of each. A CronJob's template does not.
	if spec.Judge().Kind == "Job" && !completions.Set() && !spec.Get("parallelism").Set() {
		count = 1
	} else {
		presentWhen(completions.Only(mode.SeenIn()), "when completionMode is Indexed")
	}
	between(spec.Get("parallelism").Only(mode.SeenIn()), 0, manyCompletions)
	between(maxFailed, 0, min(count, manyCompletions))
	if count > manyCompletions && perIndex.Set() {
		presentWhen(maxFailed.Only(perIndex.SeenIn()), "with backoffLimitPerIndex and over 100000 completions")
		between(maxFailed, 0, 10_000)
		between(spec.Get("parallelism").Only(perIndex.SeenIn()), 0, 10_000)
	}
	if policy := spec.Get("successPolicy"); policy.Set() && required(policy.Get("rules")) {
		maxItems(policy.Get("rules"), 20)
		for r := range policy.Get("rules").Items() {
			successRule(r, count)
		}
	}
}

func successRule(r value, completions int64) {
	indexes, count := r.Get("succeededIndexes"), r.Get("succeededCount")
	if !indexes.Set() && !count.Set() {
		r.Report(rule.MissingField, "needs succeededIndexes or succeededCount")
	}
	most := completions
	if indexes.Set() {
		var ok bool
		if most, ok = countIndexes(indexes.Str(), completions); !ok {
			indexes.Report(rule.InvalidValue,
				"is %s, but must list rising indexes below completions, like 0,2-4", indexes)
			return
		}
	}
	between(count, 0, most)
}

func countIndexes(text string, completions int64) (total int64, ok bool) {
	previous := int64(-1)
	for span := range strings.SplitSeq(text, ",") {
		from, to, isRange := strings.Cut(span, "-")
		if !isRange {
			to = from
		}
		first, firstErr := strconv.ParseInt(from, 10, 32)
		last, lastErr := strconv.ParseInt(to, 10, 32)
		if firstErr != nil || lastErr != nil || first <= previous || last >= completions || (isRange && last <= first) {
			return 0, text == ""
		}
		total, previous = total+last-first+1, last
	}
	return total, true
}

func podFailurePolicy(policy, spec value) {
	maxItems(policy.Get("rules"), 20)
	for r := range policy.Get("rules").Items() {
		action := r.Get("action")
		requiredEnum(action, "FailJob", "FailIndex", "Ignore", "Count")
		if action.Str() == "FailIndex" {
			action.NeedsRelease(since.FailIndex, "is FailIndex")
			presentWhen(spec.Get("backoffLimitPerIndex").Only(action.SeenIn()).From(since.FailIndexNeedsLimit),
				"for the action FailIndex")
		}
		codes, conditions := r.Get("onExitCodes"), r.Get("onPodConditions")
		if codes.Set() == !conditions.Empty() {
			r.Report(rule.ConflictingFields, "needs exactly one of onExitCodes and onPodConditions")
		}
		maxItems(conditions, 20)
		for condition := range conditions.Items() {
			qualifiedName.required(condition.Get("type"))
			enum(condition.Get("status"), "True", "False", "Unknown")
		}
		if codes.Set() {
			exitCodes(codes, &pod{spec: spec.Get("template").Get("spec")})
		}
	}
}

func exitCodes(v value, p *pod) {
	requiredEnum(v.Get("operator"), "In", "NotIn")
	if name := v.Get("containerName"); name.Set() && !p.containerNamed(name.Str()).Set() {
		name.Report(rule.InvalidValue, "is %s, which is not a container of the pod", name)
	}
	values := v.Get("values")
	required(values)
	maxItems(values, 255)
	var codes []int64
	for code := range values.Items() {
		if len(codes) > 0 && code.Int() <= codes[len(codes)-1] {
			code.Report(rule.InvalidValue, "is %s, but the codes must rise, with none repeated", code)
		}
		codes = append(codes, code.Int())
		if code.Int() == 0 && v.Get("operator").Str() == "In" {
			code.Report(rule.InvalidValue, "may not be 0 for the operator In")
		}
	}
}

func cronJob(v value) {
	if name, at := generatedName(v.Get("metadata")); len(name) > 52 {
		at.Report(rule.InvalidName, "has %d characters, but a CronJob's name may have at most 52, to leave room for its Jobs' endings", len(name))
	} else {
		hostnameAdvice(v)
	}
	spec := v.Get("spec")
	if !present(spec) {
		return
	}
	schedule(spec.Get("schedule"), spec.Get("timeZone"))
	notNegative(spec, "startingDeadlineSeconds", "successfulJobsHistoryLimit", "failedJobsHistoryLimit")
	enum(spec.Get("concurrencyPolicy"), "Allow", "Forbid", "Replace")
	template := spec.Get("jobTemplate").Get("spec")
	if !present(template) {
		return
	}
	jobSpec(template)
	forbidden(template.Get("selector"), "in a CronJob: each Job gets its own")
	if manual := template.Get("manualSelector"); manual.True() {
		forbidden(manual, "in a CronJob")
	}
}
