package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kubelore/kubelore"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/outdir"
	"github.com/kubelore/kubelore/internal/base/phrase"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/render"
	"github.com/kubelore/kubelore/report"
)

type renderFlags struct {
	kubelore.RenderOptions
	judging       judgingFlags
	output        output[*render.Result]
	out           string
	list, verbose bool
}

func (a *app) renderCommand() *cobra.Command {
	var f renderFlags
	cmd := &cobra.Command{
		Use:   "render [PATH|-]...",
		Short: "Print what the input deploys, or what a change does to that",
		Long: `Render prints the objects that Flux, Argo CD, Helm and kustomize would deploy from
the input, as a YAML stream. It reads paths as check does, by default the current directory.
The stream has the values of Secrets, as helm template and kustomize build do.

With --against it prints what changes in each environment, by object and field.
That never shows the value of a Secret.

The exit status is 0 when all was rendered, whether or not anything changes,
1 when a part is broken or needs a download, and 2 when nothing could be rendered.`,
		Example: `  kubelore render clusters/prod
  kubelore render --list
  kubelore render --environment prod --out rendered
  kubelore render --against git:origin/main -o markdown`,
		RunE: func(cmd *cobra.Command, paths []string) error { return a.runRender(cmd, &f, paths) },
	}
	f.judging.register(cmd)
	readingFlags(cmd, &f.Reading)
	releasesFlag(cmd, &f.Releases)
	flags := cmd.Flags()
	flags.StringVar(&f.Against, "against", "", "print what changes from the `SOURCE` git:REF, or from a file or directory")
	flags.BoolVar(&f.list, "list", false, "only name the environments")
	flags.StringVar(&f.out, "out", "", "write a file for each object into this `DIR`, by environment and namespace")
	flags.BoolVar(&f.verbose, "verbose", false, "shorten nothing, and list all that was not rendered")
	f.output = outputFlag(cmd, format[*render.Result]{"text", report.RenderText}, jsonFormat[*render.Result](),
		format[*render.Result]{"markdown", report.RenderMarkdown})
	return cmd
}

func (f *renderFlags) conflict() error {
	switch {
	case f.Against != "" && (f.list || f.out != ""), f.list && f.out != "":
		return errors.New("choose one of --against, --list and --out")
	case f.output.is("markdown") && f.Against == "":
		return errors.New("-o markdown is for a comparison; add --against git:REF")
	case f.out != "" && !f.output.is("text"):
		return errors.New("--out writes YAML files; leave out -o")
	}
	return nil
}

func (a *app) runRender(cmd *cobra.Command, f *renderFlags, paths []string) (err error) {
	f.Judging, err = a.judging(&f.judging)
	if cmp.Or(err, f.conflict()) != nil {
		return cmp.Or(err, f.conflict())
	}
	a.completeReading(cmd, &f.Reading)
	if f.out != "" { // An earlier output is no input.
		f.Reading.Exclude = append(f.Reading.Exclude, excludePattern(f.Reading.ExcludeDir, f.out)...)
	}
	stop := a.showProgress(paths, &f.Reading)
	f.Paths, f.Env = paths, a.env()
	result, err := kubelore.Render(cmd.Context(), f.RenderOptions)
	stop()
	if err != nil {
		return err
	}
	options := report.Options{Color: a.colored(), All: f.verbose}
	switch {
	case f.list && f.output.is("json"):
		result.Objects = []render.Object{}
		return f.output.write(a.stdout, result, options)
	case f.list:
		return report.EnvironmentsText(a.stdout, result, options)
	case f.out != "":
		err = a.writeRendered(cmd.Context(), f.out, result)
	default:
		err = f.output.write(a.stdout, result, options)
	}
	if err == nil && !f.output.is("json") {
		err = report.RenderProblems(a.rawStderr, result, report.Options{All: f.verbose})
	}
	if err == nil && slices.ContainsFunc(result.Findings, func(f finding.Finding) bool { return f.Severity == finding.Error }) {
		err = errFindings
	}
	return err
}

// excludePattern is none, or one that matches a directory below a base.
func excludePattern(base, dir string) []string {
	relative, err := filepath.Rel(files.RealPath(base), files.RealPath(dir))
	if err != nil || !filepath.IsLocal(relative) || relative == "." {
		return nil
	}
	return []string{"/" + strings.NewReplacer("*", `\*`, "?", `\?`, "[", `\[`).Replace(filepath.ToSlash(relative)) + "/"}
}

// renderedMark opens each file of --out, so that a later run knows which files it may replace or delete.
const renderedMark = "# Written by kubelore render."

// writeRendered deletes the files of objects that are gone only if everything was rendered.
func (a *app) writeRendered(ctx context.Context, name string, result *render.Result) error {
	if err := files.Named(a.trust(), name); err != nil {
		return &kubelore.OptionError{Flag: "out", Err: err}
	}
	dir, err := outdir.Create(name, renderedMark)
	if err != nil {
		return err
	}
	defer dir.Close()
	wanted := map[string]bool{}
	for file, object := range report.RenderedFiles(result) {
		wanted[file] = true
		if err := dir.Add(ctx, outdir.File{Name: file, Data: []byte(renderedMark + "\n" + object)}); err != nil {
			return err
		}
	}
	notes, err := dir.Commit()
	var leftovers []string
	if err == nil && len(result.Unseen)+len(result.Findings) == 0 {
		leftovers, err = dir.Leftovers("*/*/*.yaml", wanted)
	}
	for _, file := range leftovers {
		err = cmp.Or(err, dir.Remove(file))
	}
	for _, note := range append(notes, fmt.Sprintf("wrote %s to %s", phrase.Count(len(wanted), "object"), name)) {
		_, _ = fmt.Fprintln(a.stderr, "kubelore:", note) // A remark is not worth failing for.
	}
	return err
}
