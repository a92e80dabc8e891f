package check

import (
	"bytes"
	"slices"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
)

// allowForStandIn drops the errors that only the length of a guessed Helm release name has caused. It judges the object
// again with the shortest name, by the same function, and keeps the errors that remain.
func (o *outcome) allowForStandIn(judge func(*outcome, *manifest.Entry, *snippets)) {
	isError := func(f finding.Finding) bool { return f.Severity == finding.Error }
	name := []byte(o.of.StandInName)
	if len(name) == 0 || !slices.ContainsFunc(o.findings, isError) || !bytes.Contains(o.of.Text(), name) {
		return
	}
	short := outcome{source: o.source, of: o.of.Rewritten(bytes.ReplaceAll(o.of.Text(), name, []byte("a"))), object: o.object}
	short.of.StandInName = ""
	if short.of.Entry().Class != manifest.Object {
		return
	}
	short.lines.moveTo(short.of)
	judge(&short, short.of.Entry(), &short.lines)
	for i := range o.findings {
		f := &o.findings[i]
		remains := slices.ContainsFunc(short.findings, func(other finding.Finding) bool {
			return other.Rule == f.Rule && other.Line == f.Line
		})
		if isError(*f) && !remains {
			f.Severity = finding.Warning
			f.Help = "A shorter name for the Helm release would fit, and " + o.of.StandInName + " is only a guess. Name it with --release-name."
		}
	}
	o.object.Accepted, o.object.Supported = short.object.Accepted, short.object.Supported
}
