package witness

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/internal/schema/custom"
	"github.com/kubelore/kubelore/openapi"
)

// Problem is one way in which a CRD refuses or prunes an object.
type Problem struct {
	Path   string // like spec.ports[0].name
	Text   string // without the value
	Pruned bool

	steps   []string
	rule    bool
	untried bool
	sort    field.ErrorType
}

func (t Problem) String() string {
	if t.Pruned {
		return "." + t.Path + " is pruned"
	}
	if t.Path == "" {
		return "the object is refused: " + t.Text
	}
	return "." + t.Path + " is refused: " + t.Text
}

func problemOf(p custom.Problem) Problem {
	t := Problem{Path: strings.TrimPrefix(p.Path(), "<nil>"), Text: p.Detail, rule: p.Step == custom.Rule, sort: p.Type}
	if p.Path() != p.Field { // The validator has the place only within its sentence.
		words, _ := p.Words("a number")
		t.Text = "it " + words
	}
	if _, rest, ok := strings.Cut(t.Text, " in body "); ok && !t.rule {
		t.Text, _, _ = strings.Cut(rest, `: "`)
	}
	if t.Text == "" {
		t.Text = strings.ToLower(p.Type.String())
	}
	t.steps = split(t.Path)
	return t
}

func split(path string) []string {
	return strings.FieldsFunc(path, func(r rune) bool { return r == '.' || r == '[' || r == ']' })
}

// From reports whether a change could be the cause of the problem: it is at the place, and of the sort.
func (t Problem) From(c diff.Change) bool {
	if len(c.Steps) == 0 {
		return c.Keyword == "preserveUnknownFields" && t.Pruned
	}
	beyond, ok := follow(t.steps, c.Steps[1:])
	switch {
	case !ok || t.rule != (c.Type == diff.Rule):
		return false
	case c.Type == diff.Rule:
		rule, _ := NewRule(c)
		return t.failed(rule, c.Place().New.Rules()) && beyond <= len(split(rule.FieldPath))
	case c.Type == diff.Required && c.Keyword != "":
		return beyond == 1 && t.sort == field.ErrorTypeRequired
	case c.Type == diff.Required || c.Type == diff.Default:
		return beyond == 0 && t.sort == field.ErrorTypeRequired
	case c.Type == diff.Enum:
		return beyond == 0 && t.sort == field.ErrorTypeNotSupported
	case c.Type == diff.Merge:
		return beyond == 1 && t.sort == field.ErrorTypeDuplicate
	case c.Type == diff.Constraint && c.Keyword == "additionalProperties", c.Keyword == "allOf":
		return true
	case c.Type == diff.Constraint, c.Keyword == "type", c.Keyword == "format", c.Keyword == "nullable":
		return beyond == 0 && !t.Pruned
	case c.Keyword == "x-kubernetes-preserve-unknown-fields":
		return t.Pruned
	}
	return c.Type == diff.Added || c.Type == diff.Removed || c.Type == diff.DataType
}

// NewRule is the rule that a change adds, if it adds one.
func NewRule(c diff.Change) (openapi.Rule, bool) {
	rules := c.Place().New.Rules()
	// Of two rules with one text, the one that the old side lacks is meant.
	for _, r := range rules {
		if r.Rule == c.After && !slices.Contains(c.Place().Old.Rules(), r) {
			return r, true
		}
	}
	return openapi.Rule{}, false
}

// failed tells a rule from its siblings by its message. One that computes its message is known by matching no other.
func (t Problem) failed(rule openapi.Rule, siblings []openapi.Rule) bool {
	says := func(r openapi.Rule) bool {
		message := strings.TrimSpace(r.Message)
		return message != "" && (t.Text == message || strings.HasSuffix(t.Text, ": "+message)) || strings.HasSuffix(t.Text, strings.TrimSpace(r.Rule))
	}
	return says(rule) || rule.MessageExpression != "" && !slices.ContainsFunc(siblings, says)
}

// follow reports whether a path passes through a place, and how many steps it goes on.
func follow(path []string, steps []diff.Step) (beyond int, ok bool) {
	if len(steps) == 0 {
		return len(path), true
	}
	if steps[0].Via == diff.Property {
		name := split(steps[0].Name)
		if len(path) < len(name) || !slices.Equal(path[:len(name)], name) {
			return 0, false
		}
		return follow(path[len(name):], steps[1:])
	}
	// An index is one step, but a map's key may hold dots.
	for n := 1; n <= len(path) && (n == 1 || steps[0].Via == diff.Values); n++ {
		if rest, found := follow(path[n:], steps[1:]); found && (!ok || rest < beyond) {
			beyond, ok = rest, true
		}
	}
	return beyond, ok
}
