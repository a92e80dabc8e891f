package report

import (
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"

	"github.com/kubelore/kubelore/internal/base/harmless"
)

// textWidth is where running text is wrapped.
const textWidth = 100

// sheet collects a report, so that it is written at once and has one error.
type sheet struct {
	strings.Builder
	style
}

func (s *sheet) linef(format string, args ...any) {
	_, _ = fmt.Fprintf(s, format+"\n", args...)
}

// paragraphs writes a user's text indented and wrapped, keeping its line breaks and its own indents.
func (s *sheet) paragraphs(indent, text string) {
	for line := range strings.SplitSeq(strings.TrimSpace(text), "\n") {
		line = strings.ReplaceAll(strings.TrimRight(line, " \t\r"), "\t", "  ")
		words := strings.TrimLeft(line, " ")
		if words == "" {
			s.linef("")
			continue
		}
		margin := indent + line[:len(line)-len(words)]
		for _, part := range wrapWords(harmless.Line(words), max(textWidth-len(margin), 40)) {
			s.linef("%s%s", margin, part)
		}
	}
}

func wrapWords(text string, width int) []string {
	var lines []string
	start, end, length := 0, 0, 0
	for word := range strings.SplitAfterSeq(text, " ") {
		if length > 0 && length+utf8.RuneCountInString(strings.TrimSuffix(word, " ")) > width {
			lines, start, length = append(lines, strings.TrimRight(text[start:end], " ")), end, 0
		}
		end, length = end+len(word), length+utf8.RuneCountInString(word)
	}
	return append(lines, text[start:])
}

// table writes columns without borders, as kubectl does. A nil header is left out.
func (s *sheet) table(indent string, header []string, rows [][]string) error {
	var out strings.Builder
	table := tablewriter.NewTable(&out,
		tablewriter.WithRenderer(renderer.NewBlueprint(tw.Rendition{
			Borders: tw.BorderNone, Settings: tw.Settings{Separators: tw.SeparatorsNone, Lines: tw.LinesNone},
		})),
		tablewriter.WithPadding(tw.Padding{Right: "  ", Overwrite: true}),
		tablewriter.WithTrimSpace(tw.Off),
		tablewriter.WithRowAlignment(tw.AlignLeft),
	)
	if header != nil {
		rows = append([][]string{header}, rows...)
	}
	if err := table.Bulk(rows); err != nil {
		return err
	}
	if err := table.Render(); err != nil {
		return err
	}
	for line := range strings.Lines(out.String()) {
		line = strings.TrimRight(line, " \n")
		if header != nil {
			line, header = s.bold(line), nil
		}
		s.linef("%s%s", indent, line)
	}
	return nil
}

func (s *sheet) flush(w io.Writer) error {
	_, err := io.WriteString(w, s.String())
	return err
}

// place is like "a.yaml:3", or the file alone for line 0.
func place(file string, line int) string {
	if line == 0 {
		return file
	}
	return fmt.Sprintf("%s:%d", file, line)
}
