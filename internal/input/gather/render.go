package gather

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/kubelore/kubelore/internal/base/walk"
	"github.com/kubelore/kubelore/internal/input/deploy"
	"github.com/kubelore/kubelore/internal/input/helm"
	"github.com/kubelore/kubelore/internal/input/kustomize"
)

// render renders all that uses the items. It gives nil where there is nothing to render.
func (g *gathering) render(ctx context.Context, paths []string) (*deploy.Result, error) {
	files, surveyed := make([]deploy.File, 0, len(g.items)), make([]*item, 0, len(g.items))
	for _, it := range g.items {
		if it.open() {
			files = append(files, deploy.File{Path: it.Real, InFocus: true, Named: it.named, Chosen: it.chosen, Pipe: it.pipe})
			surveyed = append(surveyed, it)
		}
	}
	if len(files) == 0 {
		return nil, nil
	}
	roots := g.roots(paths)
	files = append(files, g.surroundings(roots[0], surveyed)...)
	repo := deploy.Survey(files, g.files)
	for i, it := range surveyed {
		it.text = files[i].Text
	}
	if repo.Plain() {
		return nil, nil
	}
	g.files.Names = make(map[string]string, len(g.items))
	for _, it := range g.items {
		g.files.Names[it.Real] = it.Path
		if filepath.Base(it.Path) == helm.ChartFile {
			g.files.Names[filepath.Dir(it.Real)] = filepath.Dir(it.Path)
		}
	}
	options := g.Deploy
	options.Kustomize.Files, options.Helm.Files, repo.Roots = g.files, g.files, roots
	options.Insist, options.Ignored = g.Render == All, walk.IsIgnored
	return repo.Render(ctx, options)
}

// roots are the directories from which a source's paths may start. The first is the top of the repository.
func (g *gathering) roots(paths []string) []string {
	var roots []string
	here := walk.RealPath(".")
	for _, path := range paths {
		dir := walk.RealPath(path)
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			dir = filepath.Dir(dir)
		}
		if path == "-" {
			continue
		}
		if top := walk.Checkout(dir); top != "" {
			roots = append(roots, top)
		}
		if walk.Within(dir, here) && !filepath.IsAbs(path) {
			roots = append(roots, here)
		}
		roots = append(roots, dir)
	}
	var distinct []string
	for _, root := range roots[:min(len(roots), 30)] {
		if !slices.Contains(distinct, root) {
			distinct = append(distinct, root)
		}
	}
	return distinct
}

// mostDirectories ends the search around a file in something that is far too large to be one repository.
const mostDirectories = 50_000

// surroundings lists the other files of the repository, which may deploy those that were named.
// Outside a checkout it looks only if there is a sign that something does.
func (g *gathering) surroundings(top string, items []*item) []deploy.File {
	if g.Walker.Entered(top) || walk.Checkout(top) == "" && !g.mayBeParts(top, items) {
		return nil
	}
	around := walk.Walker{Exclude: g.Walker.Exclude, NoGitignore: g.Walker.NoGitignore, Lenient: mostDirectories}
	around.Admit = g.Fence.SkipOutside
	found, _ := around.Walk(top) // What cannot be read deploys nothing that could be followed.
	isInside := g.Fence.Admit(top) == nil
	var files []deploy.File
	for _, file := range found {
		if file.Skipped == "" && g.byReal[file.Real] == nil && (isInside || g.Fence.Admit(file.Real) == nil) {
			files = append(files, deploy.File{Path: file.Real})
		}
	}
	return files
}

func (g *gathering) mayBeParts(top string, items []*item) bool {
	looked := map[string]bool{}
	for _, it := range items {
		if it.named && isFragment(it.Real) || kustomize.IsFile(it.Real) || filepath.Base(it.Real) == helm.ChartFile {
			return true
		}
		for dir := filepath.Dir(it.Real); !looked[dir] && walk.Within(dir, top); dir = filepath.Dir(dir) {
			looked[dir] = true
			if g.Walker.Entered(dir) {
				continue
			}
			if _, err := os.Stat(filepath.Join(dir, helm.ChartFile)); err == nil || kustomize.Find(dir) != "" {
				return true
			}
		}
	}
	return false
}

func isFragment(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() >= 1<<20 {
		return false
	}
	text, _ := os.ReadFile(path)
	return !bytes.Contains(text, []byte("kind")) || bytes.Contains(text, []byte("${"))
}

// place puts the renderings in the order of the input, and takes out the files that went into them.
func (g *gathering) place(result *deploy.Result) {
	g.Unseen, g.Charts, g.Used, g.Beside = result.Unseen, result.Alone, result.Used, result.Beside
	g.claimChartFiles(result)
	for _, it := range g.items {
		if it.open() && result.Used[it.Real] {
			it.role = used
		}
	}
	for _, start := range result.Starts {
		streams := result.Streams[start]
		delete(result.Streams, start)
		for i := range streams {
			if g.Walker.Exclude.Cover(streams[i].Name) {
				streams[i].Skip = "excluded"
			}
		}
		if it := g.byReal[start]; it != nil {
			it.before = streams
		} else {
			g.beyond = append(g.beyond, streams...)
		}
	}
}

// standing says how a file that no rendering has taken is to be judged.
func (g *gathering) standing(it *item, result *deploy.Result) {
	if result == nil || it.Skipped != "" || it.role == used {
		return
	}
	it.named = it.named && !result.Read[it.Real] // As in a walk, it is then skipped if it holds values.
	if result.Unfinished[it.Real] || it.role == patch && result.Substitutes {
		it.unfinished = true
	}
}
