package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/suggest"
	"github.com/kubelore/kubelore/internal/input/gather"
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
	output := outputFlag(cmd, "text", "json", "markdown")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		rules, err := chosenRules(args)
		if err != nil {
			return err
		}
		options := report.Options{Color: a.colored()}
		if *output == "json" {
			return report.JSON(a.stdout, struct {
				Rules []finding.Rule `json:"rules"`
			}{rules})
		}
		if *output == "text" && len(args) == 0 {
			return report.RulesText(a.stdout, rules, options)
		}
		examples := map[string][]finding.Finding{}
		for _, r := range rules {
			if examples[r.ID], err = runExample(cmd.Context(), r); err != nil {
				return err
			}
		}
		if *output == "markdown" {
			return report.RulesMarkdown(a.stdout, rules, examples)
		}
		return report.RuleText(a.stdout, rules[0], examples[rules[0].ID], options)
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

// runExample checks a rule's example. Two rules need more than a manifest, as their help says.
func runExample(ctx context.Context, r finding.Rule) (findings []finding.Finding, err error) {
	options, inputs := check.Options{Targets: r.Release.Set()}, []check.Input{check.Bytes("example.yaml", []byte(r.Example))}
	switch r.ID {
	case "rejected-kind":
		options.Reject = []string{"ConfigMap"}
	case "render-failed":
		if inputs, err = asKustomization(ctx, r.Example); err != nil {
			return nil, err
		}
	}
	checker, err := check.New(options)
	if err != nil {
		return nil, err
	}
	result, err := checker.Check(ctx, inputs...)
	if err != nil {
		return nil, err
	}
	return result.Findings, nil
}

func asKustomization(ctx context.Context, text string) (inputs []check.Input, err error) {
	dir, err := os.MkdirTemp("", "kubelore-example-")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	path := filepath.Join(dir, "kustomization.yaml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		return nil, err
	}
	gathered, err := gather.Paths(ctx, []string{path}, gather.Options{})
	return gathered.Inputs, err
}
