package deploy

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// valuesFile is a file in a chart's directory whose name says that it has values.
type valuesFile struct {
	Path        string
	Pattern     string // that matches it and its like, from the chart's directory
	Environment string
	IsLayer     bool // it has the values that all environments share
	IsTest      bool // it is one of chart-testing's, or an example
}

// valuesFiles lists the values files that lie in a chart's directory and follow a usual convention.
func valuesFiles(fs *files.FS, chart string) (all []valuesFile) {
	if !fs.IsDir(chart) {
		return nil
	}
	for _, pattern := range []string{"*", "ci/*", "values/*", "env/*", "envs/*", "environments/*", "values/*/*", "env/*/*", "envs/*/*", "environments/*/*"} {
		for _, match := range fs.Glob(chart, pattern) {
			v, ok := conventionOf(match.Name)
			v.Path = fs.Path(filepath.Join(chart, match.Name))
			if ok && match.Kind != files.Directory && mayBeValues(fs, v.Path) {
				all = append(all, v)
			}
		}
	}
	return all
}

// withLayersSettled decides whether a file like values-base.yaml holds shared values or belongs to an environment.
// It belongs to an environment if it has, say, "env: base" where values-prod.yaml has "env: prod". From then on, "base"
// names an environment in every chart that is read.
func (r *reader) withLayersSettled(all []valuesFile) []valuesFile {
	for i, v := range all {
		if !v.IsLayer {
			continue
		}
		root := r.valuesIn(v)
		statesName := func(n *tree.Node) bool {
			return n.Str() == v.Environment && slices.ContainsFunc(all, func(other valuesFile) bool {
				way := r.valuesIn(other).Follow(n.PathFrom(root))
				return !other.IsLayer && len(way) > 0 && way[len(way)-1].Str() == other.Environment
			})
		}
		r.isEnvironment[v.Environment] = r.isEnvironment[v.Environment] || object.Find(root, statesName) != nil
		all[i].IsLayer = !r.isEnvironment[v.Environment]
	}
	return all
}

// valuesIn parses a values file. It returns an empty node if that fails, since rendering the chart reports the error.
func (r *reader) valuesIn(v valuesFile) *tree.Node {
	if file, err := r.fs.Load(v.Path); err == nil && file.Root() != nil {
		return file.Root()
	}
	return &tree.Node{}
}

// mayBeValues is false for a manifest and for an encrypted file.
func mayBeValues(fs *files.FS, path string) bool {
	f, err := fs.Read(path)
	if err != nil {
		return false
	}
	text := "\n" + string(f.Text())
	isManifest := strings.Contains(text, "\napiVersion:") && strings.Contains(text, "\nkind:")
	return !isManifest && !strings.Contains(text, "\nsops:") && !f.IsEncrypted()
}

// conventions match the names of values files, from the chart's directory and without their extension.
// The one group of each is the environment.
var conventions = sync.OnceValue(func() []*regexp.Regexp {
	const directory = `(?:values|envs?|environments)/`
	var all []*regexp.Regexp
	for _, pattern := range []string{
		`^ci/([^/]+?)(?:-values)?$`,
		`^(?:` + directory + `)?values[-_.]([^/]+)$`, `^(?:` + directory + `)?([^/.][^/]*)[-_.]values$`,
		`^` + directory + `([^/]+)/values$`, `^` + directory + `([^/]+)$`,
	} {
		all = append(all, regexp.MustCompile(pattern))
	}
	return all
})

// conventionOf reads a slash-separated name from a chart's directory.
func conventionOf(name string) (v valuesFile, ok bool) {
	extension := path.Ext(name)
	stem := strings.TrimSuffix(name, extension)
	for _, convention := range conventions() {
		at := convention.FindStringSubmatchIndex(stem)
		if at == nil || extension != ".yaml" && extension != ".yml" {
			continue
		}
		v = valuesFile{Environment: stem[at[2]:at[3]], Pattern: stem[:at[2]] + "*" + stem[at[3]:] + extension}
		words := strings.FieldsFunc(strings.ToLower(v.Environment), func(r rune) bool { return r == '-' || r == '_' || r == '.' })
		hasWord := func(list string) bool {
			return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(strings.Fields(list), word) })
		}
		v.IsTest = strings.HasPrefix(name, "ci/") || hasWord("example examples sample lint ci")
		v.IsLayer = !v.IsTest && len(words) == 1 && hasWord("common base shared global default defaults all values")
		return v, !hasWord("schema template tmpl tpl secret secrets enc sops") || strings.HasPrefix(name, "ci/")
	}
	return v, false
}
