package deploy

import (
	"path/filepath"
	"strings"

	"github.com/kubelore/kubelore/internal/deploy/deployer"
	"github.com/kubelore/kubelore/internal/deploy/flux"
	"github.com/kubelore/kubelore/internal/files"
)

// checkoutOf is the repository of an entry point.
func (r *reader) checkoutOf(e entryPoint) *deployer.Checkout {
	dir := filepath.Dir(e.main().Path)
	if known := r.checkouts[dir]; known != nil {
		return known
	}
	roots := r.rootsOf(e.main().Path)
	if top := r.bootstrappedRoot(dir); top != "" && files.Within(top, roots[0]) {
		roots = []string{top}
	}
	key := strings.Join(roots, "\x00") + "\x00"
	if r.checkouts[key] == nil {
		c := &deployer.Checkout{Files: r.fs, Roots: roots, Others: r.options.Repositories}
		for _, f := range r.special {
			switch {
			case !files.Within(f.Path, roots[0]) || r.chartAbove(f.Path) != "":
			case f.marks&configures != 0:
				c.Settings = append(c.Settings, f.content)
			case f.marks&deploys != 0:
				c.Declaring = append(c.Declaring, f.content)
			}
		}
		r.checkouts[key] = c
	}
	r.checkouts[dir] = r.checkouts[key]
	return r.checkouts[key]
}

// bootstrappedRoot is the top of the repository that a flux-system directory implies, where no checkout says better.
// Flux's bootstrap puts that directory at the path which it syncs. It returns "" for any other directory.
func (r *reader) bootstrappedRoot(dir string) string {
	if filepath.Base(dir) != "flux-system" || files.Checkout(dir) != "" {
		return ""
	}
	for _, f := range r.special {
		if filepath.Dir(f.Path) != dir || f.marks&deploys == 0 {
			continue
		}
		for _, o := range f.content.Objects() {
			top, isAtPath := strings.CutSuffix(dir, filepath.Join("/", o.Spec("path").Str(), "flux-system"))
			if isAtPath && o.Name == "flux-system" && flux.Kustomization.Is(o) {
				return top
			}
		}
	}
	return ""
}
