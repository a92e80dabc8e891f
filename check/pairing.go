package check

import (
	"math"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/finding"
)

// match is the deployed objects that an object may be an update of.
type match struct {
	id       int // of the object, in the ledger
	digest   uint64
	releases finding.Releases
	options  []option
	chosen   []*predecessor // once all the input is read
}

// option is the candidates within one of the object's renderings.
type option struct {
	within     string
	candidates []*predecessor
}

// find returns nil if nothing of that identity is deployed.
func (d *deployed) find(id identity, digest uint64, input *Input, releases finding.Releases, settings *Options) *match {
	var options []option
	for _, site := range input.sites() {
		if settings.Elsewhere(site) {
			continue
		}
		candidates := d.byPlace[place{id.at(site, settings.Namespace), site.Rendering}]
		if len(candidates) == 0 {
			candidates = d.byIdentity[id.at(site, settings.Namespace)]
		}
		if len(candidates) == 0 { // The other side may not know the site's namespace, or the kind may have none.
			candidates = d.byIdentity[id.at(Site{}, settings.Namespace)]
		}
		if len(candidates) > 0 {
			options = append(options, option{site.Rendering, candidates})
		}
	}
	if options == nil {
		return nil
	}
	return &match{digest: digest, releases: releases, options: options}
}

// isCertain reports whether the object is known to exist before all the input is read. It accepts nil.
func (m *match) isCertain() bool {
	return m != nil && slices.ContainsFunc(m.options, func(o option) bool {
		return len(o.candidates) == 1 || o.candidates[0].within == o.within
	})
}

// mayDiffer reports whether some candidate differs from the object where a rule looks.
func (m *match) mayDiffer() bool {
	return slices.ContainsFunc(m.options, func(o option) bool {
		return slices.ContainsFunc(o.candidates, func(p *predecessor) bool { return p.digest != m.digest })
	})
}

// pair gives each object its predecessors: those within the same rendering, or else within the one whose name is
// most alike. A predecessor goes only to the objects that are closest to it, so a new overlay succeeds no other's.
func pair(matches []*match) {
	for _, m := range matches {
		for _, o := range m.options {
			for _, p := range o.candidates {
				p.closest = max(p.closest, likeness(o.within, p.within))
			}
		}
	}
	for _, m := range matches {
		for _, o := range m.options {
			m.choose(o)
		}
	}
}

func (m *match) choose(o option) {
	var best []*predecessor
	for _, p := range o.candidates {
		switch {
		case p.releases&m.releases == 0 || likeness(o.within, p.within) < p.closest:
		case len(best) == 0 || p.closest > best[0].closest:
			best = []*predecessor{p}
		case p.closest == best[0].closest:
			best = append(best, p)
		}
	}
	// Where it stays open which is meant, no finding is better than a false one.
	isOpen := slices.ContainsFunc(best, func(p *predecessor) bool {
		return p.digest != best[0].digest && p.releases&best[0].releases != 0
	})
	var covered finding.Releases
	for _, p := range slices.Backward(best) {
		p.claimed = true
		if p.releases&^covered != 0 && (!isOpen || p.digest == m.digest) {
			m.chosen, covered = append(m.chosen, p), covered|p.releases
		}
	}
}

// likeness is the number of path elements that two names share.
func likeness(a, b string) int {
	if a == b {
		return math.MaxInt
	}
	isSeparator := func(r rune) bool { return r == '/' || r == '\\' }
	shared := 0
	for x := range strings.FieldsFuncSeq(a, isSeparator) {
		for y := range strings.FieldsFuncSeq(b, isSeparator) {
			if x == y {
				shared++
				break
			}
		}
	}
	return shared
}
