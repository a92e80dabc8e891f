package kubelore

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/change/upgrade"
	"github.com/kubelore/kubelore/internal/change/upgrade/live"
	"github.com/kubelore/kubelore/internal/cluster"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/internal/source/installed"
)

// UpgradeOptions are those of kubelore upgrade. The zero value takes the working directory through the latest release.
type UpgradeOptions struct {
	Paths []string // files, directories, or - for standard input

	// From is what runs now, and To what is to be reached. Each is a comma list of a release of Kubernetes and of pins,
	// like 1.30,keda@2.14. From is by default what the cluster or the files state, or else the release before To.
	// To is by default the latest release. If To names only operators, Kubernetes stays where it is.
	From, To string

	KeepOperators bool // move only the operators that To names, even if the others lose support
	RequireFrom   bool // fail if nothing says which release of Kubernetes runs now

	Cluster bool   // read what a cluster was given, in place of paths
	Context string // of the kubeconfig; by default the current one

	Diff  bool // give the fixes as a patch for git apply
	Write bool // make the fixes in the files

	Reading Reading
	Judging Judging
	Env     Env

	downloads *downloads
}

// Upgrade gives the order in which to upgrade Kubernetes and its operators, reports what stops working at each release
// on the way, and plans or makes the fixes.
// Where part of a cluster could not be listed, or a file does not fit in a patch, it returns both a report and an error.
func Upgrade(ctx context.Context, o UpgradeOptions) (*finding.Upgrade, error) {
	err := o.conflict()
	if err == nil {
		o.downloads, err = o.Reading.downloads(o.Env, nil)
	}
	if err != nil {
		return nil, err
	}
	e, err := o.ends()
	if err != nil {
		return nil, err
	}
	if e.onlyOperators {
		o.Judging.NoOperators = false // Where operators share a group, only the catalog tells whose a kind is.
	}
	if o.Cluster {
		return o.ofCluster(ctx, e)
	}
	return o.ofPaths(ctx, e)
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

func (o UpgradeOptions) ofCluster(ctx context.Context, e ends) (*finding.Upgrade, error) {
	client, err := o.connect(ctx, &e)
	if err != nil {
		return nil, &OptionError{"cluster", err}
	}
	targets, err := o.span(e, nil)
	if err != nil {
		return nil, err
	}
	if !e.onlyOperators { // The cluster has the CRDs, and a Helm release may hold a kind whose CRD is gone.
		o.Judging.IgnoreMissingSchemas, o.Judging.NoOperators = true, true
	}
	options, err := o.checkOptions(ctx, e, targets)
	if err != nil {
		return nil, err
	}
	statements, notes := installed.InCluster(ctx, client)
	if e.onlyOperators { // Otherwise the report says what could not be listed.
		o.Env.note(notes...)
	}
	c := &upgrade.Cluster{Environments: []string{object.DefaultEnvironment}, From: e.from.release}
	for _, running := range e.withGiven(installed.RunningIn(statements), func(*operators.Operator) object.Instance { return object.Instance{} }) {
		c.Operators = append(c.Operators, &upgrade.Operator{Running: running})
	}
	route, err := e.route([]*upgrade.Cluster{c}, options)
	if err != nil {
		return nil, err
	}
	return live.Report(ctx, client, route)
}

// connect takes the release of Kubernetes that runs now from the server. An upgrade of operators alone can do without it.
func (o UpgradeOptions) connect(ctx context.Context, e *ends) (*cluster.Client, error) {
	client, err := cluster.Connect(cluster.Options{Kubeconfig: o.Env.Kubeconfig, Context: o.Context})
	if err != nil {
		return nil, err
	}
	version, err := live.Version(ctx, client)
	if err != nil {
		return nil, err
	}
	if release, _ := finding.ParseRelease(version); e.from.release != 0 && e.from.release != release { // Version has parsed it.
		return nil, fmt.Errorf("the server runs %s, and --from says %s; leave --from out", release, e.from.spelt)
	}
	release, err := oneRelease(version)
	if err == nil {
		e.from.spelt, e.from.release = version, release
	} else if !e.onlyOperators {
		return nil, err
	}
	return client, nil
}

func (o UpgradeOptions) checkOptions(ctx context.Context, e ends, targets finding.Releases) (check.Options, error) {
	return o.Judging.checkOptions(ctx, o.Env, o.Env.opener(), o.downloads.store, targets, e.spelt())
}
