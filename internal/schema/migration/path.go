package migration

import (
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/kubelore/kubelore/internal/base/fieldpath"
)

// Path leads to a field, like spec.routes[].match or metadata.annotations["example.com/tier"].
// A step that is an index stands for every item of a list.
type Path fieldpath.Path

// UnmarshalYAML reads a path from its text.
func (p *Path) UnmarshalYAML(n *yaml.Node) error {
	*p = Path(fieldpath.Parse("." + strings.ReplaceAll(n.Value, "[]", "[0]")))
	return nil
}

// Keys lists the steps of a path that has no index.
func (p Path) Keys() []string {
	keys := make([]string, len(p))
	for i, step := range p {
		keys[i] = step.Key
	}
	return keys
}

// Guard limits an edit or a change to some objects.
type Guard struct {
	When   []Condition // all must hold
	Unless []Condition // none may hold
}

// Condition is about one field. With nothing else, it holds if the field is set.
type Condition struct {
	Field   Path
	Is      []string       // the field has one of these values; "" stands for an absent field
	Matches *regexp.Regexp // the field's text has a match
}

// Holds evaluates a guard. The function gives the text of a field, which is "" unless that is a scalar, and whether it is set.
func (g Guard) Holds(read func(keys ...string) (text string, isSet bool)) bool {
	holds := func(c Condition) bool {
		switch text, isSet := read(c.Field.Keys()...); {
		case c.Is != nil:
			return slices.Contains(c.Is, text)
		case c.Matches != nil:
			return c.Matches.MatchString(text)
		default:
			return isSet
		}
	}
	fails := func(c Condition) bool { return !holds(c) }
	return !slices.ContainsFunc(g.When, fails) && !slices.ContainsFunc(g.Unless, holds)
}
