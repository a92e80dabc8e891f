package files

import (
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Patterns is a list in the syntax of .gitignore. The zero value matches nothing.
type Patterns struct {
	base string // the absolute directory to which patterns with a slash are anchored
	list []pattern

	byName, byPath index // of those that match at any depth, and of the others
}

type pattern struct {
	glob                       string
	negated, dirOnly, anyDepth bool
}

// NewPatterns reads patterns that are relative to a directory, and may say so with ./ in front.
// With an error it still returns the good ones.
func NewPatterns(dir string, lines []string) (Patterns, error) {
	return PatternsIn(RealPath(dir), lines)
}

// PatternsIn is NewPatterns for a real path.
func PatternsIn(dir string, lines []string) (Patterns, error) { return newPatterns(dir, lines, "./") }

func newPatterns(base string, lines []string, here string) (Patterns, error) {
	p := Patterns{base: base}
	var err error
	for _, line := range lines {
		text := strings.TrimRight(line, " \r")
		if strings.HasSuffix(text, `\`) && len(text) < len(strings.TrimRight(line, "\r")) {
			text += " "
		}
		if text == "" || text[0] == '#' {
			continue
		}
		var next pattern
		text, next.negated = strings.CutPrefix(text, "!")
		text, next.dirOnly = strings.CutSuffix(text, "/")
		next.anyDepth = !strings.Contains(text, "/")
		text = strings.TrimPrefix(strings.TrimPrefix(text, here), "/")
		glob, valid := asGlob(byteWise(text))
		if strings.HasSuffix(glob, "/**") { // To git this is what lies inside, and not the directory itself.
			glob += "/*"
		}
		next.glob = glob
		if valid && doublestar.ValidatePattern(glob) {
			p.add(next)
		} else if err == nil {
			err = fmt.Errorf("%q is not a valid pattern", line)
		}
	}
	return p, err
}

func (p *Patterns) add(next pattern) {
	if next.anyDepth {
		p.byName.add(next.glob, len(p.list))
	} else {
		p.byPath.add(next.glob, len(p.list))
	}
	p.list = append(p.list, next)
}

// LastMatch says whether the last pattern that matches a real path, or any directory on the way to it, excludes it.
// Unlike git, it lets a pattern bring back a file below a directory that an earlier one excluded.
func (p *Patterns) LastMatch(realPath string, isDir bool) (excluded, decided bool) {
	if len(p.list) == 0 || realPath == p.base || !p.Holds(realPath) {
		return false, false
	}
	relative := p.relative(realPath)
	last := p.last(relative, isDir)
	for i, c := range relative {
		if c == '/' {
			last = max(last, p.last(relative[:i], true))
		}
	}
	return last >= 0 && !p.list[last].negated, last >= 0
}

// Len is the number of patterns.
func (p *Patterns) Len() int { return len(p.list) }

// decide says whether the last pattern that matches a relative, slash-separated path excludes it.
func (p *Patterns) decide(relative string, isDir bool) (excluded, decided bool) {
	last := p.last(relative, isDir)
	return last >= 0 && !p.list[last].negated, last >= 0
}

// last is the place of the last pattern that matches a relative path, or -1.
func (p *Patterns) last(relative string, isDir bool) int {
	relative = byteWise(relative)
	lastIn := func(x *index, subject string) int {
		return x.last(subject, func(i int) bool {
			return (isDir || !p.list[i].dirOnly) && doublestar.MatchUnvalidated(p.list[i].glob, subject)
		})
	}
	return max(lastIn(&p.byName, path.Base(relative)), lastIn(&p.byPath, relative))
}

// relative spells an absolute path from the base, with slashes.
func (p *Patterns) relative(absolute string) string {
	if rest, ok := strings.CutPrefix(absolute, p.base); ok && rest != "" && rest[0] == filepath.Separator {
		return filepath.ToSlash(rest[1:])
	}
	if relative, err := filepath.Rel(p.base, absolute); err == nil {
		return filepath.ToSlash(relative)
	}
	return filepath.ToSlash(absolute)
}

// Holds reports whether a real path lies under the directory to which the patterns are relative.
func (p *Patterns) Holds(path string) bool { return Within(path, p.base) }

// Cover reports whether the patterns match a file, or a directory between it and their base.
func (p *Patterns) Cover(file string) bool {
	return len(p.list) > 0 && p.CoverReal(RealName(file))
}

// CoverReal is Cover for the result of RealName.
func (p *Patterns) CoverReal(name string) bool {
	relative := p.relative(name)
	for i, c := range relative {
		if c == '/' && path.Base(relative[:i]) != ".." {
			if excluded, _ := p.decide(relative[:i], true); excluded {
				return true
			}
		}
	}
	excluded, _ := p.decide(relative, false)
	return excluded
}
