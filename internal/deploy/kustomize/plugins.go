package kustomize

import (
	"errors"
	"fmt"

	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// localizePlugins replaces the generators, transformers and validators of a kustomization in dir with their
// configurations, written in place. Kustomize then gets only built-in plugins, with only local references.
func (b *build) localizePlugins(k *types.Kustomization, dir string) {
	for _, list := range []*[]string{&k.Generators, &k.Transformers, &k.Validators} {
		gaps := len(b.gaps)
		var kept []string
		for _, config := range b.configurationsIn(*list, dir) {
			switch {
			case config.APIVersion != "builtin":
				b.isGapless(object.CannotKnow(config.Home, "it uses the plugin %s, and no plugin is run", config.Kind))
			case config.Kind == "HelmChartInflationGenerator":
				b.inflate(k, chartEntry{config, config.Root(), config.Root().Get("chartHome").Str()}, dir)
			default:
				b.addSetting(config, config.Root(), dir)
				if local := config.Root().Clone(); b.localizeConfiguration(local, dir) {
					kept = append(kept, string(local.JSON()))
				}
			}
		}
		*list = kept
		b.incomplete = b.incomplete || list == &k.Transformers && len(b.gaps) > gaps
	}
}

// configurationsIn reads a list of plugins in kustomize's order: first those that are written in place.
func (b *build) configurationsIn(entries []string, dir string) (configs []*object.Object) {
	for _, entry := range entries {
		if isInline(entry) {
			configs = append(configs, b.inlineConfigurations(entry, dir)...)
		}
	}
	for _, entry := range entries {
		if !isInline(entry) && b.localizeResource(&entry, dir) {
			configs = append(configs, b.configurationsAt(resolve(dir, entry))...)
		}
	}
	return slices.DeleteFunc(configs, func(config *object.Object) bool {
		e := config.Entry()
		if e.Class != manifest.Object {
			b.isGapless(unreadable(config))
		}
		return e.Class != manifest.Object
	})
}

func (b *build) inlineConfigurations(text, dir string) []*object.Object {
	for _, s := range slices.Backward(b.settings) {
		if n := object.Find(s.node, func(n *tree.Node) bool { return n.Str() == text }); n != nil && s.dir == dir {
			if configs := s.of.Embedded(n); len(configs) > 0 {
				return configs
			}
		}
	}
	b.isGapless(object.Failed(b.placeOfReference(text, dir), errors.New("the configuration of a plugin is not YAML")))
	return nil
}

// configurationsAt reads a file of configurations, or builds a directory of them.
func (b *build) configurationsAt(path string) []*object.Object {
	const deepest = 10
	if _, isMade := b.made[path]; isMade {
		return slices.Clone(b.documents[path])
	}
	if !b.Files.IsDir(path) {
		file, err := b.load(path)
		if err != nil {
			b.isGapless(object.Failed(b.placeOfPath(path), err))
			return nil
		}
		b.read = append(b.read, file.Path)
		return slices.Clone(file.Objects())
	}
	if b.depth == deepest {
		b.isGapless(object.Failed(b.placeOfPath(path), fmt.Errorf("%s includes itself as a plugin", b.Files.Name(path))))
		return nil
	}
	inner := newBuild(b.ctx, Request{
		Files: b.Files, Dir: b.Files.Path(path), Home: b.placeOfPath(path), OutsideRoot: b.OutsideRoot, Helm: b.Helm, Absent: b.Absent,
	}, b.options)
	inner.depth, inner.reads, inner.alone, inner.needsSchemas = b.depth+1, b.reads, b.alone, true
	built := inner.output(inner.run())
	b.gaps, b.read, b.setsSchema = append(b.gaps, built.Failures...), append(b.read, built.Read...), b.setsSchema || inner.setsSchema
	if inner.setsSchema && !b.alone {
		_ = b.stop(object.Failed(b.Home, errStopped))
	}
	return built.Objects
}

// localizeConfiguration rewrites the references in the configuration of a built-in plugin, and reports whether all can be
// followed. Kustomize matches keys whatever their case.
func (b *build) localizeConfiguration(config *tree.Node, dir string) bool {
	ok := true
	entries := config.Entries()
	for i := range entries {
		entry := &entries[i]
		is := func(keys ...string) bool {
			return slices.ContainsFunc(keys, func(key string) bool { return strings.EqualFold(key, entry.Key) })
		}
		localize := b.localizeFile
		switch {
		case is("replacements"):
			for k := range entry.List() {
				ok = b.localizeConfiguration(&entry.Items[k], dir) && ok
			}
			continue
		case is("files"):
			localize = b.localizeFileSource
		case !is("path", "paths", "env", "envs", "targetFilePath"):
			continue
		}
		object.Find(entry, func(n *tree.Node) bool {
			if n.Str() != "" && !isInline(n.Text) {
				ok = localize(&n.Text, dir) && ok
			}
			return false
		})
	}
	return ok
}
