package cli

import (
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kubelore/kubelore/internal/base/phrase"
	"github.com/kubelore/kubelore/internal/base/safefile"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/reference/example"
	"github.com/kubelore/kubelore/internal/reference/fulltext"
	"github.com/kubelore/kubelore/internal/reference/site"
	"github.com/kubelore/kubelore/internal/schema/catalog"
)

// siteFlags are the flags of site.
type siteFlags struct {
	out, serve, title, baseURL string
	names, examples            []string
	noKubernetes, operators    bool
	fetchRemote                bool
}

func (a *app) siteCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "site [SOURCE...] --out DIR",
		Short: "Build a static site for browsing Kubernetes and CRDs, with their history",
		Example: `  kubelore site --fetch-remote --serve :8080
  kubelore site --operators --fetch-remote --base-url https://example.com/reference/ --out public
  kubelore site 'git:v*:config/crd' --examples config/samples --no-kubernetes --out public`,
		ValidArgsFunction: completeSource,
	}
	var f siteFlags
	a.kubeconfigFlag(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.out, "out", "", "write the site into `DIR`")
	flags.StringVar(&f.serve, "serve", "", "preview the site on a loopback `ADDR`, such as :8080; --out is then optional")
	flags.StringVar(&f.title, "title", "kubelore", "the name of the site")
	flags.StringArrayVar(&f.names, "name", nil, "what to call each SOURCE, in their order; repeatable")
	flags.StringArrayVar(&f.examples, "examples", nil, "show the manifests at this `PATH` on the pages of their kinds; repeatable")
	flags.BoolVar(&f.noKubernetes, "no-kubernetes", false, "leave out the built-in Kubernetes releases")
	flags.BoolVar(&f.operators, "operators", false, "add all the operators of the built-in catalog")
	flags.BoolVar(&f.fetchRemote, "fetch-remote", false, "first download the text of the built-in releases and operators that are shown")
	flags.StringVar(&f.baseURL, "base-url", "", "the `URL` at which the site will be published, for canonical links and a sitemap")
	_ = cmd.MarkFlagDirname("out")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case f.out == "" && f.serve == "":
			return errors.New("want --out DIR, --serve ADDR, or both")
		case len(f.names) > len(args):
			return fmt.Errorf("%s for %s", phrase.Count(len(f.names), "--name"), phrase.Count(len(args), "source"))
		case len(args) == 0 && f.noKubernetes && !f.operators:
			return errors.New("--no-kubernetes needs a SOURCE, or --operators")
		}
		return a.runSite(cmd.Context(), &f, args)
	}
	return cmd
}

func (a *app) runSite(ctx context.Context, f *siteFlags, sources []string) error {
	if err := files.Named(a.trust(), f.out); err != nil {
		return fmt.Errorf("--out: %w", err)
	}
	var listener net.Listener
	var err error
	if f.serve != "" {
		// A port that is taken should not cost a build.
		if listener, err = site.Listen(ctx, f.serve); err != nil {
			return fmt.Errorf("--serve: %w", err)
		}
		defer func() { _ = listener.Close() }()
	}
	options, err := a.siteOptions(ctx, f, sources)
	if err != nil {
		return err
	}
	out := f.out
	if out == "" {
		if out, err = safefile.Scratch("site"); err != nil {
			return err
		}
		defer safefile.Remove(out)
	}
	dir, err := site.OpenDir(out)
	if err != nil {
		return fmt.Errorf("--out: %w", err)
	}
	defer dir.Close()
	summary, err := site.Build(ctx, dir, options)
	if err != nil {
		return err
	}
	for _, note := range summary.Notes {
		_, _ = fmt.Fprintln(a.stderr, "kubelore:", note)
	}
	_, _ = fmt.Fprintf(a.stderr, "Wrote %s, %.1f MB. Open %s\n", phrase.Count(summary.Kinds, "page"), float64(summary.Bytes)/1e6, dir.Path("index.html"))
	if listener == nil {
		return nil
	}
	_, _ = fmt.Fprintf(a.stderr, "Serving at http://%s/ until interrupted.\n", listener.Addr())
	return site.Serve(ctx, listener, dir.FS())
}

func (a *app) siteOptions(ctx context.Context, f *siteFlags, sources []string) (site.Options, error) {
	options, opener := site.Options{Title: f.title, Progress: a.siteProgress}, a.opener()
	if f.baseURL != "" {
		var err error
		options.BaseURL, err = site.ParseBaseURL(f.baseURL)
		if err != nil {
			return options, fmt.Errorf("--base-url: %w", err)
		}
	}
	for _, path := range f.examples {
		examples, err := example.ReadOwn(path, a.trust())
		if err != nil {
			return options, fmt.Errorf("--examples: %w", err)
		}
		options.Examples = append(options.Examples, examples...)
	}
	fetchText := func(names ...string) error {
		if !f.fetchRemote {
			return nil
		}
		if err := fulltext.Fetch(ctx, names, a.stderr); err != nil {
			return fmt.Errorf("--fetch-remote: %w", err)
		}
		return nil
	}
	if err := fetchText(sources...); err != nil {
		return options, err
	}
	for i, name := range sources {
		_, _ = fmt.Fprintf(a.stderr, "Reading source %d of %d\n", i+1, len(sources))
		project, err := site.ReadProject(ctx, opener, name)
		if err != nil {
			return options, err
		}
		if i < len(f.names) && f.names[i] != "" {
			project.Name = f.names[i]
		}
		options.Projects = append(options.Projects, project)
	}
	if !f.noKubernetes && !slices.ContainsFunc(options.Projects, site.Project.IsKubernetes) {
		releases := catalog.Releases().Oldest().String() + "-" + catalog.Latest().String()
		if err := fetchText(releases); err != nil {
			return options, err
		}
		project, err := site.ReadProject(ctx, opener, releases)
		if err != nil {
			return options, err
		}
		options.Projects = append(options.Projects, project)
	}
	if f.operators {
		missing := site.OperatorsNotAmong(options.Projects)
		var pins []string
		for _, op := range missing {
			pins = append(pins, op.Name+"@"+op.Versions().Oldest()+".."+op.Versions().Newest())
		}
		if err := fetchText(pins...); err != nil {
			return options, err
		}
		rest, err := site.ReadOperators(opener, missing)
		options.Projects = append(options.Projects, rest...)
		return options, err
	}
	return options, nil
}

// siteProgress redraws one line on a terminal, and otherwise writes a line for each quarter.
func (a *app) siteProgress(done, total int) {
	const width, steps = 24, 4
	switch {
	case !isTerminal(a.rawStderr):
		if done*steps/total > (done-1)*steps/total {
			_, _ = fmt.Fprintf(a.stderr, "Built %d of %s\n", done, phrase.Count(total, "page"))
		}
	case done == total:
		_, _ = fmt.Fprint(a.rawStderr, "\r\x1b[K")
	default:
		filled := done * width / total
		_, _ = fmt.Fprintf(a.rawStderr, "\rBuilding %s%s %d/%d", strings.Repeat("█", filled), strings.Repeat("░", width-filled), done, total)
	}
}
