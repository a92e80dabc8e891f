package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/kubelore/kubelore/internal/dev/operators/derive"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/internal/source/upstream"
)

// ruleUpdate rewrites the file that has the facts of an operator's CEL rules.
type ruleUpdate struct {
	finder         upstream.Finder
	dir            string
	again, verbose bool
	out            io.Writer
}

func (u ruleUpdate) run(ctx context.Context) error {
	data, err := os.ReadFile(filepath.Join(u.dir, operators.FileName(u.finder.Row.Name)))
	if err != nil {
		return err
	}
	op, err := operators.Load(u.finder.Row, data)
	if err != nil {
		return err
	}
	path := filepath.Join(u.dir, operators.RulesFileName(op.Name))
	before, err := os.ReadFile(path)
	known := operators.Rules{}
	if err == nil && !u.again {
		known, err = operators.ParseRules(before)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: %w; write it anew with -rules", path, err)
	}
	rules, err := u.rulesOf(ctx, op, known)
	if err != nil || len(rules) == 0 {
		return err
	}
	after, err := rules.Bytes()
	if err != nil || bytes.Equal(before, after) && !u.verbose {
		return err
	}
	stated := 0
	for _, r := range rules {
		if !r.Missing {
			stated++
		}
	}
	_, _ = fmt.Fprintf(u.out, "- %s: constraints state %d of its %d CEL rules.\n", op.Name, stated, len(op.RuleDigests("")))
	return os.WriteFile(path, after, 0o644)
}

// rulesOf leaves out a rule whose text is not at hand, so that a later run tries again.
func (u ruleUpdate) rulesOf(ctx context.Context, op *operators.Operator, known operators.Rules) (operators.Rules, error) {
	found := harvest{}
	if err := found.gather(ctx, u.finder, op, func(digest uint32) bool { return known[digest] == nil }); err != nil {
		return nil, err
	}
	rules := operators.Rules{}
	for _, digest := range op.RuleDigests("") {
		places := found[digest]
		switch {
		case known[digest] != nil:
			rules[digest] = known[digest]
		case places != nil:
			constraints, err := derive.Agreeing(ctx, places, op.Written().StandIns)
			rules[digest] = &operators.Rule{Constraints: constraints, Missing: err != nil, OnlyUpdates: err != nil && places[0].IsTransition()}
			if err != nil && u.verbose {
				_, _ = fmt.Fprintf(u.out, "  %d at %s: %s\n    %v\n", digest, places[0].Place, strings.Join(strings.Fields(places[0].Text), " "), err)
			}
		}
	}
	return rules, nil
}
