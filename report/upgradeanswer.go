package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/phrase"
)

// upgradeAnswer is the sentences that open the report. The first is the verdict.
func upgradeAnswer(u *finding.Upgrade) []string {
	var fixable, stuck, applied, optional int
	for _, o := range u.Objects {
		switch editable := o.Fix != nil && o.Fix.Refused == ""; {
		case o.StaysBroken:
			stuck++
		case o.BlockedFrom != 0:
			fixable++
		case editable && !o.Fix.Applied:
			optional++
		}
		if o.Fix != nil && o.Fix.Applied {
			applied++
		}
	}
	early := objectsWith(u, func(i finding.Impact) bool { return isAhead(u, i) })
	from, _, _ := ends(u)
	lines := upgradeVerdict(u)
	say := func(n int, format string, args ...any) {
		if n > 0 {
			lines = append(lines, fmt.Sprintf(format, args...))
		}
	}
	say(applied, "Rewrote %s in %s.", phrase.Count(applied, "object"), phrase.Count(len(u.Written), "file"))
	if movesBoth(u) {
		say(early, "%s cannot go out on the releases that run now.", phrase.Count(early, "object"))
	} else {
		say(early, "%s cannot go out until you are past %s.", phrase.Count(early, "object"), from)
	}
	say(fixable, "--write fixes %s; --diff shows how.", phrase.Count(fixable, "blocking object"))
	say(optional, "--write would update %s that the upgrade does not break.", phrase.Count(optional, "object"))
	say(stuck, "%s must be fixed by hand.", phrase.Count(stuck, "blocking object"))
	faults := 0
	for _, i := range u.Existing {
		if i.Severity == finding.Error && !isAhead(u, i) {
			faults++
		}
	}
	if refusedAlready(u) == 0 {
		say(faults, "Set apart: %s that %s has already.", phrase.Count(faults, "error"), from)
	}
	return slices.Concat(lines, operatorAnswer(u))
}

// objectsWith counts the objects that have, from the start, a finding of some sort.
func objectsWith(u *finding.Upgrade, sort func(finding.Impact) bool) int {
	type key struct {
		file  string
		index int
		finding.Ref
	}
	objects := map[key]bool{}
	for _, i := range u.Existing {
		if sort(i) {
			objects[key{i.File, i.Index, i.Ref}] = true
		}
	}
	return len(objects)
}

// refusedAlready counts the objects with a fault that the upgrade neither causes nor ends.
func refusedAlready(u *finding.Upgrade) int {
	return objectsWith(u, func(i finding.Impact) bool { return i.Severity == finding.Error && holdsAtEnd(u, i.Finding) })
}

// gaps are sentences on what the verdict does not cover.
func gaps(u *finding.Upgrade) []string {
	lines := unseenLines(&u.Result)
	if n := u.Summary.Unchecked; n > 0 {
		lines = append(lines, phrase.Count(n, "object")+" could not be checked.")
	}
	if n := len(u.Unlisted); n > 0 {
		lines = append(lines, phrase.Count(n, "part")+" of the cluster could not be listed.")
	}
	onRequest := slices.DeleteFunc(slices.Clone(u.Skipped), func(s finding.Skip) bool { return s.Kind == "" })
	if n := len(onRequest); n > 0 {
		lines = append(lines, "--skip left out "+phrase.Count(n, "object")+".")
	}
	return lines
}

// upgradeVerdict is the first sentences: the verdict, and how far it holds.
func upgradeVerdict(u *finding.Upgrade) []string {
	objects, unread := phrase.Count(len(u.Objects), "object"), gaps(u)
	from, to, reachable := ends(u)
	var stuck, refused []string
	if n := len(u.Stuck); n > 0 {
		stuck = []string{phrase.Count(n, "Helm release") + " cannot be upgraded until the stored record is repaired."}
	}
	already := refusedAlready(u)
	if already > 0 {
		refused = []string{fmt.Sprintf("Set apart: %s that %s refuses, as %s does already.", phrase.Count(already, "object"), to, from)}
	}
	blockers := obstacleWords(u)
	if u.Blocking > 0 {
		verb := "block"
		if u.Blocking == 1 {
			verb = "blocks"
		}
		blockers = slices.Insert(blockers, 0, fmt.Sprintf("%d of %s %s the upgrade from %s", u.Blocking, objects, verb, from))
	}
	switch {
	case u.Ready && len(unread) > 0:
		return slices.Concat([]string{"Ready as far as was read: " + strings.Join(unread, " ")}, refused,
			[]string{fmt.Sprintf("Nothing in %s blocks the upgrade from %s to %s.", objects, from, to)})
	case u.Ready && already > 0:
		return []string{fmt.Sprintf("Ready for %s, apart from %s that it refuses, as %s does already: nothing in %s blocks the upgrade.",
			to, phrase.Count(already, "object"), from, objects)}
	case u.Ready:
		return []string{fmt.Sprintf("Ready for %s: nothing in %s blocks the upgrade from %s.", to, objects, from)}
	case len(blockers) == 0 && stuck != nil:
		return slices.Concat([]string{fmt.Sprintf("Not ready for %s: %s", to, stuck[0])}, unread, refused)
	case len(blockers) == 0:
		verdict := fmt.Sprintf("Not known to be ready for %s: nothing that was checked blocks the upgrade from %s.", to, from)
		return slices.Concat([]string{verdict}, unread, refused)
	}
	verdict := fmt.Sprintf("Not ready for %s: %s.", to, strings.Join(blockers, "; "))
	if isShort := u.OnlyOperators && u.Blocking > 0 || u.Reachable < u.To; isShort {
		verdict += fmt.Sprintf(" The furthest release without a change is %s.", reachable)
	}
	return slices.Concat([]string{verdict}, unread, stuck, refused)
}

// obstacleWords has a clause for each thing that blocks the upgrade and is no fault of an object.
func obstacleWords(u *finding.Upgrade) (clauses []string) {
	blocking := func(change string) []finding.Impact {
		return slices.DeleteFunc(impactsOf(u, change), func(i finding.Impact) bool { return !i.Blocks })
	}
	var unsupported []string
	for _, i := range blocking(finding.ChangeOperatorUnsupported) {
		unsupported = append(unsupported, i.Operator)
	}
	if len(unsupported) > 0 {
		clauses = append(clauses, listOnce(unsupported)+" would be unsupported")
	}
	for _, kind := range []struct{ change, noun, format string }{
		{finding.ChangeChartUnsupported, "chart", "%s cannot be installed there"},
		{finding.ChangeKubeletSkew, "node", "%s would be too far behind"},
		{finding.ChangeNoDrain, "budget", "%s would stop a drain"},
	} {
		if n := len(blocking(kind.change)); n > 0 {
			clauses = append(clauses, fmt.Sprintf(kind.format, phrase.Count(n, kind.noun)))
		}
	}
	return clauses
}
