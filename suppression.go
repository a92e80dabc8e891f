package kubelore

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/policy"
	"github.com/kubelore/kubelore/internal/policy/baseline"
)

// suppression is the one step that leaves out known findings: those of the other side, and those of a baseline.
type suppression struct {
	options   CheckOptions
	otherSide policy.Known
	baseline  *baseline.Baseline // nil without one

	baselined, fixed int
}

// suppression reads the baseline, unless that is to be written.
func (o CheckOptions) suppression() (s *suppression, err error) {
	s = &suppression{options: o}
	switch {
	case o.NewOnly && o.Against == "":
		return nil, errors.New("--new-only needs the other side: add --against git:REF")
	case o.WriteBaseline && o.Baseline == "":
		return nil, errors.New("--write-baseline needs the file's name: add --baseline .kubelore-baseline.json")
	case o.Baseline == "":
		return s, nil
	}
	if err := o.Env.admit("baseline", o.Baseline); err != nil || o.WriteBaseline {
		return s, err
	}
	s.baseline, err = baseline.Read(o.Baseline)
	return s, err
}

// match says which findings of a deployment are known.
func (s *suppression) match(d *object.Deployment, findings []finding.Finding) []bool {
	isKnown, _ := s.otherSide.Match(findings)
	if s.options.Baseline == "" {
		return isKnown
	}
	scope := s.scopeOf(d)
	if s.options.WriteBaseline {
		s.baseline = baseline.Updated(s.options.Baseline, findings, scope)
	}
	var isBaselined []bool
	isBaselined, s.fixed = s.baseline.Match(findings, scope)
	for i := range findings {
		if isBaselined[i] && !isKnown[i] {
			isKnown[i] = true
			s.baselined++
		}
	}
	return isKnown
}

func (s *suppression) scopeOf(d *object.Deployment) baseline.Scope {
	scope := baseline.Scope{Paths: s.options.Paths, IsPartial: s.options.Reading.Environment != ""}
	if len(scope.Paths) == 0 {
		scope.Paths = []string{"."}
	}
	for _, skip := range d.Skipped {
		if slices.Contains([]string{files.Excluded, files.Ignored}, skip.Reason) {
			scope.Excluded = append(scope.Excluded, skip.File)
		}
	}
	return scope
}

// finish writes the baseline if that was asked for, and otherwise says whether it has gone stale.
func (s *suppression) finish(ctx context.Context) error {
	o := s.options
	if o.WriteBaseline {
		notes, err := s.baseline.Write(ctx, o.Baseline)
		if err == nil {
			o.Env.note(append(notes, fmt.Sprintf("wrote %s; known findings: %d", o.Baseline, s.baseline.Len()))...)
		}
		return err
	}
	if s.fixed > 0 {
		o.Env.note(fmt.Sprintf("findings in %s that no longer occur: %d; drop them with --write-baseline", o.Baseline, s.fixed))
	}
	return nil
}
