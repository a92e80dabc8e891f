package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/openapi"
)

// digest states an annotation of which a side has only the digest.
func (l *list) digest(keyword string, before, after uint32) {
	l.opaque(Annotation, keyword, spellDigest(before), spellDigest(after))
}

func spellDigest(digest uint32) string {
	if digest == 0 {
		return ""
	}
	return fmt.Sprintf("digest:%08x", digest)
}

// ruleDigests is rules for sides of which one has only digests, and pairs them in the same way.
func (l *list) ruleDigests(before, after openapi.Digests) {
	const keyword = "x-kubernetes-validations"
	gone, fresh := slices.Clone(before.Rules), slices.Clone(after.Rules)
	// Either side may be the one that knows what a rule states.
	stated := func(r openapi.RuleDigest) string {
		return cmp.Or(strings.Join(after.Sentences(r.Rule), "; "), strings.Join(before.Sentences(r.Rule), "; "))
	}
	add := func(old, r, message string, about openapi.RuleDigest) {
		if stated(about) != "" {
			message += ": " + stated(about)
		}
		l.add(Rule, keyword, old, r, message)
	}
	pair := func(matches func(old, r openapi.RuleDigest) bool, state func(old, r openapi.RuleDigest)) {
		fresh = slices.DeleteFunc(fresh, func(r openapi.RuleDigest) bool {
			i := slices.IndexFunc(gone, func(old openapi.RuleDigest) bool { return matches(old, r) })
			if i >= 0 {
				state(gone[i], r)
				gone = slices.Delete(gone, i, i+1)
			}
			return i >= 0
		})
	}
	pair(func(old, r openapi.RuleDigest) bool { return old == r }, func(_, _ openapi.RuleDigest) {})
	pair(func(old, r openapi.RuleDigest) bool { return old.Rule == r.Rule }, func(old, r openapi.RuleDigest) {
		l.add(Annotation, keyword, spellDigest(old.Rule), spellDigest(r.Rule), "the message of a rule changed")
	})
	pair(func(old, r openapi.RuleDigest) bool { return old.Message == r.Message && r.Message != 0 }, func(old, r openapi.RuleDigest) {
		add(spellDigest(old.Rule), spellDigest(r.Rule), "a rule changed", r)
	})
	for _, r := range fresh {
		add("", spellDigest(r.Rule), "new rule", r)
	}
	for _, r := range gone {
		add(spellDigest(r.Rule), "", "rule dropped", r)
	}
}
