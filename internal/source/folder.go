package source

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/base/suggest"
	"github.com/kubelore/kubelore/internal/deploy/helm"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/internal/yaml/tree"
	"github.com/kubelore/kubelore/openapi"
)

// file is one file of a folder, on disk or in git.
type file struct {
	rel  string // from the folder, with slashes
	name string // as messages show it
	read func() ([]byte, error)

	onDisk bool // so that it can be read again at any time

	render renderer // for a Chart.yaml, of the chart around it
}

func (o *Opener) path(ctx context.Context, source string) ([]entry, error) {
	info, err := os.Stat(source)
	if errors.Is(err, fs.ErrNotExist) {
		name, _, _ := strings.Cut(source, "@")
		hint := cmp.Or(suggest.Hint(name, operators.Names()),
			"; a source is a release, an operator, a path, -, a URL, git:REF:PATH or cluster")
		return nil, fmt.Errorf("%s: no such file or directory%s", source, hint)
	}
	within := files.Around(o.Trust, source)
	if err = cmp.Or(within.Admit(source), err); err != nil {
		return nil, err
	}
	if !info.IsDir() && helm.IsArchive(source) {
		render := chartOnDisk(ctx, source, within)
		return []entry{{source, func(note notes) (*openapi.Document, error) { return chartCRDs(source, render, note) }}}, nil
	}
	if !info.IsDir() {
		f := file{name: source, onDisk: info.Mode().IsRegular(), read: func() ([]byte, error) { return readFile(source) }}
		return []entry{{source, func(notes) (*openapi.Document, error) {
			data, err := f.read()
			if err != nil {
				return nil, err
			}
			return o.sparing.parse(f, data)
		}}}, nil
	}
	files, err := walk(within, source, "", []fs.FileInfo{info})
	if err != nil {
		return nil, err
	}
	for i, f := range files {
		if path.Base(f.rel) == helm.ChartFile {
			files[i].render = chartOnDisk(ctx, filepath.Dir(f.name), within)
		}
	}
	entries := o.folder(source, files)
	if entries[0].label != source { // It is a series.
		o.noteEmptyReleases(source, entries)
	}
	return entries, nil
}

// noteEmptyReleases names the folders of a series that have no file to read, and so are no entry of it.
func (o *Opener) noteEmptyReleases(source string, entries []entry) {
	children, _ := os.ReadDir(source) // It has just been read.
	for _, child := range children {
		isEntry := func(e entry) bool { return e.label == child.Name() || e.label == finalRelease(child.Name()) }
		if child.IsDir() && isVersion(child.Name()) && !slices.ContainsFunc(entries, isEntry) {
			o.note("left out %s: it has no YAML or JSON file", filepath.Join(source, child.Name()))
		}
	}
}

// walk lists the files that could hold a spec. It follows links, but not to a directory that it is already in.
func walk(within *files.Boundary, root, rel string, above []fs.FileInfo) ([]file, error) {
	children, err := os.ReadDir(filepath.Join(root, rel))
	if err != nil {
		return nil, err
	}
	var files []file
	for _, child := range children {
		if strings.HasPrefix(child.Name(), ".") {
			continue
		}
		childRel := path.Join(rel, child.Name())
		name := filepath.Join(root, childRel)
		info, err := os.Stat(name)
		switch {
		case err != nil && hasSpecExtension(name):
			return nil, err
		case err != nil || !info.IsDir() && !hasSpecExtension(name):
		case within.Admit(name) != nil:
			return nil, within.Admit(name)
		case info.IsDir() && !slices.ContainsFunc(above, func(dir fs.FileInfo) bool { return os.SameFile(dir, info) }):
			below, err := walk(within, root, childRel, append(above, info))
			if err != nil {
				return nil, err
			}
			files = append(files, below...)
		case info.Mode().IsRegular():
			files = append(files, file{rel: childRel, name: name, onDisk: true, read: func() ([]byte, error) { return readFile(name) }})
		}
	}
	return files, nil
}

func hasSpecExtension(name string) bool { return withoutExtension(name) != name }

func withoutExtension(name string) string {
	plain := strings.TrimSuffix(name, ".gz")
	if ext := path.Ext(plain); slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(ext)) {
		return strings.TrimSuffix(plain, ext)
	}
	return name
}

// folder is a series if its entries are named by version, and otherwise one set of files.
func (o *Opener) folder(name string, files []file) []entry {
	byVersion := map[string][]file{}
	var versions, others []string
	for _, f := range files {
		top, _, _ := strings.Cut(f.rel, "/")
		version := withoutExtension(top)
		switch {
		case !isVersion(version):
			others = append(others, top)
			continue
		case byVersion[version] == nil:
			versions = append(versions, version)
		}
		byVersion[version] = append(byVersion[version], f)
	}
	if len(versions) == 0 || len(versions) == 1 && len(others) > 0 {
		return []entry{{name, func(note notes) (*openapi.Document, error) { return o.readSet(name, "", files, note) }}}
	}
	if len(others) > 0 {
		o.note("%s is a series; left out what is not named by version: %s", name, strings.Join(slices.Compact(others), ", "))
	}
	slices.SortFunc(versions, compareVersions)
	var entries []entry
	for _, version := range withoutReplacedPrereleases(versions) {
		entries = append(entries, entry{version, func(note notes) (*openapi.Document, error) {
			return o.readSet(strings.TrimSuffix(name, "/")+"/"+version, version, byVersion[version], note)
		}})
	}
	return entries
}

// merge reads the files that hold specs, and passes over those that are plainly something else.
func merge(name string, files []file, s *sparing, note notes) (*openapi.Document, error) {
	var docs []*openapi.Document
	definedIn := map[string]string{}
	for _, f := range files {
		data, err := f.read()
		if err != nil {
			return nil, err
		}
		doc, err := s.parse(f, data)
		switch {
		case errors.Is(err, openapi.ErrNoSpec), err != nil && !mayHoldSpec(data), err != nil && isPatch(data):
			continue
		case err != nil:
			return nil, err
		}
		for k := range doc.Kinds() {
			crd := k.Name() + "." + k.Group()
			if earlier := definedIn[crd]; k.Custom() && earlier != "" && earlier != f.name {
				note("%s is defined in both %s and %s; using the second", crd, earlier, f.name)
			}
			definedIn[crd] = f.name
		}
		docs = append(docs, doc)
	}
	switch len(docs) {
	case 0:
		return nil, fmt.Errorf("%s: %w", name, openapi.ErrNoSpec)
	case 1:
		return docs[0], nil
	}
	return openapi.Merge(docs...), nil
}

// mayHoldSpec looks at a file that does not parse. What is not plain text may hold anything.
func mayHoldSpec(data []byte) bool {
	signs := []string{
		"\x00", "\x1f\x8b", "apiextensions", "CustomResourceDefinition", "openAPIV3Schema", "swagger", "openapi",
	}
	return slices.ContainsFunc(signs, func(sign string) bool { return bytes.Contains(data, []byte(sign)) })
}

// isPatch recognises the fragments that kustomize lays over a CRD, as in a kubebuilder project's config/crd/patches.
func isPatch(data []byte) bool {
	docs, err := tree.ParseAll(data)
	return err == nil && !slices.ContainsFunc(docs, func(d tree.Document) bool {
		spec := d.Root.Get("spec")
		return d.Root.Get("kind").Str() != "CustomResourceDefinition" ||
			spec.Get("group") != nil || spec.At("names", "kind") != nil
	})
}
