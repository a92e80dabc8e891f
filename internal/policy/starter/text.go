package starter

import (
	"fmt"
	"strings"

	"github.com/kubelore/kubelore/internal/base/harmless"
)

// Config is the first configuration of a repository.
type Config struct {
	Release   string // of Kubernetes
	Evidence  string // for it, or "" if it is only an example
	Operators []Operator
	Unknown   []string // the API groups for which no schema is at hand
	Charts    []Chart
}

// Chart is one that nothing deploys, with the values files that it seems to be deployed with.
type Chart struct {
	Path   string
	Values []string
}

// Operator is one that a repository uses.
type Operator struct {
	Source  string // its name, or a pin
	Remark  string
	Comment bool // it is only mentioned, since to name it would change the verdict
}

// Text is the file, with comments.
func (s Config) Text() []byte {
	var out strings.Builder
	line := func(format string, args ...any) { out.WriteString(harmless.Line(fmt.Sprintf(format, args...)) + "\n") }
	line("# The settings of kubelore for this repository. Flags win over them.")
	line("version: 1")
	line("")
	if s.Evidence != "" {
		line("targets: %q # %s", s.Release, s.Evidence)
	} else {
		line("# The releases of Kubernetes that you run. By default, the latest.")
		line("# targets: %q", s.Release)
	}
	if len(s.Operators) > 0 {
		line("")
		line("# With a pin, like NAME@1.2 or NAME@1.2..1.4, those releases must take your objects. Without, any one may.")
		line("crds:")
	}
	for _, op := range s.Operators {
		if op.Comment {
			line("  # - %s # %s", op.Source, op.Remark)
		} else {
			line("  - %s # %s", op.Source, op.Remark)
		}
	}
	if len(s.Charts) > 0 {
		line("")
		line("# How to render the charts that nothing here deploys. A pattern in values gives one rendering for each file.")
		line("# Each entry may also have set, releaseName and namespace.")
		line("charts:")
	}
	for _, chart := range s.Charts {
		line("  - path: %q", chart.Path)
		line("    values:")
		for _, name := range chart.Values {
			line("      - %q", name)
		}
	}
	if len(s.Unknown) > 0 {
		line("")
		line("# No CRDs were found for these groups. Add them under crds, or pass over their objects:")
		for _, group := range s.Unknown {
			line("#   %s", group)
		}
		line("# ignoreMissingSchemas: true")
	}
	return []byte(out.String())
}
