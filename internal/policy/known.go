package policy

import (
	"slices"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/yaml/secret"
)

// Known is findings that are not to be reported again: those of a baseline, or those that --against has too.
// Each entry stands for one finding.
type Known struct {
	Entries []Entry

	// KeysOf lists the keys by which an entry may know a finding. By default that is the finding's own.
	KeysOf func(*finding.Finding) []finding.Key

	// MayHaveMoved reports whether the objects of an entry's file may be in another file now. By default they may.
	MayHaveMoved func(file string) bool
}

// Entry is one known finding.
type Entry struct {
	finding.Key
	Severity finding.Severity // 0 for any
	Releases finding.Releases // 0 for all
}

func (e Entry) covers(f *finding.Finding) bool {
	return (e.Severity == 0 || e.Severity >= f.Severity) && (e.Releases == 0 || f.Releases&^e.Releases == 0)
}

// KnownOf knows some findings.
func KnownOf(findings []finding.Finding) Known {
	entries := make([]Entry, len(findings))
	for i := range findings {
		entries[i] = Entry{findings[i].Key(), findings[i].Severity, findings[i].Releases}
	}
	return Known{Entries: entries}
}

// Match says which of some findings are known, and returns the entries that stand for none of them.
//
// Where no entry fits exactly, a finding may have moved in its list, its object may have moved to another file, and
// a rendered object may have been known by another name, as hashed names change.
func (k Known) Match(findings []finding.Finding) (isKnown []bool, left []Entry) {
	if k.KeysOf == nil {
		k.KeysOf = func(f *finding.Finding) []finding.Key { return []finding.Key{f.Key()} }
	}
	m := matcher{Known: k, findings: findings, isKnown: make([]bool, len(findings)), isUsed: make([]bool, len(k.Entries))}
	anyFinding := func(*finding.Finding) bool { return true }
	m.pass(anyFinding, func(key finding.Key) finding.Key { return key })
	m.pass(anyFinding, finding.Key.WithoutIndexes)
	m.pass(func(f *finding.Finding) bool { return f.Source != "" }, func(key finding.Key) finding.Key {
		key.Name, key.Namespace = "", ""
		return key.WithoutIndexes()
	})
	m.matchHidden()
	m.isMove = true
	m.pass(func(f *finding.Finding) bool { return f.Kind != "" && f.Name != "" }, func(key finding.Key) finding.Key {
		key.File = ""
		return key.WithoutIndexes()
	})
	for i, e := range k.Entries {
		if !m.isUsed[i] {
			left = append(left, e)
		}
	}
	return m.isKnown, left
}

type matcher struct {
	Known
	findings        []finding.Finding
	isKnown, isUsed []bool // by finding, and by entry
	isMove          bool   // the pass ignores files
}

// pass pairs the findings and the entries that are left, where their keys are equal once they are loosened.
func (m *matcher) pass(applies func(*finding.Finding) bool, loosen func(finding.Key) finding.Key) {
	pool := map[finding.Key][]int{}
	for i, e := range m.Entries {
		if !m.isUsed[i] && (!m.isMove || m.MayHaveMoved == nil || m.MayHaveMoved(e.File)) {
			pool[loosen(e.Key)] = append(pool[loosen(e.Key)], i)
		}
	}
	for i := 0; i < len(m.findings) && len(pool) > 0; i++ {
		f := &m.findings[i]
		if m.isKnown[i] || !applies(f) {
			continue
		}
		for _, key := range m.KeysOf(f) {
			entries := pool[loosen(key)]
			if at := slices.IndexFunc(entries, func(e int) bool { return m.Entries[e].covers(f) }); at >= 0 {
				m.isKnown[i], m.isUsed[entries[at]] = true, true
				entries[at] = entries[0]
				pool[loosen(key)] = entries[1:]
				break
			}
		}
	}
}

// matchHidden is for the findings that hide a key or a name of a Secret, which an entry may have in full.
func (m *matcher) matchHidden() {
	for i := range m.findings {
		f := &m.findings[i]
		if m.isKnown[i] || !strings.Contains(f.Field+f.Name+f.Namespace+f.Kind, secret.Hidden) {
			continue
		}
		for at, e := range m.Entries {
			fits := func(shown finding.Key) bool {
				return e.File == shown.File && e.Rule == shown.Rule && secret.Matches(shown.Path, e.Path) && secret.Matches(shown.Kind, e.Kind) &&
					secret.Matches(shown.Namespace, e.Namespace) && (secret.Matches(shown.Name, e.Name) || f.Source != "")
			}
			if !m.isUsed[at] && slices.ContainsFunc(m.KeysOf(f), fits) {
				m.isKnown[i], m.isUsed[at] = true, true
				break
			}
		}
	}
}
