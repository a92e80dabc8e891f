// Package check gives the API server's verdict on manifests, offline, for every release at once.
//
// The question is what kubectl create --dry-run=server --validate=strict would answer on a default cluster.
package check

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/kubelore/kubelore/check/internal/judge"
	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/check/internal/shape"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/catalog"
	"github.com/kubelore/kubelore/openapi"
)

// Options describe the clusters to check for. The zero value is a default cluster of the latest release.
type Options struct {
	// Targets are the releases for which findings are made. Every object is judged for all releases regardless.
	Targets finding.Releases

	// CRDs define custom resources. A CRD in the input wins over these.
	CRDs *openapi.Document

	// FeatureGates and RuntimeConfig are the settings of the kube-apiserver flags of those names.
	FeatureGates, RuntimeConfig map[string]bool

	// Specs is the OpenAPI file of SpecsRelease, which is added to the catalog or replaces it there.
	// It is the default target. If SpecsRelease is 0, it is the release after the latest.
	Specs        *openapi.Document
	SpecsRelease finding.Release

	// IgnoreMissingSchemas leaves an object of an unknown custom kind unchecked, without a finding.
	IgnoreMissingSchemas bool

	// PassPlaceholders passes over ${VARIABLE} values that would otherwise be faults.
	PassPlaceholders bool

	// OmitObjects leaves Result.Objects empty, so that memory grows only with the findings.
	OmitObjects bool
}

// Checker checks manifests. It is safe for concurrent use.
type Checker struct {
	options Options
	cluster *judge.Cluster
	types   *shape.Types
	given   map[groupKind]*definition
}

// New returns a Checker. Schemas are compiled as they are first needed, and kept.
func New(options Options) (*Checker, error) {
	known := catalog.Embedded()
	target := known.Latest()
	if options.Specs != nil {
		if target++; options.SpecsRelease != 0 {
			target = options.SpecsRelease
		}
		if options.Specs.Definition(catalog.LongName(objectMeta)) == nil {
			return nil, errors.New("the specs do not define ObjectMeta, so they are not the OpenAPI file of a Kubernetes release")
		}
		known = known.WithRelease(target, options.Specs)
	}
	if options.Targets == 0 {
		options.Targets = target.Set()
	}
	if unknown := options.Targets &^ known.All; unknown != 0 {
		return nil, fmt.Errorf("unknown release %s; the known releases are %s", unknown, known.All)
	}
	cluster, err := judge.NewCluster(known, options.FeatureGates, options.RuntimeConfig)
	if err != nil {
		return nil, err
	}
	return &Checker{options: options, cluster: cluster, types: shape.NewTypes(cluster), given: givenDefinitions(options.CRDs)}, nil
}

// Input is one stream of YAML or JSON documents.
type Input struct {
	Name string
	Open func() (io.ReadCloser, error)

	// Walked says that nobody named this file: it was found in a directory. Its
	// documents that are not manifests are skipped rather than refused.
	Walked bool

	// Patch says that the documents are partial objects: only their API versions, field names and types are checked.
	Patch bool
}

// File is the input at a path.
func File(path string) Input {
	return Input{Name: path, Open: func() (io.ReadCloser, error) { return os.Open(path) }}
}

// Bytes is an input that is already in memory.
func Bytes(name string, data []byte) Input {
	return Input{Name: name, Open: func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }}
}

// Rules lists every rule, by topic.
func Rules() []finding.Rule {
	var rules []finding.Rule
	for _, topic := range rule.Topics {
		for _, r := range topic.Rules {
			release := r.Release
			if release == 0 {
				release = catalog.Embedded().Latest()
			}
			rules = append(rules, finding.Rule{
				ID: r.ID, Severity: r.Severity, Topic: topic.Name, Summary: r.Summary, Help: r.Help, Example: r.Example, Release: release,
			})
		}
	}
	return slices.Clip(rules)
}
