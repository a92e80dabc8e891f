// Package helmfile renders the releases of a helmfile, once for each of its environments. It runs no program, reads no
// environment variable and fetches no secret: what a helmfile would take from those is unknown.
package helmfile

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/deploy/deployer"
	"github.com/kubelore/kubelore/internal/object"
)

// Deployer is the row of the table of deployers.
var Deployer = deployer.Deployer{Name: "helmfile", IsFile: isHelmfile, Render: render}

const (
	templateSuffix     = ".gotmpl"
	defaultEnvironment = "default"
)

// isHelmfile also goes by the text, since helmfile takes a file of any name with -f.
func isHelmfile(name string, text []byte) bool {
	stem := strings.TrimSuffix(name, templateSuffix)
	if extension := filepath.Ext(stem); extension != ".yaml" && extension != ".yml" {
		return false
	}
	if text == nil {
		return stem != name
	}
	hasKey := func(key string) bool {
		at := bytes.Index(text, []byte(key+":"))
		return at == 0 || at > 0 && (bytes.Contains(text, []byte("\n"+key+":")) || bytes.Contains(text, []byte("\r"+key+":")))
	}
	if hasUsualName(name) {
		return hasKey("releases") || hasKey("helmfiles") || hasKey("bases")
	}
	if !hasKey("releases") || hasKey("apiVersion") || !bytes.Contains(text, []byte(" chart:")) {
		return false
	}
	return slices.ContainsFunc([]string{"repositories", "helmDefaults", "environments", "bases"}, hasKey)
}

func hasUsualName(name string) bool {
	return strings.HasPrefix(filepath.Base(name), "helmfile.") || filepath.Base(filepath.Dir(name)) == "helmfile.d"
}

func render(ctx context.Context, j *deployer.Job) (all []*object.Rendering) {
	// The environments are found by loading the file for the default one, which may fail if that is never used.
	first := newLoader(j, defaultEnvironment)
	states := first.loadTree(j.File, nil)
	names := slices.Sorted(maps.Keys(first.environments))
	if len(names) == 0 {
		names = []string{defaultEnvironment}
	}
	for _, name := range names {
		own := states
		if name != defaultEnvironment {
			own = newLoader(j, name).loadTree(j.File, nil)
		}
		for _, s := range own {
			for _, r := range s.renderings(ctx) {
				r.Name = path.Join(name, r.Name)
				r.Environment = cmp.Or(r.Environment, environmentOf(j.File.Path, name))
				all = append(all, r)
			}
		}
	}
	return all
}

// environmentOf is nil where only the helmfile's directory can tell.
func environmentOf(file, name string) *object.Environment {
	if name == defaultEnvironment && filepath.Base(filepath.Dir(file)) == "clusters" {
		name, _, _ = strings.Cut(filepath.Base(file), ".")
	}
	if name == defaultEnvironment {
		return nil
	}
	return &object.Environment{Name: name, IsCluster: true}
}
