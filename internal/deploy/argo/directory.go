package argo

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/kubelore/kubelore/internal/deploy/kustomize"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
)

// readDirectory gives a rendering the files of a directory that is neither a chart nor a kustomization.
func (s *source) readDirectory(r *object.Rendering) (output object.Output) {
	if !s.job.Wants(r.Dir) {
		return output
	}
	r.Role.Walked = true // Argo CD passes over YAML that has nothing of a manifest.
	names, err := s.listDirectory(r.Dir)
	if err != nil {
		return object.Failed(s.at(s.Get("path")), err).Output()
	}
	for _, name := range names {
		if path.Ext(name) == ".jsonnet" {
			output = output.Plus(object.CannotKnow(s.job.Files().Start(filepath.Join(r.Dir, name)), "%s is written in jsonnet", name).Output())
			continue
		}
		content, err := s.job.Files().Read(filepath.Join(r.Dir, name))
		if err != nil {
			output = output.Plus(object.Failed(s.at(s.Get("path")), err).Output())
			continue
		}
		file := s.job.Files().Open(content)
		if isPassedOver(file) {
			s.job.Skipped = append(s.job.Skipped, file.Path)
			continue
		}
		r.Files = append(r.Files, file)
		if failure := s.vetFile(file); failure != nil {
			output.Failures = append(output.Failures, *failure)
		}
	}
	return output
}

// isPassedOver picks a file that asks to be skipped, and YAML that does not parse and has no word of a manifest.
func isPassedOver(file *object.File) bool {
	has := func(word string) bool { return bytes.Contains(file.Text(), []byte(word)) }
	if has("+argocd:skip-file-rendering") {
		return true
	}
	mayBeManifest := path.Ext(file.Path) == ".json" || slices.ContainsFunc([]string{"apiVersion", "kind", "metadata"}, has)
	return !mayBeManifest && file.First() != nil && file.First().Entry().Root == nil
}

// vetFile finds the files that would be skipped elsewhere, and that stop Argo CD's sync.
func (s *source) vetFile(file *object.File) *object.Failure {
	const advice = "; leave it out with directory.exclude"
	switch {
	case path.Ext(file.Path) == ".json" && file.Root() != nil && file.First().Kind == "":
		return object.Failed(file.Start(), fmt.Errorf("the %s reads every .json file of its directory as an object, and this has no kind%s", s.job.Label(), advice))
	case kustomize.IsFile(file.Path) && file.First() != nil && strings.HasPrefix(file.First().APIVersion, "kustomize.config.k8s.io/"):
		return object.Failed(file.Start(), fmt.Errorf("the %s does not run kustomize, and would apply this file as an object%s", s.job.Label(), advice))
	}
	return nil
}

// listDirectory lists the files that Argo CD reads, by their names from the directory.
func (s *source) listDirectory(dir string) (names []string, err error) {
	options := s.Get("directory")
	matches := func(key, name string) bool { return matchesAcrossSlashes(options.Get(key).Str(), name) }
	err = s.job.Files().Visit(dir, func(name string, kind files.Kind) error {
		switch {
		case kind == files.Directory && !options.Get("recurse").True():
			return fs.SkipDir
		case !slices.Contains([]string{".yaml", ".yml", ".json", ".jsonnet"}, path.Ext(name)):
		case !s.job.Files().IsFile(filepath.Join(dir, name)):
		case !matches("exclude", name) && (options.Get("include").Str() == "" || matches("include", name)):
			names = append(names, name)
		}
		return nil
	})
	return names, err
}

// matchesAcrossSlashes matches a pattern in which a star stands for any text, slashes included.
func matchesAcrossSlashes(pattern, name string) bool {
	flat := strings.NewReplacer("/", "\x00")
	return doublestar.MatchUnvalidated(flat.Replace(pattern), flat.Replace(name))
}
