package check

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/kubelore/kubelore/check/internal/judge"
	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/suggest"
	"github.com/kubelore/kubelore/internal/schema/catalog"
)

func typeField(j *judge.Judge, name string) judge.Value { return j.TypeField(name) }

// judgeAPI reports where an API is missing or deprecated, and returns the releases that serve it.
func judgeAPI(j *judge.Judge, a *catalog.API) finding.Releases {
	served, deprecated := j.Served(a), j.Catalog.Deprecated(a)
	unserved := j.Catalog.All &^ served
	j.Rejected |= unserved
	if j.Targets&(unserved|deprecated) == 0 {
		return served
	}
	at, name := typeField(j, "apiVersion"), a.APIVersion+" "+a.Kind
	// An API that used to be on counts as removed from the release that turned it off.
	gone := a.Present().Newest() + 1
	if a.On != 0 {
		gone = a.On.Newest() + 1
	}
	removed, tooNew := unserved&catalog.From(gone), unserved&^catalog.From(a.Present().Oldest())
	f := at.Only(removed).ReportSentence(rule.APIRemoved, "%s was removed in %s", name, gone)
	if f != nil {
		f.Message += replacement(j, a, f.In)
	}
	f = at.Only(tooNew).ReportSentence(rule.APITooNew, "%s needs Kubernetes %s or later", name, a.Present().Oldest())
	if f != nil {
		f.Gist = f.Message
		f.Message += alternative(j, a, f.In)
	}
	f = at.Only(unserved&^removed&^tooNew).ReportSentence(rule.APIDisabled, "%s is off by default", name)
	if f != nil {
		if a.On&f.In != 0 {
			f.Message = name + " is switched off"
		}
		f.Message += alternative(j, a, f.In)
		f.Explain("If your cluster has it on, say so with --runtime-config %s=true%s.",
			a.APIVersion, gateFlag(j, a, f.In))
	}
	f = at.Only(served&deprecated).ReportSentence(rule.APIDeprecated,
		"%s is deprecated since %s", name, deprecated.Oldest())
	if f != nil {
		if j.Catalog.All.Has(gone) {
			f.Message += " and is removed in " + gone.String()
		}
		f.Message += replacement(j, a, f.In)
	}
	return served
}

func gateFlag(j *judge.Judge, a *catalog.API, in finding.Releases) string {
	if gate := catalog.APIGate(a); gate != "" && in&^j.Gate(gate).On != 0 {
		return " --feature-gates " + gate + "=true"
	}
	return ""
}

func replacement(j *judge.Judge, a *catalog.API, in finding.Releases) string {
	next := j.Catalog.Replacement(a, in)
	switch {
	case next == nil && a.Kind == "PodSecurityPolicy":
		return "; use Pod Security Admission or an admission policy"
	case next == nil:
		return "; no successor is known"
	}
	advice := "; use " + next.APIVersion
	if next.Kind != a.Kind {
		advice += " " + next.Kind
	}
	if in&^next.On != 0 && next.On != 0 {
		advice += fmt.Sprintf(" (served by %s)", next.On)
	}
	return advice
}

// alternative names another version of the kind that the releases do serve.
func alternative(j *judge.Judge, a *catalog.API, in finding.Releases) string {
	for _, need := range []finding.Releases{in, in.Newest().Set()} {
		var best *catalog.API
		for _, other := range j.Catalog.APIs {
			if other.Kind == a.Kind && other != a && j.Served(other)&need == need &&
				(best == nil || other.On.Oldest() > best.On.Oldest()) {
				best = other
			}
		}
		if best != nil {
			return fmt.Sprintf("; in %s use %s", need, best.APIVersion)
		}
	}
	return ""
}

// judgeMisspelt reports an API that is not in the catalog but cannot be a custom one either.
func judgeMisspelt(j *judge.Judge) bool {
	group, _ := catalog.SplitAPIVersion(j.APIVersion)
	var kindsOfGroup, versionsOfKind []string
	for _, a := range j.Catalog.APIs {
		if g, _ := a.GroupVersion(); g == group {
			kindsOfGroup = append(kindsOfGroup, a.Kind)
		}
		if a.Kind == j.Kind && j.Served(a)&j.Targets != 0 {
			versionsOfKind = append(versionsOfKind, a.APIVersion)
		}
	}
	nearVersion := suggest.Closest(j.APIVersion, versionsOfKind)
	// A CRD's group has a dot. Some distributions serve kinds of their own, like Route, under a bare v1.
	if strings.Contains(group, ".") && len(kindsOfGroup) == 0 && !suggest.IsSlip(j.APIVersion, nearVersion) {
		return false
	}
	nearKind := suggest.Closest(j.Kind, kindsOfGroup)
	if nearKind == "" {
		var kinds []string
		for _, a := range j.Catalog.APIs {
			kinds = append(kinds, a.Kind)
		}
		nearKind = suggest.Closest(j.Kind, kinds)
	}
	switch {
	case len(versionsOfKind) > 0:
		if nearVersion == "" {
			nearVersion = strings.Join(versionsOfKind, " or ")
		}
		typeField(j, "apiVersion").ReportSentence(rule.APIUnknown,
			"no release has %s in %s", j.Kind, j.APIVersion).Suggest(nearVersion)
	case nearKind != "" && nearKind != j.Kind:
		typeField(j, "kind").ReportSentence(rule.APIUnknown,
			"no release has the kind %s in %s", j.Kind, j.APIVersion).Suggest(nearKind)
	case nearKind == "" && strings.Contains(group, "."):
		return false // An approved CRD may share a built-in group.
	default:
		typeField(j, "kind").ReportSentence(rule.APIUnknown, "no release has the kind %s in %s", j.Kind, j.APIVersion)
	}
	return true
}

// judgeProvenance looks at what an exported object says of the API version in which it was written.
func judgeProvenance(j *judge.Judge, a *catalog.API) {
	metadata := j.Object().Get("metadata")
	warn := func(at judge.Value, apiVersion, evidence string) {
		old := j.Catalog.API(apiVersion, a.Kind)
		if old == nil || old == a {
			return
		}
		gone := catalog.From(old.Present().Oldest()) &^ j.Served(old)
		fate := "deprecated"
		if gone&old.On == 0 && old.On != 0 && gone&j.Catalog.All != 0 {
			fate = "removed in " + (old.On.Newest() + 1).String()
		}
		at = at.Only(gone | j.Catalog.Deprecated(old))
		fault := at.ReportSentence(rule.AppliedWithOldAPI,
			"this %s was last written as %s, which is %s", a.Kind, apiVersion, fate)
		fault.Explain("Evidence: %s. Update the manifest or chart that it came from.", evidence)
	}
	if applied := metadata.Get("annotations").Get("kubectl.kubernetes.io/last-applied-configuration"); applied.Set() {
		var sent struct {
			APIVersion string `json:"apiVersion"`
		}
		if json.Unmarshal([]byte(applied.Str()), &sent) == nil {
			warn(applied.Key(), sent.APIVersion, "its last-applied annotation")
			return
		}
	}
	for entry := range metadata.Get("managedFields").Items() {
		// The control plane moves to new versions by itself.
		manager := entry.Get("manager").Str()
		if entry.Get("subresource").Empty() && !strings.HasPrefix(manager, "kube-") {
			warn(entry.Get("apiVersion"), entry.Get("apiVersion").Str(),
				fmt.Sprintf("the managedFields entry of %q", manager))
		}
	}
}
