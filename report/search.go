package report

import (
	"io"

	"github.com/kubelore/kubelore/internal/base/harmless"
)

// FieldSearch is the fields that have a name.
type FieldSearch struct {
	Pattern string       `json:"pattern"`
	Matches []FieldMatch `json:"matches"`
}

// FieldMatch is one field of one kind.
type FieldMatch struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Path       string `json:"path"`
	Type       string `json:"type"`
	Summary    string `json:"summary,omitempty"` // the first sentence of its description
}

// FieldSearchText writes a line for each field, which starts with what explain takes. With opts.All each has its first sentence.
func FieldSearchText(w io.Writer, found FieldSearch, opts Options) error {
	s := &sheet{style: opts.style()}
	for _, m := range found.Matches {
		s.linef("%s  %s  %s", s.bold(harmless.Line(m.Kind+m.Path)), s.cyan(harmless.Line(m.Type)), s.dim(harmless.Line(m.APIVersion)))
		if opts.All && m.Summary != "" {
			s.paragraphs("    ", m.Summary)
		}
	}
	return s.flush(w)
}
