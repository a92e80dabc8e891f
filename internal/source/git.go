package source

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/base/git"
	"github.com/kubelore/kubelore/internal/deploy/helm"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/openapi"
)

// gitSource is git:REF:PATH or git:URL#REF:PATH.
type gitSource struct {
	address, ref, dir string

	trust      files.Trust
	isValues   bool // the path is that of a chart, whose values are wanted
	repository *git.Repository
	prefix     string // the current directory, from the top of the repository
	fromTop    string // dir, likewise
}

// parseGit allows for a # in a branch or a path: what comes before it must look like an address.
func parseGit(source string) (s gitSource, ok bool) {
	rest := strings.TrimPrefix(source, "git:")
	if address, after, found := strings.Cut(rest, "#"); found && isAddress(address) {
		s.address, rest = address, after
	}
	s.ref, s.dir, ok = strings.Cut(rest, ":")
	return s, ok && s.ref != "" && !strings.HasPrefix(s.ref, "-") && !strings.HasPrefix(s.dir, "//")
}

func isAddress(text string) bool {
	for _, sign := range []string{"HEAD", ".git"} {
		if _, err := os.Stat(filepath.Join(text, sign)); err == nil {
			return true
		}
	}
	// A URL, user@host:path, a name that ends as repositories do, or what no branch can start with.
	return regexp.MustCompile(`://|^[\w.-]+@[\w.-]+:|\.git/?$|^[-./]`).MatchString(text)
}

// name spells the source for another revision or path, without any password.
func (s gitSource) name(ref, dir string) string {
	if s.address == "" {
		return "git:" + ref + ":" + dir
	}
	return "git:" + git.Redacted(s.address) + "#" + ref + ":" + dir
}

// git opens a source in git, and returns what to call once its entries have been read.
// In a checkout PATH starts at the current directory, like any other on the command line, and elsewhere at the top.
func (o *Opener) git(ctx context.Context, source string, isValues bool) (entries []entry, done func(), err error) {
	s, ok := parseGit(source)
	source, s.trust, s.isValues = git.Redacted(source), o.Trust, isValues
	if !ok {
		return nil, nil, fmt.Errorf("%s: want git:REF:PATH or git:URL#REF:PATH, such as git:main:config/crd", source)
	}
	if err := s.open(ctx); err != nil {
		return nil, nil, fmt.Errorf("%s: %w", source, err)
	}
	if strings.ContainsAny(s.ref, "*?[") {
		entries, err = o.tags(ctx, s)
	} else {
		entries, err = o.revision(ctx, s, source)
	}
	if err != nil {
		s.repository.Close()
		return nil, nil, fmt.Errorf("%s: %w", source, err)
	}
	return entries, s.repository.Close, nil
}

func (s *gitSource) open(ctx context.Context) (err error) {
	if s.address != "" {
		s.dir = path.Clean("./" + s.dir)
		s.fromTop = s.dir
		s.repository, err = git.Remote(ctx, s.address)
		return err
	}
	if cwd, err := os.Getwd(); err == nil && filepath.IsAbs(s.dir) {
		if rel, err := filepath.Rel(cwd, s.dir); err == nil {
			s.dir = rel
		}
	}
	s.dir, s.repository = path.Clean(filepath.ToSlash(s.dir)), &git.Repository{}
	s.prefix, err = s.repository.Prefix(ctx)
	s.fromTop = path.Join(s.prefix, s.dir)
	return err
}

func (o *Opener) revision(ctx context.Context, s gitSource, name string) ([]entry, error) {
	files, err := s.files(ctx, s.ref)
	switch _, absent := errors.AsType[*git.NoRevisionError](err); {
	case absent:
		return nil, fmt.Errorf("%w; in a CI checkout, fetch it first and try origin/%s",
			err, strings.TrimPrefix(s.ref, "origin/"))
	case err != nil:
		return nil, err
	case s.isValues:
		return []entry{{name, func(note notes) (*openapi.Document, error) { return s.values(ctx, s.ref, name, note) }}}, nil
	case len(files) == 1 && files[0].rel == "":
		return single(files[0].name, files[0].read), nil
	}
	return o.folder(name, files), nil
}

func (o *Opener) tags(ctx context.Context, s gitSource) ([]entry, error) {
	tags, err := s.repository.Tags(ctx, s.ref)
	switch {
	case err != nil:
		return nil, err
	case len(tags) == 0 && s.address == "":
		return nil, fmt.Errorf("no tag matches %s; a shallow clone needs git fetch --tags", s.ref)
	case len(tags) == 0:
		return nil, fmt.Errorf("no tag matches %s", s.ref)
	}
	tags = withoutReplacedPrereleases(slices.SortedFunc(slices.Values(tags), compareVersions))
	refs := make([]string, len(tags))
	for i, tag := range tags {
		refs[i] = "refs/tags/" + tag
	}
	if err := s.repository.Fetch(ctx, refs...); err != nil {
		return nil, err
	}
	paths, err := s.pathsAt(ctx, refs)
	if err != nil {
		return nil, err
	}
	entries := make([]entry, len(tags))
	for i, tag := range tags {
		at := s
		if paths[i] != "" && paths[i] != s.fromTop {
			dir, _ := filepath.Rel(s.prefix, paths[i]) // Both start at the top.
			at.fromTop, at.dir = paths[i], filepath.ToSlash(dir)
			if isLastThere := i+1 == len(tags) || paths[i+1] != paths[i]; isLastThere && !strings.Contains(s.dir, ",") {
				o.note("%s has no %s; the %s are followed to %s", tag, s.dir, map[bool]string{false: "CRDs", true: "values"}[s.isValues], at.dir)
			}
		}
		entries[i] = entry{tag, func(note notes) (*openapi.Document, error) {
			name := at.name(tag, at.dir)
			if s.isValues {
				return at.values(ctx, refs[i], name, note)
			}
			files, err := at.files(ctx, refs[i])
			if errors.Is(err, errNotInRevision) {
				return nil, absentError{name + ": " + err.Error()}
			}
			if err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
			return o.readSet(name, "", files, note)
		}}
	}
	return entries, nil
}

var errNotInRevision = errors.New("that revision has no such path")

// absentError lets a series pass over the tags from before a path existed, or a chart had CRDs.
type absentError struct{ message string }

func (e absentError) Error() string { return e.message }
func (e absentError) Unwrap() error { return openapi.ErrNoSpec }

// files reads the specs under the path. If the path is a file, it gives that one with an empty rel.
func (s gitSource) files(ctx context.Context, ref string) ([]file, error) {
	listed, err := s.repository.List(ctx, ref, s.fromTop)
	if err != nil {
		return nil, err
	}
	if len(listed) == 0 {
		return nil, errNotInRevision
	}
	var files []file
	var wanted []git.File
	for _, f := range listed {
		rel := strings.TrimPrefix(f.Path, s.fromTop+"/")
		if f.Path == s.fromTop {
			rel = ""
		} else if !hasSpecExtension(rel) || slices.ContainsFunc(strings.Split(rel, "/"), isHidden) {
			continue
		}
		fromHere, _ := filepath.Rel(s.prefix, f.Path) // Both start at the top.
		found := file{rel: rel, name: s.name(strings.TrimPrefix(ref, "refs/tags/"), filepath.ToSlash(fromHere))}
		if path.Base(rel) == helm.ChartFile {
			found.render = func() ([]file, error) { return s.renderChart(ctx, listed, f, found.name) }
		}
		files, wanted = append(files, found), append(wanted, f)
	}
	contents, err := s.repository.Read(ctx, wanted)
	for i, data := range contents {
		files[i].read = func() ([]byte, error) { return data, nil }
	}
	return files, err
}

// renderChart writes out the files around a Chart.yaml, for helm to read, and names what it makes as it names that.
func (s gitSource) renderChart(ctx context.Context, listed []git.File, chart git.File, name string) ([]file, error) {
	top := strings.TrimSuffix(chart.Path, helm.ChartFile)
	listed = slices.DeleteFunc(slices.Clone(listed), func(f git.File) bool { return !strings.HasPrefix(f.Path, top) })
	contents, err := s.repository.Read(ctx, listed)
	if err != nil {
		return nil, err
	}
	// The chart's files lie in memory, in a directory that no disk has, and nothing else may be read.
	fs, unsaved := files.Disk(files.Around(files.Untrusted)), map[string][]byte{}
	dir := fs.Mount(filepath.Join(fs.WorkDir(), "@chart"), strings.TrimSuffix(strings.TrimSuffix(name, helm.ChartFile), "/"))
	for i, f := range listed {
		unsaved[files.Under(dir, strings.TrimPrefix(f.Path, top))] = contents[i]
	}
	return renderChart(ctx, fs.WithUnsaved(unsaved), dir)
}

func isHidden(name string) bool { return strings.HasPrefix(name, ".") }

// WorkTreePath is where a file that came from git:REF:PATH is in a checkout. Other names stay as they are.
func WorkTreePath(name string) string {
	if s, ok := parseGit(name); ok && s.address == "" && strings.HasPrefix(name, "git:") {
		return s.dir
	}
	return name
}
