package kubelore

import (
	"context"
	"fmt"
	"slices"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/input/source"
	"github.com/kubelore/kubelore/internal/policy"
	"github.com/kubelore/kubelore/openapi"
)

// Judging describes the cluster beyond its release, and what a team lets pass. The zero value is a default cluster.
type Judging struct {
	CRDs                 []string // SOURCEs
	SchemaLocations      []string // paths or URLs of JSON Schemas, as for kubeconform
	IgnoreMissingSchemas bool

	FeatureGates, RuntimeConfig map[string]bool // as on kube-apiserver

	Skip, Reject []string // kinds, like Secret or apps/v1/Deployment
	Severities   []string // RULE=error|warning|note|off; they win over the configuration's
	Config       Config
}

func (j Judging) checkOptions(ctx context.Context, env Env, opener *source.Opener, targets finding.Releases) (check.Options, error) {
	options := check.Options{
		Targets: targets, IgnoreMissingSchemas: j.IgnoreMissingSchemas, Skip: j.Skip, Reject: j.Reject,
		FeatureGates: j.FeatureGates, RuntimeConfig: j.RuntimeConfig,
	}
	settings, err := j.Config.parse(env)
	if err != nil {
		return options, err
	}
	if len(j.Severities)+len(settings.Severities)+len(settings.Ignores) > 0 {
		p, err := policy.New(settings, j.Severities, check.Rules())
		if err != nil {
			return options, err
		}
		options.Review, options.PassPlaceholders = p.Review, p.Off("placeholder")
	}
	if len(j.SchemaLocations) > 0 {
		catalogs, err := source.NewCatalogs(j.SchemaLocations, targets.Newest().String(), env.Untrusted)
		if err != nil {
			return options, &OptionError{"schema-location", err}
		}
		options.JSONSchema = catalogs.Find
	}
	options.CRDs, err = openCRDs(ctx, opener, j.CRDs)
	if err != nil {
		return options, &OptionError{"crds", err}
	}
	return options, nil
}

func openCRDs(ctx context.Context, opener *source.Opener, sources []string) (*openapi.Document, error) {
	var docs []*openapi.Document
	for _, name := range sources {
		snapshot, err := opener.Newest(ctx, name)
		if err != nil {
			return nil, err
		}
		opener.NoteMissingText(snapshot)
		doc := snapshot.Spec
		if !slices.ContainsFunc(slices.Collect(doc.Kinds()), (*openapi.Kind).Custom) {
			return nil, fmt.Errorf("%s holds no CustomResourceDefinition", name)
		}
		docs = append(docs, doc)
	}
	return openapi.Merge(docs...), nil
}
