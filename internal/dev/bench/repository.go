package main

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/deploy/flux"
	"github.com/kubelore/kubelore/internal/deploy/kustomize"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
)

// mostMemory is in megabytes, and holds for any repository.
const mostMemory = 500

// forEach runs a shell command on all cores, with each of some words as $1. It passes over failures.
func (b *bench) forEach(name, script string, words []string) *command {
	list := b.write(fmt.Sprintf("words-%d", b.lists), once(strings.Join(words, "\x00")))
	b.lists++
	return &command{name: name, args: []string{"sh", "-c", `xargs -0 -n 1 -P "$1" sh -c "$2; true" sh <"$3"`, "sh", fmt.Sprint(runtime.NumCPU()), script, list}}
}

func (c *command) inShell() string { return "'" + strings.Join(c.args, "' '") + "'" }

const kustomizeBuild = `kustomize build --load-restrictor LoadRestrictionsNone "$1"`

// fluxRepository measures a checkout for Flux against building each of its paths for kubeconform.
func (b *bench) fluxRepository() []row {
	check := b.kubelore("check", *checkout).needing(given("repository"))
	var paths []string
	if check.lacks == "" {
		b.err = cmp.Or(b.err, eachYAMLFile(*checkout, func(path string, data []byte) {
			for _, o := range object.NewFile(path, data).Objects() {
				if dir := filepath.Join(*checkout, o.Spec("path").Str()); flux.Kustomization.Is(o) && kustomize.Find(disk, dir) != "" && isLocal(dir, 20) {
					paths = append(paths, dir)
				}
			}
		}))
	}
	peer := b.kubeconform()
	loop := b.forEach(fmt.Sprintf("kustomize into kubeconform for its %d paths", len(paths)), kustomizeBuild+" | "+peer.inShell(), paths)
	return []row{
		{"A repository for Flux", wall, check, loop.needing(peer.lacks, installed("kustomize")), timesAsFast(1)},
		{"A repository for Flux", memory, check, nil, atMost(mostMemory)},
	}
}

// largeRepositories measures each checkout of -large against kustomize alone, and one of its files against the whole.
func (b *bench) largeRepositories() (rows []row) {
	if *large == "" {
		return []row{{"Large repositories", wall, new(command).needing(given("large")), nil, target{}}}
	}
	for _, root := range filepath.SplitList(*large) {
		name := filepath.Base(root)
		entries, err := entryPoints(root)
		edited, fileErr := middleFile(root, "\nkind: Deployment", "containers:")
		b.err = cmp.Or(b.err, err, fileErr)
		whole := b.kubelore("check", root).called("the whole")
		floor := b.forEach(fmt.Sprintf("`kustomize build` of %d entry points", len(entries)), kustomizeBuild, entries).needing(installed("kustomize"))
		rows = append(rows,
			row{name, wall, whole, floor, atMost(1.3)}, row{name, cpu, whole, floor, atMost(1.3)}, row{name, memory, whole, nil, atMost(mostMemory)},
			row{name + " again, since no run keeps anything for the next", cpu, b.kubelore("check", root), whole, atMost(0.1)},
			row{"One Deployment's file of " + name, cpu, b.kubelore("check", edited), whole, atMost(0.05)})
	}
	return rows
}

var disk = files.Disk(files.Around(files.Trusted))

func eachYAMLFile(root string, visit func(path string, data []byte)) error {
	return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || filepath.Ext(path) != ".yaml" && filepath.Ext(path) != ".yml" {
			return err
		}
		data, err := os.ReadFile(path)
		visit(path, data)
		return err
	})
}

// middleFile is the absolute path of the file that comes halfway, by name, among those that have some texts and no template.
func middleFile(root string, texts ...string) (string, error) {
	var paths []string
	err := eachYAMLFile(root, func(path string, data []byte) {
		lacks := func(text string) bool { return !bytes.Contains(data, []byte(text)) }
		if !slices.ContainsFunc(texts, lacks) && lacks("{{") {
			paths = append(paths, path)
		}
	})
	if err != nil || len(paths) == 0 {
		return "", cmp.Or(err, fmt.Errorf("no file of %s has %q", root, texts))
	}
	return filepath.Abs(paths[len(paths)/2])
}

// entryPoints are the kustomizations that no other includes, and that need no download.
func entryPoints(root string) (dirs []string, err error) {
	included := map[string]bool{}
	err = eachYAMLFile(root, func(path string, data []byte) {
		if k := kustomize.Parse(object.NewFile(path, data)); kustomize.IsFile(path) && k != nil {
			for _, name := range k.Resources {
				included[filepath.Join(filepath.Dir(path), name)] = true
			}
			if !k.Component {
				dirs = append(dirs, filepath.Dir(path))
			}
		}
	})
	return slices.DeleteFunc(dirs, func(dir string) bool { return included[dir] || !isLocal(dir, 20) }), err
}

// isLocal reports whether a path exists, and so does all that a kustomization there refers to.
func isLocal(path string, depth int) bool {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return err == nil
	}
	data, err := os.ReadFile(kustomize.Find(disk, path))
	k := kustomize.Parse(object.NewFile(path, data))
	if err != nil || k == nil || depth == 0 {
		return false
	}
	names := slices.Clone(k.Support)
	for _, patch := range k.Patches {
		names = append(names, patch.Path)
	}
	isAddress := func(name string) bool { return strings.Contains(name, "://") }
	return !slices.ContainsFunc(names, isAddress) && !slices.ContainsFunc(k.Resources, func(name string) bool { return !isLocal(filepath.Join(path, name), depth-1) })
}
