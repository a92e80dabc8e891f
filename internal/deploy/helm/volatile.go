package helm

import (
	"context"
	"slices"

	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// markVolatile gives each document the texts that it has with other random values, and in a cluster where lookup finds
// something. Only a chart that used such a function is rendered again.
func (r *renderer) markVolatile(ctx context.Context, s scenario, run execution) []document {
	var others []scenario
	if run.usedStandIns {
		others = append(others, s)
		others[0].otherStandIns = true
	}
	if run.usedLookup {
		s.found = r.foundEntries(run.documents)
		others = append(others, s)
	}
	for _, other := range others {
		for i, text := range counterparts(run.documents, r.execute(ctx, other).documents) {
			if d := &run.documents[i]; text != "" && text != d.text {
				d.otherTexts = append(d.otherTexts, text)
			}
		}
	}
	return run.documents
}

// counterparts gives for each document its text in another rendering, or "" if it is not sure to be there.
func counterparts(documents, others []document) []string {
	surplus, texts := map[string]int{}, map[slot]string{}
	for _, d := range others {
		surplus[d.source]++
		texts[d.slot] = d.text
	}
	for _, d := range documents {
		surplus[d.source]--
	}
	found := make([]string, len(documents))
	for i, d := range documents {
		if surplus[d.source] == 0 {
			found[i] = texts[d.slot]
		} else if slices.ContainsFunc(others, func(other document) bool { return other.text == d.text }) {
			found[i] = d.text
		}
	}
	return found
}

// volatileFields lists where the object at an index of a document differs from its other forms.
func volatileFields(o *object.Object, index int, otherTexts []string) (paths []fieldpath.Path) {
	for _, text := range otherTexts {
		others := object.Parse([]byte(text))
		if index >= len(others) || others[index].Kind != o.Kind {
			continue
		}
		eachDifference(o.Root(), others[index].Root(), nil, func(path fieldpath.Path, _ *tree.Node) {
			if !slices.ContainsFunc(paths, func(known fieldpath.Path) bool { return slices.Equal(known, path) }) {
				paths = append(paths, path)
			}
		})
	}
	return paths
}

// eachDifference visits the deepest fields in which two trees differ, with the node of the second tree, which may be nil.
func eachDifference(a, b *tree.Node, path fieldpath.Path, visit func(fieldpath.Path, *tree.Node)) {
	below := func(step fieldpath.Step) fieldpath.Path { return append(slices.Clip(path), step) }
	switch {
	case a.Is(tree.Map) && b.Is(tree.Map):
		for i := range a.Items {
			eachDifference(&a.Items[i], b.Get(a.Items[i].Key), below(fieldpath.Key(a.Items[i].Key)), visit)
		}
		for i := range b.Items {
			if a.Get(b.Items[i].Key) == nil {
				visit(below(fieldpath.Key(b.Items[i].Key)), &b.Items[i])
			}
		}
	case a.Is(tree.List) && b.Is(tree.List) && len(a.Items) == len(b.Items):
		for i := range a.Items {
			eachDifference(&a.Items[i], &b.Items[i], below(fieldpath.Index(i)), visit)
		}
	case !b.Is(a.Kind) || a.Kind == tree.List || a.Text != b.Text:
		visit(path, b)
	}
}
