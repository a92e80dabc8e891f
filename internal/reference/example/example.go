// Package example makes the smallest manifest of a kind, and has check judge it.
package example

import (
	"context"
	"encoding/json"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/history"
	"github.com/kubelore/kubelore/internal/change/compat/witness"
	"github.com/kubelore/kubelore/internal/reference/refdoc"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/internal/yaml/tree"
	"github.com/kubelore/kubelore/openapi"
)

// Checked is a manifest, with the verdict of check on it.
type Checked struct {
	Text   string
	Passes bool
	Remark string // why it does not pass
}

// Maker makes and checks the manifests of one kind in one release.
type Maker struct {
	kind    *openapi.Kind
	checker *check.Checker
}

// NewMaker takes a kind, its release, and what else is known of that.
// A built-in kind that is off by default is checked for a cluster with everything switched on.
func NewMaker(k *openapi.Kind, release history.Snapshot, lore refdoc.Lore) (_ *Maker, err error) {
	var options check.Options
	switch pin := operators.PinOf(k, release.Label); {
	case pin != "":
		options.Operators, err = check.NewOperators(pin) // Which compiles only the fields that an object sets.
	case k.Custom():
		options.CRDs = release.Spec
	case !lore.Status(k).Served:
		options.RuntimeConfig, options.FeatureGates = map[string]bool{"api/all": true}, map[string]bool{"AllAlpha": true, "AllBeta": true}
	}
	if err != nil {
		return nil, err
	}
	if lore.Release != 0 {
		options.Targets = lore.Release.Set()
	}
	checker, err := check.New(options)
	return &Maker{k, checker}, err
}

// EverythingOn is the flags of check for the cluster that NewMaker takes where a built-in kind is off by default.
const EverythingOn = "--runtime-config api/all=true --feature-gates AllAlpha=true,AllBeta=true"

// Make gives the smallest manifest, even where it finds none that passes.
func (m *Maker) Make(ctx context.Context) (Checked, error) {
	if m.kind.Custom() {
		// A CRD that cannot be compiled, or takes nothing small, keeps the plain example, and check says what is wrong with it.
		if object, err := new(witness.Validators).Smallest(ctx, m.kind); err == nil {
			encoded, _ := json.Marshal(object) // It holds only what JSON can.
			docs, err := tree.ParseAll(encoded)
			if err != nil {
				return Checked{}, err
			}
			return m.Check(ctx, YAML(docs[0].Root))
		}
	}
	return m.Check(ctx, encodeYAML(seededManifest(m.kind)))
}

// Check judges the text of one object.
func (m *Maker) Check(ctx context.Context, text string) (Checked, error) {
	result, err := m.checker.Check(ctx, check.Bytes("example", []byte(text)))
	if err != nil {
		return Checked{}, err
	}
	for _, f := range result.Findings {
		if f.Severity == finding.Error {
			return Checked{Text: text, Remark: "kubelore check says: " + f.Message}, nil
		}
	}
	return Checked{Text: text, Passes: result.Summary.Valid == 1}, nil
}
