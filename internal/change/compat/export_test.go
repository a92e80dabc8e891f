package compat

import (
	"slices"

	"github.com/kubelore/kubelore/diff"
)

// AllCompatible spares the property test the search for witnesses, which never makes a change compatible.
func AllCompatible(changes []diff.Change) bool {
	return !slices.ContainsFunc(changes, func(c diff.Change) bool { return ofField(c).impact != diff.Compatible })
}
