package upgrade

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/change/upgrade/migrate"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/edit"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
)

// proposal is a draft that has yet to pass a check.
type proposal struct {
	*subject
	migrate.Outcome
	item *edit.Item
}

// editing is a file with the drafts that are to be written into it.
type editing struct {
	*edit.File
	data   []byte
	drafts map[*edit.Item]*edit.Draft
}

func (e *editing) apply() *edit.Change {
	var drafts []*edit.Draft
	for _, item := range e.Items {
		if draft := e.drafts[item]; draft != nil {
			drafts = append(drafts, draft)
		}
	}
	return e.Apply(drafts...)
}

// fix works out the fixes, file by file. Patches and other references come last, as each must move with its object.
func (p *Plan) fix(ctx context.Context, g subjects) error {
	p.Edits, p.moves, p.followers, p.converted = nil, nil, map[string]moves{}, map[source]*subject{}
	files := make([]*editing, len(p.texts))
	for _, patches := range []bool{false, true} {
		for i := range p.texts {
			in := &p.texts[i]
			forAnotherRelease := in.rendered != nil &&
				in.rendered.Releases != 0 && !in.rendered.Releases.Has(p.route.To)
			if in.isPatch != patches || in.isSettings || forAnotherRelease ||
				!slices.ContainsFunc(g.byFile[in.name], (*subject).mayChange) {
				continue
			}
			var err error
			files[i], err = p.fixInput(ctx, in, g)
			if err != nil {
				return err
			}
		}
	}
	for i := range p.texts {
		file := p.follow(&p.texts[i], files[i], g)
		if file == nil {
			continue
		}
		if change := file.apply(); !change.Empty() {
			p.Edits = append(p.Edits, Edit{Path: p.texts[i].name, Old: file.data, Change: change, file: p.texts[i].file})
		}
	}
	return nil
}

func (p *Plan) fixInput(ctx context.Context, in *text, g subjects) (*editing, error) {
	opened, err := edit.Open(in.data)
	if err != nil {
		for _, s := range g.byFile[in.name] {
			if s.mayChange() {
				s.Decisions = []string{fmt.Sprintf("Edit it by hand: %v.", err)}
			}
		}
		return nil, nil
	}
	proposals, err := p.vet(ctx, in, p.propose(in, opened, g))
	if err != nil {
		return nil, err
	}
	file := &editing{opened, in.data, map[*edit.Item]*edit.Draft{}}
	for _, proposal := range proposals {
		proposal.Fix.Refused = cmp.Or(proposal.Fix.Refused, in.frozen, p.held[proposal.source()])
		if proposal.Fix.Refused == "" {
			file.drafts[proposal.item] = proposal.Draft
		}
	}
	file.apply()
	for _, proposal := range proposals {
		if proposal.operator != nil {
			p.converted[proposal.source()] = proposal.subject
		}
		if err := proposal.Draft.Err(); err != nil {
			proposal.Fix.Refused = err.Error()
		} else if fix := proposal.Fix; fix.Refused == "" && !in.isPatch && proposal.Object.APIVersion != fix.APIVersion {
			p.moves = append(p.moves, move{proposal.subject, fix.APIVersion})
		}
	}
	return file, nil
}

// follow adds to the edits of a file, which may be nil, those of its references to the objects that move.
func (p *Plan) follow(in *text, file *editing, g subjects) *editing {
	data := in.data
	isDeployer := in.frozen == "" && (bytes.Contains(data, []byte("fluxcd.io/")) || bytes.Contains(data, []byte("argoproj.io/")))
	if len(p.moves) == 0 || !in.isSettings && !isDeployer {
		return file
	}
	if file == nil {
		opened, err := edit.Open(data)
		if err != nil {
			return nil // What then renders differently is held back.
		}
		file = &editing{opened, data, map[*edit.Item]*edit.Draft{}}
	}
	if file.IsEncrypted() {
		return file
	}
	for _, item := range file.Items {
		if item.Root == nil || (item.APIVersion == "" && !in.isSettings) {
			continue
		}
		draft := cmp.Or(file.drafts[item], item.Draft())
		followed := follower{route: p.route, moves: p.moves}.document(item, draft)
		if len(followed) > 0 {
			file.drafts[item], p.followers[in.name] = draft, append(p.followers[in.name], followed...)
		}
	}
	for _, m := range p.followers[in.name] {
		if text := "what refers to it in " + in.name + " moves with it"; !slices.Contains(m.Fix.Changes, text) {
			m.Fix.Changes = append(m.Fix.Changes, text)
		}
	}
	for _, s := range g.byFile[in.name] { // Its inline patches.
		if s.Fix != nil && in.isSettings && len(p.followers[in.name].ofPatch(s.APIVersion, s.Kind, s.Name)) > 0 {
			s.Fix.Refused = ""
		}
	}
	return file
}

func (p *Plan) propose(in *text, file *edit.File, g subjects) []proposal {
	var proposals []proposal
	for _, item := range file.Items {
		if item.Class != manifest.Object {
			continue
		}
		at := place{identity{item.APIVersion, item.Kind, item.Namespace, item.Name}, in.name, item.Line()}
		if in.rendered != nil {
			at.at = max(in.rendered.Home.Line, 1)
		}
		if len(g.byLine[at]) == 0 { // It was skipped on request.
			continue
		}
		s := g.byLine[at][0]
		g.byLine[at] = g.byLine[at][1:]
		if !s.mayChange() {
			continue
		}
		outcome := p.route.draft(item, s, in.isPatch)
		s.Decisions = outcome.Decisions
		switch {
		case outcome.Draft == nil:
		case in.isPatch && in.frozen == "" && outcome.APIVersion != item.APIVersion &&
			len(p.moves.ofPatch(item.APIVersion, item.Kind, item.Name)) == 0:
			s.Decisions = append(s.Decisions,
				"A patch must name the API version of its base, and that is not rewritten here. Change the two together.")
		default:
			proposals = append(proposals, proposal{s, outcome, item})
		}
	}
	return proposals
}

func (r Route) draft(item *edit.Item, s *subject, partial bool) migrate.Outcome {
	if s.operator != nil {
		return s.convert(item, partial)
	}
	return migrate.Object(item, migrate.Options{From: releaseOf(s.kubernetes.from()), To: r.To, Partial: partial, Rules: s.rules()})
}

// vet checks each draft, and keeps those that the last release would accept.
func (p *Plan) vet(ctx context.Context, in *text, proposals []proposal) ([]proposal, error) {
	if len(proposals) == 0 {
		return nil, nil
	}
	var drafts bytes.Buffer
	for _, proposal := range proposals { // One to a line, by which their findings are told apart.
		drafts.Write(proposal.Draft.JSON())
		drafts.WriteByte('\n')
	}
	d := object.OfFiles(object.NewFile(in.name, drafts.Bytes()))
	d.Renderings[0].Role.Patch = in.isPatch
	result, err := p.route.Checker.CheckDeployment(ctx, d, check.Live{})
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
	if p.operator != nil {
		return p.passesOperator(after)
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
