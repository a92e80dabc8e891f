// Package phrase has the turns of phrase that the command, the reports and the site share.
package phrase

import (
	"fmt"
	"slices"
	"strings"
)

// Count is like 1 kind, or 2 kinds.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// List is like a, or a and b, or a, b and c.
func List(items []string) string {
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}

// Elide shortens the unchanged text at one place among the spans of a word diff, to so many words beside each neighbour.
func Elide(text string, at, spans, context int) string {
	const fewest = 6 // An ellipsis is not worth it for so few.
	words, head, tail := strings.Split(text, " "), min(at, 1)*context, min(spans-1-at, 1)*context
	if len(words) <= head+tail+fewest {
		return text
	}
	return strings.Join(slices.Concat(words[:head], []string{"…"}, words[len(words)-tail:]), " ")
}
