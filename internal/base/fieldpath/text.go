package fieldpath

import (
	"iter"
	"strings"
)

// Heads yields each key with which a text may open, shortest first, and what then remains. Unless it is
// quoted, a key may hold dots and brackets, so only the object or the schema can say which is meant.
func Heads(text string) iter.Seq2[string, string] {
	return func(yield func(key, rest string) bool) {
		if key, rest, ok := cutQuoted(text); ok {
			yield(key, rest)
			return
		}
		if !opensStep(text) {
			return
		}
		for end := 1; end <= len(text); end++ {
			if !opensStep(text[end:]) {
				continue
			}
			key, complete := text[1:end], true
			if text[0] == '[' {
				key, complete = strings.CutSuffix(key, "]")
			}
			if complete && !yield(key, text[end:]) {
				return
			}
		}
	}
}

// Within reports whether a spelt path is another, or lies under it.
func Within(text, ancestor string) bool {
	rest, ok := strings.CutPrefix(text, ancestor)
	return ok && opensStep(rest)
}

func opensStep(text string) bool { return text == "" || text[0] == '.' || text[0] == '[' }

// WithoutIndexes turns .spec.containers[0].image, or containers[*] or containers[], into .spec.containers.image.
func WithoutIndexes(text string) string {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(text, "[")
		out.WriteString(before)
		if !found {
			return out.String()
		}
		if rest, ok := strings.CutPrefix(strings.TrimLeft(after, "0123456789*"), "]"); ok {
			text = rest
		} else {
			out.WriteByte('[')
			text = after
		}
	}
}

// Clipped lists the spellings that stored paths may have for a missing key with a dot in it: they end at that dot.
func (p Path) Clipped() []string {
	if len(p) == 0 {
		return nil
	}
	start, _, dotted := strings.Cut(p[len(p)-1].Key, ".")
	if !dotted {
		return nil
	}
	parent := p[:len(p)-1].Plain()
	return []string{parent + "." + start, parent + "[" + start}
}
