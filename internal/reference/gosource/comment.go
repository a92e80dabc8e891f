package gosource

import (
	"go/ast"
	"slices"
	"strings"
)

// Comment is what the source says of a type or a field.
type Comment struct {
	Doc     string
	Markers []string // the lines that start with +, without it
	Hidden  bool     // a marker asks for it to be left out of references
}

// readComment divides comments as controller-gen does: markers and TODO lines are no text, and nor is what follows a --- line.
func readComment(doc *ast.CommentGroup, markersAbove *ast.CommentGroup, hideMarkers []string) Comment {
	var c Comment
	var text []string
	for _, group := range []*ast.CommentGroup{markersAbove, doc} {
		isText := group == doc
		for line := range strings.Lines(group.Text()) {
			switch trimmed := strings.TrimSpace(line); {
			case len(trimmed) > 1 && trimmed[0] == '+' && trimmed[1] != ' ':
				c.Markers = append(c.Markers, trimmed[1:])
			case trimmed == "---":
				isText = false
			case isText && !strings.HasPrefix(trimmed, "TODO"):
				text = append(text, line)
			}
		}
	}
	c.Doc = strings.TrimSpace(strings.Join(text, ""))
	c.Hidden = slices.ContainsFunc(c.Markers, func(marker string) bool {
		name, value, _ := strings.Cut(marker, "=")
		saysHide := !strings.ContainsAny(name, ": ") && strings.Contains(strings.ToLower(name), "hide")
		return (saysHide || slices.Contains(hideMarkers, name)) && value != "false"
	})
	return c
}

// marker returns the value of the first of some markers that the comment has, like 3 for +kubebuilder:default=3.
func (c Comment) marker(names ...string) (value string, found bool) {
	for _, marker := range c.Markers {
		name, value, _ := strings.Cut(marker, "=")
		if slices.Contains(names, strings.TrimSuffix(name, ":")) {
			return strings.TrimSpace(value), true
		}
	}
	return "", false
}
