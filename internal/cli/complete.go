package cli

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/schema/lookup"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/internal/source"
	"github.com/kubelore/kubelore/openapi"
)

// completeReleases completes the last release of a list or a range.
func completeReleases(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	head := typed[:strings.LastIndexAny(typed, ",-")+1]
	words := []string{head + "latest", head + "all"}
	if strings.HasSuffix(head, "-") {
		words = nil
	}
	for _, r := range slices.Backward(slices.Collect(catalog.Releases().All())) {
		words = append(words, head+r.String())
	}
	return startingWith(typed, words), cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder
}

// operatorWords offers the names of operators, and after an @ the versions of one, newest first.
func operatorWords(typed string) []string {
	name, _, pinned := strings.Cut(typed, "@")
	op := operators.Named(name)
	if !pinned || op == nil {
		return startingWith(typed, operators.Names())
	}
	head := name + "@"
	if from, _, isRange := strings.Cut(typed, ".."); isRange {
		head = from + ".."
	}
	var words []string
	for _, version := range slices.Backward(op.Versions().List()) {
		words = append(words, head+version)
	}
	return startingWith(typed, words)
}

func completePull(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	words, directive := completeReleases(cmd, args, typed)
	return append(words, operatorWords(typed)...), directive
}

// completeSource offers releases once a digit is typed, and operators once something is typed that starts no file.
// Otherwise it leaves the shell to offer files.
func completeSource(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	if words, directive := completeReleases(cmd, args, typed); strings.HasPrefix(typed, "1") && len(words) > 0 {
		return words, directive
	}
	files, _ := filepath.Glob(typed + "*")
	if words := operatorWords(typed); typed != "" && len(words) > 0 && len(files) == 0 {
		return words, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder | cobra.ShellCompDirectiveNoSpace
	}
	return nil, cobra.ShellCompDirectiveDefault
}

// completionDocuments reads only what is on this machine: pressing Tab reaches no network and takes no stdin.
// Given a query for an operator's kind, they are that operator's.
func (f *kindFlags) completionDocuments(cmd *cobra.Command, query string) []*openapi.Document {
	if f.specs != "" && !source.IsLocal(f.specs) {
		return nil
	}
	// A source that fails has nothing to offer.
	series, _ := f.app.opener().SeriesWith(cmd.Context(), query, f.apiVersion, f.specs, 0)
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
	dot := strings.LastIndexByte(typed, '.')
	if dot < 0 && f.specs == "" {
		return kindNames(f.completionDocuments(cmd, ""), typed, operators.Kinds()...), directive
	}
	if dot < 0 {
		return kindNames(f.completionDocuments(cmd, ""), typed), directive
	}
	match, err := lookup.Find(typed[:dot], f.apiVersion, f.completionDocuments(cmd, typed[:dot])...)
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
func kindNames(docs []*openapi.Document, typed string, custom ...*operators.Kind) []string {
	var words []string
	for _, doc := range docs {
		for k := range doc.Kinds() {
			words = append(words, k.Name())
		}
	}
	for _, k := range custom {
		words = append(words, k.Name)
	}
	if typed == strings.ToLower(typed) {
		for i, word := range words {
			words[i] = strings.ToLower(word)
		}
	}
	slices.Sort(words)
	return startingWith(typed, slices.Compact(words))
}

func (f *kindFlags) completeAPIVersion(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	var words []string
	for _, doc := range f.completionDocuments(cmd, strings.Join(args, "")) {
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
