package check

import (
	"context"
	"slices"

	"github.com/kubelore/kubelore/check/internal/builtin"
	"github.com/kubelore/kubelore/check/internal/judge"
	"github.com/kubelore/kubelore/check/internal/related"
	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/check/internal/shape"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
)

// outcome is what became of one document.
type outcome struct {
	source    *source
	of        *object.Object // nil if it only stands for the failures of the source's rendering
	slot      int            // in the result's objects
	freesTree bool           // once it has been collected

	// For an object, whether or not it is judged.
	isObject     bool
	id           int // among the run's subjects
	facts        *related.Facts
	setting      *setting
	predecessors []object.Instance // the deployed objects that it updates

	object   finding.Object
	findings []finding.Finding
	unhidden map[int]unhidden // for those of the findings that may hide something
	skipped  string           // the reason, for a document that is not judged
	defines  *definition      // for a CRD
	derives  []*definition    // the CRDs that an operator makes of the object

	isPending bool         // it is a custom resource, which waits for all the CRDs
	lines     snippets     // of its text, while it waits
	custom    *customFacts // once it is judged
}

const crdKind = "CustomResourceDefinition"

func (c *Checker) judgeObject(ctx context.Context, o *outcome, e *manifest.Entry, lines *snippets) {
	api := c.cluster.Catalog.API(e.APIVersion, e.Kind)
	if api == nil && !o.source.Patch {
		o.derives = derivedDefinitions(o.of, c.cluster.Catalog.All, lines)
	}
	switch {
	case (api == nil || e.IsLocalConfig()) && e.ForTool() != "":
		o.skipped = "configuration for " + e.ForTool()
	case o.source.isBeside || c.skipsAll || namesKind(c.options.Skip, e.APIVersion, e.Kind):
		o.skipped = skippedOnRequest
		if api != nil && api.Kind == crdKind && !o.source.Patch {
			o.defines = inputDefinition(e, c.cluster.Served(api), lines)
		}
	case namesKind(c.options.Reject, e.APIVersion, e.Kind):
		j := c.newJudge(o, e, lines)
		j.Rejected = j.Catalog.All
		typeField(j, "kind").ReportSentence(rule.RejectedKind, "%s %s is among the rejected kinds", e.APIVersion, e.Kind)
		c.conclude(o, e, j, lines)
	case api != nil:
		c.judgeBuiltin(ctx, o, e, api, lines)
		o.allowForStandIn(func(o *outcome, e *manifest.Entry, lines *snippets) { c.judgeBuiltin(ctx, o, e, api, lines) })
		c.judgeUpdate(o, e, api, lines)
	case o.source.mayBeAnything() && e.IsSettings(o.object.File):
		o.skipped = otherSettings
	default:
		o.isPending = true
	}
}

// skippedOnRequest is the reason for the kinds of Options.Skip.
const skippedOnRequest = "its kind is skipped"

// otherSettings is the reason for what only looks like a manifest.
const otherSettings = "configuration for another program"

// targets are the releases for which an outcome's findings are made.
func (c *Checker) targets(o *outcome) finding.Releases { return c.releasesOf(o.of) }

func (c *Checker) judgeBuiltin(ctx context.Context, o *outcome, e *manifest.Entry, api *catalog.API, lines *snippets) {
	j := c.newJudge(o, e, lines)
	served := judgeAPI(j, api)
	hasRules := builtin.Covers(api.Kind)
	c.types.Walk(j, e.Root, api.Definition, served, shape.Options{BySchema: !hasRules})
	if !j.Partial && served != 0 {
		builtin.Check(ctx, j.Object(), api)
		judgeProvenance(j, api)
		c.judgeApply(j, o, lines, api.Namespaced)
	}
	c.conclude(o, e, j, lines)
	if api.Kind == crdKind && !j.Partial {
		o.defines = inputDefinition(e, *o.object.Accepted, lines)
	}
}

func (c *Checker) newJudge(o *outcome, e *manifest.Entry, lines *snippets) *judge.Judge {
	return &judge.Judge{
		Cluster: c.cluster, Targets: c.targets(o), Root: e.Root, APIVersion: e.APIVersion, Kind: e.Kind,
		Partial:          o.source.Patch,
		PassPlaceholders: c.options.PassPlaceholders || o.source.hasUnknowns(), MayBeSecret: lines.secret,
	}
}

// conclude turns a judge's faults into findings and a verdict. The object is valid until one of its errors is reported.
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
		found.Help, found.Releases, found.Suggestion = f.Help, f.In, f.Suggestion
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
		File: o.object.File, Line: line, Column: column, Releases: c.targets(o), Ref: o.of.Ref, Environments: o.object.Environments,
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
