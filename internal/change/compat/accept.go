package compat

import (
	"strings"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/internal/policy/config"
)

// Accept marks the verdicts that the configuration accepts, and returns the entries that match none.
// Entries for kinds that inScope denies belong to another comparison, and are not stale in this one.
func Accept(verdicts []diff.Verdict, c config.Config, inScope func(kind string) bool) []diff.Stale {
	var stale []diff.Stale
	for _, entry := range c.Diff.Accept {
		used := false
		for i := range verdicts {
			v := &verdicts[i]
			if v.Impact != diff.Compatible && v.Kind == entry.Kind && v.Path == entry.Path &&
				(entry.APIVersion == "" || entry.APIVersion == v.APIVersion) && (entry.Change == "" || entry.Change == v.Type) {
				v.Accepted, used = entry.Reason, true
			}
		}
		if !used && inScope(entry.Kind) {
			subject := strings.Join(strings.Fields(entry.APIVersion+" "+entry.Kind+" "+entry.Path), " ")
			stale = append(stale, diff.Stale{File: c.File, Line: entry.Line, Subject: subject})
		}
	}
	return stale
}
