package upgrade

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/internal/change/upgrade/migrate"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/schema/lineage"
	"github.com/kubelore/kubelore/internal/yaml/edit"
	"github.com/kubelore/kubelore/internal/yaml/tree"
	"github.com/kubelore/kubelore/openapi"
)

// move drafts an object in the API version that follows its own, if the last release drops or deprecates that.
// Whatever else would have to change is left as edits in the Decisions, since only the operator's authors know how its fields convert.
func (r operatorRoute) move(item *edit.Item, s *subject, partial bool) (outcome migrate.Outcome) {
	ends := func(f finding.Finding) bool {
		return (f.Cause == finding.APIGone || f.Rule == finding.RuleAPIDeprecated) && r.affected(f).Has(r.to())
	}
	group, version := catalog.SplitAPIVersion(item.APIVersion)
	kind, _ := r.Kind(group, item.Kind) // The check has reported it.
	if kind == nil || !slices.ContainsFunc(s.findings, ends) {
		return outcome
	}
	next := kind.Successor(r.to())
	if next == nil || next.APIVersion() == item.APIVersion {
		return outcome
	}
	outcome = migrate.Outcome{
		Draft: item.Draft(), APIVersion: next.APIVersion(),
		Changes: []string{item.APIVersion + " becomes " + next.APIVersion()},
	}
	migrate.SetType(outcome.Draft.Root, next.APIVersion(), item.Kind)
	if next.Group() != group {
		outcome.Changes = append(outcome.Changes, "To the cluster this is a new object: delete the old one afterwards")
	}
	old := r.servedAs(kind, version)
	if old.Scope() != next.Scope() {
		outcome.Decisions = append(outcome.Decisions,
			fmt.Sprintf("decide where it belongs, as its scope changes from %s to %s", old.Scope(), next.Scope()))
	}
	if !partial {
		outcome.Decisions = append(outcome.Decisions, changedDefaults(item.Root, item.Root, old.Schema(), next.Schema())...)
	}
	return outcome
}

// servedAs is an API version as the first release on the way has it, or else as the last that served it.
func (r operatorRoute) servedAs(kind *lineage.Kind, version string) *openapi.Kind {
	serving := kind.Serving(version)
	if serving.Has(r.from()) {
		return kind.In(r.from()).API(version)
	}
	return kind.In(serving.Newest()).API(version)
}

// changedDefaults finds the fields that an object leaves out, and to which the two versions give different values.
func changedDefaults(root, n *tree.Node, old, next *openapi.Schema) (edits []string) {
	if old == nil || next == nil {
		return nil
	}
	items := n.List()
	for i := range items {
		edits = append(edits, changedDefaults(root, &items[i], old.Items(), next.Items())...)
	}
	entries := n.Entries()
	for i := range entries {
		was, is := old.Property(entries[i].Key), next.Property(entries[i].Key)
		if was == nil {
			was, is = old.Values(), next.Values()
		}
		if n != root || entries[i].Key != "status" {
			edits = append(edits, changedDefaults(root, &entries[i], was, is)...)
		}
	}
	for name, was := range old.Properties() {
		is := next.Property(name)
		if !n.Is(tree.Map) || n.Get(name) != nil || is == nil || (n == root && name == "status") ||
			was.Default() == nil || is.Default() == nil || bytes.Equal(was.Default(), is.Default()) {
			continue
		}
		edits = append(edits, fmt.Sprintf("set %s, as its default changes from %s to %s",
			append(n.PathFrom(root), fieldpath.Key(name)).Name(), was.Default(), is.Default()))
	}
	return edits
}

// passes records the fix if the API version is all that must change, and otherwise lists the edits.
func (r operatorRoute) passes(p proposal, after finding.Object) bool {
	s := p.subject
	var edits []string
	for _, f := range s.after {
		if f.Severity == finding.Error && r.affected(f).Has(r.to()) {
			edits = append(edits, editFor(f))
		}
	}
	edits = append(edits, p.Decisions...)
	if len(edits) > 0 {
		s.Decisions = []string{
			fmt.Sprintf("Change %s to %s, and with it: %s.", s.APIVersion, after.APIVersion, strings.Join(edits, "; ")),
		}
	}
	if len(edits) > 0 || after.Operator == nil {
		return false
	}
	works := r.All.Spelt(after.Operator.Accepted)
	both := works.And(r.All.Spelt(s.Operator.Accepted))
	s.Fix = &finding.Fix{
		APIVersion: after.APIVersion, Changes: p.Changes, Works: *after.Accepted, Both: *after.Accepted & *s.Accepted,
		Operator: &finding.OperatorFix{Both: both.String(), Works: works.String(), Earliest: works.And(r.Targets).Oldest()},
	}
	return true
}

func editFor(f finding.Finding) string {
	switch name := f.Path.Name(); f.Rule {
	case finding.RuleUnknownField, finding.RuleFieldRemoved, finding.RuleFieldTooNew:
		if f.Suggestion != "" {
			return fmt.Sprintf("remove %s, or rename it to %s", name, f.Suggestion)
		}
		return "remove or replace " + name
	case finding.RuleMissingField:
		return "add " + name
	}
	return "mend that " + f.Message
}
