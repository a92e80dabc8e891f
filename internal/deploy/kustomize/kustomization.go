// Package kustomize reads what a kustomization refers to, builds it with kustomize's
// own library, and traces findings in the result back to the files that it was built from.
package kustomize

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// fileNames are the names under which kustomize looks for its file.
var fileNames = []string{"kustomization.yaml", "kustomization.yml", "Kustomization"}

// IsFile reports whether a path is named as a kustomization is.
func IsFile(path string) bool { return slices.Contains(fileNames, filepath.Base(path)) }

// Find returns the kustomization of a directory, or "".
func Find(fs *files.FS, dir string) string {
	for _, name := range fileNames {
		if path := filepath.Join(dir, name); fs.IsFile(path) {
			return path
		}
	}
	return ""
}

// Kustomization is what one file refers to. Paths are as written, relative to its directory.
type Kustomization struct {
	Component bool
	Completes bool     // it has settings that can give an object the fields that it lacks
	Resources []string // files and directories
	Patches   []Patch  // in the order in which they apply
	Support   []string // files that configure the build or fill a ConfigMap, and are not objects
}

// Patch is a patch in a file of its own, or written in the kustomization.
type Patch struct {
	Path string
	// Text is that of a patch in a literal block, after as many blank lines as keep it on its own lines and columns.
	Text []byte

	// With a target, what the patch itself says of its kind and name does not count.
	Targeted   bool
	TargetKind string

	target, inline *tree.Node
	isOwn          bool // it is the kustomization's own, and not a plugin's
}

// Parse reads a kustomization. It returns nil if the file holds something else, such as Flux's object of that kind.
// A file that does not parse refers to nothing, and its build says what is wrong.
func Parse(file *object.File) *Kustomization {
	k, root := &Kustomization{}, file.Root()
	if version := root.Get("apiVersion").Str(); version != "" && !strings.HasPrefix(version, "kustomize.config.k8s.io/") {
		return nil
	}
	k.read(root)
	for i, p := range k.Patches {
		if p.inline.Is(tree.String) && p.inline.Style&tree.Block != 0 && p.isOwn {
			k.Patches[i].Text = blockInPlace(p.inline, file.First().Chunk())
		}
	}
	return k
}

// field finds an entry as kustomize does, whatever its case. Of several, the last in the order of bytes counts.
func field(n *tree.Node, key string) (found *tree.Node) {
	entries := n.Entries()
	for i := range entries {
		if strings.EqualFold(entries[i].Key, key) && (found == nil || entries[i].Key > found.Key) {
			found = &entries[i]
		}
	}
	return found
}

func (k *Kustomization) read(root *tree.Node) {
	k.Component = field(root, "kind").Str() == "Component"
	for _, key := range strings.Fields("commonLabels labels patches patchesStrategicMerge patchesJson6902 components replacements transformers") {
		k.Completes = k.Completes || field(root, key) != nil
	}
	for _, key := range []string{"resources", "bases", "components"} {
		k.Resources = append(k.Resources, field(root, key).Strings()...)
	}
	for _, key := range []string{"patchesStrategicMerge", "patches", "patchesJson6902"} {
		items := field(root, key).List()
		for i := range items {
			k.addPatch(&items[i], true)
		}
	}
	for _, key := range []string{"transformers", "generators", "validators", "configurations", "crds"} {
		for _, entry := range field(root, key).Strings() {
			if !strings.Contains(entry, "\n") {
				k.Support = append(k.Support, entry)
			} else if docs, err := tree.ParseAll([]byte(entry)); err == nil {
				for _, doc := range docs {
					k.AddPlugin(doc.Root)
				}
			}
		}
	}
	for _, key := range []string{"configMapGenerator", "secretGenerator", "replacements", "helmCharts"} {
		items := field(root, key).List()
		for i := range items {
			k.addSupport(&items[i])
		}
	}
	k.addSupport(field(root, "openapi"))
}

// AddPlugin adds the files that the configuration of a built-in transformer or generator names.
func (k *Kustomization) AddPlugin(config *tree.Node) {
	switch kind := field(config, "kind").Str(); {
	case field(config, "apiVersion").Str() != "builtin":
	case strings.HasPrefix(kind, "Patch"):
		k.addPatch(config, false)
		for _, path := range field(config, "paths").Strings() {
			k.Patches = append(k.Patches, Patch{Path: path})
		}
	default:
		k.addSupport(config)
		items := field(config, "replacements").List()
		for i := range items {
			k.addSupport(&items[i])
		}
	}
}

func (k *Kustomization) addSupport(n *tree.Node) {
	for _, key := range []string{"path", "env", "valuesFile", "targetFilePath"} {
		if path := field(n, key).Str(); path != "" {
			k.Support = append(k.Support, path)
		}
	}
	k.Support = append(append(k.Support, field(n, "envs").Strings()...), field(n, "additionalValuesFiles").Strings()...)
	for _, source := range field(n, "files").Strings() {
		if _, path, named := strings.Cut(source, "="); named {
			source = path
		}
		k.Support = append(k.Support, source)
	}
}

func (k *Kustomization) addPatch(n *tree.Node, isOwn bool) {
	target, inline := field(n, "target"), field(n, "patch")
	patch := Patch{
		Path:     field(n, "path").Str(),
		Targeted: target.Is(tree.Map), TargetKind: field(target, "kind").Str(),
	}
	if strings.Contains(n.Str(), "\n") {
		inline = n
	} else if n.Kind == tree.String {
		patch.Path = n.Text
	}
	if patch.Targeted {
		patch.target = target
	}
	patch.inline, patch.isOwn = inline, isOwn
	if patch.Path != "" || inline != nil {
		k.Patches = append(k.Patches, patch)
	}
}

// blockInPlace returns a literal block as it stands in its file, or nil for a folded one.
func blockInPlace(n *tree.Node, chunk tree.Chunk) []byte {
	first := int(n.Line) + 1
	lines := bytes.SplitAfter(chunk.Text, []byte("\n"))
	text := bytes.Repeat([]byte("\n"), first-1)
	for i, want := range strings.Split(strings.TrimRight(n.Text, "\n"), "\n") {
		at := first - chunk.Line + i
		if at >= len(lines) || strings.TrimSpace(string(lines[at])) != strings.TrimSpace(want) {
			return nil
		}
		if strings.HasPrefix(want, "---") {
			text = append(text, "---\n"...)
		} else {
			text = append(text, lines[at]...)
		}
	}
	return text
}
