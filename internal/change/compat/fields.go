package compat

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/internal/change/compat/domain"
	"github.com/kubelore/kubelore/internal/change/compat/prove"
	"github.com/kubelore/kubelore/internal/change/compat/witness"
	"github.com/kubelore/kubelore/openapi"
)

// ofField judges a change within a schema.
func ofField(c diff.Change) ruling {
	if slices.Contains([]string{"minimum", "maximum", "multipleOf", "format", "type"}, c.Keyword) && c.After != "" &&
		c.NewKind.Custom() && isPastFormat(c) {
		r := suspect(pastFormat)
		r.proof = pastFormat
		return r
	}
	switch c.Type {
	case diff.Description, diff.Annotation, diff.Deprecated:
		return compatible("")
	case diff.Added:
		return ofAddition(c)
	case diff.Removed:
		return ofRemovedField(c)
	case diff.Required:
		return ofRequired(c)
	case diff.Default:
		return ofDefault(c)
	case diff.DataType:
		return ofType(c)
	case diff.Enum, diff.Constraint:
		return ofConstraint(c)
	case diff.Merge:
		return ofMerge(c)
	case diff.Rule:
		return ofRule(c)
	}
	return review("This sort of change is not judged.", everyone()...)
}

func parent(c diff.Change) diff.Step { return c.Steps[len(c.Steps)-2] }

// standard reports whether the place is the apiVersion, kind or metadata that every object has, declared or not.
func standard(c diff.Change) bool {
	if !c.OldKind.Custom() || len(c.Steps) < 2 {
		return false
	}
	isObject := func(s diff.Step) bool {
		return s.Via == diff.Root || s.Old.EmbeddedResource() && s.New.EmbeddedResource()
	}
	return isObject(parent(c)) && slices.Contains([]string{"apiVersion", "kind", "metadata"}, c.Place().Name) ||
		len(c.Steps) > 2 && parent(c).Name == "metadata" && isObject(c.Steps[len(c.Steps)-3])
}

// keeps reports whether one side keeps the undeclared fields of the object that the steps lead to.
func keeps(kind *openapi.Kind, steps []diff.Step, side func(diff.Step) *openapi.Schema) bool {
	for _, step := range slices.Backward(steps) {
		if side(step).PreserveUnknownFields() {
			return true
		}
		if step.Via != diff.Items { // A list hands it on to its items.
			break
		}
	}
	return kind.Data().KeepsUnknown
}

func oldSide(s diff.Step) *openapi.Schema { return s.Old }
func newSide(s diff.Step) *openapi.Schema { return s.New }

func ofAddition(c diff.Change) ruling {
	field, above := c.Place().New, c.Steps[:len(c.Steps)-1]
	needed := parent(c).New.Requires(c.Place().Name) && !parent(c).Old.Requires(c.Place().Name) && field.Default() == nil
	switch {
	case standard(c) && !limitsValues(field):
		return compatible("")
	case standard(c):
		return suspect("It puts limits on a field that every object has.")
	case needed:
		return newlyRequired(c)
	case keeps(c.OldKind, above, oldSide) || parent(c).Old.Values() != nil:
		if field.Type() == "" && !field.IntOrString() && !limitsValues(field) && field.Default() == nil && !entangled(c) {
			return compatible("")
		}
		return suspect("Any value was kept here before, and now it must fit the field's schema.")
	case c.NewKind.Custom() && boundPastFormat(field):
		return review(pastFormat, diff.Writers)
	case field.Default() != nil && entangled(c):
		return review("Its default is added to objects that limits above it also judge.", diff.Writers)
	}
	return compatible("")
}

// limitsValues reports whether a schema asks more of a value than its type.
func limitsValues(s *openapi.Schema) bool {
	for _, child := range s.Properties() {
		if child.Name() != "" || limitsValues(child) { // A definition may hold itself.
			return true
		}
	}
	return s.Bounds() != openapi.Bounds{} || s.Pattern() != "" || len(s.Enum())+len(s.Required()) > 0 ||
		hasRules(s) || combines(s)
}

func hasRules(s *openapi.Schema) bool { return len(s.Rules()) > 0 || hidesRules(s) }

// hidesRules reports whether a place has CEL rules that the catalog of operators knows only by their digests.
func hidesRules(s *openapi.Schema) bool { return s.Data().HidesRules() }

func combines(s *openapi.Schema) bool {
	return len(s.AllOf())+len(s.OneOf()) > 0 || s.Not() != nil || len(s.AnyOf()) > 0 && !s.IntOrString()
}

// entangled reports whether something above a place could object to its being set where it was not.
func entangled(c diff.Change) bool {
	name := c.Place().Name
	for i, step := range c.Steps[:len(c.Steps)-1] {
		s := step.New
		if combines(s) || len(s.Enum()) > 0 || s.ListType() == "set" || s.Bounds().UniqueItems ||
			i == len(c.Steps)-2 && s.Bounds().MaxProperties != nil || i == len(c.Steps)-3 && slices.Contains(s.ListMapKeys(), name) {
			return true
		}
	}
	// Rules that name a new field are new themselves, and judged on their own.
	return c.Type != diff.Added && mentioned(c)
}

// mentioned reports whether a CEL rule above a place may look at it.
func mentioned(c diff.Change) bool {
	name := ""
	for _, step := range slices.Backward(c.Steps) {
		mentions := func(r openapi.Rule) bool {
			names, _ := prove.Mentions(r.Rule)
			return name == "" || slices.Contains(names, name) || len(names) == 0
		}
		if step != c.Place() && (hidesRules(step.New) || slices.ContainsFunc(step.New.Rules(), mentions)) {
			return true
		}
		name = cmp.Or(name, step.Name)
	}
	return false
}

func hasDefaults(s *openapi.Schema) bool {
	for _, child := range s.Element().Properties() {
		if child.Element().Name() == "" && hasDefaults(child) { // A definition may hold itself.
			return true
		}
	}
	return s.Default() != nil || s.Element().Default() != nil
}

func ofRemovedField(c diff.Change) ruling {
	switch {
	case standard(c):
		return compatible("")
	case !c.NewKind.Custom():
	case parent(c).New.Values() != nil:
		return suspect("It is now one of the map's values, and must fit their schema.")
	case keeps(c.NewKind, c.Steps[:len(c.Steps)-1], newSide) && !parent(c).New.Closed():
		if hasDefaults(c.Place().Old) || entangled(c) {
			return review("It is still kept, as an unknown field, but no longer defaulted or checked.", diff.Readers)
		}
		return compatible("It is still kept, as an unknown field.")
	}
	r := breaking("", everyone()...)
	r.search = true
	return r
}

func ofRequired(c diff.Change) ruling {
	if c.Keyword != "" { // Names that no property declares.
		if !slices.ContainsFunc(strings.Split(c.After, ", "), func(name string) bool { return name != "" && !c.Place().Old.Requires(name) }) {
			return compatible("")
		}
		return suspect("It requires a field that it does not declare.")
	}
	switch {
	case c.After == "false":
		return ofNewlyOptional(c)
	case standard(c) && len(c.Steps) == 2, standard(c) && len(c.Steps) == 3 && c.Path == ".metadata.name":
		return compatible("Every object has it.")
	case c.Place().New.Default() != nil:
		return compatible("Its default fills it in.")
	}
	return newlyRequired(c)
}

// ofNewlyOptional looks for a rule that makes the field required all the same.
func ofNewlyOptional(c diff.Change) ruling {
	var path []string
	for i, step := range slices.Backward(c.Steps) {
		for _, rule := range step.New.Rules() {
			if i < len(c.Steps)-1 && prove.Needs(rule, step.New, path) {
				r := review("The rule "+strings.Join(strings.Fields(rule.Rule), " ")+" refuses an object without it.", diff.Writers)
				r.message = "left out of required, but a rule still needs it"
				return r
			}
		}
		if step.Via != diff.Property {
			break
		}
		path = slices.Insert(path, 0, step.Name)
	}
	return compatible("")
}

func newlyRequired(c diff.Change) ruling {
	if strings.HasPrefix(c.Definition, "io.k8s.") && !c.NewKind.Custom() {
		return review("What Kubernetes' OpenAPI files call required is not always what its servers enforce.", diff.Writers)
	}
	return tighter()
}

func ofDefault(c diff.Change) ruling {
	name := c.Place().Name
	required := c.Place().Via == diff.Property && parent(c).New.Requires(name)
	switch {
	case c.Before == "" && required && parent(c).Old.Requires(name):
		return compatible("Every accepted object sets the field.")
	case c.Before == "" && required && !entangled(c):
		return compatible("It comes with the field's becoming required.")
	case c.After == "" && required:
		return tighter()
	}
	return review("Objects that leave the field out now get another value, or none.", everyone()...)
}

func ofMerge(c diff.Change) ruling {
	before, after := c.Place().Old, c.Place().New
	const merges = "Server-side apply and patches merge it differently."
	switch c.Keyword {
	case "x-kubernetes-map-type":
		if c.Before != "atomic" && c.After != "atomic" {
			return compatible("")
		}
	case "x-kubernetes-list-type", "x-kubernetes-list-map-keys":
		unique := func(s *openapi.Schema) bool { return s.ListType() == "set" || s.ListType() == "map" }
		_, most := domain.Items(before)
		switch {
		case !unique(before) && !unique(after):
			return compatible("")
		case !c.NewKind.Custom() && before.ListType() == "" && before.PatchStrategy() != "":
			return compatible("It states how the list was already merged.")
		case !c.NewKind.Custom() || !unique(after) || most < 2:
		case !unique(before):
			r := tighter()
			r.reason = "The list now refuses duplicates."
			return r
		default:
			return suspect(merges)
		}
	}
	return review(merges, diff.Writers)
}

func ofRule(c diff.Change) ruling {
	if c.After == "" {
		return compatible("")
	}
	if hidesRules(c.Place().Old) || hidesRules(c.Place().New) {
		return review("The catalog has only a digest of the rule, so it was not tried.", diff.Writers, diff.StoredData)
	}
	rule, _ := witness.NewRule(c)
	open := keeps(c.OldKind, c.Steps, oldSide) && !c.Place().Old.PreserveUnknownFields() || c.OldKind.Data().KeepsUnknown
	switch {
	case prove.Holds(rule, c.Place().Old, c.Place().New, open):
		return compatible("It holds for every object that the old schema accepts.")
	case strings.Contains(rule.Rule, "oldSelf") && !rule.OptionalOldSelf:
		return review("It judges updates, and may refuse one that was allowed.", diff.Writers)
	}
	return suspect("No object was found that it turns away, and no proof that there is none.")
}
