// Package policy applies a team's severities and ignores to findings, and matches them with those that are known already.
package policy

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/internal/base/suggest"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/policy/config"
)

// off is the severity of a rule that is switched off.
const off finding.Severity = 0

// Policy is the severities and ignores in force. It reviews one finding at a time.
type Policy struct {
	severities map[string]finding.Severity
	ignores    []ignore

	// The places of the ignores, by a name or the last part of a file's path that a finding must have. The rest are under "".
	byWord map[string][]int

	file, real string // of the last finding, since most files have several
}

type ignore struct {
	config.Ignore
	files files.Patterns
}

// New reads a configuration, and RULE=LEVEL pairs that win over it. A rule that does not exist is an error.
func New(settings config.Config, pairs []string, rules []finding.Rule) (*Policy, error) {
	p := &Policy{severities: map[string]finding.Severity{}, byWord: map[string][]int{}}
	for _, s := range settings.Severities {
		if err := p.setSeverity(s.Rule, s.Level, rules); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", settings.File, s.Line, err)
		}
	}
	for _, pair := range pairs {
		rule, level, _ := strings.Cut(pair, "=")
		if err := p.setSeverity(rule, level, rules); err != nil {
			return nil, fmt.Errorf("--severity: %w", err)
		}
	}
	dir := files.RealPath(filepath.Dir(settings.File))
	for _, entry := range settings.Ignores {
		patterns, err := files.PatternsIn(dir, entry.Files)
		for i := 0; err == nil && i < len(entry.Rules); i++ {
			err = exists(entry.Rules[i], rules)
		}
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", settings.File, entry.Line, err)
		}
		for _, word := range wordsOf(entry) {
			p.byWord[word] = append(p.byWord[word], len(p.ignores))
		}
		p.ignores = append(p.ignores, ignore{entry, patterns})
	}
	return p, nil
}

// wordsOf gives those of which a finding must have one, for an ignore to match it.
func wordsOf(entry config.Ignore) []string {
	var lastParts []string
	for _, file := range entry.Files {
		lastParts = append(lastParts, path.Base(strings.TrimRight(file, " \r")))
	}
	isPattern := func(word string) bool { return strings.ContainsAny(word, `*?[\!/`) || strings.Trim(word, ".") == "" }
	for _, words := range [][]string{entry.Names, lastParts, entry.Namespaces} {
		if len(words) > 0 && !slices.ContainsFunc(words, isPattern) {
			return words
		}
	}
	return []string{""}
}

func (p *Policy) setSeverity(rule, level string, rules []finding.Rule) error {
	if err := exists(rule, rules); err != nil {
		return err
	}
	severity := off
	if level != "off" && severity.UnmarshalText([]byte(level)) != nil {
		return fmt.Errorf("the severity of %s must be error, warning, note or off", rule)
	}
	p.severities[rule] = severity
	return nil
}

func exists(id string, rules []finding.Rule) error {
	ids := make([]string, len(rules))
	for i := range rules {
		ids[i] = rules[i].ID
	}
	if slices.Contains(ids, id) {
		return nil
	}
	return fmt.Errorf("there is no rule %q%s (see kubelore rules)", id, suggest.Hint(id, ids))
}

// Off reports whether a rule is silent everywhere.
func (p *Policy) Off(rule string) bool {
	if severity, set := p.severities[rule]; set && severity == off {
		return true
	}
	return slices.ContainsFunc(p.ignores, func(i ignore) bool {
		return slices.Contains(i.Rules, rule) &&
			len(i.Kinds)+len(i.Names)+len(i.Namespaces)+len(i.Paths)+len(i.Files) == 0
	})
}

// Review sets a finding's severity, and reports whether it is to be kept.
func (p *Policy) Review(f *finding.Finding) bool {
	if severity, set := p.severities[f.Rule]; set {
		if severity == off {
			return false
		}
		f.Severity = severity
	}
	written := f.AsWritten()
	return !p.isIgnored(f) && (f.Origin.File == "" || !p.isIgnored(&written))
}

func (p *Policy) isIgnored(f *finding.Finding) bool {
	if len(p.ignores) == 0 {
		return false
	}
	if f.File != p.file {
		p.file, p.real = f.File, files.RealName(f.File)
	}
	words := append(strings.Split(filepath.ToSlash(p.real), "/"), "", f.Name, f.Namespace)
	slices.Sort(words)
	return slices.ContainsFunc(slices.Compact(words), func(word string) bool {
		return slices.ContainsFunc(p.byWord[word], func(i int) bool { return p.ignores[i].matches(f, p.real) })
	})
}

func (i *ignore) matches(f *finding.Finding, realPath string) bool {
	anyOf := func(list []string, match func(string) bool) bool {
		return len(list) == 0 || slices.ContainsFunc(list, match)
	}
	glob := func(text string) func(string) bool {
		return func(pattern string) bool {
			matched, _ := path.Match(pattern, text)
			return matched
		}
	}
	return anyOf(i.Rules, func(rule string) bool { return rule == f.Rule }) &&
		anyOf(i.Kinds, func(kind string) bool { return kind == f.Kind || kind == f.APIVersion+"/"+f.Kind }) &&
		anyOf(i.Names, glob(f.Name)) && anyOf(i.Namespaces, glob(f.Namespace)) &&
		anyOf(i.Paths, func(prefix string) bool { return under(f, prefix) }) &&
		(len(i.Files) == 0 || i.files.CoverReal(realPath))
}

// under takes an entry's path in either spelling, with or without indexes.
func under(f *finding.Finding, prefix string) bool {
	spellings := append(f.Path.Clipped(), f.Path.Plain(), f.Field)
	return slices.ContainsFunc(spellings, func(text string) bool {
		return fieldpath.Within(text, prefix) || fieldpath.Within(fieldpath.WithoutIndexes(text), prefix)
	})
}
