package site

import (
	"context"
	"fmt"

	"github.com/kubelore/kubelore/internal/reference/example"
)

// exampleMaker makes and checks the minimal manifests of one project. It is safe for concurrent use.
type exampleMaker struct {
	Project
	makers []*example.Maker // for each release
}

func newExampleMaker(p Project) *exampleMaker {
	m := &exampleMaker{Project: p}
	for i, lore := range p.Lore {
		m.makers = append(m.makers, example.NewMaker(p.Series[i].Spec, lore))
	}
	return m
}

func (m *exampleMaker) add(ctx context.Context, data *kindData, entry *kindEntry) error {
	for i, release := range data.Releases {
		if release == nil {
			continue
		}
		k := m.Series[i].Spec.Kind(entry.newest.APIVersion(), entry.Kind)
		// Compiling a CRD is most of the cost of a build, and many releases change nothing.
		if i > 0 && k.Custom() && len(data.Changes[i]) == 0 {
			release.Example = data.Releases[i-1].Example
			continue
		}
		var err error
		release.Example, err = m.makers[i].Make(ctx, k)
		if err != nil {
			return fmt.Errorf("the example of %s %s in %s: %w", k.APIVersion(), k.Name(), m.Series[i].Label, err)
		}
		if release.Example.Passes && !release.Served {
			release.Example.Remark = "once its API is switched on"
		}
	}
	return nil
}
