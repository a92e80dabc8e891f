package custom

import (
	"regexp"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/schema/expression"
)

// Budgets is how much of what a server allows the CEL rules of a CRD use, where 1 is all. Each is the most in any version.
type Budgets struct {
	Rules  map[string]float64 // for the dearest rule of each field that has any, by a path like .spec.ports
	Schema float64            // for all the rules of a schema together
}

// BudgetsIn estimates the rules of a CRD, given as JSON, as a release does. It passes over what does not compile.
func BudgetsIn(r finding.Release, crdJSON []byte) (Budgets, error) {
	used := Budgets{Rules: map[string]float64{}}
	crd, _, err := decode(crdJSON)
	if err != nil {
		return used, err
	}
	property := regexp.MustCompile(`\.properties\[(.*?)\]`)
	record := func(path *field.Path, costs map[finding.Release]uint64) {
		var at strings.Builder
		for _, name := range property.FindAllStringSubmatch(path.String(), -1) {
			at.WriteString("." + name[1])
		}
		used.Rules[at.String()] = max(used.Rules[at.String()], float64(costs[r])/validation.StaticEstimatedCostLimit)
	}
	for path, schema := range schemasOf(crd) {
		if root, err := structuralschema.NewStructural(schema); err == nil {
			c := ruleCheck{in: r.Set(), optionalOldSelf: r.Set(), totals: map[finding.Release]uint64{}, costed: record}
			c.walk(place{Self: expression.Self{Schema: root, IsResource: true}, path: path, repeats: 1})
			used.Schema = max(used.Schema, float64(c.totals[r])/validation.StaticEstimatedCRDCostLimit)
		}
	}
	return used, nil
}
