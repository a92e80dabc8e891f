package helm

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/suggest"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// violation is one way in which values break a schema.
type violation struct {
	keys      []string // from the values of the top chart to the value, or to the key that is not allowed
	isAtKey   bool
	isLacking bool // something is not set
	text      string
	hint      string
}

// mostViolations limits what is reported of one Helm release.
const mostViolations = 20

// validate applies the schemas of the chart and of its subcharts. It leaves out what something not known could mend.
func (r *renderer) validate() (failures []object.Failure, notes []object.Fault) {
	if r.SkipSchema {
		return nil, nil
	}
	var violations []violation
	for _, c := range r.enabled {
		values, hasValues := valueAt(r.merged, c.scope).(valueMap)
		if c.Schema == nil || !hasValues {
			continue
		}
		schema := r.schemaOf(c.part)
		if failure := r.schemaFailure(c.part, schema); failure != nil {
			return []object.Failure{*failure}, nil
		}
		if len(schema.remote) > 0 && notes == nil {
			notes = []object.Fault{{
				Place: r.start(c.part, schemaFile), Rule: finding.RuleRuleNotRun,
				Message: fmt.Sprintf("the values of the chart %s were not validated against %s, to which its schema refers", c.Name(), withoutCredentials(schema.remote[0])),
				Help:    "A values schema may load nothing from outside its chart. The rest of the schema was applied.",
			}}
		}
		if schema.compiled == nil {
			continue
		}
		if invalid, ok := errors.AsType[*jsonschema.ValidationError](schema.compiled.Validate(values)); ok {
			violations = append(violations, r.violations(c, schema, invalid)...)
		}
	}
	slices.SortFunc(violations, func(a, b violation) int { return cmp.Or(slices.Compare(a.keys, b.keys), cmp.Compare(a.text, b.text)) })
	violations = slices.CompactFunc(violations, func(a, b violation) bool { return slices.Equal(a.keys, b.keys) })
	for _, v := range violations[:min(len(violations), mostViolations)] {
		failure := object.Failed(r.placeOfViolation(v), fmt.Errorf("the chart's schema refuses its values: %s%s", r.withoutValues(v.text), v.hint))
		if v.isLacking && r.hasNoValues() {
			failure.Cause, failure.Remedy = object.Missing, object.Values
		}
		failures = append(failures, *failure)
	}
	return failures, notes
}

// schemaFailure says why a schema is broken.
func (r *renderer) schemaFailure(p *part, schema *valuesSchema) *object.Failure {
	place, name := r.start(p, schemaFile), p.chart.Name()+"/"+schemaFile
	switch {
	case schema.local != "" && r.options.Files.Boundary().Trust() == files.Untrusted:
		return object.Failed(place, fmt.Errorf("%s: it refers to %s, %s", name, schema.local, files.Untrusted.Refusal()))
	case schema.local != "":
		return object.Failed(place, fmt.Errorf("%s: it refers to %s, which lies outside the chart", name, schema.local))
	case schema.err != nil:
		if syntax, ok := errors.AsType[*json.SyntaxError](schema.err); ok && p.standIn == nil {
			place.Line += strings.Count(string(p.chart.Schema[:min(int(syntax.Offset), len(p.chart.Schema))]), "\n")
		}
		return object.Failed(place, fmt.Errorf("%s: %s", name, strings.Join(strings.Fields(schema.err.Error()), " ")))
	}
	return nil
}

// violations lists the leaves of an error. Of alternatives it takes the one that the values come closest to.
func (r *renderer) violations(c enabledChart, schema *valuesSchema, e *jsonschema.ValidationError) (all []violation) {
	keys := slices.Concat(c.scope, e.InstanceLocation)
	switch problem := e.ErrorKind.(type) {
	case *kind.Not, *kind.AnyOf, *kind.OneOf:
		if len(e.Causes) == 0 && len(schema.remote) > 0 {
			return nil // The values match too much, as they may where a reference was left out.
		}
		for i, cause := range e.Causes {
			if alternative := r.violations(c, schema, cause); i == 0 || isCloser(alternative, all) {
				all = alternative
			}
		}
	case *kind.AdditionalProperties:
		for _, key := range slices.DeleteFunc(problem.Properties, r.isUnknown) {
			text := fmt.Sprintf("%s: additional property '%s' not allowed", describe(keys), key)
			hint := suggest.Hint(key, schema.propertiesAt(e.SchemaURL))
			all = append(all, violation{keys: append(slices.Clip(keys), key), isAtKey: true, text: text, hint: hint})
		}
		return all
	case *kind.PropertyNames:
		if r.isUnknown(problem.Property) {
			return nil
		}
	default:
		for _, cause := range e.Causes {
			all = append(all, r.violations(c, schema, cause)...)
		}
	}
	_, isAboutName := e.ErrorKind.(*kind.PropertyNames)
	if len(e.Causes) > 0 && !isAboutName {
		return all
	}
	v := violation{keys: keys, isLacking: isLacking(e.ErrorKind, valueAt(r.merged, keys))}
	if r.mayBeMended(v, e.ErrorKind) {
		return nil
	}
	v.text = describe(keys) + ": " + e.ErrorKind.LocalizedString(message.NewPrinter(language.English))
	if required, ok := e.ErrorKind.(*kind.Required); ok {
		v = r.atMisspeltKey(v, required.Missing)
	}
	return []violation{v}
}

func describe(keys []string) string {
	if len(keys) == 0 {
		return "at the top"
	}
	return "at /" + strings.Join(keys, "/")
}

// isCloser prefers no violation, then violations that lie deeper, then fewer, and then those that look like typos.
func isCloser(a, b []violation) bool {
	if len(a) == 0 || len(b) == 0 {
		return len(a) == 0
	}
	depth := func(all []violation) int {
		return len(slices.MinFunc(all, func(x, y violation) int { return len(x.keys) - len(y.keys) }).keys)
	}
	if order := cmp.Or(depth(b)-depth(a), len(a)-len(b)); order != 0 {
		return order < 0
	}
	isTypo := func(v violation) bool { return v.hint != "" }
	return slices.ContainsFunc(a, isTypo) && !slices.ContainsFunc(b, isTypo)
}

// atMisspeltKey moves the lack of a required property to a key that is one slip away from it, if there is such a key.
func (r *renderer) atMisspeltKey(v violation, missing []string) violation {
	entries, _ := valueAt(r.merged, v.keys).(valueMap)
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		if i := slices.IndexFunc(missing, func(name string) bool { return suggest.IsSlip(key, name) }); i >= 0 {
			v.keys, v.isAtKey, v.hint = append(slices.Clip(v.keys), key), true, "; did you mean "+missing[i]+"?"
			break
		}
	}
	return v
}

func isLacking(problem jsonschema.ErrorKind, value any) bool {
	switch problem.(type) {
	case *kind.Required, *kind.Dependency, *kind.DependentRequired, *kind.MinProperties:
		return true
	}
	items, isList := value.([]any)
	return value == nil || value == "" || isList && len(items) == 0
}

func (r *renderer) isUnknown(text string) bool { return object.IsUnknown(text) && r.hasUnknowns() }

// mayBeMended reports whether a variable, the values that are not known or a missing dependency could mend a violation.
func (r *renderer) mayBeMended(v violation, problem jsonschema.ErrorKind) bool {
	if text, isText := valueAt(r.merged, v.keys).(string); isText && r.isUnknown(text) {
		return true
	}
	if r.Incomplete { // Such values may also replace a default, or decide between alternatives.
		_, isAmbiguous := problem.(*kind.OneOf)
		return v.isLacking || isAmbiguous || valueAt(r.values, v.keys) == nil
	}
	return v.isLacking && slices.ContainsFunc(r.missingCharts(), func(c enabledChart) bool {
		return len(v.keys) >= len(c.scope) && slices.Equal(v.keys[:len(c.scope)], c.scope)
	})
}

// placeOfViolation is where the strongest values set what is at fault.
func (r *renderer) placeOfViolation(v violation) object.Place {
	name := strings.Join(v.keys, ".")
	for _, p := range slices.Backward(r.Set) {
		key := strings.NewReplacer("[", ".", "]", "", `\`, "").Replace(p.Key)
		if p.Of != nil && (key == name || v.isAtKey && strings.HasPrefix(key, name+".")) {
			return p.Of.At(p.Node)
		}
	}
	for _, l := range r.layers() {
		if len(v.keys) <= len(l.scope) || !slices.Equal(v.keys[:len(l.scope)], l.scope) {
			continue
		}
		if n := nodeAt(l.node, v.keys[len(l.scope):]); n != nil {
			return l.of.Locate(object.Spot{Node: n, AtKey: v.isAtKey || n.Items != nil})
		}
	}
	// A subchart also gets the global values of the charts above it.
	if i := slices.Index(v.keys, "global"); i > 0 {
		v.keys = v.keys[i:]
		return r.placeOfViolation(v)
	}
	return r.placeOfValues()
}

func nodeAt(n *tree.Node, keys []string) *tree.Node {
	for _, key := range keys {
		if index, err := strconv.Atoi(key); err == nil && index >= 0 && index < len(n.List()) {
			n = &n.Items[index]
		} else {
			n = n.Get(key)
		}
	}
	return n
}
