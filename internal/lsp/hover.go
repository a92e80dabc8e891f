package lsp

import (
	"context"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/kubelore/kubelore/report"
)

// Hover is plain text, so that a description stays what its author wrote.
func (s *server) Hover(ctx context.Context, p *protocol.HoverParams) (hover *protocol.Hover, err error) {
	d := s.open(p.TextDocument.URI)
	if d == nil {
		return hover, nil
	}
	c, ok := d.cursorAt(d.point(p.Position))
	if !ok {
		return hover, nil
	}
	in, node := d.schemaAt(c), c.node
	if node.Parent == in.top && in.subject != "values" && (node.Key == "kind" || node.Key == "apiVersion") {
		node = in.top
	}
	e := s.explain(ctx, in, node, in.newest())
	if e == nil { // It may have been removed, or come later, which explain then says.
		e = s.explain(ctx, in, node, "")
	}
	if e == nil {
		return hover, nil
	}
	shown := *e
	shown.Fields = nil
	var text strings.Builder
	err = report.ExplainText(&text, shown, report.Options{})
	return &protocol.Hover{Contents: &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: text.String()}, Range: new(d.tokenRange(c.start))}, err
}
