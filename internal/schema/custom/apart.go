package custom

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
)

// AddRules completes the outcome of a CRD whose CEL rules were taken out, to be compiled apart.
// run is given the budget and returns what is left of it. It is not called where a server would skip the rules.
func (o *Outcome) AddRules(run func(budget int64) (field.ErrorList, int64)) {
	if slices.ContainsFunc(o.Problems, stopsRules) {
		return
	}
	errs, left := run(celconfig.RuntimeCELCostBudget)
	o.add(Rule, errs...)
	o.RuleCost = celconfig.RuntimeCELCostBudget - max(left, 0)
	o.sortProblems()
}
