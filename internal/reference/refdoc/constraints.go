package refdoc

import (
	"cmp"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/kubelore/kubelore/openapi"
)

// Constraints are what a schema says about a value beyond its type.
type Constraints struct {
	Default          json.RawMessage   `json:"default,omitempty"`
	Enum             []json.RawMessage `json:"enum,omitempty"`
	Format           string            `json:"format,omitempty"`
	Pattern          string            `json:"pattern,omitempty"`
	Minimum          *float64          `json:"minimum,omitempty"`
	Maximum          *float64          `json:"maximum,omitempty"`
	ExclusiveMinimum bool              `json:"exclusiveMinimum,omitempty"`
	ExclusiveMaximum bool              `json:"exclusiveMaximum,omitempty"`
	MultipleOf       *float64          `json:"multipleOf,omitempty"`
	MinLength        *int64            `json:"minLength,omitempty"`
	MaxLength        *int64            `json:"maxLength,omitempty"`
	MinItems         *int64            `json:"minItems,omitempty"`
	MaxItems         *int64            `json:"maxItems,omitempty"`
	MinProperties    *int64            `json:"minProperties,omitempty"`
	MaxProperties    *int64            `json:"maxProperties,omitempty"`
	UniqueItems      bool              `json:"uniqueItems,omitempty"`
	ListMapKeys      []string          `json:"listMapKeys,omitempty"`
	Nullable         bool              `json:"nullable,omitempty"`
	KeepsUnknown     bool              `json:"preserveUnknownFields,omitempty"`
	Embedded         bool              `json:"embeddedResource,omitempty"`
	Example          json.RawMessage   `json:"example,omitempty"`
	Rules            []Rule            `json:"rules,omitempty"`

	// Stated is what the catalog of operators has in place of the rules' text, as sentences.
	Stated []string `json:"stated,omitempty"`

	// The branches of each junctor, in words.
	AllOf []string `json:"allOf,omitempty"`
	AnyOf []string `json:"anyOf,omitempty"`
	OneOf []string `json:"oneOf,omitempty"`
	Not   []string `json:"not,omitempty"`
	// Choices say the same more plainly, of the junctors that are only about which fields are set.
	Choices []Fact `json:"choices,omitempty"`
	worded  junctors

	Items      *Constraints            `json:"items,omitempty"`
	Values     *Constraints            `json:"values,omitempty"`
	Properties map[string]*Constraints `json:"properties,omitempty"` // of fields that have no row of their own
}

// Rule is a CEL rule, and what the server says when it fails.
type Rule struct {
	Rule              string `json:"rule"`
	Message           string `json:"message,omitempty"`
	MessageExpression string `json:"messageExpression,omitempty"`
}

// maxNesting stops at a definition that is a list, a map or a branch of itself.
const maxNesting = 6

// ConstraintsOf gathers the constraints on a value and on the items or values within it.
func ConstraintsOf(s *openapi.Schema) Constraints { return constraints(s, 0) }

func constraints(s *openapi.Schema, depth int) Constraints {
	b := s.Bounds()
	c := Constraints{
		Default: s.Default(), Enum: s.Enum(), Format: s.Format(), Pattern: s.Pattern(), Example: s.Example(),
		Minimum: b.Minimum, Maximum: b.Maximum, ExclusiveMinimum: b.ExclusiveMinimum, ExclusiveMaximum: b.ExclusiveMaximum,
		MultipleOf: b.MultipleOf, MinLength: b.MinLength, MaxLength: b.MaxLength, MinItems: b.MinItems, MaxItems: b.MaxItems,
		MinProperties: b.MinProperties, MaxProperties: b.MaxProperties,
		UniqueItems: b.UniqueItems || s.ListType() == "set", ListMapKeys: s.ListMapKeys(), Nullable: s.Nullable(),
		KeepsUnknown: s.PreserveUnknownFields() && s.Type() == "object", Embedded: s.EmbeddedResource(),
	}
	for _, r := range s.Rules() {
		c.Rules = append(c.Rules, Rule{r.Rule, r.Message, r.MessageExpression})
	}
	c.Stated = statedRules(s)
	if depth >= maxNesting {
		return c
	}
	c.Items, c.Values = constraintsOrNil(s.Items(), depth+1), constraintsOrNil(s.Values(), depth+1)
	if s.IntOrString() {
		return c // Its branches only spell out the two types.
	}
	c.AllOf, c.AnyOf, c.OneOf = branches(s.AllOf(), depth), branches(s.AnyOf(), depth), branches(s.OneOf(), depth)
	if s.Not() != nil {
		c.Not = branches([]*openapi.Schema{s.Not()}, depth)
	}
	c.addChoices(s, depth)
	return c
}

// statedRules words the CEL rules that a schema from the catalog has only as digests.
func statedRules(s *openapi.Schema) (sentences []string) {
	if !s.Data().HidesRules() {
		return nil
	}
	digests := s.Data().Rare.Digests
	for _, r := range digests.Rules {
		sentences = append(sentences, digests.Sentences(r.Rule)...)
	}
	return sentences
}

// OfElement is the constraints on what lies inside all the lists and maps of s, whose constraints these are.
func (c *Constraints) OfElement(s *openapi.Schema) *Constraints {
	for inner, isList := wrapped(s); inner != nil && c != nil; inner, isList = wrapped(inner) {
		if isList {
			c = c.Items
		} else {
			c = c.Values
		}
	}
	return cmp.Or(c, &Constraints{})
}

func constraintsOrNil(s *openapi.Schema, depth int) *Constraints {
	if s == nil {
		return nil
	}
	if c := constraints(s, depth); !c.empty() {
		return &c
	}
	return nil
}

func (c *Constraints) empty() bool { return reflect.ValueOf(c).Elem().IsZero() }

func branches(schemas []*openapi.Schema, depth int) []string {
	var out []string
	for _, s := range schemas {
		text := branch(s, depth+1)
		if text == "" {
			text = "anything"
		}
		out = append(out, text)
	}
	return out
}

// branch puts one branch of a junctor into words.
func branch(s *openapi.Schema, depth int) string {
	if s.Name() != "" {
		_, short := splitDefinition(s.Name())
		return short
	}
	var parts []string
	if s.Type() != "" && s.NumProperties() == 0 {
		parts = append(parts, s.Type())
	}
	if required := s.Required(); len(required) > 0 {
		parts = append(parts, "has "+strings.Join(required, " and "))
	}
	c := constraints(s, depth)
	for _, fact := range c.Facts() {
		parts = append(parts, strings.TrimSpace(strings.ToLower(fact.Label)+" "+strings.Join(fact.Values, ", ")))
	}
	for name, property := range s.Properties() {
		if text := branch(property, depth); text != "" {
			parts = append(parts, name+" ("+text+")")
		}
	}
	return strings.Join(parts, "; ")
}

// Fact is one constraint, ready to show: a label, literal values, and perhaps a sentence.
type Fact struct {
	Label  string   `json:"label"`
	Values []string `json:"values,omitempty"`
	Note   string   `json:"note,omitempty"`
}

// Facts lists the constraints in the order that every format shows them.
func (c *Constraints) Facts() []Fact {
	var facts []Fact
	add := func(label string, values ...string) {
		if len(values) > 0 && values[0] != "" {
			facts = append(facts, Fact{Label: label, Values: values})
		}
	}
	flag := func(label string, set bool) {
		if set {
			facts = append(facts, Fact{Label: label})
		}
	}
	add("Default", string(c.Default))
	add(pick(len(c.Enum) == 1, "Must be", "One of"), literals(c.Enum)...)
	add("Format", c.Format)
	add("Pattern", c.Pattern)
	add(pick(c.ExclusiveMinimum, "Greater than", "Minimum"), number(c.Minimum))
	add(pick(c.ExclusiveMaximum, "Less than", "Maximum"), number(c.Maximum))
	add("Multiple of", number(c.MultipleOf))
	add("Min length", count(c.MinLength))
	add("Max length", count(c.MaxLength))
	add("Min items", count(c.MinItems))
	add("Max items", count(c.MaxItems))
	add("Min entries", count(c.MinProperties))
	add("Max entries", count(c.MaxProperties))
	add("Keyed by", c.ListMapKeys...)
	flag("Items are unique", c.UniqueItems)
	flag("May be null", c.Nullable)
	flag("Keeps unknown fields", c.KeepsUnknown)
	flag("Holds a whole Kubernetes object", c.Embedded)
	facts = append(facts, c.Alternatives()...)
	add("Example", string(c.Example))
	for _, r := range c.Rules {
		facts = append(facts, Fact{Label: "Rule", Values: []string{strings.TrimSpace(r.Rule)}, Note: r.Message})
		if r.Message == "" {
			add("Rule message", strings.TrimSpace(r.MessageExpression))
		}
	}
	for _, sentence := range c.Stated {
		add("Rule", sentence)
	}
	facts = append(facts, c.Items.within("Each item")...)
	facts = append(facts, c.Values.within("Each value")...)
	for _, name := range slices.Sorted(maps.Keys(c.Properties)) {
		facts = append(facts, c.Properties[name].within("Its "+name)...)
	}
	return facts
}

// Alternatives is the facts that come from junctors, each in the plainest words that there are for it.
func (c *Constraints) Alternatives() []Fact {
	facts := slices.Clone(c.Choices)
	add := func(label string, worded bool, branches []string) {
		if !worded && len(branches) > 0 {
			facts = append(facts, Fact{Label: label, Values: branches})
		}
	}
	add("Matches all of", c.worded.allOf, c.AllOf)
	add("Matches at least one of", c.worded.anyOf, c.AnyOf)
	add("Matches exactly one of", c.worded.oneOf, c.OneOf)
	add("Does not match", c.worded.not, c.Not)
	return facts
}

func (c *Constraints) within(subject string) []Fact {
	if c == nil {
		return nil
	}
	facts := c.Facts()
	for i, f := range facts {
		facts[i].Label = subject + ", " + strings.ToLower(f.Label[:1]) + f.Label[1:]
	}
	return facts
}

func pick(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

func literals(values []json.RawMessage) []string {
	var out []string
	for _, v := range values {
		out = append(out, string(v))
	}
	return out
}

func number(n *float64) string {
	if n == nil {
		return ""
	}
	encoded, _ := json.Marshal(*n) // It came from JSON.
	return string(encoded)
}

func count(n *int64) string {
	if n == nil {
		return ""
	}
	return strconv.FormatInt(*n, 10)
}
