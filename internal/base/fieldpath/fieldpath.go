// Package fieldpath is the way from the top of an object to one of its fields: steps, which are made into text last.
//
// A path has two spellings. String quotes the keys that would be misread, and Parse undoes it. Plain quotes
// nothing; it is what JSON reports, baselines and ignore entries hold, and text.go is for working with it.
package fieldpath

import (
	"slices"
	"strconv"
	"strings"
)

// Step leads to a map's entry or to a list's item.
type Step struct {
	Key     string
	Index   int
	IsIndex bool
}

// Key is the step to a map's entry.
func Key(key string) Step { return Step{Key: key} }

// Index is the step to a list's item.
func Index(i int) Step { return Step{Index: i, IsIndex: true} }

// Path is the steps from the top of an object.
type Path []Step

// String spells the path like .spec.containers[0].image or .metadata.labels["app.kubernetes.io/name"].
func (p Path) String() string { return p.spell(true) }

// Name is String without the opening dot, for use in a sentence.
func (p Path) Name() string { return strings.TrimPrefix(p.String(), ".") }

// Plain spells the path like .metadata.labels.app.kubernetes.io/name, which does not show where a key ends.
func (p Path) Plain() string { return p.spell(false) }

// MarshalText spells the path as Plain does.
func (p Path) MarshalText() ([]byte, error) { return []byte(p.Plain()), nil }

// UnmarshalText reads either spelling. In the plain one, a dot within a key starts a new step.
func (p *Path) UnmarshalText(text []byte) error {
	*p = Parse(string(text))
	return nil
}

// Overlaps reports whether one of two paths is the other, or lies under it.
func (p Path) Overlaps(other Path) bool {
	n := min(len(p), len(other))
	return slices.Equal(p[:n], other[:n])
}

func (p Path) spell(quote bool) string {
	var text strings.Builder
	for _, step := range p {
		switch {
		case step.IsIndex:
			text.WriteString("[" + strconv.Itoa(step.Index) + "]")
		case quote && (step.Key == "" || strings.ContainsAny(step.Key, ".[]")):
			text.WriteString("[" + strconv.Quote(step.Key) + "]")
		default:
			text.WriteString("." + step.Key)
		}
	}
	return text.String()
}

// Parse reads what String wrote. It also takes a key in brackets without quotes, as Kubernetes' libraries write it.
func Parse(text string) Path {
	var path Path
	for text != "" {
		step, rest := Cut(text)
		path, text = append(path, step), rest
	}
	return path
}

// Cut takes the first step off a text that is not empty.
func Cut(text string) (step Step, rest string) {
	if key, rest, ok := cutQuoted(text); ok {
		return Key(key), rest
	}
	if inside, rest, closed := strings.Cut(text[1:], "]"); text[0] == '[' && closed {
		if i, err := strconv.Atoi(inside); err == nil && i >= 0 {
			return Index(i), rest
		}
		return Key(inside), rest
	}
	end := len(text)
	if i := strings.IndexAny(text[1:], ".["); i >= 0 {
		end = 1 + i
	}
	return Key(strings.TrimPrefix(text[:end], ".")), text[end:]
}

func cutQuoted(text string) (key, rest string, ok bool) {
	if !strings.HasPrefix(text, `["`) {
		return "", "", false
	}
	quoted, err := strconv.QuotedPrefix(text[1:])
	if err != nil {
		return "", "", false
	}
	key, _ = strconv.Unquote(quoted) // QuotedPrefix has read it.
	rest, ok = strings.CutPrefix(text[1+len(quoted):], "]")
	return key, rest, ok
}
