package kubelore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/internal/reference/fulltext"
	"github.com/kubelore/kubelore/internal/reference/refdoc"
	"github.com/kubelore/kubelore/internal/reference/refdoc/render"
	"github.com/kubelore/kubelore/internal/source"
	"github.com/kubelore/kubelore/report"
)

// DocsOptions are those of kubelore docs. The zero value gives all of the latest release as one Markdown document.
type DocsOptions struct {
	Sources    []string
	Kinds      []string // only these, each KIND[.field.path]
	APIVersion string   // only this version, or group and version

	Pins        []string // like keda@2.14, each for the source that is its operator's name alone, or in place of any source
	FetchRemote bool     // first pull the text that the built-in catalogs lack

	GoSource    []string // directories of the Go types that the CRDs were made from
	LinkTypes   []string // each PACKAGE=URL, for the Go types of other modules
	HideMarkers []string // that hide a Go field or type
	Anchors     string   // kubelore, crd-ref-docs, genref or gen-crd-api-reference-docs

	Format      string // markdown, mdx, json, typescript or jsonschema
	Layout      string // paths, types or flat; by default paths, types with GoSource or Anchors, and flat for a chart's values
	FrontMatter string // none, hugo, docusaurus or mkdocs
	Template    string // a file with a Go template to render each page with

	Sensitive          []string // patterns of the fields to list as sensitive values
	MergeTypes, NoFold bool

	Hide                []string // patterns of the fields to leave out
	HideStatus          bool
	RenameTypes         []string // each OLD=NEW
	LinkKubernetesTypes bool     // in the paths and flat layouts, as types does
	Show                []string // any of example, columns and subresources
	Examples            []string // files and directories of manifests to show on the pages of their kinds

	Out     string // a directory for a page for each kind, and an index
	Check   bool   // write nothing, and list what is out of date there
	NoPrune bool   // keep the pages of kinds that are gone

	Env Env
}

// Docs makes a field reference for CRDs or built-in kinds.
func Docs(ctx context.Context, o DocsOptions) (*report.Reference, error) {
	renderer, options, err := o.plan()
	if err != nil {
		return nil, err
	}
	subjects, err := o.subjects(ctx)
	if err == nil && renderer.Format != render.TypeScript && renderer.Format != render.JSONSchema {
		err = o.addExamples(ctx, subjects)
	}
	if err == nil && len(o.GoSource) > 0 && (renderer.Format != render.JSONSchema || len(subjects) == 0) { // A CRD says what is valid.
		subjects, err = o.addGoSource(subjects, &options)
	}
	if err != nil {
		return nil, err
	}
	ref, err := refdoc.Build(subjects, options)
	if err != nil {
		return nil, err
	}
	ref.Partial = len(o.Kinds) > 0
	o.remark(ref, renderer)
	folder := render.Folder{Renderer: renderer, Dir: o.Out, Prune: !o.NoPrune && len(o.Kinds) == 0 && o.APIVersion == ""}
	switch {
	case o.Check:
		return folder.Compare(ref)
	case o.Out != "":
		result, notes, err := folder.Write(ctx, ref)
		o.Env.note(notes...)
		return result, err
	}
	text, err := renderer.Stream(ref)
	if err != nil {
		return nil, err
	}
	return &report.Reference{Text: text}, nil
}

// subjects reads the kinds to document. With Go source alone there are none yet.
func (o DocsOptions) subjects(ctx context.Context) ([]refdoc.Subject, error) {
	sources := slices.Clone(o.Sources)
	for i, name := range sources {
		for _, pin := range o.Pins {
			if op := source.OperatorOf(name); op != nil && op == source.OperatorOf(pin) && !strings.Contains(name, "@") {
				sources[i] = pin
			}
		}
	}
	switch {
	case len(sources) > 0:
	case len(o.GoSource) > 0 && len(o.Kinds) > 0:
		return nil, errors.New("--kind picks among the kinds of a SOURCE; name the CRDs too")
	case len(o.GoSource) > 0:
		return nil, nil
	case len(o.Pins) > 0:
		sources = o.Pins
	default:
		sources = []string{"latest"}
	}
	if o.FetchRemote {
		if err := fulltext.Fetch(ctx, sources, o.Env.Notes); err != nil {
			return nil, &OptionError{"fetch-remote", err}
		}
	}
	return refdoc.ReadSubjects(ctx, o.Env.opener(), sources, o.Kinds, o.APIVersion)
}

// plan checks the options against each other, before any source is read.
func (o DocsOptions) plan() (renderer render.Renderer, options refdoc.Options, err error) {
	options = refdoc.Options{Fold: !o.NoFold, MergeTypes: o.MergeTypes}
	if len(o.GoSource) > 0 || cmp.Or(o.Anchors, string(refdoc.OwnAnchors)) != string(refdoc.OwnAnchors) {
		o.Layout = cmp.Or(o.Layout, string(refdoc.Types))
	}
	isOtherSource := func(name string) bool { return !source.IsValues(name) }
	if len(o.Sources) > 0 && !slices.ContainsFunc(o.Sources, isOtherSource) && !o.MergeTypes {
		o.Layout = cmp.Or(o.Layout, string(refdoc.Flat))
	}
	err = cmp.Or(
		choose(&options.Anchors, "anchors", o.Anchors, refdoc.AnchorStyles()),
		choose(&renderer.Format, "output", o.Format, render.Formats()),
		choose(&options.Layout, "layout", o.Layout, refdoc.Layouts()),
		choose(&renderer.Generator, "front-matter", o.FrontMatter, render.Generators()),
	)
	if err = cmp.Or(err, o.conflict(renderer, options), o.Env.admit("template", o.Template), o.Env.admit("out", o.Out)); err != nil {
		return renderer, options, err
	}
	for _, text := range o.Sensitive {
		pattern, err := fieldpath.ParsePattern(text)
		if err != nil {
			return renderer, options, &OptionError{"sensitive", err}
		}
		options.Sensitive = append(options.Sensitive, pattern)
	}
	if err := o.tailor(&options, renderer.Format); err != nil {
		return renderer, options, err
	}
	if o.Template != "" {
		text, readErr := os.ReadFile(o.Template)
		if readErr != nil {
			return renderer, options, &OptionError{"template", readErr}
		}
		renderer.Template, err = render.ParseTemplate(o.Template, string(text))
	}
	return renderer, renderer.Format.Prepare(options), err
}

func (o DocsOptions) conflict(r render.Renderer, options refdoc.Options) error {
	isText := r.Format == render.Markdown || r.Format == render.MDX
	switch {
	case o.Check && o.Out == "":
		return errors.New("--check needs --out, the directory to compare with")
	case !isText && (o.Template != "" || r.HasFrontMatter()):
		return errors.New("--template and --front-matter need -o markdown or -o mdx")
	case (r.Generator == render.Hugo || r.Generator == render.MkDocs) && r.Format == render.MDX:
		return fmt.Errorf("--front-matter %s needs -o markdown", r.Generator)
	case o.MergeTypes && options.Layout != refdoc.Types && r.Format != render.TypeScript:
		return errors.New("--merge-types needs --layout types or -o typescript")
	}
	return nil
}

// choose takes one of the allowed words, the first by default.
func choose[Word ~string](into *Word, flag, text string, allowed []string) error {
	*into = Word(cmp.Or(text, allowed[0]))
	if !slices.Contains(allowed, string(*into)) {
		return &OptionError{flag, fmt.Errorf("%q is not one of %s", text, strings.Join(allowed, ", "))}
	}
	return nil
}
