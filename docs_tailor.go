package kubelore

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/internal/reference/example"
	"github.com/kubelore/kubelore/internal/reference/refdoc"
	"github.com/kubelore/kubelore/internal/reference/refdoc/render"
)

const statusPattern = ".status"

// tailor reads the options that say what a page shows. One configuration serves every output,
// so an option that means nothing to this one is passed over.
func (o DocsOptions) tailor(options *refdoc.Options, format render.Format) error {
	options.Hide, options.TypeNames, options.LinkKnown = map[string]fieldpath.Pattern{}, map[string]string{}, o.LinkKubernetesTypes
	hidden := slices.Clone(o.Hide)
	if o.HideStatus {
		hidden = append(hidden, statusPattern)
	}
	for _, text := range hidden {
		pattern, err := fieldpath.ParsePattern(text)
		if err != nil {
			return &OptionError{"hide", err}
		}
		if format != render.JSONSchema { // It would refuse the fields.
			options.Hide[text] = pattern
		}
	}
	for _, text := range o.RenameTypes {
		usual, name, _ := strings.Cut(text, "=")
		if usual == "" || name != refdoc.Identifier(name) {
			return &OptionError{"rename-type", fmt.Errorf("%q is not OLD=NEW, where NEW has only letters and digits and starts with a capital", text)}
		}
		if layout := format.Prepare(*options).Layout; layout == refdoc.Types || layout == refdoc.Declarations {
			options.TypeNames[usual] = name
		}
	}
	for _, part := range o.Show {
		if err := choose(new(string), "show", part, []string{"example", "columns", "subresources"}); err != nil {
			return err
		}
	}
	options.Columns, options.Subresources = slices.Contains(o.Show, "columns"), slices.Contains(o.Show, "subresources")
	return nil
}

// addExamples shows none that check refuses.
func (o DocsOptions) addExamples(ctx context.Context, subjects []refdoc.Subject) error {
	var own []example.Own
	for _, path := range o.Examples {
		found, err := example.ReadOwn(path, o.Env.trust())
		if err != nil {
			return &OptionError{"examples", err}
		}
		own = append(own, found...)
	}
	for i := range subjects {
		s := &subjects[i]
		if len(s.Start) > 0 || s.Kind.Custom() && !s.Kind.Served() {
			continue
		}
		ofKind := slices.DeleteFunc(slices.Clone(own), func(e example.Own) bool { return !e.IsOf(s.Kind) })
		if err := o.addExamplesTo(ctx, s, ofKind); err != nil {
			return fmt.Errorf("the examples of %s %s: %w", s.Kind.APIVersion(), s.Kind.Name(), err)
		}
	}
	for _, e := range own {
		isShown := slices.ContainsFunc(subjects, func(s refdoc.Subject) bool { return e.IsOf(s.Kind) })
		if !isShown && len(o.Kinds) == 0 && o.APIVersion == "" {
			o.Env.note(fmt.Sprintf("%s: left out, since no source has %q of %q", e.Place, e.Kind, e.APIVersion))
		}
	}
	return nil
}

func (o DocsOptions) addExamplesTo(ctx context.Context, s *refdoc.Subject, own []example.Own) error {
	wantsMinimal := slices.Contains(o.Show, "example")
	if s.Kind.IsValues() || !wantsMinimal && len(own) == 0 {
		return nil
	}
	maker, err := example.NewMaker(s.Kind, s.Series[len(s.Series)-1], s.Lore)
	if err != nil {
		return err
	}
	for _, e := range own {
		switch verdict, err := maker.CheckOwn(ctx, e); {
		case err != nil:
			return err
		case verdict.Passes:
			s.Examples = append(s.Examples, refdoc.Example{Name: e.Name, Text: e.Text, Redacted: e.Redacted})
		default:
			o.Env.note(strings.TrimSuffix(e.Place+": left out; "+verdict.Remark, "; "))
		}
	}
	if !wantsMinimal {
		return nil
	}
	minimal, err := maker.Make(ctx)
	if minimal.Passes {
		s.Example = minimal.Text
	} else if err == nil {
		o.Env.note(strings.TrimSuffix(fmt.Sprintf("%s %s gets no example, since none was found that passes; %s",
			s.Kind.APIVersion(), s.Kind.Name(), minimal.Remark), "; "))
	}
	return err
}

// remark tells of options that did nothing, and of one that is missing.
func (o DocsOptions) remark(ref *refdoc.Reference, renderer render.Renderer) {
	for _, text := range ref.Unused {
		if len(o.Kinds) == 0 && o.APIVersion == "" && text != statusPattern {
			o.Env.note(fmt.Sprintf("%q, to be hidden or renamed, matches nothing", text))
		}
	}
	if o.Out == "" || renderer.Format != render.Markdown || renderer.HasFrontMatter() || o.Template != "" {
		return
	}
	if _, err := os.Stat(filepath.Join(o.Out, "..", "mkdocs.yml")); err == nil {
		o.Env.note("MkDocs misreads GitHub's Markdown, and would show wrong patterns; add --front-matter mkdocs")
	}
}
