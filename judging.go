package kubelore

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"sync"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/history"
	"github.com/kubelore/kubelore/internal/policy"
	"github.com/kubelore/kubelore/internal/schema/lineage"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/internal/source"
	"github.com/kubelore/kubelore/internal/source/remote"
	"github.com/kubelore/kubelore/openapi"
)

// Judging describes the cluster beyond its release, and what a team lets pass. The zero value is a default cluster.
type Judging struct {
	CRDs                 []string // SOURCEs, among them pins like keda@2.14
	SchemaLocations      []string // paths or URLs of JSON Schemas, as for kubeconform
	CacheSchemas         bool     // read the URLs among them from the cache, which only Fetch and FetchRemote fill
	IgnoreMissingSchemas bool
	NoOperators          bool // use only those operators of the built-in catalog that CRDs names

	FeatureGates, RuntimeConfig map[string]bool // as on kube-apiserver

	Skip, Reject []string // kinds, like Secret or apps/v1/Deployment
	Severities   []string // RULE=error|warning|note|off; they win over the configuration's
	Config       Config
}

// checkOptions takes the targets also as they were spelt, which may be with a patch.
func (j Judging) checkOptions(
	ctx context.Context, env Env, opener *source.Opener, store *remote.Store, targets finding.Releases, spelt string,
) (check.Options, error) {
	options := check.Options{
		Targets: targets, IgnoreMissingSchemas: j.IgnoreMissingSchemas, Skip: j.Skip, Reject: j.Reject,
		FeatureGates: j.FeatureGates, RuntimeConfig: j.RuntimeConfig, Patches: patchesIn(spelt),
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
		options.Review, options.PassPlaceholders = p.Review, p.Off(finding.RulePlaceholder)
	}
	if len(j.SchemaLocations) > 0 {
		version := cmp.Or(fullVersions(spelt)[targets.Newest()], targets.Newest().String())
		catalogs, err := source.NewCatalogs(j.SchemaLocations, version, env.trust())
		if err != nil {
			return options, &OptionError{"schema-location", err}
		}
		if j.CacheSchemas {
			catalogs.Cache = store
		}
		options.JSONSchema = catalogs.Find
	}
	known := lineage.New(!j.NoOperators, source.Pulled().Operators())
	options.Operators = (*check.Operators)(known)
	options.CRDs, err = openCRDs(ctx, env, opener, j.CRDs, known)
	if err != nil {
		return options, &OptionError{"crds", err}
	}
	return options, nil
}

var patchVersion = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:^|[\s,-])v?(1\.\d+)\.(\d+)`) })

// patchesIn finds the patch numbers in a list or a range of releases. Of two for one release, the later counts.
func patchesIn(releases string) map[finding.Release]int {
	patches := map[finding.Release]int{}
	for _, m := range patchVersion().FindAllStringSubmatch(releases, -1) {
		release, err := finding.ParseRelease(m[1])
		if patch, tooLong := strconv.Atoi(m[2]); err == nil && tooLong == nil {
			patches[release] = max(patch, patches[release])
		}
	}
	return patches
}

// openCRDs reads the sources that are CRDs. The operators and the series among them go to known.
func openCRDs(
	ctx context.Context, env Env, opener *source.Opener, sources []string, known *lineage.Known,
) (*openapi.Document, error) {
	var docs []*openapi.Document
	for _, name := range sources {
		if source.OperatorOf(name) != nil {
			if err := pinOperator(env, known, name); err != nil {
				return nil, err
			}
			continue
		}
		series, err := openSeries(ctx, env, opener, name)
		if err != nil {
			return nil, err
		}
		newest := series[len(series)-1]
		if !slices.ContainsFunc(slices.Collect(newest.Spec.Kinds()), (*openapi.Kind).Custom) {
			return nil, fmt.Errorf("%s holds no CustomResourceDefinition", name)
		}
		docs = append(docs, newest.Spec)
		if len(series) > 1 {
			env.note(fmt.Sprintf("%s is a series of %d releases; judging by the newest, %s", name, len(series), newest.Label))
			known.AddDirectory(name, series)
		}
	}
	return openapi.Merge(docs...), nil
}

func pinOperator(env Env, known *lineage.Known, text string) error {
	pin, err := operators.ParsePin(text)
	if err != nil {
		return err
	}
	series, ahead, err := known.Pin(pin)
	if ahead {
		env.note(fmt.Sprintf("%s is newer than the catalog, so %s stands in; to use its own CRDs: kubelore specs pull %[1]s",
			pin, series.Latest()))
	}
	return err
}

// openSeries reads all the releases of a directory, and the newest of any other source.
func openSeries(ctx context.Context, env Env, opener *source.Opener, name string) ([]history.Snapshot, error) {
	var seriesErr error
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		series, err := opener.Series(ctx, name)
		if err == nil {
			return series, nil
		}
		seriesErr = err
	}
	newest, err := opener.Newest(ctx, name)
	if err == nil && seriesErr != nil {
		env.note(fmt.Sprintf("%s is a series; judging by the newest, %s, and giving no range: %v", name, newest.Label, seriesErr))
	}
	return []history.Snapshot{newest}, err
}
