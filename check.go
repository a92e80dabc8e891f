package kubelore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/cluster"
	"github.com/kubelore/kubelore/internal/cluster/live"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/policy"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/specs"
)

// CheckOptions are those of kubelore check. The zero value checks the working directory for the latest release.
type CheckOptions struct {
	Paths    []string // files, directories, or - for standard input
	Releases string   // 1.31, 1.29-1.34, a comma list, latest or all
	Specs    string   // the OpenAPI SOURCE of the newest of them, if the catalog lacks it

	Reading Reading
	Judging Judging
	Env     Env

	Against string    // what is deployed: git:REF, a file or directory, or cluster
	NewOnly bool      // leave out the findings that it has too
	Apply   check.Way // how objects reach the server, if that is known

	Baseline      string // a file of known findings, which are left out
	WriteBaseline bool   // first record this run's findings there

	// OmitObjects and Overflow save memory, as in [check.Options]. With a baseline or NewOnly, nothing overflows.
	OmitObjects bool
	Overflow    func(findings []finding.Finding, targets finding.Releases)
}

// Check gives the API server's verdict on all that some paths deploy.
func Check(ctx context.Context, o CheckOptions) (*finding.Result, error) {
	result, _, err := Inspect(ctx, o)
	return result, err
}

// Inspect is Check for the packages of this module. It also gives the deployment that was judged.
func Inspect(ctx context.Context, o CheckOptions) (*finding.Result, *object.Deployment, error) {
	known, err := o.suppression()
	if err != nil {
		return nil, nil, err
	}
	client, err := connectAgainst(o.Env, o.Against)
	if err != nil {
		return nil, nil, err
	}
	if client != nil { // As for kubectl and helm, the context supplies the namespace.
		o.Reading.Namespace = cmp.Or(o.Reading.Namespace, client.Context().Namespace)
	}
	options, in, d, err := o.read(ctx, nil)
	if err != nil {
		return nil, nil, err
	}
	var against check.Live
	if client != nil {
		options.Namespace = client.Context().Namespace
		d, against, err = o.askCluster(ctx, client, d)
	} else if o.Against != "" {
		against.Deployed, known.otherSide, err = o.readAgainst(ctx, in, options)
	}
	if err != nil {
		return nil, nil, err
	}
	if against.Deployed != nil {
		d = d.WithLostValues(against.Deployed)
	}
	if o.Baseline != "" || o.NewOnly {
		options.Suppress = func(findings []finding.Finding) []bool { return known.match(d, findings) }
	}
	checker, err := check.New(options)
	if err != nil {
		return nil, nil, err
	}
	result, err := checker.CheckDeployment(ctx, d, against)
	if err != nil {
		return nil, nil, err
	}
	result.Summary.Baselined = known.baselined
	if err := o.Reading.refuseEmpty(result); err != nil {
		return nil, nil, err
	}
	if err := known.finish(ctx); err != nil {
		return nil, nil, err
	}
	return result, d, nil
}

// read gives the options of a checker, and what it is to judge. The function is told of downloads, and may be nil.
func (o CheckOptions) read(ctx context.Context, onDownload func(Download)) (check.Options, *input, *object.Deployment, error) {
	downloads, err := o.Reading.downloads(o.Env, onDownload)
	if err != nil {
		return check.Options{}, nil, nil, err
	}
	options, err := o.checkOptions(ctx, downloads)
	if err != nil {
		return options, nil, nil, err
	}
	in, err := o.Reading.open(ctx, o.Env, downloads.store, o.Paths, options, o.Releases)
	if err != nil {
		return options, nil, nil, err
	}
	in.options.AsUpgrade = o.Against != ""
	d, err := in.readChosen(ctx, o.Env)
	if err == nil {
		downloads.pullOperators(ctx, d, options.Operators)
	}
	return options, in, d, err
}

func (o CheckOptions) checkOptions(ctx context.Context, downloads *downloads) (check.Options, error) {
	targets, err := o.targets()
	if err != nil {
		return check.Options{}, &OptionError{"kubernetes-version", err}
	}
	opener := o.Env.opener()
	opener.Lazily()
	options, err := o.Judging.checkOptions(ctx, o.Env, opener, downloads.store, targets, o.Releases)
	options.OmitObjects, options.Apply, options.JudgeSupport = o.OmitObjects, o.Apply, o.Releases != ""
	if o.Overflow != nil {
		options.Overflow = func(findings []finding.Finding) { o.Overflow(findings, targets) }
	}
	if err != nil || o.Specs == "" {
		return options, err
	}
	options.SpecsRelease = targets.Newest()
	options.Specs, err = opener.Open(ctx, o.Specs)
	if err != nil {
		return options, &OptionError{"specs", err}
	}
	return options, nil
}

// targets may, with Specs, name a release that the catalog lacks.
func (o CheckOptions) targets() (finding.Releases, error) {
	switch releases := cmp.Or(o.Releases, "latest"); {
	case o.Specs == "":
		return specs.ParseReleases(releases)
	case releases == "latest":
		return (catalog.Latest() + 1).Set(), nil
	default:
		return finding.ParseReleases(releases)
	}
}

// askCluster also returns the deployment, with a fault for each object that the cluster would not show.
func (o CheckOptions) askCluster(ctx context.Context, client *cluster.Client, d *object.Deployment) (*object.Deployment, check.Live, error) {
	if o.NewOnly {
		return nil, check.Live{}, errors.New("--new-only needs files to compare with: use --against git:REF or a path")
	}
	read, err := live.Counterparts(ctx, client, d, o.Judging.Skip)
	if err != nil {
		return nil, check.Live{}, &OptionError{"against", err}
	}
	o.Env.note(read.Notes...)
	return d.With(read.Refused), check.Live{Deployed: read.Counterparts, Settings: read.Settings, Elsewhere: read.Elsewhere}, nil
}

// readAgainst gives what is deployed and, for NewOnly, its findings.
func (o CheckOptions) readAgainst(ctx context.Context, in *input, options check.Options) (*object.Deployment, policy.Known, error) {
	side, err := in.readOtherSide(ctx, o.Env, o.Against)
	if err != nil {
		return nil, policy.Known{}, err
	}
	if unseen := side.named.Unseen(); len(unseen) > 0 {
		o.Env.note(fmt.Sprintf("renderings of --against that could not be made, whose objects count as new: %d, such as %s: %s",
			len(unseen), unseen[0].File, unseen[0].Reason))
	}
	if !o.NewOnly {
		return side.deployed(), policy.Known{}, nil
	}
	var earlier []finding.Finding
	options.OmitObjects, options.Suppress = true, func(findings []finding.Finding) []bool {
		earlier = append(earlier, findings...)
		return slices.Repeat([]bool{true}, len(findings))
	}
	checker, err := check.New(options)
	for _, d := range []*object.Deployment{side.named, side.moved} {
		if err == nil {
			_, err = checker.CheckDeployment(ctx, d, check.Live{})
		}
	}
	return side.deployed(), policy.KnownOf(earlier), err
}
