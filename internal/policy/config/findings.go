package config

import (
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Severity gives a rule another severity, or switches it off.
type Severity struct {
	Rule, Level string
	Line        int
}

// Ignore drops the findings that match all that it names. An empty list matches any.
type Ignore struct {
	Rules, Kinds, Names, Namespaces []string
	Paths                           []string // into the object, like .spec.replicas
	Files                           []string // patterns, from the configuration's directory
	Line                            int
}

func (r *reader) severities(n *tree.Node) []Severity {
	var all []Severity
	entries := r.as(n, tree.Map).Entries()
	for i := range entries {
		all = append(all, Severity{entries[i].Key, r.word(&entries[i]), int(entries[i].KeyLine)})
	}
	return all
}

func (r *reader) ignores(n *tree.Node) []Ignore {
	var all []Ignore
	items := r.as(n, tree.List).List()
	for i := range items {
		item := &items[i]
		r.keys(item, "rule", "kind", "name", "namespace", "path", "file", "reason")
		r.str(item.Get("reason"))
		list := func(key string) []string {
			words := r.words(item.Get(key))
			if item.Get(key) != nil && len(words) == 0 {
				r.fail(item.Get(key), "is empty")
			}
			return words
		}
		ignore := Ignore{
			list("rule"), list("kind"), list("name"), list("namespace"), list("path"), list("file"), int(item.Line),
		}
		given := slices.Concat(ignore.Rules, ignore.Kinds, ignore.Names, ignore.Namespaces, ignore.Paths, ignore.Files)
		if len(given) == 0 {
			r.fail(item, "needs a rule, kind, name, namespace, path or file")
		}
		for _, path := range ignore.Paths {
			if !strings.HasPrefix(path, ".") || strings.HasPrefix(path, "./") || strings.HasPrefix(path, "../") {
				r.fail(item.Get("path"), "is a path into the object, like .spec.replicas; for files, use file")
			}
		}
		all = append(all, ignore)
	}
	return all
}
