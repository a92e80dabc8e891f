package site

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/change/compat/witness"
	"github.com/kubelore/kubelore/internal/yaml/tree"
	"github.com/kubelore/kubelore/openapi"
)

// minimalExample is a generated manifest, with the verdict of check on it.
type minimalExample struct {
	Text   string `json:"text"`
	Passes bool   `json:"passes"`
	Remark string `json:"remark,omitempty"` // why it does not pass, or on what condition it does
}

// exampleMaker makes and checks the minimal manifests of one project. It is safe for concurrent use.
type exampleMaker struct {
	Project
	// For the built-in kinds of each release: a default cluster, and one with every API switched on.
	standard, permissive []func() (*check.Checker, error)
}

func newExampleMaker(p Project) *exampleMaker {
	m := &exampleMaker{Project: p}
	for _, lore := range p.Lore {
		var options check.Options
		if lore.Release != 0 {
			options.Targets = lore.Release.Set()
		}
		m.standard = append(m.standard, lazyChecker(options))
		options.RuntimeConfig, options.FeatureGates = map[string]bool{"api/all": true}, map[string]bool{"AllAlpha": true, "AllBeta": true}
		m.permissive = append(m.permissive, lazyChecker(options))
	}
	return m
}

func lazyChecker(options check.Options) func() (*check.Checker, error) {
	return sync.OnceValues(func() (*check.Checker, error) { return check.New(options) })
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
		release.Example, err = m.make(ctx, k, i)
		if err != nil {
			return fmt.Errorf("the example of %s %s in %s: %w", k.APIVersion(), k.Name(), m.Series[i].Label, err)
		}
		if release.Example.Passes && !release.Served {
			release.Example.Remark = "once its API is switched on"
		}
	}
	return nil
}

func (m *exampleMaker) make(ctx context.Context, k *openapi.Kind, release int) (*minimalExample, error) {
	example, newChecker := &minimalExample{Text: encodeYAML(seededManifest(k))}, m.standard[release]
	if !m.Lore[release].Status(k).Served {
		newChecker = m.permissive[release]
	}
	if k.Custom() {
		newChecker = lazyChecker(check.Options{CRDs: m.Series[release].Spec})
		// A CRD that cannot be compiled, or takes nothing small, keeps the plain example, and check says what is wrong with it.
		if object, err := new(witness.Validators).Smallest(ctx, k); err == nil {
			encoded, _ := json.Marshal(object) // It holds only what JSON can.
			docs, err := tree.ParseAll(encoded)
			if err != nil {
				return nil, err
			}
			example.Text = encodeYAML(toYAML(docs[0].Root))
		}
	}
	checker, err := newChecker()
	if err != nil {
		return nil, err
	}
	result, err := checker.Check(ctx, check.Bytes("example", []byte(example.Text)))
	if err != nil {
		return nil, err
	}
	for _, f := range result.Findings {
		if f.Severity == finding.Error {
			example.Remark = "kubelore check says: " + f.Message
			return example, nil
		}
	}
	example.Passes = result.Summary.Valid == 1
	return example, nil
}
