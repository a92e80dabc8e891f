package builtin

import (
	"crypto/x509"
	"encoding/pem"
	"strings"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/internal/schema/since"
)

func namespace(v value) {
	for item := range v.Get("spec").Get("finalizers").Items() {
		if !isStandardFinalizer(item.Str()) {
			prefixedName(item)
		}
	}
}

func node(v value) {
	spec := v.Get("spec")
	var taints, families seen
	for taint := range spec.Get("taints").Items() {
		labelKey.required(taint.Get("key"))
		labelValue.optional(taint.Get("value"))
		requiredEnum(taint.Get("effect"), "NoSchedule", "PreferNoSchedule", "NoExecute")
		taints.uniqueBy(taint.Get("key").Str()+" "+taint.Get("effect").Str(), taint, "key and effect")
	}
	// Where the two disagree, the older single range wins.
	single, list := spec.Get("podCIDR"), spec.Get("podCIDRs")
	if !single.Empty() && (list.Len() == 0 || list.Node().Items[0].Str() != single.Str()) {
		ipRange(single, single.Str())
	} else {
		for item := range list.Items() {
			if block := ipRange(item, item.Str()); block != nil {
				families.uniqueBy(family(block.IP), item, "IP family")
			}
		}
	}
	for _, side := range []string{"capacity", "allocatable"} {
		for name, amount := range v.Get("status").Get(side).Entries() {
			resourceAmount(name, amount, isCounted(name))
		}
	}
}

func binding(v value) {
	enum(v.Get("target").Get("kind"), "Node")
	required(v.Get("target").Get("name"))
}

func lease(v value) {
	spec := v.Get("spec")
	atLeast(spec.Get("leaseDurationSeconds"), 1)
	notNegative(spec, "leaseTransitions")
	if strategy := spec.Get("strategy"); strategy.Set() && strategy.Str() != "OldestEmulationVersion" {
		prefixedName(strategy)
	} else if !strategy.Set() {
		mustBeEmpty(spec.Get("preferredHolder"), "without a strategy")
	}
}

func priorityClass(v value) {
	enumIfSet(v.Get("preemptionPolicy"), "PreemptLowerPriority", "Never")
	name, at := generatedName(v.Get("metadata"))
	level := v.Get("value")
	if !strings.HasPrefix(name, "system-") {
		between(level, -1<<31, 1_000_000_000)
		return
	}
	own := (name == "system-cluster-critical" && level.Int() == 2_000_000_000) ||
		(name == "system-node-critical" && level.Int() == 2_000_001_000)
	if !own || v.Get("globalDefault").True() {
		at.Report(rule.InvalidName, "is %s, but names that start with system- are reserved", at)
	}
}

func runtimeClass(v value) {
	handler := v.Get("handler")
	if strings.Contains(apiVersion(v), "alpha") {
		v = v.Get("spec")
		handler = v.Get("runtimeHandler")
	}
	dnsLabel.required(handler)
	resourceList(v.Get("overhead").Get("podFixed"))
	scheduling := v.Get("scheduling")
	labels(scheduling.Get("nodeSelector"))
	for key, entry := range scheduling.Get("nodeSelector").Entries() {
		deprecatedNodeLabel(entry.Key(), key)
	}
	tolerations(scheduling.Get("tolerations"))
	var all seen
	for t := range scheduling.Get("tolerations").Items() {
		parts := []string{t.Get("key").Str(), t.Get("operator").Str(), t.Get("value").Str(), t.Get("effect").Str()}
		all.uniqueBy(strings.Join(parts, " "), t, "key, value and effect")
	}
}

func event(v value) {
	about, controller, note := v.Get("regarding"), v.Get("reportingController"), v.Get("note")
	if apiVersion(v) == "v1" {
		about, controller, note = v.Get("involvedObject"), v.Get("reportingComponent"), v.Get("message")
	}
	own, theirs := v.Get("metadata").Get("namespace").Str(), about.Get("namespace")
	timed := v.Get("eventTime").Set()
	// Without a namespace of its own, the event goes wherever kubectl's context says.
	unplaced := theirs.Empty() && own != "default" && (!timed || own != "kube-system")
	elsewhere := !timed && !theirs.Empty() && theirs.Str() != own
	if own != "" && (unplaced || elsewhere) {
		theirs.Report(rule.InvalidValue, "must be the event's own namespace, %s", own)
	}
	if timed {
		if own == "default" && theirs.Empty() {
			theirs.Before(since.EventNamespaceRelaxed).Report(rule.MissingField,
				"is required unless the event is in kube-system")
		}
		qualifiedName.required(controller)
		for _, name := range []string{"reportingInstance", "action", "reason"} {
			required(v.Get(name))
			maxLength(v.Get(name), 128)
		}
		maxLength(note, 1024)
	}
	if apiVersion(v) != "events.k8s.io/v1" {
		return
	}
	present(v.Get("eventTime"))
	requiredEnum(v.Get("type"), "Normal", "Warning")
	if series := v.Get("series"); series.Set() && present(series.Get("count")) {
		atLeast(series.Get("count"), 2)
		present(series.Get("lastObservedTime"))
	}
	for name, old := range v.Fields() {
		given := old.Int() != 0 || old.Str() != "" || old.Get("component").Str() != "" || old.Get("host").Str() != ""
		if strings.HasPrefix(name, "deprecated") && given {
			forbidden(old, "in a new event")
		}
	}
}

func certificateSigningRequest(v value) {
	spec := v.Get("spec")
	if request := spec.Get("request"); required(request) && !isSigningRequest(decoded(request)) {
		request.Report(rule.InvalidValue, "must be a signed PEM certificate request, in base64")
	}
	atLeast(spec.Get("expirationSeconds"), 600)
	for _, name := range []string{"username", "uid", "groups", "extra"} {
		if claimed := spec.Get(name); !claimed.Empty() {
			claimed.Report(rule.IgnoredField, "is replaced with that of whoever creates the request")
		}
	}
	signer, usages := spec.Get("signerName"), spec.Get("usages")
	if isBeta(v) {
		if signer.Set() {
			signerName(signer)
		}
		if usages.Set() {
			required(usages)
		}
		return
	}
	signerName(signer)
	if signer.Str() == "kubernetes.io/legacy-unknown" {
		signer.Report(rule.InvalidValue, "may not be the legacy signer in v1")
	}
	required(usages)
	uniqueItems(usages)
	for usage := range usages.Items() {
		catalogEnumOf(usage, "certificates.v1.CertificateSigningRequestSpec", "usages")
	}
}

func isSigningRequest(text []byte) bool {
	block, _ := pem.Decode(text)
	if block == nil || block.Type != "CERTIFICATE REQUEST" {
		return false
	}
	request, err := x509.ParseCertificateRequest(block.Bytes)
	return err == nil && request.CheckSignature() == nil
}

func signerName(v value) {
	domain, path, _ := strings.Cut(v.Str(), "/")
	valid := plainDNSName(domain) && strings.Contains(domain, ".") && len(v.Str()) <= 571
	for part := range strings.SplitSeq(path, ".") {
		valid = valid && dnsName.fits(part)
	}
	if required(v) && !valid {
		v.Report(rule.InvalidName, "is %s, but must be a domain and a name, like example.com/signer", v)
	}
}
