package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/input/flux"
	"github.com/kubelore/kubelore/internal/input/kustomize"
	"github.com/kubelore/kubelore/internal/input/rendered"
)

// repository measures a checkout for Flux against a loop that builds each of its paths for kubeconform.
func (b *bench) repository() []row {
	check := b.kubelore("check", *checkout).needing(given("repository"))
	var paths []string
	if check.lacks == "" {
		var err error
		paths, err = entryPoints(*checkout)
		b.err = cmp.Or(b.err, err)
	}
	const script = `list=$1; shift; echo "$list" | while read -r dir; do
		[ -z "$dir" ] || kustomize build --load-restrictor LoadRestrictionsNone "$dir" | "$@"; done; true`
	peer := b.kubeconform()
	loop := &command{
		name: fmt.Sprintf("a loop over %d paths", len(paths)),
		args: slices.Concat([]string{"sh", "-c", script, "sh", strings.Join(paths, "\n")}, peer.args),
	}
	return []row{
		{"A repository for Flux", wall, check, nil, atMost(3)},
		{"A repository for Flux", wall, check, loop.needing(peer.lacks, installed("kustomize")), timesAsFast(5)},
	}
}

// entryPoints are the kustomizations that Flux Kustomizations name, and that need no download.
func entryPoints(root string) (paths []string, err error) {
	err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || filepath.Ext(path) != ".yaml" {
			return err
		}
		data, err := os.ReadFile(path)
		objects, _ := rendered.Documents(path, data)
		for _, o := range objects {
			if dir := filepath.Join(root, o.Spec("path").Str()); flux.IsKustomization(o) && kustomize.Find(dir) != "" && isLocal(dir, 20) {
				paths = append(paths, dir)
			}
		}
		return err
	})
	return paths, err
}

func isLocal(path string, depth int) bool {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return err == nil
	}
	data, _ := os.ReadFile(kustomize.Find(path))
	k, err := kustomize.Parse(data)
	return err == nil && depth > 0 && !slices.ContainsFunc(k.Resources, func(name string) bool { return !isLocal(filepath.Join(path, name), depth-1) })
}
