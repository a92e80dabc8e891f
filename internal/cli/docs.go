package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/kubelore/kubelore/internal/base/outdir"
	"github.com/kubelore/kubelore/internal/reference/refdoc"
	"github.com/kubelore/kubelore/internal/reference/refdoc/render"
)

// docsFlags are the flags of docs.
type docsFlags struct {
	layout, output, frontMatter      *string
	kinds, sensitive                 []string
	apiVersion, out, template        string
	mergeTypes, noFold, check, prune bool
}

func (a *app) docsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "docs SOURCE...",
		Short: "Write a field reference for CRDs or built-in kinds",
		Example: `  kubelore docs config/crd > API.md
  kubelore docs 'git:v*:config/crd' --layout types --out docs/api
  kubelore docs 1.34 --kind pod.spec --layout flat
  kubelore docs config/crd -o jsonschema --out schemas --check`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("want a SOURCE, such as: kubelore docs config/crd, or kubelore docs latest --kind job")
			}
			return nil
		},
		ValidArgsFunction: completeSource,
	}
	opener := a.sourceFlags(cmd)
	f := docsFlags{
		layout:      choiceFlag(cmd, "layout", "", "how a kind is divided into sections", "paths", "types", "flat"),
		output:      outputFlag(cmd, "markdown", "mdx", "json", "typescript", "jsonschema"),
		frontMatter: choiceFlag(cmd, "front-matter", "", "write front matter, anchors and links for a site generator", "none", "hugo", "docusaurus"),
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&f.kinds, "kind", nil, "only this `KIND[.field.path]`; repeatable")
	flags.StringVar(&f.apiVersion, "api-version", "", "only this version, or group and version")
	flags.StringArrayVar(&f.sensitive, "sensitive", nil, "list the fields that match this `PATTERN` as sensitive values, such as '*Token'; repeatable")
	flags.BoolVar(&f.mergeTypes, "merge-types", false, "give types that have the same fields one name")
	flags.BoolVar(&f.noFold, "no-fold", false, "write repeated subtrees out in full")
	flags.StringVar(&f.template, "template", "", "a Go template `FILE` to render each page with")
	flags.StringVar(&f.out, "out", "", "write a page for each kind, and an index, into `DIR`")
	flags.BoolVar(&f.check, "check", false, "write nothing, and fail if the files in --out are stale")
	flags.BoolVar(&f.prune, "prune", true, "remove generated pages of kinds that are gone from --out, unless kinds are picked")
	_ = cmd.MarkFlagDirname("out")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		renderer, options, err := f.plan()
		if err != nil {
			return err
		}
		subjects, err := docsSubjects(cmd.Context(), opener, args, f.kinds, f.apiVersion)
		if err != nil {
			return err
		}
		ref, err := refdoc.Build(subjects, options)
		if err != nil {
			return err
		}
		if f.out != "" {
			return a.keepDocs(&f, renderer, ref)
		}
		document, err := renderer.Stream(ref)
		if err == nil {
			_, err = a.stdout.Write(document)
		}
		return err
	}
	return cmd
}

// plan checks the flags against each other, before any source is read.
func (f *docsFlags) plan() (renderer render.Renderer, options refdoc.Options, err error) {
	renderer.Format = render.Format(*f.output)
	if *f.frontMatter != "none" {
		renderer.Generator = render.Generator(*f.frontMatter)
	}
	isText := renderer.Format == render.Markdown || renderer.Format == render.MDX
	switch {
	case f.check && f.out == "":
		return renderer, options, errors.New("--check needs --out, the directory to compare with")
	case !isText && (f.template != "" || renderer.Generator != ""):
		return renderer, options, errors.New("--template and --front-matter need -o markdown or -o mdx")
	case renderer.Generator == render.Hugo && renderer.Format == render.MDX:
		return renderer, options, errors.New("--front-matter hugo needs -o markdown")
	case f.mergeTypes && *f.layout != "types" && renderer.Format != render.TypeScript:
		return renderer, options, errors.New("--merge-types needs --layout types or -o typescript")
	}
	options = renderer.Format.Prepare(refdoc.Options{Layout: refdoc.Layout(*f.layout), Fold: !f.noFold, MergeTypes: f.mergeTypes})
	for _, text := range f.sensitive {
		pattern, err := refdoc.ParsePattern(text)
		if err != nil {
			return renderer, options, fmt.Errorf("--sensitive: %w", err)
		}
		options.Sensitive = append(options.Sensitive, pattern)
	}
	if f.template != "" {
		text, err := os.ReadFile(f.template)
		if err != nil {
			return renderer, options, fmt.Errorf("--template: %w", err)
		}
		renderer.Template, err = render.ParseTemplate(f.template, string(text))
		return renderer, options, err
	}
	return renderer, options, nil
}

// keepDocs brings --out up to date, or with --check says how it is not.
func (a *app) keepDocs(f *docsFlags, renderer render.Renderer, ref *refdoc.Reference) error {
	files, err := renderer.Files(ref)
	if err != nil {
		return err
	}
	open := outdir.Create
	if f.check {
		open = outdir.Open
	}
	dir, err := open(f.out)
	if f.check && errors.Is(err, os.ErrNotExist) {
		_, _ = fmt.Fprintf(a.stdout, "%s: missing\n", f.out)
		return errFindings
	}
	if err != nil {
		return fmt.Errorf("--out: %w", err)
	}
	defer dir.Close()
	var leftovers []string
	if f.prune && len(f.kinds) == 0 && f.apiVersion == "" {
		wanted := map[string]bool{}
		for _, file := range files {
			wanted[file.Name] = true
		}
		if leftovers, err = dir.Leftovers("*/*_*"+renderer.Format.Extension(), render.Mark, wanted); err != nil {
			return err
		}
	}
	if f.check {
		return a.checkDocs(dir, files, leftovers)
	}
	for _, file := range files {
		if err := dir.Write(file); err != nil {
			return err
		}
	}
	for _, name := range leftovers {
		if err := dir.Remove(name); err != nil {
			return err
		}
		_, _ = fmt.Fprintf(a.stderr, "Removed %s, whose kind is gone.\n", dir.Path(name))
	}
	_, _ = fmt.Fprintf(a.stderr, "Wrote %s and an index to %s.\n", countOf(len(files)-1, "page"), f.out)
	return nil
}

func (a *app) checkDocs(dir *outdir.Dir, files []outdir.File, leftovers []string) error {
	wrong := len(leftovers)
	for _, file := range files {
		state, err := dir.Compare(file)
		if err != nil {
			return err
		}
		if state != outdir.Current {
			wrong++
			_, _ = fmt.Fprintf(a.stdout, "%s: %s\n", dir.Path(file.Name), state)
		}
	}
	for _, name := range leftovers {
		_, _ = fmt.Fprintf(a.stdout, "%s: its kind is gone\n", dir.Path(name))
	}
	if wrong > 0 {
		_, _ = fmt.Fprintf(a.stderr, "%s out of date. Run the same command without --check.\n", countOf(wrong, "file"))
		return errFindings
	}
	_, _ = fmt.Fprintf(a.stderr, "%s up to date.\n", countOf(len(files), "file"))
	return nil
}

func countOf(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
