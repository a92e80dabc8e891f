package site

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/input/source"
	"github.com/kubelore/kubelore/internal/reference/refdoc"
	"github.com/kubelore/kubelore/internal/schema/catalog"
)

// ReadProject opens a SOURCE, and names it.
func ReadProject(ctx context.Context, opener *source.Opener, name string) (Project, error) {
	series, err := opener.Series(ctx, name)
	if err != nil {
		return Project{}, err
	}
	project, shelf := Project{Series: series}, source.Shelf{}
	for _, snapshot := range series {
		lore, err := refdoc.LoreOf(snapshot, shelf)
		if err != nil {
			return project, err
		}
		project.Lore = append(project.Lore, lore)
	}
	if op := source.OperatorOf(name); op != nil {
		opener.NoteMissingText(series[len(series)-1])
		project.Name = op.Name
		return project, nil
	}
	// A lone snapshot is labelled with its source, which is not for publishing.
	if release := project.Lore[0].Release; len(series) == 1 && release != 0 {
		series[0].Label = release.String()
	} else if len(series) == 1 {
		series[0].Label = "latest"
	}
	project.Name = project.defaultName(name)
	if project.Name == "" {
		return project, fmt.Errorf("%s defines no kind", name)
	}
	return project, nil
}

// IsKubernetes reports whether the project has the built-in kinds.
func (p Project) IsKubernetes() bool { return catalog.IsKubernetes(p.Series[len(p.Series)-1].Spec) }

// defaultName is the name of a directory of releases if that says something, and otherwise the first API group.
func (p Project) defaultName(name string) string {
	series := p.Series
	if p.IsKubernetes() {
		return "Kubernetes"
	}
	base := filepath.Base(name)
	const sayNothing = ". .. api apis bases config crd crds openapi releases specs versions"
	generic := slices.Contains(strings.Fields(sayNothing), strings.ToLower(base))
	if info, err := os.Stat(name); err == nil && info.IsDir() && len(series) > 1 && !generic {
		return base
	}
	for k := range series[len(series)-1].Spec.Kinds() {
		return refdoc.GroupName(k.Group())
	}
	return ""
}
