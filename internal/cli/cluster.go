package cli

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/input/source"
	"github.com/kubelore/kubelore/internal/policy"
	"github.com/kubelore/kubelore/openapi"
)

// clusterFlags describe the cluster beyond its release, and what a team lets pass. They are shared by check and upgrade.
type clusterFlags struct {
	crds, schemaLocations       []string
	featureGates, runtimeConfig []string
	skip, reject, severities    []string
	ignoreMissingSchemas        bool
}

func (f *clusterFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&f.crds, "crds", nil, "a `SOURCE` of CRDs for custom resources; may be repeated")
	flags.StringArrayVar(&f.schemaLocations, "schema-location", nil, "a path or URL `TEMPLATE` of JSON Schemas for custom resources, as for kubeconform; may be repeated")
	flags.StringSliceVar(&f.featureGates, "feature-gates", nil, "`Gate=true|false` pairs, as on kube-apiserver")
	flags.StringSliceVar(&f.runtimeConfig, "runtime-config", nil, "`group/version=true|false` pairs, as on kube-apiserver")
	flags.BoolVar(&f.ignoreMissingSchemas, "ignore-missing-schemas", false, "count custom resources without a CRD as not checked, and do not fail on them")
	flags.StringSliceVar(&f.skip, "skip", nil, "`KINDS` to pass over, like Secret,apps/v1/Deployment")
	flags.StringSliceVar(&f.reject, "reject", nil, "`KINDS` that are errors, like Secret,apps/v1/Deployment")
	flags.StringSliceVar(&f.severities, "severity", nil, "`RULE=error|warning|note|off` pairs")
}

// checkOptions reads the flags and the configuration into options for the given targets.
func (a *app) checkOptions(cmd *cobra.Command, f *clusterFlags, targets finding.Releases) (options check.Options, err error) {
	options = check.Options{Targets: targets, IgnoreMissingSchemas: f.ignoreMissingSchemas, Skip: trimmed(f.skip), Reject: trimmed(f.reject)}
	if options.FeatureGates, err = switches(f.featureGates, false); err != nil {
		return options, a.blame("feature-gates", err)
	}
	if options.RuntimeConfig, err = switches(f.runtimeConfig, true); err != nil {
		return options, a.blame("runtime-config", err)
	}
	if len(f.severities)+len(a.config.Severities)+len(a.config.Ignores) > 0 {
		p, err := policy.New(a.config, f.severities, check.Rules())
		if err != nil {
			return options, err
		}
		options.Review, options.PassPlaceholders = p.Review, p.Off("placeholder")
	}
	if len(f.schemaLocations) > 0 {
		catalogs, err := source.NewCatalogs(f.schemaLocations, targets.Newest().String())
		if err != nil {
			return options, a.blame("schema-location", err)
		}
		options.JSONSchema = catalogs.Find
	}
	opener := source.Opener{Stdin: a.stdin, Notes: a.stderr}
	var docs []*openapi.Document
	for _, name := range f.crds {
		doc, err := opener.Open(cmd.Context(), name)
		if err != nil {
			return options, a.blame("crds", err)
		}
		if !slices.ContainsFunc(slices.Collect(doc.Kinds()), (*openapi.Kind).Custom) {
			return options, a.blame("crds", fmt.Errorf("%s holds no CustomResourceDefinition", name))
		}
		docs = append(docs, doc)
	}
	options.CRDs = openapi.Merge(docs...)
	return options, nil
}

func trimmed(words []string) []string {
	for i := range words {
		words[i] = strings.TrimSpace(words[i])
	}
	return words
}

// switches reads key=true|false pairs. Where bare is allowed, a key alone means true.
func switches(pairs []string, bare bool) (map[string]bool, error) {
	settings := map[string]bool{}
	for _, pair := range pairs {
		key, value, _ := strings.Cut(pair, "=")
		on, err := strconv.ParseBool(strings.TrimSpace(value))
		if bare && value == "" {
			on, err = true, nil
		}
		if err != nil {
			return nil, fmt.Errorf("%q must end in =true or =false", pair)
		}
		settings[strings.TrimSpace(key)] = on
	}
	return settings, nil
}
