package check

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/check/internal/admission"
	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/internal/object"
)

// More reasons for which an object was not judged among the others.
const (
	needsWholeObject admission.Unknown = "the object's schema and all its values"
	needsOneSetting  admission.Unknown = "to know which of several Namespaces or policies of one name holds, or all its values"
	needsCompiling   admission.Unknown = "a policy that compiles"
)

// notRun counts objects by the reason.
type notRun map[admission.Unknown]int

func (n notRun) add(reason admission.Unknown, objects int) {
	if objects > 0 {
		n[reason] += objects
	}
}

// reportUnadmitted adds to the run's one note on rules that were not run, or makes it.
func (r *run) reportUnadmitted() {
	var reasons []string
	for _, reason := range slices.Sorted(maps.Keys(r.notRun)) {
		reasons = append(reasons, fmt.Sprintf("%d, for which they need %s", r.notRun[reason], reason))
	}
	if reasons == nil {
		return
	}
	message := "objects on which admission or checks across objects were not run in full: " + strings.Join(reasons, "; ")
	if i := slices.IndexFunc(r.findings, func(p placed) bool { return p.finding.Rule == rule.RuleNotRun.ID }); i >= 0 {
		r.findings[i].finding.Message += "; " + message
		return
	}
	place := r.subjects[0].Home
	if i := slices.IndexFunc(r.settings, func(s *setting) bool { return s.kind == bindingKind && !s.deployed }); i >= 0 {
		place = r.settings[i].object.Home
	}
	f := r.findingAt(&source{}, object.Place{File: place.File}, rule.RuleNotRun, 0)
	f.Message = message
	if r.isKept(&f) {
		r.findings = append(r.findings, placed{finding: &f})
	}
}
