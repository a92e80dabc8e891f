package resource

import (
	"slices"

	"github.com/kubelore/kubelore/check/internal/judge"
	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/schema/lineage"
	"github.com/kubelore/kubelore/internal/schema/migration"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// ReportChanges reports what the releases on the route of an upgrade do otherwise with an object, though no CRD shows it.
func ReportChanges(j *judge.Judge, route *lineage.Series) {
	for _, change := range migration.Of(route.Name).Changes {
		after := route.Targets.Between(change.Release, route.Latest())
		// What a patch leaves out may be set elsewhere.
		needsWhole := j.Partial && len(change.When) == 0
		if !slices.Contains(change.Kinds, j.Kind) || !route.Targets.Has(change.Release) || after.Has(route.Targets.Oldest()) || needsWhole {
			continue
		}
		kind := *rule.OperatorChange
		if !change.Blocks {
			kind.Severity = finding.Warning
		}
		for _, n := range mapsAt(j.Root, change.In) {
			if !change.Holds(readerOf(n)) {
				continue
			}
			fault := j.Object().ReportSentence(&kind, "%s", change.Message)
			if fault != nil {
				way := append([]*tree.Node{n}, n.Follow(finding.Path(change.At))...)
				fault.Node, fault.AtKey, fault.Path = way[len(way)-1], true, append(n.PathFrom(j.Root), change.At...)
				fault.Affects = after.String()
				fault.Explain("%s See %s", change.Help, change.Source)
			}
		}
	}
}

// mapsAt finds the nodes that some paths lead to. Without a path it is the root.
func mapsAt(root *tree.Node, paths []migration.Path) (found []*tree.Node) {
	if len(paths) == 0 {
		return []*tree.Node{root}
	}
	var follow func(n *tree.Node, path migration.Path)
	follow = func(n *tree.Node, path migration.Path) {
		switch {
		case n == nil:
		case len(path) == 0:
			found = append(found, n)
		case path[0].IsIndex:
			for i := range n.List() {
				follow(&n.Items[i], path[1:])
			}
		default:
			follow(n.Get(path[0].Key), path[1:])
		}
	}
	for _, path := range paths {
		follow(root, path)
	}
	return found
}

func readerOf(n *tree.Node) func(keys ...string) (string, bool) {
	return func(keys ...string) (string, bool) {
		field := n.At(keys...)
		if field == nil || field.Is(tree.Null) {
			return "", false
		}
		return field.Text, true
	}
}
