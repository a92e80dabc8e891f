package lsp

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"sigs.k8s.io/yaml"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/internal/yaml/tree"
	"github.com/kubelore/kubelore/report"
)

// choice is one thing that may be typed.
type choice struct {
	text, detail, description string
	isKey, isRequired, isOld  bool
}

func (s *server) Completion(ctx context.Context, p *protocol.CompletionParams) (protocol.CompletionResult, error) {
	items := protocol.CompletionItemSlice{}
	d := s.open(p.TextDocument.URI)
	if d == nil {
		return items, nil
	}
	c, width, hasColon := d.cursorForTyping(d.point(p.Position))
	for _, choice := range s.choicesAt(ctx, d, c) {
		edit, order := &protocol.TextEdit{Range: d.span(c.start, width), NewText: choice.text}, "2"
		item := protocol.CompletionItem{Label: choice.text, Kind: protocol.CompletionItemKindValue, TextEdit: edit, Detail: protocol.NewOptional(choice.detail)}
		if choice.isKey {
			item.Kind = protocol.CompletionItemKindField
		}
		if choice.isKey && !hasColon {
			edit.NewText += ": "
		}
		if choice.isOld {
			item.Tags, order = []protocol.CompletionItemTag{protocol.CompletionItemTagDeprecated}, "3"
		} else if choice.isRequired {
			order = "1"
		}
		item.SortText, item.Documentation = protocol.NewOptional(order+choice.text), protocol.String(choice.description)
		items = append(items, item)
	}
	return items, nil
}

func (s *server) choicesAt(ctx context.Context, d *document, c cursor) []choice {
	if c.node == nil || c.node.Parent == nil {
		return nil
	}
	isAtTop := c.node.Parent == c.root
	if isAtTop && (c.node.Key == "apiVersion" || c.node.Key == "kind") {
		return typeChoices(c, d.checked.targets())
	}
	in, n := d.schemaAt(c), c.node
	if c.isAtKey {
		n = n.Parent
	}
	e := s.explain(ctx, in, n, in.newest())
	if e == nil && isAtTop && c.isAtKey && in.subject != "values" {
		e = &report.Explanation{Field: report.Field{Fields: []report.Field{{Name: "apiVersion", Required: true}, {Name: "kind", Required: true}}}}
	}
	choices := choicesIn(e, c)
	if len(in.releases) > 1 && in.releases[0] != in.newest() && c.root.Get("kind") != nil {
		oldest := choicesIn(s.explain(ctx, in, n, in.releases[0]), c)
		choices = slices.DeleteFunc(choices, func(newer choice) bool {
			return !slices.ContainsFunc(oldest, func(older choice) bool { return older.text == newer.text })
		})
	}
	return choices
}

// choicesIn lists the fields that are not set yet, or the values. It accepts nil.
func choicesIn(e *report.Explanation, c cursor) (choices []choice) {
	if e == nil {
		return nil
	}
	for _, f := range e.Fields {
		isDropped := slices.ContainsFunc(f.Gates, func(g report.Gate) bool { return g.Stage != "" && !g.Default })
		if c.isAtKey && c.node.Parent.Get(f.Name) == nil && !isDropped {
			choices = append(choices, choice{f.Name, f.Type, f.Description, true, f.Required, f.Deprecated})
		}
	}
	if c.isAtKey && !c.node.Parent.Parent.Is(tree.List) { // An item of a list may turn out to be a scalar.
		return choices
	}
	values := e.Enum
	if e.Type == "boolean" {
		values = []json.RawMessage{[]byte("true"), []byte("false")}
	}
	for _, value := range values {
		one := choice{text: spell(value)}
		if i := slices.IndexFunc(e.EnumValues, func(v report.EnumValue) bool { return string(v.Value) == string(value) }); i >= 0 {
			one.description = e.EnumValues[i].Description
		}
		choices = append(choices, one)
	}
	return choices
}

// spell leaves the quotes only on a string that YAML would otherwise read as something else.
func spell(value json.RawMessage) string {
	text, _ := yaml.JSONToYAML(value) // It is JSON.
	return strings.TrimSpace(string(text))
}

// typeChoices lists the API versions or the kinds that every target serves, and that go with the other of the two.
func typeChoices(c cursor, targets finding.Releases) (choices []choice) {
	isKind, seen := c.node.Key == "kind", map[string]bool{}
	apiVersion, kind := c.root.Get("apiVersion").Str(), c.root.Get("kind").Str()
	add := func(ownVersion, ownKind string) {
		one, fits := choice{text: ownVersion}, kind == "" || kind == ownKind
		if isKind {
			one, fits = choice{text: ownKind, detail: ownVersion}, apiVersion == "" || apiVersion == ownVersion
		}
		if fits && !seen[one.text] {
			seen[one.text], choices = true, append(choices, one)
		}
	}
	for _, api := range catalog.Embedded().APIs {
		if targets&^api.On == 0 {
			add(api.APIVersion, api.Kind)
		}
	}
	group, _, _ := strings.Cut(apiVersion, "/")
	for _, k := range operators.Kinds() {
		isWanted := isKind && group == k.Group || !isKind && kind == k.Name
		switch {
		case k.Gone:
		case isWanted: // Only these are worth decoding for their versions.
			for api := range operators.DocumentOf([]*operators.Kind{k}, k.Operator.Versions().Newest()).Kinds() {
				if api.Served() {
					add(api.APIVersion(), k.Name)
				}
			}
		case isKind && apiVersion == "":
			add(k.Group, k.Name)
		}
	}
	return choices
}
