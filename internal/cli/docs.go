package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/kubelore/kubelore"
	"github.com/kubelore/kubelore/internal/base/phrase"
	"github.com/kubelore/kubelore/internal/reference/refdoc"
	"github.com/kubelore/kubelore/internal/reference/refdoc/render"
	"github.com/kubelore/kubelore/internal/source"
	"github.com/kubelore/kubelore/report"
)

func (a *app) docsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "docs SOURCE...",
		Short: "Write a field reference for CRDs or built-in kinds",
		Example: `  kubelore docs config/crd > API.md
  kubelore docs 'git:v*:config/crd' --layout types --out docs/api
  kubelore docs config/crd --go-source api --anchors crd-ref-docs > API.md
  kubelore docs 1.34 --kind pod.spec --layout flat
  kubelore docs config/crd -o jsonschema --out schemas --check`,
		ValidArgsFunction: completeSource,
	}
	var o kubelore.DocsOptions
	a.kubeconfigFlag(cmd)
	layout := choiceFlag(cmd, "layout", "", "how a kind is divided into sections", refdoc.Layouts()...)
	output := choiceFlag(cmd, "output", "o", "output format", render.Formats()...)
	frontMatter := choiceFlag(cmd, "front-matter", "", "write front matter, anchors and links for a site generator", render.Generators()...)
	anchors := choiceFlag(cmd, "anchors", "", "make the anchors of types as another generator does, so that links survive", refdoc.AnchorStyles()...)
	flags := cmd.Flags()
	flags.StringArrayVar(&o.GoSource, "go-source", nil,
		"take type names, comments and constants from the Go packages in `DIR`, and use the types layout by default; repeatable")
	flags.StringArrayVar(&o.LinkTypes, "link-type", nil, "link the Go types of another module, as `PACKAGE=URL` with {Name} or {name} in it; repeatable")
	flags.StringArrayVar(&o.HideMarkers, "hide-marker", nil, "leave out the Go fields and types that have the marker +`NAME`; repeatable")
	flags.StringArrayVar(&o.Examples, "examples", nil, "show the manifests at this `PATH` on the pages of their kinds; repeatable")
	flags.BoolVar(&o.FetchRemote, "fetch-remote", false, "first download the text of the built-in releases and operators that are shown")
	flags.StringArrayVar(&o.Kinds, "kind", nil, "only this `KIND[.field.path]`; repeatable")
	flags.StringVar(&o.APIVersion, "api-version", "", "only this version, or group and version")
	flags.StringArrayVar(&o.Sensitive, "sensitive", nil,
		"list the fields that match this `PATTERN` as sensitive values, such as '*Token'; repeatable")
	flags.BoolVar(&o.MergeTypes, "merge-types", false, "give types that have the same fields one name")
	flags.StringArrayVar(&o.Hide, "hide", nil, "leave out the fields that match this `PATTERN`, such as .spec.internal or '*Deprecated'; repeatable")
	flags.BoolVar(&o.HideStatus, "hide-status", false, "leave out the status")
	flags.StringArrayVar(&o.RenameTypes, "rename-type", nil, "give a type another name, as `OLD=NEW`; the types within it follow; repeatable")
	flags.BoolVar(&o.LinkKubernetesTypes, "link-kubernetes-types", false, "link embedded Kubernetes types in the paths and flat layouts too")
	flags.StringSliceVar(&o.Show, "show", nil, "more `PARTS` for each kind: example, columns, subresources")
	flags.BoolVar(&o.NoFold, "no-fold", false, "write repeated subtrees out in full")
	flags.StringVar(&o.Template, "template", "", "a Go template `FILE` to render each page with")
	flags.StringVar(&o.Out, "out", "", "write a page for each kind, and an index, into `DIR`")
	flags.BoolVar(&o.Check, "check", false, "write nothing, and fail if the files in --out are stale")
	prune := flags.Bool("prune", true, "remove generated pages of kinds that are gone from --out, unless kinds are picked")
	_ = cmd.MarkFlagDirname("out")
	_ = cmd.MarkFlagDirname("go-source")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		o.Sources, o.Format, o.FrontMatter, o.Anchors, o.NoPrune, o.Env = args, *output, *frontMatter, *anchors, !*prune, a.env()
		if flags.Changed("layout") {
			o.Layout = *layout
		}
		o.Pins = a.configuredPins()
		if len(args)+len(o.Pins)+len(o.GoSource) == 0 {
			return errors.New("want a SOURCE, such as: kubelore docs config/crd, or kubelore docs latest --kind job")
		}
		ref, err := kubelore.Docs(cmd.Context(), o)
		if err != nil {
			return err
		}
		if err := report.ReferenceText(a.stdout, ref); err != nil {
			return err
		}
		return a.concludeDocs(o, ref)
	}
	return cmd
}

// configuredPins are the built-in operators among the configuration's crds.
func (a *app) configuredPins() (pins []string) {
	for _, setting := range a.config.Settings {
		for _, value := range setting.Values {
			if setting.Flag == "crds" && source.OperatorOf(value) != nil {
				pins = append(pins, value)
			}
		}
	}
	return pins
}

func (a *app) concludeDocs(o kubelore.DocsOptions, ref *report.Reference) error {
	for _, path := range ref.Removed {
		_, _ = fmt.Fprintf(a.stderr, "Removed %s, whose kind is gone.\n", path)
	}
	switch {
	case len(ref.Outdated) > 0:
		_, _ = fmt.Fprintf(a.stderr, "%s out of date. Run the same command without --check.\n", phrase.Count(len(ref.Outdated), "file"))
		return errFindings
	case o.Check:
		_, _ = fmt.Fprintf(a.stderr, "%s up to date.\n", phrase.Count(len(ref.Files), "file"))
	case o.Out != "":
		_, _ = fmt.Fprintf(a.stderr, "Wrote %s and an index to %s.\n", phrase.Count(len(ref.Files)-1, "page"), o.Out)
	}
	return nil
}
