package report

import (
	"io"

	"github.com/kubelore/kubelore/internal/base/harmless"
)

// Reference is a field reference: its text, or what became of the directory that it is kept in.
type Reference struct {
	Text     []byte         // the whole of it, where no directory was given
	Files    []string       // the pages in the directory, and last the index
	Removed  []string       // pages that were taken away, since their kind is gone
	Outdated []OutdatedFile // where the directory was only compared
}

// OutdatedFile is a file that writing the reference would make, change or remove.
type OutdatedFile struct{ Path, Reason string }

// ReferenceText writes a reference's text, or a line for each file that is out of date.
func ReferenceText(w io.Writer, ref *Reference) error {
	var s sheet
	s.Write(ref.Text)
	for _, file := range ref.Outdated {
		s.linef("%s: %s", harmless.Line(file.Path), file.Reason)
	}
	return s.flush(w)
}
