package diff

import (
	"fmt"
	"slices"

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
func (l *list) ruleDigests(before, after []openapi.RuleDigest) {
	const keyword = "x-kubernetes-validations"
	gone, fresh := slices.Clone(before), slices.Clone(after)
	pair := func(matches func(old, r openapi.RuleDigest) bool, state func(old, r string)) {
		fresh = slices.DeleteFunc(fresh, func(r openapi.RuleDigest) bool {
			i := slices.IndexFunc(gone, func(old openapi.RuleDigest) bool { return matches(old, r) })
			if i >= 0 {
				state(spellDigest(gone[i].Rule), spellDigest(r.Rule))
				gone = slices.Delete(gone, i, i+1)
			}
			return i >= 0
		})
	}
	pair(func(old, r openapi.RuleDigest) bool { return old == r }, func(_, _ string) {})
	pair(func(old, r openapi.RuleDigest) bool { return old.Rule == r.Rule }, func(old, r string) {
		l.add(Annotation, keyword, old, r, "the message of a rule changed")
	})
	pair(func(old, r openapi.RuleDigest) bool { return old.Message == r.Message && r.Message != 0 }, func(old, r string) {
		l.add(Rule, keyword, old, r, "a rule changed")
	})
	for _, r := range fresh {
		l.add(Rule, keyword, "", spellDigest(r.Rule), "new rule")
	}
	for _, r := range gone {
		l.add(Rule, keyword, spellDigest(r.Rule), "", "rule dropped")
	}
}
