package installed

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/schema/lineage"
	"github.com/kubelore/kubelore/internal/schema/operators"
)

// StatedBy lists what some objects say of the releases of operators.
func StatedBy(objects []object.Instance) (found []Statement) {
	seen := map[*object.Object]bool{}
	for _, i := range objects {
		if seen[i.Object] || i.In.Environment.IsTest {
			continue
		}
		seen[i.Object] = true
		for _, c := range cluesIn(i.Root()) {
			found = append(found, Statement{c.operator.Name, c.version, c.what + " in " + i.Home.File})
		}
	}
	return found
}

// InUse pins each operator whose kinds a deployment has objects of, and no CRDs for. The release is the pinned one, or
// else the newest that the deployment states, or else the newest that is known.
func InUse(d *object.Deployment, known *lineage.Known) (pins []operators.Pin) {
	instances := d.Instances()
	isDefined, used := map[[2]string]bool{}, map[string]*lineage.Series{}
	for _, i := range instances {
		if i.Kind == "CustomResourceDefinition" {
			isDefined[[2]string{i.Spec("group").Str(), i.Spec("names", "kind").Str()}] = true
		}
	}
	for _, i := range instances {
		if isDefined[[2]string{i.Group(), i.Kind}] || !d.Reports(i.In, i.Home.Path) {
			continue
		}
		hasKind := func(s *lineage.Series) bool {
			return slices.ContainsFunc(operators.OfKind(i.Group(), i.Kind), func(k *operators.Kind) bool { return k.Operator == s.Operator })
		}
		all := append(known.Named(i.Group()), known.Unnamed(i.Group())...)
		if at := slices.IndexFunc(all, hasKind); at >= 0 {
			used[all[at].Name] = all[at]
		}
	}
	stated := sync.OnceValue(func() []Statement { return StatedBy(instances) })
	for _, name := range slices.Sorted(maps.Keys(used)) {
		series := used[name]
		text := cmp.Or(series.Ahead, name+"@"+series.Latest())
		if versions := Versions(About(series.Operator, stated())); versions != "" && !series.Pinned() {
			text = name + "@" + versions[strings.LastIndex(".."+versions, ".."):]
		}
		if pin, err := operators.ParsePin(text); err == nil {
			pins = append(pins, pin)
		}
	}
	return pins
}
