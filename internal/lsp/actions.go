package lsp

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/kubelore/kubelore"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/schema/catalog"
)

// CodeAction offers nothing while the findings are those of an earlier text.
func (s *server) CodeAction(ctx context.Context, p *protocol.CodeActionParams) ([]protocol.CommandOrCodeAction, error) {
	actions := []protocol.CommandOrCodeAction{}
	d := s.open(p.TextDocument.URI)
	if d == nil || d.checked == nil || d.checked.version != d.version {
		return actions, nil
	}
	first, last := int(p.Range.Start.Line)+1, int(p.Range.End.Line)+1
	jsonrpc2.Async(ctx) // An upgrade takes a while.
	for _, f := range d.checked.own {
		if f.Line < first || f.Line > last {
			continue
		}
		add := func(title string, isPreferred bool, edits ...protocol.TextEdit) {
			if len(edits) > 0 {
				actions = append(actions, &protocol.CodeAction{
					Title: title, Kind: new(protocol.CodeActionKindQuickFix), IsPreferred: &isPreferred,
					Diagnostics: []protocol.Diagnostic{d.diagnostic(f, d.rangeOf(f))},
					Edit:        &protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{d.uri: edits}},
				})
			}
		}
		add("Change to "+f.Suggestion, true, d.suggestionEdit(f)...)
		if slices.Contains(upgradable, f.Rule) {
			add("Rewrite as kubelore upgrade would", true, s.upgradeEdits(s.untilNextEdit(), d, f)...)
		}
		add("Ignore "+f.Rule+" here", false, d.ignoreEdit(f)...)
	}
	return actions, nil
}

// suggestionEdit is none unless the word that was mistyped stands at the finding, and not only a variable that gave it.
func (d *document) suggestionEdit(f finding.Finding) []protocol.TextEdit {
	at := point{f.Line, f.Column}
	token := d.token(at)
	if f.Suggestion == "" || token == "" || strings.ContainsAny(token, "{$") {
		return nil
	}
	if word := strings.Trim(token, `"'`); word != token {
		return []protocol.TextEdit{{Range: d.span(point{at.line, at.column + 1}, len([]rune(word))), NewText: f.Suggestion}}
	}
	return []protocol.TextEdit{{Range: d.tokenRange(at), NewText: f.Suggestion}}
}

// ignoreEdit is none in JSON, and within a string, where a comment would become part of the value.
func (d *document) ignoreEdit(f finding.Finding) []protocol.TextEdit {
	_, isOutsideStrings := d.cursorAt(point{f.Line, max(f.Column, indentOf(d.line(f.Line))+1)})
	if strings.HasSuffix(d.path, ".json") || !isOutsideStrings {
		return nil
	}
	return []protocol.TextEdit{{Range: d.span(point{f.Line, len([]rune(d.line(f.Line))) + 1}, 0), NewText: " # kubelore:ignore " + f.Rule}}
}

var upgradable = []string{
	finding.RuleAPIRemoved, finding.RuleAPIDeprecated, finding.RuleFieldRemoved, finding.RuleDeprecatedField,
	finding.RuleDeprecatedAnnotation, finding.RuleDeprecatedLabel,
}

// upgradeEdits are those for the whole file, on the way from the last release that takes the object to the newest target.
func (s *server) upgradeEdits(ctx context.Context, d *document, f finding.Finding) []protocol.TextEdit {
	checked := d.checked.options
	options := kubelore.UpgradeOptions{Paths: checked.Paths, Reading: checked.Reading, Judging: checked.Judging, Env: checked.Env, Diff: true}
	options.From, options.To = d.checked.route(f)
	options.KeepOperators = true                 // A quick fix must work on the releases of the other operators that run now.
	upgrade, _ := kubelore.Upgrade(ctx, options) // Without a report there is no fix to offer.
	if upgrade == nil {
		return nil
	}
	for name, text := range upgrade.Edited {
		if files.RealName(name) == d.path {
			return []protocol.TextEdit{d.editTo(string(text))}
		}
	}
	return nil
}

func (c *check) route(f finding.Finding) (from, to string) {
	for _, o := range c.result.Objects {
		if o.File != f.File || o.Index != f.Index {
			continue
		}
		for _, op := range c.result.Operators {
			if o.Operator != nil && o.Operator.Accepted != "" && op.Name == o.Operator.Name {
				_, from = endsOf(o.Operator.Accepted)
				_, to = endsOf(cmp.Or(op.Targets, op.Newest))
				return op.Name + "@" + from, op.Name + "@" + to
			}
		}
		if o.Accepted != nil && *o.Accepted != 0 {
			last := o.Accepted.Newest()
			return min(last, c.targets().Oldest()).String(), min(max(last+1, c.targets().Newest()), catalog.Releases().Newest()).String()
		}
	}
	return catalog.Releases().Oldest().String(), c.targets().Newest().String()
}

// editTo replaces the lines from the first that differs to the last.
func (d *document) editTo(text string) protocol.TextEdit {
	next := newDocument(d.uri, 0, text).lines
	start, end := 0, 0
	for start < min(len(d.lines), len(next))-1 && d.lines[start] == next[start] {
		start++
	}
	for start+end < min(len(d.lines), len(next))-1 && d.lines[len(d.lines)-1-end] == next[len(next)-1-end] {
		end++
	}
	last := len(d.lines) - end
	return protocol.TextEdit{
		Range:   protocol.Range{Start: d.position(point{start + 1, 1}), End: d.position(point{last, len(d.line(last)) + 1})},
		NewText: strings.Join(next[start:len(next)-end], d.lineBreak()),
	}
}
