package report

import (
	"io"
	"strconv"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/harmless"
)

// writeGitHub writes workflow commands, one a line. Users' text cannot end a command or start another.
// The log shows only a command's message, and only ten of a level become annotations, so the message has the place too.
func writeGitHub(w io.Writer, annotations []annotation) error {
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	s := &sheet{}
	for _, a := range annotations {
		level := a.severity.String()
		if a.level() == finding.Note {
			level = "notice"
		}
		var properties []string
		lines := strings.Split(a.message, "\n")
		if a.file != "" {
			lines = append(lines, "At "+place(a.file, a.line))
			properties = append(properties, "file="+property.Replace(harmless.Line(a.file)))
			if a.line > 0 {
				properties = append(properties, "line="+strconv.Itoa(a.line))
			}
			if a.column > 0 {
				properties = append(properties, "col="+strconv.Itoa(a.column))
			}
		}
		properties = append(properties, "title="+property.Replace(harmless.Line(a.rule)))
		for i, line := range lines {
			lines[i] = strings.ReplaceAll(harmless.Line(line), "%", "%25")
		}
		s.linef("::%s %s::%s", level, strings.Join(properties, ","), strings.Join(lines, "%0A"))
	}
	return s.flush(w)
}
