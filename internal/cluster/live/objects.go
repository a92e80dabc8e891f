package live

import (
	"cmp"
	"fmt"
	"hash/maphash"
	"slices"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/object"
)

// target is an object that the input would create or update, with each rendering that has it.
type target struct {
	reference
	versions []version
}

type version struct {
	object.Instance
	digest uint64 // of its contents
}

// targetsIn takes an object without a namespace to be in that of its rendering, or else in the given one.
func targetsIn(d *object.Deployment, namespace string) (targets []*target) {
	byReference, seed := map[reference]*target{}, maphash.MakeSeed()
	for _, i := range d.Instances() {
		ref := reference{i.APIVersion, i.Kind, cmp.Or(i.Namespace, i.In.Namespace, namespace), i.Name}
		if !ref.isSafe() || !d.Reports(i.In, i.Home.Path) {
			continue
		}
		if byReference[ref] == nil {
			byReference[ref] = &target{reference: ref}
			targets = append(targets, byReference[ref])
		}
		byReference[ref].versions = append(byReference[ref].versions, version{i, maphash.Bytes(seed, i.Root().JSON())})
	}
	return targets
}

func (t *target) isAmong(kinds []string) bool {
	return slices.Contains(kinds, t.kind) || slices.Contains(kinds, t.apiVersion+"/"+t.kind)
}

// notCompared has the error for an object that the cluster would not show.
func (t *target) notCompared(cause error) *object.Rendering {
	at := t.versions[0]
	return &object.Rendering{Name: at.In.Name, Environment: at.In.Environment, Output: object.Output{Faults: []object.Fault{{
		Place: at.Home, Rule: finding.RuleRenderFailed, Of: at.Object, Message: "what is deployed was not compared: " + cause.Error(),
		Help: fmt.Sprintf("Use a role that may get it, pass --skip %s, or ignore this rule for that kind.", t.kind),
	}}}}
}
