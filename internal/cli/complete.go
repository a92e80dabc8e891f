package cli

import (
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kubelore/kubelore/internal/input/source"
	"github.com/kubelore/kubelore/internal/schema/lookup"
	"github.com/kubelore/kubelore/openapi"
	"github.com/kubelore/kubelore/specs"
)

// completeReleases completes the last release of a list or a range.
func completeReleases(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	head := typed[:strings.LastIndexAny(typed, ",-")+1]
	words := []string{head + "latest", head + "all"}
	if strings.HasSuffix(head, "-") {
		words = nil
	}
	for _, r := range slices.Backward(slices.Collect(specs.Releases().All())) {
		words = append(words, head+r.String())
	}
	return startingWith(typed, words), cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder
}

// completeSource offers releases once a digit is typed, and otherwise leaves the shell to offer files.
func completeSource(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	if words, directive := completeReleases(cmd, args, typed); strings.HasPrefix(typed, "1") && len(words) > 0 {
		return words, directive
	}
	return nil, cobra.ShellCompDirectiveDefault
}

// completionDocuments reads only what is on this machine: pressing Tab reaches no network and takes no stdin.
func (f *kindFlags) completionDocuments(cmd *cobra.Command) []*openapi.Document {
	if _, err := os.Stat(f.specs); f.specs != "" && err != nil && !source.IsRelease(f.specs) && !strings.HasPrefix(f.specs, "git:") {
		return nil
	}
	series, _ := f.app.opener().SeriesOrCatalog(cmd.Context(), f.specs, 0) // A source that fails has nothing to offer.
	if flag := cmd.Flag("kubernetes-version"); flag != nil && flag.Changed {
		if at, err := lookup.Labelled(series, flag.Value.String()); err == nil {
			series = series[at : at+1]
		}
	}
	return lookup.Documents(series)
}

// completeKind completes a kind's name, and after a dot its fields.
func (f *kindFlags) completeKind(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	const directive = cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
	if len(args) > 0 {
		return nil, directive
	}
	docs := f.completionDocuments(cmd)
	dot := strings.LastIndexByte(typed, '.')
	if dot < 0 {
		return kindNames(docs, typed), directive
	}
	match, err := lookup.Find(typed[:dot], f.apiVersion, docs...)
	if err != nil {
		return nil, directive
	}
	var words []string
	if field, err := lookup.Field(match.Kind, match.Path); err == nil {
		for _, name := range lookup.Children(field) {
			words = append(words, typed[:dot+1]+name)
		}
	}
	return startingWith(typed, words), directive
}

// kindNames are in lower case, unless a capital has been typed.
func kindNames(docs []*openapi.Document, typed string) []string {
	var words []string
	for _, doc := range docs {
		for k := range doc.Kinds() {
			if typed == strings.ToLower(typed) {
				words = append(words, strings.ToLower(k.Name()))
			} else {
				words = append(words, k.Name())
			}
		}
	}
	slices.Sort(words)
	return startingWith(typed, slices.Compact(words))
}

func (f *kindFlags) completeAPIVersion(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	var words []string
	for _, doc := range f.completionDocuments(cmd) {
		kinds := slices.Collect(doc.Kinds())
		if len(args) > 0 {
			name, _, _ := strings.Cut(args[0], ".")
			kinds = lookup.Named(doc, name)
		}
		for _, k := range kinds {
			words = append(words, k.APIVersion())
		}
	}
	slices.Sort(words)
	return startingWith(typed, slices.Compact(words)), cobra.ShellCompDirectiveNoFileComp
}

func startingWith(prefix string, words []string) []string {
	return slices.DeleteFunc(words, func(word string) bool { return !strings.HasPrefix(word, prefix) })
}
