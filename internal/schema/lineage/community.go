package lineage

import (
	"strings"
	"sync"

	"github.com/kubelore/kubelore/internal/schema/operators"
)

var community = sync.OnceValue(func() *Series { return New(false, nil).newSeries(operators.Community()) })

// Community finds a kind among the schemas of last resort, which have one release and may be out of date.
// It returns nil if they lack the kind or the catalog does not count. It accepts nil.
func (k *Known) Community(group, name string) (*Kind, error) {
	if k == nil || !k.catalog {
		return nil, nil
	}
	return community().Kind(group, strings.ToLower(name))
}
