// Package report renders results as text, JSON, Markdown, SARIF and GitHub annotations. It decides nothing.
package report

// Options adjust a report. The zero value gives plain, short output.
type Options struct {
	Color bool // use a terminal's colours in text
	All   bool // list what is otherwise only counted

	Outline     bool // list the fields of an explanation by name and type alone
	NoWitnesses bool // leave out the objects that prove the breaks of a comparison
}

func (o Options) style() style { return style{o.Color} }
