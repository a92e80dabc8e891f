package flux

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/deploy/deployer"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
)

// artifact is the files of a source as the other controllers get them. Every read of a build goes through it.
type artifact struct {
	files *object.Loader
	root  string

	originals []string                   // the paths that were copied into it
	missing   map[string]*object.Failure // by path: what it includes of repositories that are not here
}

// absent says why the artifact lacks a path that is named at a place, or returns nil if there is nothing special to say.
func (a *artifact) absent(path string, place object.Place) *object.Failure {
	for _, dir := range slices.Sorted(maps.Keys(a.missing)) {
		if files.Within(path, dir) {
			failure := *a.missing[dir]
			failure.Place = place
			return &failure
		}
	}
	if reason := a.files.WhyHidden(path); reason != "" {
		return object.Failed(place, fmt.Errorf("Flux leaves %s out of the source's artifact, since %s", a.files.Name(filepath.Clean(path)), reason)) //nolint:staticcheck // Flux is a name.
	}
	return nil
}

// What an artifact never has, and what it lacks too unless the source has an ignore rule of its own.
const (
	gitFiles       = ".git/ .gitignore .gitmodules .gitattributes"
	defaultIgnores = "*.jpg *.jpeg *.gif *.png *.wmv *.flv *.tar.gz *.zip .github/ .circleci/ .travis.yml .gitlab-ci.yml appveyor.yml " +
		".drone.yml cloudbuild.yaml codeship-services.yml codeship-steps.yml **/.goreleaser.yml **/.sops.yaml **/.flux.yaml"
	ignoreFile = ".sourceignore"
)

// gitArtifact is the artifact of a GitRepository whose checkout is at root. The object may be nil.
func gitArtifact(ctx context.Context, j *deployer.Job, source *object.Object, root string) *artifact {
	var ignore string
	var sparse []string
	if source != nil {
		ignore, sparse = source.Spec("ignore").Str(), source.Spec("sparseCheckout").Strings()
	}
	links, missing := includes(ctx, j, source, root)
	a := *deployer.Once(j.Run, fmt.Sprintf("artifact %q %q %q %q", root, ignore, sparse, links), func() *artifact {
		p := packer{root: root, ignores: ignoresOf(j.Run, root, ignore), sparse: sparse}
		view := j.Files().Filtered(p.whyLeftOut)
		if len(links) > 0 {
			view = view.WithLinks(links)
		}
		return &artifact{files: j.Files().Over(view), root: root, originals: slices.Collect(maps.Values(links))}
	})
	a.missing = missing
	return &a
}

// includes finds what a GitRepository copies into its artifact from others. The object may be nil.
func includes(ctx context.Context, j *deployer.Job, source *object.Object, root string) (links map[string]string, missing map[string]*object.Failure) {
	if source == nil {
		return nil, nil
	}
	links, missing = map[string]string{}, map[string]*object.Failure{}
	entries := source.Spec("include").List()
	for i := range entries {
		r := deployer.Reference{Kind: "GitRepository", Namespace: source.Namespace, Name: entries[i].At("repository", "name").Str()}
		from, to := entries[i].Get("fromPath").Str(), files.Under(root, includePath(&entries[i]))
		if other, failure := j.Locate(ctx, addressOf(r, sourceObject(j, r)), from, source.At(&entries[i])); failure != nil {
			missing[to] = failure
		} else if files.Under(other, from) != to {
			links[to] = files.Under(other, from)
		}
	}
	return links, missing
}

// ignoreRules is some patterns, and why they leave a file out.
type ignoreRules struct {
	files.Patterns
	reason string
}

// ignoresOf lists the rules of a source, the weakest first.
func ignoresOf(run *deployer.Run, root, ignore string) []ignoreRules {
	parse := func(lines []string, reason string) ignoreRules {
		patterns, _ := files.PatternsIn(root, lines) // Flux passes over a bad pattern too.
		return ignoreRules{patterns, reason}
	}
	own := slices.Clone(deployer.Once(run, "ignore files "+root, func() []ignoreRules { return ignoreFiles(run.Files.FS, root) }))
	own = append(own, parse(strings.Split(ignore, "\n"), "the source's ignore matches it"))
	own = slices.DeleteFunc(own, func(r ignoreRules) bool { return r.Len() == 0 })
	defaults := gitFiles
	if len(own) == 0 {
		defaults += " " + defaultIgnores
	}
	return append([]ignoreRules{parse(strings.Fields(defaults), "Flux's default rules ignore it")}, own...)
}

// ignoreFiles reads every .sourceignore below a directory, the outermost first.
func ignoreFiles(fs *files.FS, root string) (all []ignoreRules) {
	const mostDirectories = 50_000
	walker := files.Walker{FS: fs, Lenient: mostDirectories, Wants: func(name string) bool { return name == ignoreFile }}
	found, _ := walker.Walk(root) // What cannot be read ignores nothing.
	slices.SortStableFunc(found, func(a, b files.Found) int {
		return strings.Count(a.Path, string(filepath.Separator)) - strings.Count(b.Path, string(filepath.Separator))
	})
	for _, file := range found {
		if file.Skipped == "" && file.Refusal == nil {
			patterns, _ := fs.IgnoreFile(filepath.Dir(file.Path), ignoreFile)
			all = append(all, ignoreRules{patterns, fs.Name(file.Path) + " matches it"})
		}
	}
	return all
}

// packer decides what goes into the artifact of a git repository.
type packer struct {
	root    string
	ignores []ignoreRules
	sparse  []string
}

func (p *packer) whyLeftOut(path string, kind files.Kind) string {
	if path == p.root || !files.Within(path, p.root) {
		return ""
	}
	if kind == files.Link {
		return "it is a symbolic link"
	}
	isCheckedOut := func(dir string) bool { return files.Within(path, files.Under(p.root, dir)) }
	if len(p.sparse) > 0 && !slices.ContainsFunc(p.sparse, isCheckedOut) {
		return "the source's sparseCheckout does not have it"
	}
	for _, rules := range slices.Backward(p.ignores) {
		if isExcluded, isDecided := rules.LastMatch(path, kind == files.Directory); isDecided && isExcluded {
			return rules.reason
		} else if isDecided {
			break
		}
	}
	return ""
}
