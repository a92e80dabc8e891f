package compat

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/internal/base/suggest"
	"github.com/kubelore/kubelore/openapi"
)

// ofChartValue judges a change to a chart's values by what becomes of a values file that was written for the old chart.
func ofChartValue(c diff.Change) ruling {
	before, after := c.Place().Old, c.Place().New
	switch c.Type {
	case diff.Added:
		if parent(c).New.Requires(c.Place().Name) && !hasDefaults(after) {
			return breaking("Helm refuses values that lack it.", diff.Writers)
		}
		if parent(c).Old.PreserveUnknownFields() && after.Default() != nil && !after.Unread() {
			return review("The map is passed on whole, so it has a new default entry.", diff.Writers)
		}
	case diff.Removed:
		return ofRemovedValue(c)
	case diff.Deprecated:
		if c.Keyword == diff.Unread && after.Unread() {
			return breaking("Helm ignores it where it is set."+successorOf(c), diff.Writers)
		}
	case diff.Default:
		if isEmptyMap := c.Before+c.After == "{}"; !isEmptyMap && !after.Unread() {
			return review("Helm releases that do not set it now get another value, or none.", diff.Writers)
		}
	case diff.Required:
		if c.After != "false" && c.After != "" && !hasDefaults(after) {
			return breaking("Helm refuses values that lack it.", diff.Writers)
		}
	case diff.DataType:
		if c.Keyword == "type" {
			return ofValueType(before, after)
		}
	case diff.Enum, diff.Constraint:
		if c.Keyword == "additionalProperties" && after.Closed() {
			return review("Helm now refuses the unknown keys that it ignored.", diff.Writers)
		}
		if r := ofConstraint(c); r.impact != diff.Compatible {
			return ruling{impact: r.impact, reason: "values.schema.json may refuse values that it allowed.", hurts: []diff.Party{diff.Writers}}
		}
	}
	return compatible("")
}

func ofRemovedValue(c diff.Change) ruling {
	before, holder := c.Place().Old, parent(c).New
	switch {
	case holder.Closed():
		return breaking("Helm refuses values that have it."+successorOf(c), diff.Writers)
	case before.Unread():
		return review("No template read it, but values files may have it."+successorOf(c), diff.Writers)
	case c.Steps[0].New.PreserveUnknownFields(): // The templates tell nothing, so only what the chart declares counts.
		return breaking("The chart no longer declares it."+successorOf(c), diff.Writers)
	case holder.Unread() || !holder.PreserveUnknownFields() && holder.Values() == nil:
		return breaking("Helm ignores it where it is set."+successorOf(c), diff.Writers)
	case hasDefaults(before):
		return review("The map still takes any key, but this one has lost its default."+successorOf(c), diff.Writers)
	}
	return review("The map still takes any key, but the chart no longer names this one."+successorOf(c), diff.Writers)
}

// ofValueType allows for a type that is known on one side only, as it is for a value whose default is null.
func ofValueType(before, after *openapi.Schema) ruling {
	isUnknown := func(s *openapi.Schema) bool { return s.Type() == "" && !s.IntOrString() }
	isWider := before.Type() == "integer" && after.Type() == "number" ||
		after.IntOrString() && slices.Contains([]string{"integer", "string"}, before.Type())
	switch {
	case isUnknown(after) || isWider || after.Unread():
		return compatible("")
	case isUnknown(before):
		return review("The old chart did not say which type it takes.", diff.Writers)
	}
	return breaking("A value of the old type may be refused or misread.", diff.Writers)
}

// successorOf is a sentence with the new value that most resembles one that is gone, or "".
func successorOf(c diff.Change) string {
	var old []string
	for _, step := range c.Steps {
		if step.Via == diff.Property {
			old = append(old, step.Name)
		}
	}
	added := addedValues(c.Steps[0].Old, c.Steps[0].New, nil)
	if i := suggest.Renamed(old, added); i >= 0 {
		return " It has probably become " + strings.Join(added[i], ".") + "."
	}
	return ""
}

// addedValues lists the paths that templates read on the later side only. The earlier side may be nil.
func addedValues(before, after *openapi.Schema, path []string) (added [][]string) {
	before = cmp.Or(before, &openapi.Schema{})
	if element := cmp.Or(after.Items(), after.Values()); element != nil {
		added = addedValues(cmp.Or(before.Items(), before.Values()), element, path)
	}
	for name, value := range after.Properties() {
		old, below := before.Property(name), append(slices.Clip(path), name)
		if !value.Unread() && (old == nil || old.Unread()) {
			added = append(added, below)
		}
		added = append(added, addedValues(old, value, below)...)
	}
	return added
}
