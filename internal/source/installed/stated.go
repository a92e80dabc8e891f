package installed

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/deploy/helm"
	"github.com/kubelore/kubelore/internal/deploy/kustomize"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/schema/operators"
)

// ByEnvironment has what a deployment says of the releases of operators, by the name of the environment.
type ByEnvironment map[string][]Statement

// OfDeployment gathers all the statements. It parses the deployment's files.
func OfDeployment(d *object.Deployment) ByEnvironment {
	stated := OfRenderings(d)
	for _, i := range d.Instances() {
		if MayState(i.Object) {
			stated.Add(i.Object, i.In)
		}
	}
	return stated
}

// OfRenderings gathers the statements in what the renderings were made from: kustomizations, charts and helmfiles.
func OfRenderings(d *object.Deployment) ByEnvironment {
	stated, users := ByEnvironment{}, map[string][]*object.Rendering{}
	var paths []string
	for _, r := range d.Renderings {
		if r.By != nil && r.By.Kind == "" { // It is an entry of a deployer's own file.
			stated.Add(r.By, r)
		}
		for _, path := range r.Read {
			if !kustomize.IsFile(path) && filepath.Base(path) != helm.ChartFile {
				continue
			}
			if users[path] == nil {
				paths = append(paths, path)
			}
			users[path] = append(users[path], r)
		}
	}
	for i := 0; i < len(paths) && d.Files != nil; i++ {
		if file, err := d.Files.Load(paths[i]); err == nil && file.First() != nil {
			stated.Add(file.First(), users[paths[i]]...)
		}
	}
	return stated
}

// MayState reports whether an object is of a kind that installs operators.
func MayState(o *object.Object) bool {
	switch o.Kind {
	case "Deployment", "StatefulSet", "DaemonSet":
		return mentionsImage(o.Text())
	case "CustomResourceDefinition":
		_, group, _ := strings.Cut(o.Name, ".")
		return len(operators.OfGroup(group)) > 0
	case "HelmRelease", "HelmChart", "OCIRepository", "GitRepository", "FluxInstance", "Application":
		return true
	}
	return false
}

// Add takes in what an object of some renderings states.
func (stated ByEnvironment) Add(o *object.Object, in ...*object.Rendering) {
	for _, c := range cluesIn(o.Root()) {
		place := o.At(c.node)
		statement := c.statement(place.File, place.Line)
		statement.Place, statement.In = place, in
		for _, name := range object.EnvironmentNames(in) {
			stated[name] = append(stated[name], statement)
		}
	}
}

// IsReported says whether the user has asked about the place of a statement.
func (s Statement) IsReported(d *object.Deployment) bool {
	return slices.ContainsFunc(s.In, func(r *object.Rendering) bool { return d.Reports(r, s.Place.Path) })
}

// About lists the statements on an operator that hold for an environment. One that is known only by its path also
// takes those of the default environment, unless it has its own.
func (stated ByEnvironment) About(op *operators.Operator, e *object.Environment) []Statement {
	own := About(op, stated[e.Name])
	if len(own) == 0 && e.MayShareCluster(&object.Environment{Name: object.DefaultEnvironment}) {
		return About(op, stated[object.DefaultEnvironment])
	}
	return own
}

// Pins names the release of each operator that an environment runs, where the deployment says which.
func (stated ByEnvironment) Pins(e *object.Environment) (pins []operators.Pin) {
	all := slices.Concat(stated[e.Name], stated[object.DefaultEnvironment])
	if len(all) == 0 {
		return nil // The catalog need not be read.
	}
	for _, op := range operators.All() {
		if !slices.ContainsFunc(all, func(s Statement) bool { return operators.Named(s.Operator).Repository == op.Repository }) {
			continue
		}
		if pin, ok := PinOf(op, stated.About(op, e), e); ok {
			pins = append(pins, pin)
		}
	}
	return pins
}

// PinOf is the release that some statements on an operator name. Where they differ, the newest counts in a cluster, whose
// CRDs often run ahead. Elsewhere they may be alternatives, so none does.
func PinOf(op *operators.Operator, statements []Statement, e *object.Environment) (pin operators.Pin, ok bool) {
	version, newest, differ := strings.Cut(Versions(statements), "..")
	if differ {
		version = newest
	}
	pin, err := operators.ParsePin(op.Name + "@" + version)
	return pin, err == nil && (!differ || e.IsCluster)
}
