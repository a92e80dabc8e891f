package site

import (
	"context"
	"slices"

	"github.com/kubelore/kubelore/internal/reference/example"
)

// exampleCard is an example with its verdict, and the command that gives it.
type exampleCard struct {
	example.Checked
	Title, Note string
	Command     command
}

// command is the flags of check. The label of the release that is shown stands between the two, if it is one.
type command struct {
	Before, After string
	Labelled      bool
}

func (k *kind) command(release int) command {
	lore := k.family.Lore[release]
	c := command{Before: "-k ", Labelled: true}
	switch {
	case k.family.Operator != nil:
		c.Before = "--crds " + k.family.Operator.Name + "@"
	case k.Custom():
		c = command{Before: "--crds crds.yaml"}
	case lore.Release == 0:
		c = command{Before: "-k latest"}
	}
	if !k.Custom() && !lore.Status(k.in[release]).Served {
		c.After = " " + example.EverythingOn
	}
	return c
}

// examples has, for each release, a minimal manifest and those of the user's own that it takes.
func (w *familyWriter) examples(ctx context.Context, k *kind) (cards pieces, err error) {
	own := slices.DeleteFunc(slices.Clone(w.site.Examples), func(e example.Own) bool { return !e.IsOf(k.Kind) })
	byEra := make([][]exampleCard, len(w.eras))
	var minimal example.Checked
	for i, era := range slices.Backward(w.eras) {
		release := era.End - 1
		if k.in[release] == nil || k.IsValues() {
			continue
		}
		maker, err := example.NewMaker(k.in[release], w.Series[release], w.Lore[release])
		// To check the one of the next release is much quicker than to search for a CRD's.
		if err == nil && minimal.Text != "" && k.Custom() {
			minimal, err = maker.Check(ctx, minimal.Text)
		}
		if err == nil && (minimal.Text == "" || !k.Custom() || !minimal.Passes && k.in[release].Served()) {
			minimal, err = maker.Make(ctx)
		}
		if err != nil {
			return nil, err
		}
		byEra[i] = []exampleCard{{Checked: minimal, Title: "Minimal", Command: k.command(release)}}
		for _, e := range own {
			verdict, err := maker.CheckOwn(ctx, e)
			if err != nil {
				return nil, err
			}
			byEra[i] = append(byEra[i], cardOf(e, verdict.Passes, k.command(release)))
			if !verdict.Passes && release == k.last {
				w.site.note("%s: left out of %s %s; %s", e.Place, w.Name, w.labels[release], verdict.Remark)
			}
		}
	}
	for i, era := range w.eras {
		for order, card := range byEra[i] {
			if card.Text != "" {
				cards.add(order, era, render("example", card))
			}
		}
	}
	return cards, nil
}

// cardOf is empty for an example that does not pass.
func cardOf(e example.Own, passes bool, c command) exampleCard {
	switch {
	case !passes:
		return exampleCard{}
	case e.Redacted: // What is shown is not what passed.
		return exampleCard{Checked: example.Checked{Text: e.Text}, Title: e.Name, Note: "Secret values are left out."}
	}
	return exampleCard{Checked: example.Checked{Text: e.Text, Passes: true}, Title: e.Name, Command: c}
}

func (b *builder) noteStrayExamples() {
	for _, e := range b.Examples {
		isItsKind := func(k *kind) bool { return e.IsOf(k.Kind) }
		if !slices.ContainsFunc(b.projects, func(p *project) bool { return slices.ContainsFunc(p.kinds, isItsKind) }) {
			b.note("%s: left out, since the site has no %q of %q", e.Place, e.Kind, e.APIVersion)
		}
	}
}
