package compat

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/internal/policy/config"
	"github.com/kubelore/kubelore/openapi"
)

// Apply marks the verdicts that the configuration accepts, lowers those that it rates lower, and returns the entries that
// match none. Entries for kinds that inScope denies belong to another comparison, and are not stale in this one.
func (pair *Comparison) Apply(c config.Config, verdicts []diff.Verdict, inScope func(kind string) bool) []diff.Stale {
	var stale []diff.Stale
	for _, entry := range c.Diff.Accept {
		used := false
		for i := range verdicts {
			if v := &verdicts[i]; v.Impact != diff.Compatible && accepts(entry, v.Change) {
				v.Accepted, used = entry.Reason, true
			}
		}
		if !used && inScope(entry.Kind) {
			subject := strings.Join(strings.Fields(entry.APIVersion+" "+entry.Kind+" "+entry.Path), " ")
			stale = append(stale, diff.Stale{File: c.File, Line: entry.Line, Subject: subject})
		}
	}
	acceptWithVersion(verdicts)
	alpha := regexp.MustCompile(`^v\d+alpha\d+$`)
	isStable := func(k *openapi.Kind) bool { return !alpha.MatchString(k.Version()) }
	for i := range verdicts {
		v := &verdicts[i]
		onlyAlpha := alpha.MatchString(path.Base(v.APIVersion))
		if onlyAlpha && (v.Type == diff.Storage || v.Type == diff.Install) { // These reach every version of the CRD.
			onlyAlpha = sibling(pair.After, v.NewKind, isStable) == nil
		}
		if onlyAlpha {
			lower(v, c.Diff.Alpha)
		}
		if fieldpath.Within(v.Path, ".status") {
			lower(v, c.Diff.Status)
		}
	}
	return stale
}

func accepts(entry config.Accept, c diff.Change) bool {
	return matchesName(entry.Kind, c.Kind) && (entry.APIVersion == "" || entry.APIVersion == c.APIVersion) &&
		(entry.Change == "" || entry.Change == c.Type) && (entry.Path == c.Path || matchesPath(entry.Pattern, c))
}

func matchesName(pattern, name string) bool {
	matched, _ := path.Match(pattern, name) // A pattern that is none matches nothing, and so shows as stale.
	return matched
}

// matchesPath lets a last ** stand for no name too, so that .spec.tls.** has the removal of .spec.tls.
func matchesPath(pattern fieldpath.Pattern, c diff.Change) bool {
	if pattern == nil || c.Path == "" {
		return false
	}
	names := []string{c.Kind}
	for _, step := range c.Steps {
		if step.Via == diff.Property {
			names = append(names, step.Name)
		}
	}
	return pattern.Matches(names) || pattern[len(pattern)-1] == "**" && pattern[:len(pattern)-1].Matches(names)
}

// acceptWithVersion hands the acceptance of a version's end on to the changes in its fields, which no report lists.
func acceptWithVersion(verdicts []diff.Verdict) {
	reasons := map[*openapi.Kind]string{}
	for _, v := range verdicts {
		if v.Type == diff.Served {
			reasons[v.NewKind] = v.Accepted
		}
	}
	for i := range verdicts {
		if v := &verdicts[i]; v.Unserved && v.Impact != diff.Compatible && v.Accepted == "" {
			v.Accepted = reasons[v.NewKind]
		}
	}
}

func lower(v *diff.Verdict, limit diff.Impact) {
	order := []diff.Impact{diff.Compatible, diff.Review, diff.Breaking}
	if limit == "" || v.Accepted != "" || slices.Index(order, v.Impact) <= slices.Index(order, limit) {
		return
	}
	if v.LoweredFrom == "" {
		v.LoweredFrom = v.Impact
	}
	v.Impact = limit
}
