package upgrade

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/change/upgrade/migrate"
	"github.com/kubelore/kubelore/internal/yaml/edit"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
)

// proposal is a draft that has yet to pass a check.
type proposal struct {
	*subject
	migrate.Outcome
}

// fix works out the fixes, file by file. Patches come last, as each must move with the object that it patches.
func (p *Plan) fix(ctx context.Context, g subjects) error {
	moved := map[identity]bool{}
	for _, patches := range []bool{false, true} {
		for i := range p.inputs {
			in := &p.inputs[i]
			forAnotherRelease := in.Rendered != nil &&
				in.Rendered.Releases != 0 && !in.Rendered.Releases.Has(p.route.To)
			if in.Patch != patches || in.data == nil || forAnotherRelease ||
				!slices.ContainsFunc(g.byFile[in.Name], (*subject).mayChange) {
				continue
			}
			if err := p.fixInput(ctx, i, g, moved); err != nil {
				return err
			}
		}
	}
	slices.SortFunc(p.Edits, func(a, b Edit) int { return a.input - b.input })
	return nil
}

func (p *Plan) fixInput(ctx context.Context, index int, g subjects, moved map[identity]bool) error {
	in := &p.inputs[index]
	file, err := edit.Open(in.data)
	if err != nil {
		for _, s := range g.byFile[in.Name] {
			if s.mayChange() {
				s.Decisions = []string{fmt.Sprintf("Edit it by hand: %v.", err)}
			}
		}
		return nil
	}
	proposals, err := p.vet(ctx, in, p.propose(in, file, g, moved))
	if err != nil {
		return err
	}
	var drafts []*edit.Draft
	for _, proposal := range proposals {
		proposal.Fix.Refused = in.Frozen
		if in.Frozen == "" {
			drafts = append(drafts, proposal.Draft)
		}
	}
	change := file.Apply(drafts...)
	for _, proposal := range proposals {
		if err := proposal.Draft.Err(); err != nil {
			proposal.Fix.Refused = err.Error()
		} else if o := proposal.Object; in.Frozen == "" && !in.Patch && o.APIVersion != proposal.Fix.APIVersion {
			moved[identity{o.APIVersion, o.Kind, "", o.Name}] = true
		}
	}
	if !change.Empty() {
		p.Edits = append(p.Edits, Edit{Path: in.Name, Old: in.data, Change: change, input: index})
	}
	return nil
}

func (p *Plan) propose(in *Input, file *edit.File, g subjects, moved map[identity]bool) []proposal {
	var proposals []proposal
	for _, item := range file.Items {
		if item.Class != manifest.Object {
			continue
		}
		at := place{identity{item.APIVersion, item.Kind, item.Namespace, item.Name}, in.Name, item.Line()}
		if in.Rendered != nil {
			at.at = max(in.Rendered.Line, 1)
		}
		if len(g.byLine[at]) == 0 { // It was skipped on request.
			continue
		}
		s := g.byLine[at][0]
		g.byLine[at] = g.byLine[at][1:]
		if !s.mayChange() {
			continue
		}
		outcome := p.route.draft(item, s, in.Patch)
		switch s.Decisions = outcome.Decisions; {
		case outcome.Draft == nil:
		case in.Patch && in.Frozen == "" && outcome.APIVersion != item.APIVersion &&
			!moved[identity{item.APIVersion, item.Kind, "", item.Name}]:
			s.Decisions = append(s.Decisions,
				"A patch must name the API version of its base, and that is not rewritten here. Change the two together.")
		default:
			proposals = append(proposals, proposal{s, outcome})
		}
	}
	return proposals
}

func (r Route) draft(item *edit.Item, s *subject, partial bool) migrate.Outcome {
	if r.Operator != nil {
		return r.ofOperator().move(item, s, partial)
	}
	return migrate.Object(item, migrate.Options{From: r.From, To: r.To, Partial: partial, Rules: s.rules()})
}

// vet checks each draft, and keeps those that the last release would accept.
func (p *Plan) vet(ctx context.Context, in *Input, proposals []proposal) ([]proposal, error) {
	if len(proposals) == 0 {
		return nil, nil
	}
	var text bytes.Buffer
	for _, proposal := range proposals { // One to a line, by which their findings are told apart.
		text.Write(proposal.Draft.JSON())
		text.WriteByte('\n')
	}
	input := check.Bytes(in.Name, text.Bytes())
	input.Patch = in.Patch
	result, err := p.route.Checker.Check(ctx, input)
	if err != nil {
		return nil, err
	}
	for _, f := range result.Findings {
		s := proposals[f.Line-1].subject
		s.after = append(s.after, f)
	}
	var passed []proposal
	for _, o := range result.Objects {
		if proposal := proposals[o.Line-1]; o.Accepted != nil && proposal.passes(o, p.route) {
			passed = append(passed, proposal)
		}
	}
	return passed, nil
}

// passes records the fix, or else why there is none. A fault whose rule is switched off stands in nobody's way.
func (p proposal) passes(after finding.Object, route Route) bool {
	if route.Operator != nil {
		return route.ofOperator().passes(p, after)
	}
	s, to := p.subject, route.To
	faults := slices.DeleteFunc(slices.Clone(s.after), func(f finding.Finding) bool {
		return f.Severity != finding.Error || !f.Releases.Has(to)
	})
	if !after.Accepted.Has(to) && len(faults) > 0 {
		more := ""
		if len(faults) > 1 {
			more = fmt.Sprintf(" (and %d more)", len(faults)-1)
		}
		s.Decisions = append(s.Decisions,
			fmt.Sprintf("As %s, %s would still refuse it: %s%s. Mend that, and run again.",
				after.APIVersion, to, faults[0].Message, more))
		return false
	}
	works := *after.Accepted & p.Works
	s.Fix = &finding.Fix{
		APIVersion: after.APIVersion, Changes: p.Changes, Works: works, Both: works & *s.Accepted & p.Worked,
	}
	return true
}
