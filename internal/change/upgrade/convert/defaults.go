package convert

import (
	"bytes"
	"slices"
	"strings"
	"time"

	"github.com/kubelore/kubelore/internal/yaml/tree"
	"github.com/kubelore/kubelore/openapi"
)

// compareDefaults finds the fields that an object leaves out, and to which the two versions give different values.
func (c *conversion) compareDefaults(p place, old, next *openapi.Schema) {
	if old == nil || next == nil {
		return
	}
	for _, child := range p.children() {
		c.compareDefaults(child, schemaOf(old, child), schemaOf(next, child))
	}
	for name, was := range old.Properties() {
		absent, is := p.at(name), next.Property(name)
		isStatus := len(p.path) == 0 && name == "status"
		if !p.Is(tree.Map) || absent.Value != nil || is == nil || isStatus || slices.Contains(c.sameDefault, absent.String()) {
			continue
		}
		if was.Default() != nil && is.Default() != nil && !meanTheSame(was.Default(), is.Default()) {
			c.leave("set %s, as its default changes from %s to %s", absent, was.Default(), is.Default())
		}
	}
}

// meanTheSame compares two defaults, and allows for two spellings of a duration.
func meanTheSame(a, b []byte) bool {
	first, errOfFirst := time.ParseDuration(strings.Trim(string(a), `"`))
	second, errOfSecond := time.ParseDuration(strings.Trim(string(b), `"`))
	return bytes.Equal(a, b) || errOfFirst == nil && errOfSecond == nil && first == second
}

// dropEmpty removes the optional fields that are empty or 0, where the next version no longer allows that for "not set".
func (c *conversion) dropEmpty(p place, next *openapi.Schema) {
	for _, child := range p.children() {
		switch is := schemaOf(next, child); {
		case is == nil:
		case next.Property(child.Key()) != nil && !next.Requires(child.Key()) && isRefusedZero(child, is):
			p.Take(child.Key())
			c.did("%s is removed: it sets nothing, and may no longer be empty", child)
		default:
			c.dropEmpty(child, is)
		}
	}
}

// isRefusedZero reports whether a value says nothing, in a way that its schema does not allow.
func isRefusedZero(p place, s *openapi.Schema) bool {
	if s == nil || !p.Exists() {
		return false
	}
	bounds := s.Bounds()
	isPositive := func(least *int64) bool { return least != nil && *least > 0 }
	switch {
	case p.Is(tree.Int):
		return p.Text() == "0" && bounds.Minimum != nil && *bounds.Minimum > 0
	case !p.Is(tree.Map):
		return isEmpty(p.Value) && (isPositive(bounds.MinLength) || isPositive(bounds.MinItems))
	}
	isRefused := isPositive(bounds.MinProperties)
	for _, child := range p.children() {
		switch {
		case isRefusedZero(child, s.Property(child.Key())):
			isRefused = isRefused || s.Requires(child.Key())
		case child.Exists():
			return false
		}
	}
	return isRefused
}
