package kubelore

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/policy/baseline"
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

	// OmitObjects and Overflow keep memory flat, as in [check.Options]. With a baseline, nothing overflows.
	OmitObjects bool
	Overflow    func(findings []finding.Finding, targets finding.Releases)
}

// Check gives the API server's verdict on the manifests, charts and kustomizations at some paths.
func Check(ctx context.Context, o CheckOptions) (*finding.Result, error) {
	if o.WriteBaseline && o.Baseline == "" {
		return nil, errors.New("--write-baseline needs the file's name: add --baseline .kubelore-baseline.json")
	}
	if err := o.Env.admit("baseline", o.Baseline); err != nil {
		return nil, err
	}
	options, err := o.checkOptions(ctx)
	if err != nil {
		return nil, err
	}
	if o.Overflow != nil && o.Baseline == "" {
		options.Overflow = func(findings []finding.Finding) { o.Overflow(findings, options.Targets) }
	}
	client, err := o.connect()
	if err != nil {
		return nil, err
	}
	if client != nil { // As for kubectl and helm, the context supplies the namespace.
		options.Namespace = client.Context().Namespace
		o.Reading.Namespace = cmp.Or(o.Reading.Namespace, options.Namespace)
	}
	found, err := o.Reading.gather(ctx, o.Env, o.Paths, options, o.Releases)
	if err != nil {
		return nil, err
	}
	options.Beside = asInputs(found.Beside)
	done, err := o.against(ctx, client, &options, &found)
	defer done()
	if err != nil {
		return nil, err
	}
	checker, err := check.New(options)
	if err != nil {
		return nil, err
	}
	inputs, unseen := asInputs(found.Streams), found.Unseen
	result, err := checker.Check(ctx, inputs...)
	if err != nil {
		return nil, err
	}
	result.Unseen = append(result.Unseen, unseen...)
	if err := o.Reading.refuseEmpty(result); err != nil {
		return nil, err
	}
	if o.Baseline != "" {
		if err := o.applyBaseline(ctx, result, inputs); err != nil {
			return nil, err
		}
	}
	return result, nil
}

func (o CheckOptions) checkOptions(ctx context.Context) (check.Options, error) {
	targets, err := o.targets()
	if err != nil {
		return check.Options{}, &OptionError{"kubernetes-version", err}
	}
	opener := o.Env.opener()
	opener.Lazily()
	options, err := o.Judging.checkOptions(ctx, o.Env, opener, targets, o.Releases)
	options.OmitObjects, options.Apply = o.OmitObjects, o.Apply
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

func (o CheckOptions) applyBaseline(ctx context.Context, result *finding.Result, inputs []check.Input) (err error) {
	var known *baseline.Baseline
	var notes []string
	if o.WriteBaseline {
		known, notes, err = baseline.Write(ctx, o.Baseline, result.Findings, o.scopeOf(inputs))
	} else {
		known, err = baseline.Read(o.Baseline)
	}
	if err != nil {
		return err
	}
	var read []string
	for i := range inputs {
		if inputs[i].Skip == "" {
			read = append(read, inputs[i].Name)
		}
	}
	fixed := known.Apply(result, read)
	if o.WriteBaseline {
		notes = append(notes, fmt.Sprintf("wrote %s; known findings: %d", o.Baseline, known.Len()))
	} else if fixed > 0 {
		notes = append(notes, fmt.Sprintf("findings in %s that no longer occur: %d; drop them with --write-baseline", o.Baseline, fixed))
	}
	o.Env.note(notes...)
	return nil
}

func (o CheckOptions) scopeOf(inputs []check.Input) baseline.Scope {
	scope := baseline.Scope{Paths: o.Paths}
	if len(o.Paths) == 0 {
		scope.Paths = []string{"."}
	}
	for i := range inputs {
		if inputs[i].Skip == "excluded" || inputs[i].Skip == "ignored by .gitignore" {
			scope.Excluded = append(scope.Excluded, inputs[i].Name)
		}
	}
	return scope
}
