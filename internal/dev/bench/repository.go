package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/deploy/flux"
	"github.com/kubelore/kubelore/internal/deploy/kustomize"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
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

var disk = files.Disk(files.Around(files.Trusted))

// entryPoints are the kustomizations that Flux Kustomizations name, and that need no download.
func entryPoints(root string) (paths []string, err error) {
	err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || filepath.Ext(path) != ".yaml" {
			return err
		}
		data, err := os.ReadFile(path)
		for _, o := range object.NewFile(path, data).Objects() {
			if dir := filepath.Join(root, o.Spec("path").Str()); flux.Kustomization.Is(o) && kustomize.Find(disk, dir) != "" && isLocal(dir, 20) {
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
	data, err := os.ReadFile(kustomize.Find(disk, path))
	k := kustomize.Parse(object.NewFile(path, data))
	return err == nil && k != nil && depth > 0 && !slices.ContainsFunc(k.Resources, func(name string) bool { return !isLocal(filepath.Join(path, name), depth-1) })
}
