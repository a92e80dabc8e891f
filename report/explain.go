package report

import (
	"cmp"
	"encoding/json"
	"io"
	"strings"

	"github.com/kubelore/kubelore/internal/base/harmless"
)

// Explanation is a kind, or one of its fields, with its past.
type Explanation struct {
	APIVersion    string   `json:"apiVersion"`
	Kind          string   `json:"kind"`
	Group         string   `json:"group"`
	Scope         string   `json:"scope,omitempty"`
	Release       string   `json:"release"`
	Path          string   `json:"path"`
	OtherVersions []string `json:"otherVersions,omitempty"`
	Notes         []string `json:"notes,omitempty"` // on how the kind is served, and what replaces it
	Field
	Oldest          string  `json:"oldest,omitempty"`  // the first release known; what it had may be older
	Removed         string  `json:"removed,omitempty"` // a later release that no longer has it
	DeprecatedSince string  `json:"deprecatedSince,omitempty"`
	Past            []Event `json:"history,omitempty"` // newest first
}

// Field is what a schema says of one place.
type Field struct {
	Name        string            `json:"name"`
	Type        string            `json:"type"`
	Format      string            `json:"format,omitempty"`
	Required    bool              `json:"required"`
	Deprecated  bool              `json:"deprecated"`
	Enum        []json.RawMessage `json:"enum,omitempty"`
	EnumValues  []EnumValue       `json:"enumValues,omitempty"` // those that the description explains
	Default     json.RawMessage   `json:"default,omitempty"`
	Constraints []string          `json:"constraints,omitempty"`
	Rules       []string          `json:"rules,omitempty"`
	Since       string            `json:"since,omitempty"`
	Gates       []Gate            `json:"gates,omitempty"`     // those that the release has
	DroppedIn   string            `json:"droppedIn,omitempty"` // the releases that drop the field by default
	Description string            `json:"description,omitempty"`
	// WordingFrom is the release that Description was taken from, where this release words it differently.
	WordingFrom string  `json:"wordingFrom,omitempty"`
	Recursive   bool    `json:"recursive,omitempty"` // its fields are those of one above it
	Fields      []Field `json:"fields,omitempty"`
}

// EnumValue is one of a field's values, with its meaning.
type EnumValue struct {
	Value       json.RawMessage `json:"value"`
	Description string          `json:"description"`
}

// Gate is a feature gate that guards a field in some releases.
type Gate struct {
	Name    string `json:"name"`
	Stage   string `json:"stage,omitempty"` // in the explained release, if the gate still guards the field there
	Default bool   `json:"default"`         // whether the field works by default there
	Off     string `json:"off,omitempty"`   // the releases in which it does not
}

// Event is one change in a field's past.
type Event struct {
	Release string `json:"release"`
	Change  string `json:"change"`
	Message string `json:"message"`
}

// ExplainText writes an explanation for a terminal. With opts.All, children have their whole descriptions.
func ExplainText(w io.Writer, e Explanation, opts Options) error {
	s := &sheet{style: opts.style()}
	s.linef("%s\n", s.bold(harmless.Line(e.Kind+e.Path)))
	if err := s.table("  ", nil, explainFacts(e)); err != nil {
		return err
	}
	if e.Description != "" {
		s.linef("")
		s.paragraphs("  ", e.Description)
	}
	if len(e.EnumValues) > 0 {
		s.linef("\n%s", s.bold("Values"))
		s.enumValues("  ", e.EnumValues)
	}
	if len(e.Past) > 0 {
		s.linef("\n%s", s.bold("History"))
		for _, event := range e.Past {
			s.linef("  %s  %s", harmless.Line(event.Release), harmless.Line(event.Message))
		}
	}
	if len(e.Fields) > 0 {
		s.linef("\n%s", s.bold("Fields"))
		s.explainChildren("  ", e.Field, e.Since, opts)
	}
	if opts.Outline && !opts.All {
		e.Fields = nil // Their wording was not shown.
	}
	if from := borrowedWording(e.Field); from != "" {
		s.linef("\n%s", s.dim("Some wording is from "+from+", and differs in "+
			e.Release+". For its own: kubelore specs pull "+e.Release))
	}
	return s.flush(w)
}

func explainFacts(e Explanation) [][]string {
	var rows [][]string
	add := func(label string, values ...string) {
		for _, value := range values {
			if value != "" {
				rows, label = append(rows, []string{label, harmless.Line(value)}), ""
			}
		}
	}
	add("Kind", e.APIVersion+" "+e.Kind)
	add("Scope", e.Scope)
	add("Release", e.Release)
	add("Also in", strings.Join(e.OtherVersions, ", "))
	add("Note", e.Notes...)
	if e.Path != "" {
		add("Type", typeWithFormat(e.Field))
		add("Required", map[bool]string{true: "yes", false: "no"}[e.Required])
	}
	add("Values", joinValues(e.Enum))
	add("Default", string(e.Default))
	add("Limits", e.Constraints...)
	add("Rules", e.Rules...)
	if e.Since != "" && e.Since == e.Oldest {
		add("Since", e.Since+" or earlier")
	} else {
		add("Since", e.Since)
	}
	for _, gate := range e.Gates {
		add("Gate", gateText(gate))
	}
	if len(e.Gates) == 0 && e.DroppedIn != "" {
		add("Dropped", "by default in "+e.DroppedIn)
	}
	if e.DeprecatedSince != "" {
		add("Deprecated", "since "+e.DeprecatedSince)
	} else if e.Deprecated {
		add("Deprecated", "yes")
	}
	add("Removed", e.Removed)
	return rows
}

func typeWithFormat(f Field) string {
	if f.Format == "" {
		return f.Type
	}
	return f.Type + " (" + f.Format + ")"
}

func joinValues(values []json.RawMessage) string {
	var words []string
	for _, value := range values {
		var word string
		if json.Unmarshal(value, &word) != nil || word == "" || strings.ContainsAny(word, ", ") {
			word = string(value)
		}
		words = append(words, word)
	}
	return strings.Join(words, ", ")
}

func gateText(g Gate) string {
	text := g.Name
	if g.Stage != "" {
		text += " (" + g.Stage + ")"
	}
	switch {
	case !g.Default:
		return text + ", off by default"
	case g.Off != "":
		return text + ", on; it is off by default in " + g.Off
	}
	return text + ", on by default"
}

func (s *sheet) explainChildren(indent string, parent Field, since string, opts Options) {
	for _, f := range parent.Fields {
		line := s.bold(harmless.Line(f.Name)) + "  " + s.cyan(harmless.Line(f.Type))
		if f.Required {
			line += "  " + s.red("required")
		}
		if f.Deprecated {
			line += "  " + s.yellow("deprecated")
		}
		if f.Since != since {
			line += "  " + s.green("since "+harmless.Line(f.Since))
		}
		for _, gate := range f.Gates {
			if !gate.Default {
				line += "  " + s.yellow("needs the gate "+gate.Name)
			}
		}
		if f.Recursive {
			line += "  " + s.dim("recursive")
		}
		s.linef("%s%s", indent, line)
		if text := f.Description; text != "" && opts.All {
			s.paragraphs(indent+"    ", text)
		} else if text != "" && !opts.Outline {
			s.paragraphs(indent+"    ", openingSentence(text))
		}
		if len(f.Enum) > 0 && !opts.Outline {
			s.paragraphs(indent+"    ", "One of: "+joinValues(f.Enum))
		}
		if !opts.Outline && !opts.All { // The whole description has them.
			s.enumValues(indent+"      ", f.EnumValues)
		}
		s.explainChildren(indent+"  ", f, f.Since, opts)
	}
}

func (s *sheet) enumValues(indent string, values []EnumValue) {
	for _, v := range values {
		s.paragraphs(indent, joinValues([]json.RawMessage{v.Value})+": "+v.Description)
	}
}

func openingSentence(text string) string {
	paragraph, _, _ := strings.Cut(strings.TrimSpace(text), "\n\n")
	words := strings.Fields(paragraph)
	for i, word := range words {
		if strings.HasSuffix(word, ".") && !strings.HasSuffix(word, "e.g.") &&
			!strings.HasSuffix(word, "i.e.") && i > 2 {
			return strings.Join(words[:i+1], " ")
		}
	}
	return strings.Join(words, " ")
}

func borrowedWording(f Field) string {
	from := f.WordingFrom
	for _, child := range f.Fields {
		from = cmp.Or(from, borrowedWording(child))
	}
	return from
}
