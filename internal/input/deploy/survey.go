package deploy

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/internal/base/walk"
	"github.com/kubelore/kubelore/internal/input/helm"
	"github.com/kubelore/kubelore/internal/input/kustomize"
	"github.com/kubelore/kubelore/internal/input/rendered"
)

// File is one file of a repository.
type File struct {
	Path    string // real
	InFocus bool   // it was named, or lies in a directory that was. The others are there for what they deploy.
	Named   bool
	Chosen  bool // it was named, or is the kustomization or Chart.yaml of a directory that was
	Pipe    bool // it can be read only once, and is left alone

	// Text is set by Survey for as many of the files in focus as fit in a few megabytes, so that they are read once.
	Text []byte
}

type file struct {
	*File
	marks         marks
	kustomization *kustomize.Kustomization
}

func (f *file) isChart() bool {
	return filepath.Base(f.Path) == helm.ChartFile || f.Named && helm.IsArchive(f.Path)
}

// marks say what a file may hold, going by the words in it.
type marks uint8

const (
	deploys     marks = 1 << iota // a Flux Kustomization or an Argo CD Application
	releases                      // a HelmRelease
	sources                       // what those refer to
	substitutes                   // postBuild
	admits                        // a level of Pod Security, or an admission policy
	inFocus
)

// Repository is what can be told of a repository without rendering it.
type Repository struct {
	Files *rendered.Files
	Roots []string // the real directories from which a source's paths may start: the checkout, and those named

	list   []*file // those that are more than plain manifests
	byPath map[string]*file
	focus  map[string]bool // of each file in focus, whether it was named

	includes           map[string][]string // by the directory of a kustomization, the real paths that it refers to
	included, referred map[string]bool     // by a kustomization; by that or a component
	charts             map[string]bool
	under              map[string]marks // of all the files in or below a directory
	all                marks
	chartInFocus       bool

	statedSources func() map[[2]string][]*rendered.Object // by kind and name

	mu      sync.Mutex
	reached map[string]marks
}

// Survey looks into every file. A repository of plain manifests is then Plain, and has cost little more.
func Survey(files []File, reader *rendered.Files) *Repository {
	repo := &Repository{
		Files: reader, byPath: map[string]*file{}, includes: map[string][]string{}, charts: map[string]bool{},
		included: map[string]bool{}, referred: map[string]bool{}, under: map[string]marks{}, reached: map[string]marks{},
	}
	repo.statedSources = sync.OnceValue(repo.readSources)
	for _, f := range scanAll(files) {
		repo.add(f)
	}
	if !repo.Plain() {
		repo.index(files)
	}
	return repo
}

// Plain reports whether there is nothing to render.
func (repo *Repository) Plain() bool { return len(repo.list) == 0 }

func (repo *Repository) add(f *file) {
	repo.list, repo.byPath[f.Path], repo.all = append(repo.list, f), f, repo.all|f.marks
	dir := filepath.Dir(f.Path)
	if filepath.Base(f.Path) == helm.ChartFile {
		repo.charts[dir] = true
	}
	k := f.kustomization
	if k == nil {
		return
	}
	f.marks = 0 // Its inline patches only look like objects.
	references := slices.Concat(k.Resources, k.Support)
	for _, patch := range k.Patches {
		references = append(references, patch.Path)
	}
	repo.includes[dir] = []string{f.Path}
	for _, reference := range references {
		if reference != "" {
			path := walk.RealPath(filepath.Join(dir, reference))
			repo.includes[dir], repo.referred[path] = append(repo.includes[dir], path), true
			repo.included[path] = repo.included[path] || !k.Component
		}
	}
}

// index marks the directories with what lies in them.
func (repo *Repository) index(files []File) {
	repo.focus = map[string]bool{}
	for i := range files {
		if f := &files[i]; f.InFocus {
			repo.focus[f.Path] = f.Named
			repo.markAbove(f.Path, inFocus)
			repo.chartInFocus = repo.chartInFocus || repo.chartAbove(f.Path) != "" || f.Named && !repo.referred[f.Path]
		}
	}
	for _, f := range repo.list {
		repo.markAbove(f.Path, f.marks)
	}
	for dir := range repo.includes {
		repo.markAbove(dir, repo.marksFrom(dir))
	}
}

func (repo *Repository) markAbove(path string, m marks) {
	for dir := filepath.Dir(path); repo.under[dir]&m != m; dir = filepath.Dir(dir) {
		repo.under[dir] |= m
	}
}

// marksFrom gathers the marks of all that a rendering of a path could read.
func (repo *Repository) marksFrom(path string) marks {
	if repo.includes[path] == nil {
		return repo.under[path] | repo.marksOfFile(path)
	}
	repo.mu.Lock()
	defer repo.mu.Unlock()
	m, known := repo.reached[path]
	if !known {
		for next := range repo.reach(path, map[string]bool{}) {
			m |= repo.marksOfFile(next)
		}
		repo.reached[path] = m
	}
	return m
}

func (repo *Repository) marksOfFile(path string) (m marks) {
	if f := repo.byPath[path]; f != nil {
		m = f.marks
	}
	if _, ok := repo.focus[path]; ok {
		m |= inFocus
	}
	return m
}

// reach adds to a set all that a directory's kustomization includes, at any depth, and returns the set.
func (repo *Repository) reach(dir string, reached map[string]bool) map[string]bool {
	for _, next := range repo.includes[dir] {
		if !reached[next] {
			reached[next] = true
			repo.reach(next, reached)
		}
	}
	return reached
}

// chartAbove is the directory of the chart that a path is a part of, or "". A chart's examples are no part of it.
func (repo *Repository) chartAbove(path string) string {
	for dir := filepath.Dir(path); len(repo.charts) > 0 && dir != path; path, dir = dir, filepath.Dir(dir) {
		if repo.charts[dir] && helm.IsOwn(filepath.Base(path)) {
			return dir
		}
	}
	return ""
}

func (repo *Repository) isTemplate(path string) bool { return repo.chartAbove(path) != "" }

// dependsOnFocus reports whether a chart has a local dependency, which may be the chart in focus.
func (repo *Repository) dependsOnFocus(chart *file) bool {
	if !repo.chartInFocus {
		return false
	}
	read, err := repo.Files.Read(chart.Path)
	return err == nil && strings.Contains(string(read.Data), "file://")
}
