package deploy

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"sync"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/deploy/deployer"
	"github.com/kubelore/kubelore/internal/deploy/helm"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// assemble puts the renderings in the order of the input, with one more for each file that none of them has taken.
func (r *reader) assemble(ctx context.Context, isRendered bool) *object.Deployment {
	usage, namesOnlyBuilds := r.usage(), isRendered && r.namesOnlyBuilds()
	byEntry := map[*file][]*object.Rendering{}
	var beyond []*object.Rendering // of entry points outside the focus
	looseEnvironments := map[string]*object.Environment{}
	for _, x := range r.expansions {
		environment := x.environment()
		renderings := x.renderings(ctx, environment, usage)
		for _, rendering := range renderings {
			rendering.IsStray = namesOnlyBuilds && !x.entry.main().isChosen && !environment.IsCluster
		}
		if main := x.entry.main(); main.isInFocus() {
			byEntry[main] = append(byEntry[main], renderings...)
		} else {
			beyond = append(beyond, renderings...)
		}
		if x.entry.kind == fromLooseFiles {
			looseEnvironments[x.entry.dir()] = environment
		}
	}
	loose := r.sortLooseFiles(usage, isRendered)
	all, skipped := make([]*object.Rendering, 0, len(r.focus)), []finding.Skip{}
	for _, f := range r.focus {
		all = append(all, byEntry[f]...)
		dir := filepath.Dir(f.Path)
		for _, own := range loose.renderingsOf(f) {
			own.Environment = looseEnvironments[dir]
			if own.Environment == nil && !r.fs.IsStream(f.Path) {
				own.Environment = r.environmentAt(dir)
			}
			own.IsStray = namesOnlyBuilds && (own.Environment == nil || !own.Environment.IsCluster)
			all = append(all, own)
		}
		if reason := cmp.Or(f.Skipped, loose.skipped[f]); reason != "" {
			skipped = append(skipped, finding.Skip{File: cmp.Or(f.Name, r.fs.Name(f.Path)), Reason: reason})
		}
	}
	all = append(all, beyond...)
	reportUnmatchedPatches(all, r.isInFocus)
	object.DropSharedValues(all)
	object.DropRepeatedNotes(all)
	object.DropUsedFiles(all)
	d := object.NewDeployment(all)
	d.Files, d.Skipped, d.IsInFocus, d.IsExcluded = r.fs, skipped, r.isInFocus, r.isExcluded()
	return d
}

// namesOnlyBuilds reports whether each path is the directory of a kustomization or a chart that is rendered by itself.
func (r *reader) namesOnlyBuilds() bool {
	isBuilt := map[string]bool{}
	for _, x := range r.expansions {
		isBuilt[x.entry.dir()] = isBuilt[x.entry.dir()] || x.entry.main().isChosen && x.entry.kind != fromLooseFiles
	}
	return !slices.ContainsFunc(r.paths, func(path string) bool { return !isBuilt[path] })
}

// isExcluded remembers its answers, since many objects share a file.
func (r *reader) isExcluded() func(path string) bool {
	var answers sync.Map
	return func(path string) bool {
		if r.options.Exclude.Len() == 0 || r.isInFocus(path) && r.byPath[path].Skipped == "" {
			return false
		}
		answer, known := answers.Load(path)
		if !known {
			answer = r.options.Exclude.Cover(r.fs.Name(path))
			answers.Store(path, answer)
		}
		return answer.(bool)
	}
}

// renderings gives each of an expansion's renderings its environment and its scope, and the failures that are reported.
func (x *expansion) renderings(ctx context.Context, environment *object.Environment, u *usage) (all []*object.Rendering) {
	isSwitchedOff := x.isSwitchedOff()
	for _, r := range x.results {
		if r.job == nil && x.entry.kind == fromLooseFiles {
			all = append(all, x.besideFocus(environment)...)
			continue
		}
		above := environment
		if r.job != nil && r.job.from != nil && r.job.from.Deployer != "" {
			r.Parent, above = r.job.from.Rendering, cmp.Or(r.job.from.Environment, environment)
		}
		if r.Environment == nil || environment.IsTest {
			r.Environment = above
		}
		r.HasGaps = len(r.Failures) > 0
		r.Environment.IsPartial = r.Environment.IsPartial || len(x.deferred) > 0
		switch {
		case x.entry.isBystander:
			r.Scope = object.ReportNone
		case !r.reportAll:
			r.Scope = object.ReportFocus
		}
		r.Failures = x.reportedFailures(ctx, r, isSwitchedOff, u)
		if r.job == nil && !x.isRequested() {
			r.Role.Unfinished, r.Objects = x.entry.isPart, u.withUnknownDeployer(r.Objects)
		}
		all = append(all, r.Rendering)
	}
	return all
}

// besideFocus has the loose files of an entry point that are not in focus. Those that are have renderings of their own.
func (x *expansion) besideFocus(environment *object.Environment) (all []*object.Rendering) {
	for _, f := range x.entry.files {
		if !f.isInFocus() {
			all = append(all, &object.Rendering{
				Name: filepath.ToSlash(f.content.Name), Files: []*object.File{f.content}, Role: object.Role{Walked: true},
				Environment: environment, Scope: object.ReportNone,
			})
		}
	}
	return all
}

// isSwitchedOff reports whether the entry point is files that a kustomization leaves out, while it lists their like.
func (x *expansion) isSwitchedOff() bool {
	hasGaps := slices.ContainsFunc(x.results, func(r *result) bool { return len(r.Failures) > 0 })
	return hasGaps && x.entry.kind == fromLooseFiles && slices.ContainsFunc(x.special, func(f *file) bool {
		return f.marks&(deploys|releases) != 0 && x.referred[f.Path] && files.Within(f.Path, x.entry.dir())
	})
}

// reportedFailures settles the causes of a rendering's failures, and keeps those that the user has asked about.
func (x *expansion) reportedFailures(ctx context.Context, r *result, isSwitchedOff bool, u *usage) (reported []object.Failure) {
	hidesFocus := r.hasFailed() && x.marks[r.Dir]&inFocus != 0
	for _, f := range r.Failures {
		lost, isLost := errors.AsType[*deployer.LostPath](f.Err)
		isAskedAbout := r.reportAll || hidesFocus || x.isInFocus(f.Place.Path)
		isSaidElsewhere := f.Unparsed && x.isInFocus(f.Place.Path) // The check of that file says so.
		if !isAskedAbout || isSaidElsewhere || r.job == nil && x.hasWorkingCase(u) && f.Cause != object.Limit {
			continue
		}
		if isLost {
			f = *lost.Explain(ctx, f.Place)
		}
		switch isOfGuess := x.followsFromGuess(r, f); {
		case isSwitchedOff && (isLost || f.Cause == object.Missing), isOfGuess && u.renderedCharts[r.Dir]:
			f.Cause, f.Remedy = object.Unknowable, object.Remedy{}
		case isOfGuess, f.LacksValue && r.job == nil && x.entry.values.mayLackValues():
			f.Cause, f.Remedy = object.Missing, object.Values
		}
		if x.options.RequireAll && f.Cause == object.Unknowable && !isSwitchedOff {
			f.Cause, f.Remedy = object.Missing, cluster
		}
		reported = append(reported, f)
	}
	return reported
}

var cluster = object.Remedy{Need: "a cluster, a Secret or a plugin", Action: "No file can tell what it deploys. Leave out --render to accept that"}

// followsFromGuess reports whether a failure lies below a chart that was rendered with its defaults alone, and comes from
// a value which those leave empty. Something outside the repository, such as Terraform, must then supply the value.
func (x *expansion) followsFromGuess(r *result, f object.Failure) bool {
	if !x.entry.values.isGuess() {
		return false
	}
	if errors.Is(f.Err, deployer.ErrNoFile) {
		return emptyValue().MatchString(f.Err.Error())
	}
	return f.LacksValue && x.hasParentWithNullDefault(r)
}

// hasParentWithNullDefault reports whether any chart that leads to a rendering leaves a top-level default null.
func (x *expansion) hasParentWithNullDefault(r *result) bool {
	isUnset := func(n tree.Node) bool { return n.Is(tree.Null) }
	for r.job != nil && r.job.from != nil {
		r = r.job.from
		if defaults, err := x.fs.Load(filepath.Join(r.Dir, helm.ValuesFile)); err == nil && slices.ContainsFunc(defaults.Root().Entries(), isUnset) {
			return true
		}
	}
	return false
}

// emptyValue matches what an empty value leaves in a path.
var emptyValue = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[-_/.]\.ya?ml|[-_/] |//|/[-_]|<no value>`) })

// hasWorkingCase reports whether the entry point is a chart with its defaults alone, which renders with values of its tests.
// Such a chart is meant to be given values.
func (x *expansion) hasWorkingCase(u *usage) bool {
	return x.entry.values.isGuess() && x.results[0].hasFailed() && u.renderedCharts[x.entry.dir()]
}

// reportUnmatchedPatches adds a fault for each patch whose target selects nothing in any rendering that has it.
func reportUnmatchedPatches(all []*object.Rendering, isInFocus func(string) bool) {
	isSettled := map[object.Position]bool{}
	for _, r := range all {
		for _, p := range r.Patches {
			isSettled[p.Place.Position()] = isSettled[p.Place.Position()] || p.Matched || r.Role.Unfinished
		}
	}
	for _, r := range all {
		for _, p := range r.Patches {
			isAskedAbout := r.Scope == object.ReportAll || r.Scope == object.ReportFocus && isInFocus(p.Place.Path)
			if isAskedAbout && !isSettled[p.Place.Position()] {
				isSettled[p.Place.Position()] = true
				r.Faults = append(slices.Clip(r.Faults), object.Fault{
					Place: p.Place, Rule: finding.RuleUnmatchedPatch, Message: "this patch's target selects nothing: " + p.Target,
				})
			}
		}
	}
}
