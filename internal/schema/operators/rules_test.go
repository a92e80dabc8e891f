package operators_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kubelore/kubelore/internal/schema/constraint"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/openapi"
)

func TestEveryConstraintIsInTheVocabulary(t *testing.T) {
	stated, missing := 0, 0
	for _, o := range operators.All() {
		for _, digest := range o.RuleDigests("") {
			r := o.Rule(digest)
			if r.Missing {
				missing++
				continue
			}
			stated++
			for _, c := range r.Constraints {
				if err := c.Validate(); err != nil || c.String() == "" {
					t.Errorf("%s, rule %d: %v", o.Name, digest, err)
				}
			}
		}
	}
	if stated < 9*missing {
		t.Errorf("%d rules are stated and %d missing; run the generator", stated, missing)
	}
}

// reach follows a path through a schema, as far as metadata, which a CRD does not describe.
func reach(s *openapi.Schema, steps []constraint.Step) bool {
	for i, step := range steps {
		switch {
		case i == 0 && step.Name == "metadata":
			return true
		case step.Each && s.Items() != nil:
			s = s.Items()
		case s.Values() != nil:
			s = s.Values()
		default:
			s = s.Property(step.Name)
		}
		if s == nil {
			return false
		}
	}
	return true
}

// pathsOf lists the fields that a refusal reads, from the top of an object.
func pathsOf(c constraint.Constraint) (paths []constraint.Path) {
	for _, test := range slices.Concat(c.When, c.Require) {
		read := slices.Concat([]constraint.Path{test.Field}, test.Among, test.Unique)
		if test.Other != nil {
			read = append(read, *test.Other)
		}
		for _, p := range read {
			if !p.FromOwner {
				p.Steps = slices.Concat(c.At.Steps, p.Steps)
			}
			paths = append(paths, p)
		}
	}
	return paths
}

func TestRefusalsReadFieldsThatExist(t *testing.T) {
	files, _ := os.ReadDir("rules")
	for _, file := range files {
		o := operators.Named(strings.TrimSuffix(file.Name(), filepath.Ext(file.Name())))
		if o == nil {
			t.Fatalf("rules/%s is named after no operator", file.Name())
		}
		newest := slices.Collect(o.Document(o.Versions().Newest()).Kinds())
		for _, r := range o.Written().Refusals {
			isEnforcer := slices.Contains([]operators.Enforcer{operators.Webhook, operators.Server, operators.Controller, operators.Nobody}, r.By)
			if err := r.Validate(); err != nil || !isEnforcer || r.Source == "" || r.Kinds == nil {
				t.Errorf("%s: %s lacks its enforcer, source or kinds, or: %v", o.Name, r.At, err)
			}
			for _, name := range r.Kinds {
				for _, p := range pathsOf(r.Constraint) {
					if !slices.ContainsFunc(newest, func(k *openapi.Kind) bool { return k.Name() == name && reach(k.Schema(), p.Steps) }) {
						t.Errorf("%s: %s has no field %s", o.Name, name, p)
					}
				}
			}
		}
	}
}

func TestTheCommunitysKindsDecode(t *testing.T) {
	kinds := 0
	for k := range operators.Community().Document(operators.CommunityRelease).Kinds() {
		if k.Schema().Type() == "object" {
			kinds++
		}
	}
	if kinds < 2000 {
		t.Errorf("%d kinds decode", kinds)
	}
}
