package check

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/internal/yaml/secret"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

func (c *Checker) reportSlips(o *outcome, e *manifest.Entry, lines *snippets) {
	if len(e.Slips) == 0 {
		return
	}
	nodes := slippedNodes(e)
	for _, slip := range e.Slips {
		var f *finding.Finding
		written, at := cmp.Or(slip.Written, slip.Key), nodes[[2]int{slip.Line, slip.Column}]
		// Without a node the key is one of a merge, or lies in a value that is lost.
		if lines.secret && (at == nil && secret.Within(e.Root) || at != nil && secret.Key(at) != at.Key) {
			slip.Key, slip.Written = secret.Hidden, secret.Hidden
		}
		switch slip.Kind {
		case tree.DuplicateKey:
			f = c.report(o, rule.DuplicateKey, slip.Line, slip.Column,
				fmt.Sprintf("%s is set on line %d and again on line %d; the first is lost",
					slip.Key, slip.EarlierLine, slip.Line))
			if o.source.toleratesRepeatedKeys() {
				f.Severity, f.Help = finding.Warning, "Helm and Argo CD take the last one. Flux refuses the Helm release."
			}
		case tree.MergeOverwrites:
			written = "<<"
			f = c.report(o, rule.MergeOverwrite, slip.Line, slip.Column,
				fmt.Sprintf("this merge overwrites %s from line %d", slip.Key, slip.EarlierLine))
			f.Help = "Put << before the keys that should win."
		case tree.Unread:
			f = c.report(o, rule.ParseError, slip.Line, slip.Column,
				"kubectl does not read this document; put a --- line above it")
			f.Help = "kubectl cuts a file only at a --- after a line feed, and reads the first document of each part."
		case tree.KeyChanged:
			f = c.report(o, rule.KeyNotString, slip.Line, slip.Column,
				fmt.Sprintf("the key %s becomes %q; quote it", slip.Written, slip.Key))
		}
		if at == nil || slip.Kind == tree.Unread {
			at = e.Root
		}
		o.locate(e.Root, at, at.PathFrom(e.Root), lines.secret)
		f.Snippet = lines.at(slip.Line, slip.Column, len([]rune(written)))
	}
}

// slippedNodes finds the entries whose keys have slips.
func slippedNodes(e *manifest.Entry) map[[2]int]*tree.Node {
	nodes := map[[2]int]*tree.Node{}
	for _, slip := range e.Slips {
		nodes[[2]int{slip.Line, slip.Column}] = nil
	}
	var walk func(n *tree.Node)
	walk = func(n *tree.Node) {
		at := [2]int{int(n.KeyLine), int(n.KeyColumn)}
		if found, wanted := nodes[at]; wanted && found == nil {
			nodes[at] = n
		}
		for i := range n.Items {
			walk(&n.Items[i])
		}
	}
	walk(e.Root)
	return nodes
}

func (c *Checker) notAnObject(o *outcome, e *manifest.Entry, lines *snippets) {
	r, column, message, help := rule.MissingType, 1, "", ""
	report := c.reportUnchecked
	switch e.Class {
	case manifest.Malformed:
		r, column, message = rule.ParseError, e.Err.Column, e.Err.Cause
		if e.Err.Limit {
			r = rule.InputLimit
		}
	case manifest.Template:
		r, message = rule.UnrenderedTemplate, "this is a template; render it first"
		help = "For a Helm chart, name the directory that has its Chart.yaml."
	case manifest.Banner:
		o.skipped = "a message from Helm"
		r, report, message = rule.ToolOutput, c.report, "skipped Helm's report of the chart that it pulled"
	default:
		if o.source.Walked && manifest.IsChartFile(o.object.File) {
			o.skipped = "configuration for Helm"
			return
		}
		if e.Class == manifest.Untyped && o.source.mayBeAnything() && e.IsSettings(o.object.File) {
			o.skipped = otherSettings
			return
		}
		column, message = int(e.Root.Column), missingType(e)
		if e.Class == manifest.NotManifest && e.Line() > 2 && !e.HasLostItsType() {
			help = "If this is the rest of the object above, remove the --- line between them."
		}
		for _, entry := range e.Root.Entries() {
			for _, want := range []string{"apiVersion", "kind"} {
				if entry.Key != want && strings.EqualFold(entry.Key, want) {
					help = fmt.Sprintf("Field names are case-sensitive: write %s, not %s.", want, entry.Key)
				}
			}
		}
	}
	f := report(o, r, e.Line(), column, message)
	f.Help = help
	if e.Class != manifest.NotManifest { // A stray file may be anything, a key included.
		f.Snippet = lines.at(f.Line, f.Column, 0)
	}
}

func missingType(e *manifest.Entry) string {
	switch {
	case e.Root.Kind != tree.Map:
		return "a manifest is a map, and this is " + e.Root.Kind.String()
	case e.APIVersion != "":
		return "the document has an apiVersion but no kind"
	case e.Kind != "":
		return "the document has a kind but no apiVersion"
	}
	return "the document has no apiVersion and no kind"
}
