// Package example makes the smallest manifest of a kind, and has check judge it.
package example

import (
	"context"
	"encoding/json"
	"sync"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/change/compat/witness"
	"github.com/kubelore/kubelore/internal/reference/refdoc"
	"github.com/kubelore/kubelore/internal/yaml/tree"
	"github.com/kubelore/kubelore/openapi"
)

// Minimal is a generated manifest, with the verdict of check on it.
type Minimal struct {
	Text   string `json:"text"`
	Passes bool   `json:"passes"`
	Remark string `json:"remark,omitempty"` // why it does not pass, or on what condition it does
}

// Maker makes and checks the minimal manifests of one release. It is safe for concurrent use.
type Maker struct {
	spec *openapi.Document
	lore refdoc.Lore
	// For built-in kinds: a default cluster, and one with every API switched on.
	standard, permissive func() (*check.Checker, error)
}

// NewMaker takes the kinds of a release, and what else is known of it.
func NewMaker(spec *openapi.Document, lore refdoc.Lore) *Maker {
	var options check.Options
	if lore.Release != 0 {
		options.Targets = lore.Release.Set()
	}
	m := &Maker{spec: spec, lore: lore, standard: lazyChecker(options)}
	options.RuntimeConfig, options.FeatureGates = map[string]bool{"api/all": true}, map[string]bool{"AllAlpha": true, "AllBeta": true}
	m.permissive = lazyChecker(options)
	return m
}

func lazyChecker(options check.Options) func() (*check.Checker, error) {
	return sync.OnceValues(func() (*check.Checker, error) { return check.New(options) })
}

// Make gives an example even where it finds none that passes.
func (m *Maker) Make(ctx context.Context, k *openapi.Kind) (*Minimal, error) {
	example, newChecker := &Minimal{Text: encodeYAML(seededManifest(k))}, m.standard
	if !m.lore.Status(k).Served {
		newChecker = m.permissive
	}
	if k.Custom() {
		newChecker = lazyChecker(check.Options{CRDs: m.spec})
		// A CRD that cannot be compiled, or takes nothing small, keeps the plain example, and check says what is wrong with it.
		if object, err := new(witness.Validators).Smallest(ctx, k); err == nil {
			encoded, _ := json.Marshal(object) // It holds only what JSON can.
			docs, err := tree.ParseAll(encoded)
			if err != nil {
				return nil, err
			}
			example.Text = YAML(docs[0].Root)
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
