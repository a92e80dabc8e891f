package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/check/internal/builtin"
	"github.com/kubelore/kubelore/check/internal/judge"
	"github.com/kubelore/kubelore/check/internal/related"
	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/check/internal/shape"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/input"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/internal/yaml/secret"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// outcome is what became of one entry of the input.
type outcome struct {
	input      *Input
	file, slot int  // places among the inputs, and in the result's objects
	isBeside   bool // it is of Options.Beside

	// For an object, whether or not it is judged.
	isObject bool
	address  address
	id       int // in the ledger
	facts    *related.Facts
	setting  *setting

	object   finding.Object
	findings []finding.Finding
	written  map[int]written    // for those of them that may hide something
	noObject bool               // it is only what a renderer found
	skipped  string             // the reason, for a document that is no object
	pending  *pending           // for a custom resource or an update
	custom   *customFacts       // for a custom resource, once it is judged
	match    *match             // for an object that is deployed
	defines  *definition        // for a CRD
	notes    *manifest.Comments // of its document, if it has findings or may get some
}

type pending struct {
	entry *manifest.Entry // nil if it is all that the chunk of lines holds
	lines snippets
}

// judgePending does what had to wait until all the input was read.
func (c *Checker) judgePending(ctx context.Context, o *outcome, definitions map[groupKind]*definition) {
	e, lines := o.pending.entry, &o.pending.lines
	o.pending = nil
	if e == nil {
		e = &manifest.Read(lines.chunk)[0]
	}
	if api := c.cluster.Catalog.API(e.APIVersion, e.Kind); api != nil {
		c.judgeUpdate(o, e, api, lines)
	} else {
		c.judgeCustom(ctx, o, e, lines, definitions)
	}
}

func (c *Checker) judgeEntry(ctx context.Context, o *outcome, e *manifest.Entry, lines *snippets) {
	o.object = finding.Object{
		File: o.input.Name, Line: e.Line(), Status: finding.Unchecked,
		APIVersion: e.APIVersion, Kind: e.Kind, Namespace: e.Namespace, Name: e.Name,
	}
	if e.Class != manifest.Object {
		c.notAnObject(o, e, lines)
		return
	}
	api := c.cluster.Catalog.API(e.APIVersion, e.Kind)
	if api != nil {
		// The entry's would keep its whole text in memory.
		o.object.APIVersion, o.object.Kind = api.APIVersion, api.Kind
	}
	switch {
	case o.isBeside || namesKind(c.options.Skip, &o.object):
		o.skipped = skippedOnRequest
		if api != nil && api.Kind == "CustomResourceDefinition" && !o.input.Patch {
			o.defines = inputDefinition(e, c.cluster.Served(api), lines)
		}
	case namesKind(c.options.Reject, &o.object):
		j := c.newJudge(o, e, lines)
		j.Rejected = j.Catalog.All
		typeField(j, "kind").ReportSentence(rule.RejectedKind,
			"%s %s is among the rejected kinds", e.APIVersion, e.Kind)
		c.conclude(o, e, j, lines)
	case api != nil:
		c.judgeBuiltin(ctx, o, e, api, lines)
	case e.ForTool() != "":
		o.skipped = "configuration for " + e.ForTool()
	case o.input.mayBeAnything() && e.IsSettings(o.input.Name):
		o.skipped = otherSettings
	default:
		o.object.APIVersion, o.object.Kind = strings.Clone(e.APIVersion), strings.Clone(e.Kind)
		o.pending = &pending{entry: e}
	}
}

// skippedOnRequest is the reason for the kinds of Options.Skip.
const skippedOnRequest = "its kind is skipped"

// otherSettings is the reason for what only looks like a manifest.
const otherSettings = "configuration for another program"

// unopened is the outcome of an input that has no text.
func (c *Checker) unopened(p piece) outcome {
	o := outcome{
		input: p.input, file: p.file, skipped: p.input.Skip,
		object: finding.Object{File: p.input.Name, Status: finding.Unchecked},
	}
	switch rendered := p.input.Rendered; {
	case o.skipped != "":
	case rendered.Finding != nil:
		f := *rendered.Finding
		f.File, f.Releases, f.Severity = p.input.Name, c.targets(&o), rule.SeverityOf(f.Rule)
		o.findings, o.noObject = []finding.Finding{f}, true
	default:
		r := rule.RenderFailed
		if _, isLimit := errors.AsType[*input.LimitError](rendered.Err); isLimit {
			r = rule.InputLimit
		}
		c.reportUnchecked(&o, r, rendered.Line, 1, rendered.Err.Error())
	}
	return o
}

// targets are the releases for which an outcome's findings are made.
func (c *Checker) targets(o *outcome) finding.Releases {
	if rendered := o.input.Rendered; rendered != nil && rendered.Releases != 0 {
		return c.options.Targets & rendered.Releases
	}
	return c.options.Targets
}

func (c *Checker) judgeBuiltin(ctx context.Context, o *outcome, e *manifest.Entry, api *catalog.API, lines *snippets) {
	j := c.newJudge(o, e, lines)
	served := judgeAPI(j, api)
	hasRules := builtin.Covers(api.Kind)
	c.types.Walk(j, e.Root, api.Definition, served, shape.Options{BySchema: !hasRules})
	if !j.Partial && served != 0 {
		builtin.Check(ctx, j.Object(), api)
		judgeProvenance(j, api)
		c.judgeApply(j, o, lines)
	}
	c.conclude(o, e, j, lines)
	if api.Kind == "CustomResourceDefinition" && !j.Partial {
		o.defines = inputDefinition(e, *o.object.Accepted, lines)
	}
}

func (c *Checker) newJudge(o *outcome, e *manifest.Entry, lines *snippets) *judge.Judge {
	return &judge.Judge{
		Cluster: c.cluster, Targets: c.targets(o), Root: e.Root, APIVersion: e.APIVersion, Kind: e.Kind,
		Partial:          o.input.Patch,
		PassPlaceholders: c.options.PassPlaceholders || o.input.hasUnknowns(), MayBeSecret: lines.secret,
	}
}

// conclude turns a judge's faults into findings and a verdict. The object is valid until review finds an error to keep.
func (c *Checker) conclude(o *outcome, e *manifest.Entry, j *judge.Judge, lines *snippets) {
	c.addFindings(o, e, j, lines)
	c.reportSlips(o, e, lines)
	accepted := c.cluster.Catalog.All &^ j.Rejected
	verdict := &[2]finding.Releases{accepted, accepted &^ j.Dropped}
	o.object.Accepted, o.object.Supported, o.object.Status = &verdict[0], &verdict[1], finding.Valid
}

func (c *Checker) addFindings(o *outcome, e *manifest.Entry, j *judge.Judge, lines *snippets) {
	for _, f := range merged(j.Faults) {
		line, column, width := f.Node.Line, f.Node.Column, 0
		if f.AtKey && f.Node.KeyLine != 0 {
			line, column, width = f.Node.KeyLine, f.Node.KeyColumn, len([]rune(f.Node.Key))
		}
		found := c.report(o, f.Rule, int(line), int(column), j.Sentence(f))
		found.Help, found.Releases = f.Help, f.In
		found.Ends, found.Gist, found.Code, found.Affects = f.Ends, f.Gist, f.Code, f.Affects
		found.Snippet = lines.at(found.Line, found.Column, width)
		o.locate(e.Root, f.Node, f.Path, lines.secret)
	}
}

// merged joins faults that say the same of different releases.
func merged(faults []*judge.Fault) []*judge.Fault {
	if len(faults) < 2 {
		return faults
	}
	type key struct {
		rule          *rule.Rule
		path, message string
	}
	first := map[key]*judge.Fault{}
	return slices.DeleteFunc(faults, func(f *judge.Fault) bool {
		k := key{f.Rule, f.Path.String(), f.Message}
		if same := first[k]; same != nil {
			same.In |= f.In
			return true
		}
		first[k] = f
		return false
	})
}

// report adds a finding for all the targets. The pointer is good until the next.
func (c *Checker) report(o *outcome, r *rule.Rule, line, column int, message string) *finding.Finding {
	o.findings = append(o.findings, finding.Finding{
		Rule: r.ID, Severity: r.Severity, Cause: r.Cause, Message: message,
		File: o.input.Name, Line: line, Column: column, Releases: c.targets(o),
		APIVersion: o.object.APIVersion, Kind: o.object.Kind, Namespace: o.object.Namespace, Name: o.object.Name,
	})
	return &o.findings[len(o.findings)-1]
}

// notChecked opens the message for whatever could not be judged.
const notChecked = "not checked: "

func (c *Checker) reportUnchecked(o *outcome, r *rule.Rule, line, column int, reason string) *finding.Finding {
	f := c.report(o, r, line, column, notChecked+reason)
	f.Gist = reason
	return f
}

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
		help = "For a Helm chart, name its directory or pass --render."
	case manifest.Banner:
		o.skipped = "a message from Helm"
		r, report, message = rule.ToolOutput, c.report, "skipped Helm's report of the chart that it pulled"
	default:
		if o.input.Walked && manifest.IsChartFile(o.input.Name) {
			o.skipped = "configuration for Helm"
			return
		}
		if e.Class == manifest.Untyped && o.input.mayBeAnything() && e.IsSettings(o.input.Name) {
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
