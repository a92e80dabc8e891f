package lsp

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/kubelore/kubelore"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/internal/deploy/helm"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/internal/yaml/tree"
	"github.com/kubelore/kubelore/report"
	"github.com/kubelore/kubelore/specs"
)

// explanations remembers what explain has said, up to a limit. The zero value is empty.
type explanations struct {
	mu    sync.Mutex
	known map[string]*report.Explanation // nil for a subject that does not exist
}

func (e *explanations) clear() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.known = nil
}

func (e *explanations) of(ctx context.Context, subject string, options kubelore.ExplainOptions) *report.Explanation {
	const most = 500
	e.mu.Lock()
	defer e.mu.Unlock()
	key := fmt.Sprint(subject, " ", options)
	explanation, isKnown := e.known[key]
	if !isKnown {
		explanation, _ = kubelore.Explain(ctx, subject, options) // The diagnostics say what is wrong.
		if e.known == nil || len(e.known) == most {
			e.known = map[string]*report.Explanation{}
		}
		if ctx.Err() == nil {
			e.known[key] = explanation
		}
	}
	return explanation
}

// schema is where the fields below a node of a document are explained.
type schema struct {
	top      *tree.Node
	subject  string
	options  kubelore.ExplainOptions
	releases []string // the oldest and the newest that the environment runs, if that is known
}

// schemaAt goes by the last check of the document, if there was one.
func (d *document) schemaAt(c cursor) schema {
	checked := d.checked
	if checked == nil {
		checked = &check{result: &finding.Result{}, deployment: object.OfFiles()}
	}
	apiVersion, kind := c.root.Get("apiVersion").Str(), c.root.Get("kind").Str()
	s := schema{top: c.root, subject: kind, options: kubelore.ExplainOptions{APIVersion: apiVersion, Env: checked.options.Env}}
	if values := valuesAbove(c); values != nil {
		if chart := checked.chartFor(d.path, c.root); chart != "" {
			return schema{top: values, subject: "values", options: kubelore.ExplainOptions{Specs: "values:" + chart, Env: s.options.Env}}
		}
	}
	group, _, _ := strings.Cut(apiVersion, "/")
	if catalog.Embedded().API(apiVersion, kind) != nil {
		targets := checked.targets()
		s.releases = []string{targets.Oldest().String(), targets.Newest().String()}
		return s
	}
	s.options.CRDs = slices.DeleteFunc(slices.Clone(checked.options.Judging.CRDs), operators.IsPin)
	if crd := checked.definitionOf(group, kind); crd != "" {
		s.options.CRDs = append(s.options.CRDs, crd)
		return s
	}
	for _, op := range checked.result.Operators {
		if known := operators.Named(op.Name); op.Targets != "" && known != nil && known.Kind(group, kind) != nil {
			oldest, newest := endsOf(op.Targets)
			s.releases = []string{op.Name + "@" + oldest, op.Name + "@" + newest}
		}
	}
	return s
}

// endsOf takes an operator's releases as a result spells them, like 2.10.0..2.13.1. There must be one.
func endsOf(releases string) (oldest, newest string) {
	all := strings.Fields(strings.NewReplacer("..", " ", ",", " ").Replace(releases))
	return all[0], all[len(all)-1]
}

// targets accepts nil.
func (c *check) targets() finding.Releases {
	if c == nil || c.result.Targets == 0 {
		latest, _ := specs.ParseReleases("latest") // It is always known.
		return latest
	}
	return c.result.Targets
}

// valuesAbove is the map of a chart's values that holds the cursor, or nil. A file without a kind may be one.
func valuesAbove(c cursor) *tree.Node {
	if c.root.Get("kind") == nil && c.root.Get("apiVersion") == nil {
		return c.root
	}
	for n := c.node.Parent; n != nil; n = n.Parent {
		if n.Key == "valuesObject" || n.Key == "values" && n.Parent == c.root.Get("spec") {
			return n
		}
	}
	return nil
}

// chartFor is the path of the chart that takes its values from a document of a file, or "".
func (c *check) chartFor(path string, root *tree.Node) string {
	for _, r := range c.deployment.Renderings {
		isFromObject := r.By != nil && r.By.Home.Path == path && r.By.Origin.Name == root.At("metadata", "name").Str()
		isFromFile := root.Get("kind") == nil && slices.Contains(r.Read, path) && filepath.Base(path) != helm.ChartFile
		if len(r.Charts) == 1 && (isFromObject || isFromFile) {
			return r.Charts[0].Path
		}
	}
	return ""
}

// definitionOf is the path of a file of the deployment that has the CRD of a kind, or of the chart that has it, or "".
func (c *check) definitionOf(group, kind string) string {
	for _, i := range c.deployment.Instances() {
		if i.Kind != "CustomResourceDefinition" || !strings.HasSuffix(i.Name, "."+group) || i.Spec("names", "kind").Str() != kind {
			continue
		}
		if len(i.In.Charts) == 1 {
			return i.In.Charts[0].Path
		}
		return i.Home.Path
	}
	return ""
}

// explain describes a node for a release, which may be "". The items of a list and the entries of a map are described by
// their list or map. It returns nil if the schema has no such place.
func (s *server) explain(ctx context.Context, in schema, n *tree.Node, release string) *report.Explanation {
	in.options.Release = release
	subject := in.subject
	e, mapsLeft := s.explanations.of(ctx, subject, in.options), 0
	for _, step := range n.PathFrom(in.top) {
		switch {
		case e == nil:
			return nil
		case step.IsIndex:
		case mapsLeft > 0:
			mapsLeft--
		default:
			subject += fieldpath.Path{step}.String()
			if e = s.explanations.of(ctx, subject, in.options); e != nil {
				mapsLeft = strings.Count(e.Type, mapOf)
			}
		}
	}
	if e != nil && mapsLeft > 0 { // The keys here are the user's own.
		ofMap := *e
		ofMap.Fields, ofMap.Enum = nil, nil
		return &ofMap
	}
	return e
}

const mapOf = "map of "

func (in schema) newest() string {
	if len(in.releases) == 0 {
		return ""
	}
	return in.releases[len(in.releases)-1]
}
