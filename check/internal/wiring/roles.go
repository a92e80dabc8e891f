package wiring

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/internal/base/suggest"
	"github.com/kubelore/kubelore/internal/object/link"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// resources has, by group, the plural of each kind in lower case.
type resources map[string]map[string]string

func (all resources) add(group, kind, plural string) {
	if all[group] == nil {
		all[group] = map[string]string{}
	}
	all[group][strings.ToLower(kind)], all[group][plural] = plural, plural
}

// builtIn has those of every release of Kubernetes.
var builtIn = sync.OnceValue(func() resources {
	all := resources{}
	for _, api := range catalog.Embedded().APIs {
		group, _ := api.GroupVersion()
		all.add(group, api.Kind, api.Plural)
	}
	return all
})

// pluralIn gives the resource of a group that a name is, or is the kind or the singular of. It is "" if there is none.
func (s *Scope) pluralIn(group, name string) string {
	name = strings.ToLower(name)
	if known := builtIn()[group]; known != nil {
		return known[name]
	}
	if len(s.named(definition, name+"."+group)) > 0 {
		return name
	}
	for _, op := range operators.OfGroup(group) {
		for _, k := range op.Kinds() {
			if k.Group == group && (k.Plural == name || strings.EqualFold(k.Name, name)) {
				return k.Plural
			}
		}
	}
	return ""
}

var groupVersion = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:(.*)/)?v\d+(?:(?:alpha|beta)\d+)?$|^core$`) })

// checkRoles finds the entries of a Role that match no request. What the Role also grants in the right way does no harm.
func (s *Scope) checkRoles() {
	for _, m := range slices.Concat(s.byKind[link.Kind{Name: "Role"}], s.byKind[link.Kind{Name: "ClusterRole"}]) {
		rules := m.Root().Get("rules").List()
		for i := 0; i < len(rules) && m.IsWhole; i++ {
			if !s.reportVersion(m, &rules[i]) {
				for k := range rules[i].Get("resources").List() {
					s.checkResource(m, &rules[i], &rules[i].Get("resources").Items[k])
				}
			}
		}
	}
}

// reportVersion reports whether a rule has a version in place of a group.
func (s *Scope) reportVersion(m *Member, r *tree.Node) bool {
	groups := r.Get("apiGroups")
	for i := range groups.List() {
		match := groupVersion().FindStringSubmatch(groups.Items[i].Str())
		if match != nil && !slices.Contains(groups.Strings(), match[1]) && !slices.Contains(groups.Strings(), "*") {
			p := s.report(m, &groups.Items[i], rule.CannotWork, "is %q, which is not the name of an API group; write %q", match[0], match[1])
			p.Suggestion, p.Help = match[1], "The rule grants nothing in that group."
			return true
		}
	}
	return false
}

func (s *Scope) checkResource(m *Member, r, n *tree.Node) {
	name, subresource, _ := strings.Cut(n.Str(), "/")
	groups := r.Get("apiGroups").Strings()
	isRight := func(group string) bool { return group == "*" || s.pluralIn(group, name) == name }
	if name == "*" || name == "" || len(groups) == 0 || slices.ContainsFunc(groups, isRight) {
		return
	}
	report := func(format string, args ...any) *Problem {
		p := s.report(m, n, rule.CannotWork, format, args...)
		p.Help = "The rule grants nothing on it."
		return p
	}
	for _, group := range groups {
		plural := s.pluralIn(group, name)
		for _, known := range slices.Sorted(maps.Values(builtIn()[group])) {
			if plural == "" && suggest.IsSlipInName(name, known) {
				plural = known
			}
		}
		if plural != "" && !grants(m, group, plural) {
			report("is %q, which is not the name of a resource", n.Text).suggest(strings.TrimSuffix(plural+"/"+subresource, "/"))
		}
		if plural != "" {
			return
		}
	}
	if slices.ContainsFunc(groups, func(group string) bool { return builtIn()[group] == nil }) { // Another group may have it.
		return
	}
	var homes []string
	for group, known := range builtIn() {
		if known[name] == name && group != "extensions" {
			homes = append(homes, group)
		}
	}
	if len(homes) > 0 && !slices.ContainsFunc(homes, func(group string) bool { return grants(m, group, name) }) {
		report("is %q, which is in the API group %q, and not in one of this rule", n.Text, slices.Min(homes))
	}
}

// grants reports whether any rule of a role is about a resource.
func grants(m *Member, group, resource string) bool {
	lists := func(n *tree.Node, word string) bool {
		return slices.ContainsFunc(n.Strings(), func(entry string) bool { return entry == "*" || entry == word || strings.HasPrefix(entry, word+"/") })
	}
	return slices.ContainsFunc(m.Root().Get("rules").List(), func(r tree.Node) bool {
		return lists(r.Get("apiGroups"), group) && lists(r.Get("resources"), resource)
	})
}
