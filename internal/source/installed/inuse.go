package installed

import (
	"cmp"
	"maps"
	"slices"

	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/schema/lineage"
	"github.com/kubelore/kubelore/internal/schema/operators"
)

// InUse pins each operator whose kinds a deployment has objects of, and no CRDs for. The releases are those that
// its environments state, or else the pinned one, or else the newest that is known.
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
	stated := OfDeployment(d)
	for _, name := range slices.Sorted(maps.Keys(used)) {
		series := used[name]
		fallback, _ := operators.ParsePin(cmp.Or(series.Ahead, name+"@"+series.Latest())) // The series has spelt it.
		for _, e := range d.Environments {
			pin, isStated := PinOf(series.Operator, stated.About(series.Operator, e), e)
			if !isStated {
				pin = fallback
			}
			isListed := slices.ContainsFunc(pins, func(other operators.Pin) bool { return other.String() == pin.String() })
			if !isListed && pin.Operator != nil && !e.IsTest {
				pins = append(pins, pin)
			}
		}
	}
	return pins
}
