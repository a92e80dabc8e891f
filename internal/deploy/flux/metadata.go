package flux

import (
	"fmt"
	"slices"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/secret"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// withCommonMetadata follows what Flux does when a variable has turned a label or an annotation into something other than
// a string: it cannot read that map to add commonMetadata, and so keeps only the latter. The server then sees nothing wrong.
func withCommonMetadata(o, by *object.Object) (next *object.Object, faults []object.Fault) {
	next = o
	for _, key := range []string{"labels", "annotations"} {
		common := by.Spec("commonMetadata", key)
		if len(common.Entries()) == 0 {
			continue
		}
		own := o.Root().At("metadata", key).Entries()
		i := slices.IndexFunc(own, func(n tree.Node) bool { return !n.Is(tree.String) && !n.Is(tree.Null) })
		if i < 0 {
			continue
		}
		faults = append(faults, object.Fault{
			Place: o.At(&own[i]), Rule: finding.RuleWrongType, Of: o,
			Message: fmt.Sprintf("%s is no string once the variables are filled in, so Flux drops the %s of %s", secret.Key(&own[i]), key, o.Label()),
			Help:    "Put quotes into the variable's value.",
		})
		patch := func(value []byte) object.Part {
			filled := object.Part{Of: by, Node: common}.Filled(fmt.Appendf(nil, "metadata: {%s: %s}", key, value))
			return object.Part{Of: filled, Node: filled.Root()}
		}
		next = object.Merged(object.Part{Of: next, Node: next.Root()}, patch([]byte("null")), patch(common.JSON()))
	}
	return next, faults
}
