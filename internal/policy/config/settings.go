package config

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Setting is a key of the file that stands for a flag.
type Setting struct {
	Commands  []string // to which it applies
	Flag, Key string
	Values    []string // each as if the flag were given with it
	Line      int

	shape shape
}

// shape is the form of a setting's value.
type shape uint8

const (
	word     shape = iota // a scalar, as it is written: 1.30 is not 1.3
	boolean               // true or false
	words                 // a list of scalars, or one
	commas                // the same, for a flag that takes them in one value
	switches              // a map of booleans
	pairs                 // a map of scalars
	file                  // a path from the configuration's directory
	places                // a map of such paths
	mirrors               // a map of URLs or such paths, or a list of FROM=TO
	sources               // a list of paths, among which may be URLs and other sources
)

type key struct {
	name, flag string
	shape      shape
}

// topKeys are for check, and for the other commands that read or judge where they have the flag.
func topKeys() []key {
	return []key{
		{"crds", "crds", sources},
		{"noOperators", "no-operators", boolean},
		{"schemaLocations", "schema-location", sources},
		{"ignoreMissingSchemas", "ignore-missing-schemas", boolean},
		{"featureGates", "feature-gates", switches},
		{"runtimeConfig", "runtime-config", switches},
		{"exclude", "exclude", words},
		{"noGitignore", "no-gitignore", boolean},
		{"render", "render", boolean},
		{"fetchRemote", "fetch-remote", boolean},
		{"mirrors", "mirror", mirrors},
		{"loadOutsideRoot", "load-outside-root", boolean},
		{"values", "values", sources},
		{"set", "set", pairs},
		{"releaseName", "release-name", word},
		{"namespace", "namespace", word},
		{"repositories", "repository", places},
		{"skip", "skip", words},
		{"reject", "reject", words},
		{"allowEmpty", "allow-empty", boolean},
	}
}

func (r *reader) allSettings() []Setting {
	targets := key{"targets", "kubernetes-version", commas}
	own := []key{{"failOn", "fail-on", word}, {"baseline", "baseline", file}, {"apply", "apply", word}}
	upgrade := []key{{"from", "from", words}, {"to", "to", words}}
	docs := []key{
		{"sensitive", "sensitive", words}, {"hide", "hide", words}, {"hideStatus", "hide-status", boolean},
		{"renameTypes", "rename-type", pairs}, {"linkKubernetesTypes", "link-kubernetes-types", boolean}, {"show", "show", words},
		{"goSource", "go-source", sources}, {"typeLinks", "link-type", pairs}, {"hideMarkers", "hide-marker", words},
		{"anchors", "anchors", word}, {"examples", "examples", sources},
	}
	r.keys(r.root, append(names(slices.Concat([]key{targets}, topKeys(), own)),
		"severity", "ignore", "charts", "diff", "docs", "upgrade", "version")...)
	r.keys(r.root.Get("upgrade"), names(upgrade)...)
	r.keys(r.root.Get("docs"), names(docs)...)
	return slices.Concat(
		r.settings(r.root, []key{targets}, "check", "upgrade", "render", "fetch"),
		r.settings(r.root, topKeys(), "check", "upgrade", "render", "fetch", "diff", "explain"),
		r.settings(r.root, own, "check"),
		r.settings(r.root.Get("upgrade"), upgrade, "upgrade"), r.settings(r.root.Get("docs"), docs, "docs"),
		r.settings(r.root.Get("diff"), []key{targets}, "diff"),
	)
}

func names(keys []key) []string {
	all := make([]string, len(keys))
	for i, k := range keys {
		all[i] = k.name
	}
	return all
}

func (r *reader) settings(section *tree.Node, keys []key, commands ...string) []Setting {
	var settings []Setting
	for _, k := range keys {
		if n := section.Get(k.name); n != nil && n.Kind != tree.Null {
			settings = append(settings, Setting{
				Commands: commands, Flag: k.flag, Key: k.name, Values: r.values(n, k), Line: int(n.KeyLine), shape: k.shape,
			})
		}
	}
	return settings
}

func (r *reader) values(n *tree.Node, k key) (values []string) {
	s := k.shape
	switch s {
	case word:
		return []string{r.word(n)}
	case boolean:
		return []string{strconv.FormatBool(r.as(n, tree.Bool).True())}
	case commas:
		return []string{strings.Join(r.words(n), ",")}
	case file:
		return []string{r.path(r.word(n))}
	case mirrors:
		return r.mirrors(n)
	case switches, pairs, places:
		entries := r.as(n, tree.Map).Entries()
		for i := range entries {
			values = append(values, entries[i].Key+"="+r.pairValue(&entries[i], s))
		}
		return values
	}
	values = r.words(n)
	for i := 0; s == sources && i < len(values); i++ {
		if v := values[i]; v != "-" && v != "default" && !isElsewhere(v) && !isPin(k.flag, v, r.path(v)) {
			values[i] = r.path(v)
		}
	}
	return values
}

// mirrors gives FROM=TO pairs, in which a directory is named from the working directory.
func (r *reader) mirrors(n *tree.Node) (values []string) {
	for i := range n.Items {
		item := &n.Items[i]
		from, to, _ := strings.Cut(item.Text, "=")
		if n.Is(tree.Map) {
			from, to = item.Key, r.word(item)
		} else if item.Is(tree.Map) {
			r.keys(item, "from", "to")
			from, to = r.word(item.Get("from")), r.word(item.Get("to"))
		}
		if from == "" || to == "" {
			r.fail(item, "needs the start of an address, and the address or directory that replaces it")
		}
		if !isAddress(to) {
			to = r.path(strings.TrimPrefix(to, "file://"))
		}
		values = append(values, from+"="+to)
	}
	if !n.Is(tree.List) {
		r.as(n, tree.Map)
	}
	return values
}

// isAddress tells a mirror on the network from a directory.
func isAddress(to string) bool {
	host, _, hasColon := strings.Cut(to, ":")
	return strings.Contains(to, "://") && !strings.HasPrefix(to, "file://") || hasColon && strings.Contains(host, "@") && !strings.Contains(host, "/")
}

// isPin reports whether a flag's value names an operator. A file at the path that it would be comes first.
func isPin(flag, value, path string) bool {
	if flag != "crds" || !operators.IsPin(value) {
		return false
	}
	_, err := os.Lstat(path)
	return err != nil
}

func (r *reader) pairValue(n *tree.Node, s shape) string {
	if s == switches {
		return strconv.FormatBool(r.as(n, tree.Bool).True())
	}
	if s == places {
		return r.path(r.word(n))
	}
	return forHelm(r.word(n))
}

// word reads a scalar as it was written, so that off is not false and 1.30 is not 1.3.
func (r *reader) word(n *tree.Node) string {
	if n == nil {
		return ""
	}
	if n.Kind == tree.List || n.Kind == tree.Map || n.Kind == tree.Null {
		r.fail(n, "must be a single value, not %s", n.Kind)
	}
	return n.Text
}

func (r *reader) words(n *tree.Node) []string {
	if n == nil {
		return nil
	}
	if n.Kind != tree.List {
		return []string{r.word(n)}
	}
	all := make([]string, len(n.Items))
	for i := range n.Items {
		all[i] = r.word(&n.Items[i])
	}
	return all
}

// path is one from the working directory.
func (r *reader) path(name string) string {
	if dir := filepath.Dir(r.file); dir != "." && !filepath.IsAbs(name) {
		return filepath.Join(dir, name)
	}
	return name
}
