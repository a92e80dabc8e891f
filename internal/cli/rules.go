package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kubelore/kubelore"
	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/safefile"
	"github.com/kubelore/kubelore/internal/base/suggest"
	"github.com/kubelore/kubelore/internal/schema/lineage"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/report"
)

func (a *app) rulesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "rules [ID]",
		Short:   "List the rules of check, or explain one with an example",
		Example: "  kubelore rules\n  kubelore rules field-dropped",
		Args:    cobra.MaximumNArgs(1),
		ValidArgsFunction: func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
			return startingWith(typed, idsOf(check.Rules())), cobra.ShellCompDirectiveNoFileComp
		},
	}
	examples := map[string][]finding.Finding{}
	output := outputFlag(cmd, []format[[]finding.Rule]{
		{"text", func(w io.Writer, rules []finding.Rule, options report.Options) error {
			if len(rules) > 1 {
				return report.RulesText(w, rules, options)
			}
			return report.RuleText(w, rules[0], examples[rules[0].ID], options)
		}},
		plainFormat("json", func(w io.Writer, rules []finding.Rule) error {
			return report.JSON(w, map[string][]finding.Rule{"rules": rules})
		}),
		plainFormat("markdown", func(w io.Writer, rules []finding.Rule) error { return report.RulesMarkdown(w, rules, examples) }),
	}...)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		rules, err := chosenRules(args)
		if err != nil {
			return err
		}
		showsExamples := output.is("markdown") || output.is("text") && len(args) > 0
		for i := 0; showsExamples && i < len(rules); i++ {
			result, err := runExample(cmd.Context(), rules[i])
			if err != nil {
				return err
			}
			examples[rules[i].ID] = result.Findings
		}
		return output.write(a.stdout, rules, report.Options{Color: a.colored()})
	}
	return cmd
}

func idsOf(rules []finding.Rule) (ids []string) {
	for _, r := range rules {
		ids = append(ids, r.ID)
	}
	return ids
}

func chosenRules(args []string) ([]finding.Rule, error) {
	rules := check.Rules()
	if len(args) == 0 {
		return rules, nil
	}
	ids := idsOf(rules)
	if i := slices.Index(ids, args[0]); i >= 0 {
		return rules[i : i+1], nil
	}
	if near := suggest.Closest(args[0], ids); near != "" {
		return nil, fmt.Errorf("there is no rule %q; did you mean %s?", args[0], near)
	}
	return nil, fmt.Errorf("there is no rule %q; kubelore rules lists them", args[0])
}

// runExample checks a rule's example. Some rules need more than a manifest, as their help says.
func runExample(ctx context.Context, r finding.Rule) (*finding.Result, error) {
	options := check.Options{Targets: r.Release.Set()}
	switch r.ID {
	case "rejected-kind":
		options.Reject = []string{"ConfigMap"}
	case finding.RuleDeployOrder, finding.RuleNotPermitted:
		options.IgnoreMissingSchemas = true
	case finding.RuleOperatorRule:
		options.Operators, _ = check.NewOperators() // Only a pin can be wrong.
	case finding.RuleStalePin:
		options.Operators, _ = check.NewOperators("keda@2.14") // The catalog has it.
	case finding.RuleOperatorUnsupported:
		options.Operators, _ = check.NewOperators() // Only a pin can be wrong.
		options.JudgeSupport = true
	case finding.RuleOperatorChange:
		known := lineage.New(true, nil)
		_, _ = known.Route(operators.Named("strimzi"), "0.45.0", "0.46.0") // The catalog has them.
		options.Operators = (*check.Operators)(known)
	case finding.RuleRenderFailed, finding.RuleNotRendered, finding.RuleUnmatchedPatch:
		return checkAsFiles(ctx, r, map[string]string{"kustomization.yaml": r.Example})
	case finding.RuleUnusedValue:
		return checkAsFiles(ctx, r, map[string]string{
			"Chart.yaml": "{apiVersion: v2, name: web, version: 1.0.0}", "values.yaml": r.Example, "templates/NOTES.txt": "{{ .Values.replicas }}",
		})
	}
	if at := strings.Index(r.Example, "---\n# What is checked against it"); at >= 0 {
		options.Against = []check.Input{check.Bytes("example.yaml", []byte(r.Example[:at]))}
		r.Example = strings.Repeat("\n", strings.Count(r.Example[:at], "\n")) + r.Example[at:] // Lines keep their numbers.
	} else if r.ID != "apply-refused" {
		options.Apply = check.Create
	}
	checker, err := check.New(options)
	if err != nil {
		return nil, err
	}
	return checker.Check(ctx, check.Bytes("example.yaml", []byte(r.Example)))
}

// checkAsFiles checks a directory with some files, which are given by their names.
func checkAsFiles(ctx context.Context, r finding.Rule, texts map[string]string) (*finding.Result, error) {
	dir, err := safefile.Scratch("example")
	if err != nil {
		return nil, err
	}
	defer safefile.Remove(dir)
	for name, text := range texts {
		if err := os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700); err != nil {
			return nil, err
		}
		if _, err := safefile.Write(ctx, safefile.File{Path: filepath.Join(dir, name), Data: []byte(text)}); err != nil {
			return nil, err
		}
	}
	return kubelore.Check(ctx, kubelore.CheckOptions{Paths: []string{dir}, Reading: kubelore.Reading{AllowEmpty: true}, Releases: r.Release.String()})
}
