package kubelore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/change/upgrade"
	"github.com/kubelore/kubelore/internal/change/upgrade/live"
	"github.com/kubelore/kubelore/internal/cluster"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/specs"
)

// UpgradeOptions are those of kubelore upgrade. The zero value takes the working directory through the latest release.
type UpgradeOptions struct {
	Paths []string // files, directories, or - for standard input

	// From is the release that runs now: by default a cluster's own, or else the one before To. To is by default the latest.
	// For an operator's upgrade they are pins, like keda@2.10, and only a cluster can stand in for From.
	From, To string

	Cluster bool   // read what a cluster was given, in place of paths
	Context string // of the kubeconfig; by default the current one

	Diff  bool // give the fixes as a patch for git apply
	Write bool // make the fixes in the files

	Reading Reading
	Judging Judging
	Env     Env

	downloads *downloads
}

// Upgrade reports, release by release, what stops working on the way, and plans or makes the fixes.
// Where part of a cluster could not be listed, or a file does not fit in a patch, it returns both a report and an error.
func Upgrade(ctx context.Context, o UpgradeOptions) (*finding.Upgrade, error) {
	err := o.conflict()
	if err == nil {
		o.downloads, err = o.Reading.downloads(o.Env, nil)
	}
	if err != nil {
		return nil, err
	}
	if o.Cluster {
		return o.ofCluster(ctx)
	}
	route, options, err := o.route(ctx)
	if err != nil {
		return nil, err
	}
	return o.ofPaths(ctx, route, options)
}

func (o UpgradeOptions) conflict() error {
	switch {
	case o.Diff && o.Write:
		return errors.New("choose one of --diff and --write")
	case o.Cluster && (o.Diff || o.Write):
		return errors.New("--cluster only reads; use --diff or --write on the files that the objects came from")
	case o.Cluster && len(o.Paths) > 0:
		return fmt.Errorf("--cluster reads no files; to name a context, write --cluster=%s", o.Paths[0])
	case o.Write && slices.Contains(o.Paths, "-"):
		return errors.New("--write needs files or directories; standard input cannot be rewritten")
	}
	return nil
}

func (o UpgradeOptions) ofCluster(ctx context.Context) (*finding.Upgrade, error) {
	client, version, err := o.connect(ctx)
	if err != nil {
		return nil, &OptionError{"cluster", err}
	}
	if o.isOfOperator() {
		release, _ := finding.ParseRelease(version) // It has been read as one.
		return o.ofOperatorIn(ctx, client, release)
	}
	// The cluster has the CRDs, and a Helm release may hold a kind whose CRD is gone.
	o.From, o.Judging.IgnoreMissingSchemas, o.Judging.NoOperators = version, true, true
	route, _, err := o.route(ctx)
	if err != nil {
		return nil, err
	}
	return live.Report(ctx, client, route)
}

func (o UpgradeOptions) connect(ctx context.Context) (client *cluster.Client, version string, err error) {
	client, err = cluster.Connect(cluster.Options{Kubeconfig: o.Env.Kubeconfig, Context: o.Context})
	if err != nil {
		return nil, "", err
	}
	version, err = live.Version(ctx, client)
	release, _ := finding.ParseRelease(version)
	if given, _ := finding.ParseRelease(o.From); err == nil && o.From != "" && !o.isOfOperator() && given != release {
		err = fmt.Errorf("the server runs %s, and --from says %s; leave --from out", release, o.From)
	}
	return client, version, err
}

func (o UpgradeOptions) route(ctx context.Context) (route upgrade.Route, options check.Options, err error) {
	if o.isOfOperator() {
		return o.operatorRoute(ctx, catalog.Latest())
	}
	route.To, err = oneRelease(cmp.Or(o.To, "latest"))
	if err != nil {
		return route, options, &OptionError{"to", err}
	}
	route.From, err = oneRelease(cmp.Or(o.From, releaseBefore(route.To)))
	if err != nil {
		return route, options, &OptionError{"from", err}
	}
	if route.To < route.From {
		return route, options, fmt.Errorf(
			"--to %s is before --from %s; to see whether an older release takes these objects, use check -k %[1]s", route.To, route.From)
	}
	options, err = o.Judging.checkOptions(ctx, o.Env, o.Env.opener(), o.downloads.store, finding.Span(route.From, route.To), o.From+","+o.To)
	if err == nil {
		route.FeatureGates = options.FeatureGates
		route.Checker, err = check.New(options)
	}
	return route, options, err
}

func releaseBefore(r finding.Release) string { return max(r-1, catalog.Releases().Oldest()).String() }

func oneRelease(text string) (finding.Release, error) {
	releases, err := specs.ParseReleases(text)
	if err == nil && releases.Len() != 1 {
		err = fmt.Errorf("want one release, like 1.34, and not %q", text)
	}
	return releases.Oldest(), err
}
