package cli

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kubelore/kubelore"
	"github.com/kubelore/kubelore/internal/files"
)

// judgingFlags are shared by check and upgrade.
type judgingFlags struct {
	kubelore.Judging
	featureGates, runtimeConfig []string
}

func (f *judgingFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&f.CRDs, "crds", nil,
		"a `SOURCE` of CRDs for custom resources, or an operator's pin like keda@2.14; may be repeated")
	flags.BoolVar(&f.NoOperators, "no-operators", false, "do not use the built-in operators, except those that --crds names")
	flags.StringArrayVar(&f.SchemaLocations, "schema-location", nil,
		"a path or URL `TEMPLATE` of JSON Schemas for custom resources, as for kubeconform; may be repeated")
	flags.StringSliceVar(&f.featureGates, "feature-gates", nil, "`Gate=true|false` pairs, as on kube-apiserver")
	flags.StringSliceVar(&f.runtimeConfig, "runtime-config", nil, "`group/version=true|false` pairs, as on kube-apiserver")
	flags.BoolVar(&f.IgnoreMissingSchemas, "ignore-missing-schemas", false,
		"count custom resources without a CRD as not checked, and do not fail on them")
	flags.StringSliceVar(&f.Skip, "skip", nil, "`KINDS` to pass over, like Secret,apps/v1/Deployment")
	flags.StringSliceVar(&f.Reject, "reject", nil, "`KINDS` that are errors, like Secret,apps/v1/Deployment")
	flags.StringSliceVar(&f.Severities, "severity", nil, "`RULE=error|warning|note|off` pairs")
}

func (a *app) judging(f *judgingFlags) (j kubelore.Judging, err error) {
	j = f.Judging
	j.Skip, j.Reject, j.Config = trimmed(j.Skip), trimmed(j.Reject), a.configuration()
	j.CacheSchemas = a.isConfigured("schema-location") && a.configTrust != files.Trusted
	j.FeatureGates, err = switches(f.featureGates, false)
	if err != nil {
		return j, &kubelore.OptionError{Flag: "feature-gates", Err: err}
	}
	j.RuntimeConfig, err = switches(f.runtimeConfig, true)
	if err != nil {
		return j, &kubelore.OptionError{Flag: "runtime-config", Err: err}
	}
	return j, nil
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
