package constraint

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Path leads to a field, like tls.mode, values[0], rules[].matches or labels['a.b/c']. The zero value is the tested value itself.
// With ^ in front it starts at the constraint's owner, and with old: in front it reads the stored object.
type Path struct {
	Old       bool
	FromOwner bool
	Steps     []Step
}

// Step is a field or key, an index, or each item of a list or map.
type Step struct {
	Name    string
	Index   int
	IsIndex bool
	Each    bool

	// PairBy names the fields by which the items of a list are paired with the stored ones. It is spelt [=name].
	PairBy []string
}

// Child returns the path with one more step.
func (p Path) Child(step Step) Path {
	p.Steps = append(slices.Clip(p.Steps), step)
	return p
}

// IsZero reports whether the path leads to the tested value itself.
func (p Path) IsZero() bool { return !p.Old && !p.FromOwner && len(p.Steps) == 0 }

// Covers reports whether the other path is this one, or leads through it.
func (p Path) Covers(other Path) bool {
	same := func(a, b Step) bool {
		return a.Name == b.Name && a.Index == b.Index && a.IsIndex == b.IsIndex && a.Each == b.Each
	}
	return p.Old == other.Old && p.FromOwner == other.FromOwner && len(p.Steps) <= len(other.Steps) &&
		slices.EqualFunc(p.Steps, other.Steps[:len(p.Steps)], same)
}

// Equal reports whether two paths lead to the same field.
func (p Path) Equal(other Path) bool { return len(p.Steps) == len(other.Steps) && p.Covers(other) }

func (p Path) String() string {
	text := p.name()
	if p.FromOwner {
		text = "^" + text
	}
	if p.Old {
		text = "old:" + text
	}
	return text
}

// name spells the steps alone.
func (p Path) name() string {
	var text strings.Builder
	for i, s := range p.Steps {
		switch {
		case s.PairBy != nil:
			text.WriteString("[=" + strings.Join(s.PairBy, ",") + "]")
		case s.Each:
			text.WriteString("[]")
		case s.IsIndex:
			fmt.Fprintf(&text, "[%d]", s.Index)
		case strings.ContainsAny(s.Name, ".[^:") || s.Name == "":
			text.WriteString("['" + s.Name + "']")
		case i > 0:
			text.WriteString("." + s.Name)
		default:
			text.WriteString(s.Name)
		}
	}
	return text.String()
}

// MarshalText spells the path.
func (p Path) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText reads what MarshalText wrote.
func (p *Path) UnmarshalText(text []byte) error {
	*p = Path{}
	rest, old := strings.CutPrefix(string(text), "old:")
	rest, p.FromOwner = strings.CutPrefix(rest, "^")
	p.Old = old
	for rest != "" {
		step, after, ok := cutStep(strings.TrimPrefix(rest, "."))
		if !ok {
			return fmt.Errorf("the path %q cannot be read from %q on", text, rest)
		}
		p.Steps, rest = append(p.Steps, step), after
	}
	return nil
}

func cutStep(text string) (step Step, rest string, ok bool) {
	if quoted, isKey := strings.CutPrefix(text, "['"); isKey {
		step.Name, rest, ok = strings.Cut(quoted, "']")
		return step, rest, ok
	}
	if !strings.HasPrefix(text, "[") {
		end := strings.IndexAny(text+".", ".[")
		return Step{Name: text[:end]}, text[end:], end > 0
	}
	inside, rest, ok := strings.Cut(text[1:], "]")
	if keys, isPaired := strings.CutPrefix(inside, "="); isPaired {
		return Step{Each: true, PairBy: strings.Split(keys, ",")}, rest, ok
	}
	if inside == "" {
		return Step{Each: true}, rest, ok
	}
	index, err := strconv.Atoi(inside)
	return Step{Index: index, IsIndex: true}, rest, ok && err == nil && index >= 0
}
