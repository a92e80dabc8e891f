package site

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/history"
	"github.com/kubelore/kubelore/internal/reference/refdoc"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/internal/source"
)

// Project is one series: Kubernetes, or an operator.
type Project struct {
	Name     string
	Series   []history.Snapshot  // oldest first, and not empty
	Lore     []refdoc.Lore       // one for each snapshot
	Operator *operators.Operator // nil unless it is from the catalog
}

// ReadProject opens a SOURCE, and names it.
func ReadProject(ctx context.Context, opener *source.Opener, name string) (Project, error) {
	series, err := opener.Series(ctx, name)
	if err != nil {
		return Project{}, err
	}
	project, shelf := Project{Series: series, Operator: source.OperatorOf(name)}, source.Shelf{}
	for _, snapshot := range series {
		lore, err := refdoc.LoreOf(snapshot, shelf)
		if err != nil {
			return project, err
		}
		project.Lore = append(project.Lore, lore)
	}
	if project.Operator != nil {
		project.Name = project.Operator.Name
		return project, nil
	}
	project.name(name)
	if project.Name == "" {
		return project, fmt.Errorf("%s defines no kind", name)
	}
	// A lone snapshot may be labelled with its source, which is not for publishing.
	if release := project.Lore[0].Release; len(series) == 1 && release != 0 {
		series[0].Label = release.String()
	} else if len(series) == 1 {
		series[0].Label = cmp.Or(source.VersionIn(series[0].Label), unnumbered)
	}
	return project, nil
}

// unnumbered is the label of a lone release whose version nothing tells.
const unnumbered = "latest"

// OperatorsNotAmong lists the operators of the catalog that are not among some projects.
func OperatorsNotAmong(present []Project) []*operators.Operator {
	return slices.DeleteFunc(slices.Clone(operators.All()), func(op *operators.Operator) bool {
		return slices.ContainsFunc(present, func(p Project) bool { return p.Operator == op || idOf(p.Name) == op.Name })
	})
}

// ReadOperators reads all the releases of some operators.
func ReadOperators(opener *source.Opener, all []*operators.Operator) (projects []Project, err error) {
	for _, op := range all {
		series, err := opener.Operator(op)
		if err != nil {
			return nil, err
		}
		projects = append(projects, Project{Name: op.Name, Series: series, Lore: make([]refdoc.Lore, len(series)), Operator: op})
	}
	return projects, nil
}

// IsKubernetes reports whether the project has the built-in kinds.
func (p Project) IsKubernetes() bool { return catalog.IsKubernetes(p.Series[len(p.Series)-1].Spec) }

// name goes by what a new release does not change: a directory of releases, if its name says something,
// and otherwise the shortest API group of the oldest, or its chart's name.
func (p *Project) name(from string) {
	for _, snapshot := range slices.Backward(p.Series) {
		var groups []string
		for k := range snapshot.Spec.Kinds() {
			if k.IsValues() {
				groups = append(groups, k.Name())
			} else {
				groups = append(groups, refdoc.GroupName(k.Group()))
			}
		}
		if len(groups) > 0 {
			p.Name = slices.MinFunc(groups, func(a, b string) int { return strings.Count(a, ".") - strings.Count(b, ".") })
		}
	}
	base := filepath.Base(from)
	const sayNothing = ". .. api apis bases config crd crds openapi releases specs versions"
	generic := slices.Contains(strings.Fields(sayNothing), strings.ToLower(base))
	info, err := os.Stat(from)
	if p.IsKubernetes() {
		p.Name = "Kubernetes"
	} else if err == nil && info.IsDir() && p.Series[0].Label != from && !generic {
		p.Name = base
	}
}
