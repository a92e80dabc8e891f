package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/kubelore/kubelore/internal/input/flux"
	"github.com/kubelore/kubelore/internal/input/kustomize"
	"github.com/kubelore/kubelore/internal/input/rendered"
)

// repository measures a checkout for Flux against a loop that builds each of its paths for kubeconform.
func (b *bench) repository(ctx context.Context, root string) error {
	commands := []command{{"check", []string{b.kubelore, "check", root}}}
	paths, err := entryPoints(root)
	if err != nil {
		return err
	}
	if _, err := exec.LookPath("kustomize"); err == nil && b.peer != nil {
		const loop = `list=$1; shift; echo "$list" | while read -r dir; do
			[ -z "$dir" ] || kustomize build --load-restrictor LoadRestrictionsNone "$dir" | "$@"; done; true`
		list := ""
		for _, path := range paths {
			list += path + "\n"
		}
		commands = append(commands, command{"the loop", slices.Concat([]string{"sh", "-c", loop, "sh", list}, b.peer)})
	}
	costs, err := measure(ctx, fmt.Sprintf("%s, with %d entry points", root, len(paths)), *rounds, commands)
	if err != nil {
		return err
	}
	atMost("seconds", costs[0].wall, 3)
	if len(costs) > 1 {
		atLeast("time, the loop over check", costs[1].wall/costs[0].wall, 5)
	}
	return nil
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

const overlay = `resources: [../../base]
namespace: team-%d
patches:
- patch: '{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: %[1]d}}'
`

func (b *bench) overlays(ctx context.Context, dir string) error {
	var commands []command
	for _, count := range []int{100, 1000} {
		root := filepath.Join(dir, strconv.Itoa(count))
		files := map[string]string{"base/kustomization.yaml": "resources: [web.yaml]\n", "base/web.yaml": deployment}
		for n := range count {
			files[fmt.Sprintf("overlays/%d/kustomization.yaml", n)] = fmt.Sprintf(overlay, n)
		}
		for name, text := range files {
			path := filepath.Join(root, name)
			if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o750), os.WriteFile(path, []byte(text), 0o600)); err != nil {
				return err
			}
		}
		commands = append(commands, command{fmt.Sprintf("%d overlays", count), []string{b.kubelore, "check", root}})
	}
	costs, err := measure(ctx, "Overlays of one base", min(*rounds, 3), commands)
	if err == nil {
		atMost("time, ten times the overlays", costs[1].wall/costs[0].wall, 11)
	}
	return err
}
