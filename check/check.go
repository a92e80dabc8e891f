// Package check gives the API server's verdict on manifests, offline, for every release at once.
//
// The question is what kubectl create --dry-run=server --validate=strict would answer on a default cluster.
package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/check/internal/shape"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/openapi"
)

// Options describe the clusters to check for. The zero value is a default cluster of the latest release.
type Options struct {
	// Targets are the releases for which findings are made. Every object is judged for all releases regardless.
	Targets finding.Releases

	// JudgeSupport reports the operators whose projects do not state the targets. It is for targets that a cluster is known to run.
	JudgeSupport bool

	// Patches has the patch number of a release, like 2 for 1.35.2. One that is not here is taken at its newest patch.
	Patches map[finding.Release]int

	// CRDs define custom resources. A CRD in the input wins over these.
	CRDs *openapi.Document

	// Operators judge the custom resources that have no CRD. Those that are pinned come before JSONSchema,
	// and the others after it. With nil, none does.
	Operators *Operators

	// FeatureGates and RuntimeConfig are the settings of the kube-apiserver flags of those names.
	FeatureGates, RuntimeConfig map[string]bool

	// Specs is the OpenAPI file of SpecsRelease, which is added to the catalog or replaces it there.
	// It is the default target. If SpecsRelease is 0, it is the release after the latest.
	Specs        *openapi.Document
	SpecsRelease finding.Release

	// IgnoreMissingSchemas leaves an object of an unknown custom kind unchecked, without a finding.
	IgnoreMissingSchemas bool

	// JSONSchema finds the JSON Schema of a custom kind that has no CRD, or returns nil.
	// It is asked once for each kind, possibly for several at a time.
	JSONSchema func(ctx context.Context, apiVersion, kind string) ([]byte, error)

	// Against is what is already deployed. An object that is there is also judged as an update.
	Against []Input

	// Beside is what is not to be judged, and is in the same cluster: Namespaces, admission policies and their
	// parameters, or CRDs.
	Beside []Input

	// Namespace is that of the objects for which neither they nor their deployer name one, if it is not default.
	Namespace string

	// Apply is how all objects reach the server, if that is known.
	Apply Way

	// Skip and Reject list kinds, like Secret or apps/v1/Deployment, that are passed over, and that are errors.
	Skip, Reject []string

	// Review sees each finding, one at a time. It may change the severity, or return false to drop the finding.
	// An object's status follows the findings that remain; the releases that accept it do not change.
	// So that it can match them, it sees a Secret's keys and names as written, even where the result hides them.
	Review func(*finding.Finding) bool

	// Suppress sees all the findings that Review has kept, and says which are known already, as those of a baseline are.
	// They are left out, and make no object invalid. With it, nothing overflows.
	Suppress func([]finding.Finding) (isKnown []bool)

	// PassPlaceholders passes over ${VARIABLE} values that would otherwise be faults.
	PassPlaceholders bool

	// OmitObjects leaves Result.Objects empty, which saves memory.
	OmitObjects bool

	// Overflow is handed the findings so far whenever 5,000 have gathered, and Result.Findings has only the rest.
	// Those of custom resources, which wait for the rest of the input, are then among the last.
	Overflow func([]finding.Finding)
}

// Checker checks manifests. It is safe for concurrent use.
type Checker struct {
	options Options
	cluster *catalog.Cluster
	types   *shape.Types
	given   map[groupKind]*definition

	skipsAll bool // every object is skipped, as if on request

	schemas sync.Map // from an API version and kind to its schemaLoader
}

// New returns a Checker. Schemas are compiled as they are first needed, and kept.
func New(options Options) (*Checker, error) {
	if err := options.Apply.validate(); err != nil {
		return nil, err
	}
	options.Namespace = cmp.Or(options.Namespace, "default")
	known := catalog.Embedded()
	target := known.Latest()
	if options.Specs != nil {
		target++
		if options.SpecsRelease != 0 {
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
	cluster, err := catalog.NewCluster(known, options.FeatureGates, options.RuntimeConfig)
	if err != nil {
		return nil, err
	}
	cluster.Patches = maps.Clone(options.Patches)
	return &Checker{
		options: options, cluster: cluster, types: shape.NewTypes(cluster), given: givenDefinitions(options.CRDs),
	}, nil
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
				ID: r.ID, Severity: r.Severity, Topic: topic.Name, Summary: r.Summary,
				Help: r.Help, Example: r.Example, Release: release,
			})
		}
	}
	return slices.Clip(rules)
}
