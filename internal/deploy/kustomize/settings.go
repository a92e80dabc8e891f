package kustomize

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// setting is a kustomization, an overlay, or the configuration of a built-in plugin.
type setting struct {
	of   *object.Object
	node *tree.Node
	dir  string // to which its paths are relative
}

func (b *build) addSetting(of *object.Object, node *tree.Node, dir string) {
	if node == nil {
		return
	}
	b.settings = append(b.settings, setting{of, node, dir})
	k := &Kustomization{}
	if of.APIVersion == "builtin" {
		k.AddPlugin(node)
	} else {
		k.read(node)
	}
	for _, p := range slices.Backward(k.Patches) {
		b.patches = append(b.patches, newPatch(p, of, dir))
	}
}

// own finds a value among the settings themselves, and not in their patches, targets and lists of files.
func (s setting) own(wanted func(*tree.Node) bool) *tree.Node {
	const others = " patches patchesStrategicMerge patchesJson6902 resources components replacements fieldSpecs " +
		"apiVersion kind sourceRef dependsOn healthChecks postBuild "
	entries := s.node.Entries()
	for i := range entries {
		if found := object.Find(&entries[i], wanted); found != nil && !strings.Contains(others, " "+entries[i].Key+" ") {
			return found
		}
	}
	return nil
}

// settingOf finds the setting that a value, or a key, has come from.
func (t *tracer) settingOf(s object.Spot) (object.Place, bool) {
	settings := t.settings
	if t.generator != nil {
		if place, found := t.inputOf(s.Node); found {
			return place, true
		}
		settings = append([]setting{*t.generator}, settings...)
	}
	for _, gives := range t.explanations(s) {
		for _, setting := range settings {
			if n := setting.own(gives); n != nil {
				return setting.of.Locate(object.Spot{Node: n, AtKey: s.AtKey && n.Key == s.Node.Key}), true
			}
		}
	}
	return t.replacementOf(s)
}

// inputOf finds the file, or the line of one, that the generator has made an entry of the data from.
func (t *tracer) inputOf(n *tree.Node) (object.Place, bool) {
	if n.Parent == nil || n.Parent.Key != "data" || t.built.Kind != "ConfigMap" {
		return object.Place{}, false
	}
	for _, list := range []string{"files", "envs"} {
		for _, item := range field(t.generator.node, list).List() {
			file, err := t.Files.Load(filepath.Join(t.generator.dir, item.Str()[strings.IndexByte(item.Str(), '=')+1:]))
			if err != nil {
				continue
			}
			if list == "files" && string(file.Data) == n.Text {
				return file.Whole(), true
			}
			if place, found := file.Assignment(n.Key); found && list == "envs" {
				return place, true
			}
		}
	}
	return object.Place{}, false
}

// explanations are the ways in which a setting can have given a value, the surest first.
func (t *tracer) explanations(s object.Spot) []func(*tree.Node) bool {
	key, value := s.Node.Key, s.Node.Text
	named := func(n *tree.Node, keys ...string) bool {
		return object.IsScalar(n) && n.Text != "" && slices.Contains(keys, n.Key)
	}
	isAffix := func(n *tree.Node) bool { return named(n, "namePrefix", "nameSuffix", "prefix", "suffix") }
	isImage := func(n *tree.Node) bool {
		return named(n, "newName", "newTag", "digest") || n.Parent != nil && n.Parent.Key == "images" && n.Str() != ""
	}
	switch {
	case !object.IsScalar(s.Node):
		return nil
	case key == "image":
		return []func(*tree.Node) bool{
			func(n *tree.Node) bool { return isImage(n) && object.Explains(n.Text, value) },
			func(n *tree.Node) bool {
				return isImage(n) && strings.Contains(value, n.Text[strings.IndexByte(n.Text, '=')+1:])
			},
		}
	case key == "name" && t.base != nil && object.Explains(t.base.Name, value):
		return nil
	case key == "name":
		return []func(*tree.Node) bool{
			func(n *tree.Node) bool { return (isAffix(n) || named(n, "name")) && object.Explains(n.Text, value) },
			func(n *tree.Node) bool { return isAffix(n) && strings.Contains(value, n.Text) },
			func(n *tree.Node) bool { return named(n, "namespace", "targetNamespace") && n.Text == value },
		}
	}
	return []func(*tree.Node) bool{
		func(n *tree.Node) bool { return object.IsScalar(n) && n.Key == key && n.Text == value },
		func(n *tree.Node) bool { return named(n, "namespace", "targetNamespace", "count") && n.Text == value },
		func(n *tree.Node) bool {
			return n.Parent != nil && n.Parent.Is(tree.List) && strings.HasPrefix(n.Str(), key+"=")
		},
	}
}

// replacementOf finds the field that a replacement has copied a value from.
func (t *tracer) replacementOf(s object.Spot) (object.Place, bool) {
	replaces := func(s setting) bool { return field(s.node, "replacements") != nil || field(s.node, "vars") != nil }
	if !object.IsScalar(s.Node) || s.AtKey || !slices.ContainsFunc(t.settings, replaces) {
		return object.Place{}, false
	}
	for _, path := range t.read {
		file, err := t.Files.Load(path)
		for i := 0; err == nil && i < len(file.Objects()); i++ {
			doc := file.Objects()[i]
			source := object.Find(doc.Root(), func(n *tree.Node) bool {
				return object.IsScalar(n) && (n.Text == s.Node.Text || strings.HasSuffix(n.Text, "="+s.Node.Text))
			})
			if source != nil && doc != t.base {
				return doc.At(source), true
			}
		}
	}
	return object.Place{}, false
}
