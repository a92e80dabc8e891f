package lsp

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/kubelore/kubelore"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
)

// check is the outcome of checking one version of a document.
type check struct {
	version    int32
	options    kubelore.CheckOptions
	result     *finding.Result
	deployment *object.Deployment
	own        []finding.Finding // those that lie in the document

	// inherited has the findings in other files that were there before the document was first edited.
	inherited map[finding.Key]bool
}

// checkStale runs for as long as the server.
func (s *server) checkStale(ctx context.Context) {
	for ctx.Err() == nil {
		if d, checking := s.nextStale(); d != nil {
			s.publish(checking, d)
			continue
		}
		select {
		case <-s.wake:
		case <-ctx.Done():
		}
	}
}

// nextStale returns nil if there is none. The context ends with the next edit.
func (s *server) nextStale() (d *document, checking context.Context) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.stale) > 0 {
		d, s.stale = s.documents[s.stale[0]], s.stale[1:]
	}
	return d, s.current
}

func (s *server) publish(ctx context.Context, d *document) {
	checked, err := s.check(ctx, d)
	var diagnostics []protocol.Diagnostic
	if err != nil {
		diagnostics = append(diagnostics, d.diagnostic(finding.Finding{Severity: finding.Error, Message: "not checked: " + err.Error()}, d.lineRange(1)))
	} else {
		diagnostics = checked.diagnostics(d)
	}
	s.mu.Lock()
	defer s.mu.Unlock() // A document that is closed meanwhile must not get its diagnostics back.
	if ctx.Err() != nil {
		return
	}
	if err == nil {
		next := *d
		next.checked, s.documents[d.uri] = checked, &next
	}
	// If this fails the client has gone, which ends the server.
	_ = s.client.PublishDiagnostics(ctx, &protocol.PublishDiagnosticsParams{URI: d.uri, Version: protocol.NewOptional(d.version), Diagnostics: diagnostics})
}

func (s *server) check(ctx context.Context, d *document) (c *check, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("kubelore failed on this file: %v", cause)
		}
	}()
	c = &check{version: d.version, inherited: map[finding.Key]bool{}}
	c.options, err = s.optionsFor(d)
	if err != nil {
		return nil, err
	}
	c.result, c.deployment, err = kubelore.Inspect(ctx, c.options)
	if err != nil {
		return nil, err
	}
	isFirst := d.checked == nil || d.editedLine == 0
	if !isFirst {
		c.inherited = d.checked.inherited
	}
	for _, f := range c.result.Findings {
		if files.RealName(f.File) == d.path {
			c.own = append(c.own, f)
		} else if isFirst {
			c.inherited[f.Key()] = true
		}
	}
	return c, nil
}

// diagnostics lists the document's findings and, at the line being edited, what the edits have broken in other files.
// While the document does not parse, failed renderings and findings in other files are left out, since the parse error causes them.
func (c *check) diagnostics(d *document) []protocol.Diagnostic {
	all := []protocol.Diagnostic{}
	isUnparsed := slices.ContainsFunc(c.own, func(f finding.Finding) bool { return f.Rule == finding.RuleParseError })
	for _, f := range c.own {
		if !isUnparsed || f.Rule != finding.RuleRenderFailed {
			all = append(all, d.diagnostic(f, d.rangeOf(f)))
		}
	}
	const mostElsewhere = 5
	for _, f := range c.result.Findings {
		path := files.RealName(f.File)
		if path == d.path || isUnparsed || c.inherited[f.Key()] || f.Severity == finding.Note || len(all) == len(c.own)+mostElsewhere {
			continue
		}
		related := protocol.DiagnosticRelatedInformation{Location: startOfLine(path, f.Line), Message: f.Message}
		f.Message = fmt.Sprintf("in %s:%d: %s", f.FromTop, f.Line, f.Message)
		diagnostic := d.diagnostic(f, d.lineRange(d.editedLine))
		diagnostic.RelatedInformation = []protocol.DiagnosticRelatedInformation{related}
		all = append(all, diagnostic)
	}
	return all
}

func (d *document) rangeOf(f finding.Finding) protocol.Range {
	at := point{f.Line, max(f.Column, indentOf(d.line(f.Line))+1)}
	if d.token(at) == "" {
		return d.lineRange(f.Line)
	}
	return d.tokenRange(at)
}

var severities = map[finding.Severity]protocol.DiagnosticSeverity{
	finding.Error: protocol.DiagnosticSeverityError, finding.Warning: protocol.DiagnosticSeverityWarning, finding.Note: protocol.DiagnosticSeverityHint,
}

func (d *document) diagnostic(f finding.Finding, at protocol.Range) protocol.Diagnostic {
	diagnostic := protocol.Diagnostic{
		Range: at, Severity: severities[f.Severity], Source: protocol.NewOptional("kubelore"),
		Message: protocol.String(strings.TrimSpace(f.Message + "\n" + f.Help)),
	}
	if f.Rule != "" {
		diagnostic.Code = protocol.String(f.Rule)
	}
	return diagnostic
}
